#include "core/jobs/faces/doubts.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/jobs/faces/portrait.h"

/* A face of this many pixels across is as easy to recognise as any larger one. */
#define PLAIN_SIDE 48.0
/* A mask that begins or ends at the picture's edge is probably right to. */
#define EDGE_RISK 0.4
/* The risk of an unseen stretch grows to this over so many seconds. */
#define UNSEEN_RISK 0.7
#define UNSEEN_SECONDS 2.0
#define LEAST_RISK 0.2
#define SECONDS_TO_LOOK_AT 0.5
#define COVERED_SHARE 0.75

typedef struct {
  LmpFaceDoubt doubt;
  LmpBox box; /* where the face was */
} Candidate;

typedef struct {
  const LmpClip *clip;
  const LmpTrack *track;
  double sureness; /* that the track is a face */
  GArray *candidates;
} Lister;

static void
add (const Lister *self, LmpFaceDoubt doubt, const LmpBox *box)
{
  doubt.id = self->track->id;
  doubt.risk *= self->sureness * fmin (fmin (box->w, box->h) / PLAIN_SIDE, 1);
  if (doubt.risk >= LEAST_RISK)
    g_array_append_vals (self->candidates, &(Candidate){ doubt, *box }, 1);
}

/* A track is absent beyond a cut, and where the user has said so. */
static void
check_end (const Lister *self, const LmpMark *mark, int direction)
{
  const LmpBox *box = &mark->box;
  gint64 next = mark->frame + direction;
  if (next < 0 || next >= self->clip->frames)
    return;

  LmpMark beyond = lmp_track_get (self->track, next);
  if (lmp_mark_has_box (&beyond) || beyond.kind == LMP_MARK_ABSENT)
    return;

  gboolean at_edge = fmin (box->x, box->y) < 1 || box->x + box->w > self->clip->width - 1 ||
                     box->y + box->h > self->clip->height - 1;
  gint64 far = CLAMP (next + direction * floor (SECONDS_TO_LOOK_AT * self->clip->rate), 0,
                      self->clip->frames - 1);
  add (self,
       (LmpFaceDoubt){ direction > 0 ? LMP_FACE_AFTER_MASK : LMP_FACE_BEFORE_MASK,
                       .first = MIN (next, far), .last = MAX (next, far),
                       .risk = at_edge ? EDGE_RISK : 1 },
       box);
}

static void
add_unseen (const Lister *self, const LmpMark *first, const LmpMark *last)
{
  double seconds =
      lmp_clip_get_time (self->clip, last->frame) - lmp_clip_get_time (self->clip, first->frame);

  add (self,
       (LmpFaceDoubt){ LMP_FACE_UNSEEN, .first = first->frame, .last = last->frame,
                       .risk = UNSEEN_RISK * fmin (seconds / UNSEEN_SECONDS, 1) },
       &first->box);
}

static void
check_track (const Lister *self)
{
  LmpMarkIter iter = lmp_track_iterate (self->track, 0);
  const LmpMark *previous = NULL, *unseen = NULL, *next;

  for (const LmpMark *mark = lmp_mark_iter_next (&iter);
       mark != NULL && mark->frame < self->clip->frames; previous = mark, mark = next) {
    next = lmp_mark_iter_next (&iter);
    if (!lmp_mark_has_box (mark))
      continue;
    if (previous == NULL || !lmp_mark_has_box (previous))
      check_end (self, mark, -1);
    if (next == NULL || !lmp_mark_has_box (next))
      check_end (self, mark, 1);
    if (mark->kind == LMP_MARK_DOUBTFUL && unseen == NULL)
      unseen = mark;
    if (unseen != NULL && (next == NULL || next->kind != LMP_MARK_DOUBTFUL)) {
      add_unseen (self, unseen, mark);
      unseen = NULL;
    }
  }
}

static int
compare_risks (gconstpointer a, gconstpointer b)
{
  double first = ((const Candidate *) a)->doubt.risk, second = ((const Candidate *) b)->doubt.risk;

  return (first < second) - (first > second);
}

/* Whether another mask takes over where the one of @candidate begins or ends. */
static gboolean
is_relieved (const LmpAnnotation *annotation, const Candidate *candidate)
{
  const LmpFaceDoubt *doubt = &candidate->doubt;
  g_autoptr (GArray) marks = g_array_new (FALSE, FALSE, sizeof (LmpTrackMark));

  if (doubt->kind != LMP_FACE_UNSEEN)
    lmp_annotation_list (annotation, lmp_face_doubt_get_frame (doubt), LMP_MARKS_WITH_BOX, marks);
  for (guint i = 0; i < marks->len; i++) {
    const LmpTrackMark *other = &g_array_index (marks, LmpTrackMark, i);

    if (!other->track->left_visible &&
        lmp_box_share_in (&candidate->box, &other->mark.box) >= COVERED_SHARE)
      return TRUE;
  }
  return FALSE;
}

GArray *
lmp_faces_list_doubts (const LmpAnnotation *annotation)
{
  g_autoptr (GArray) candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));
  GArray *doubts = g_array_new (FALSE, FALSE, sizeof (LmpFaceDoubt));

  for (guint i = 0; i < lmp_annotation_count_tracks (annotation); i++) {
    const LmpTrack *track = lmp_annotation_get_track (annotation, i);
    const LmpMark *clearest = lmp_portrait_choose (track);

    if (clearest != NULL && !track->left_visible)
      check_track (&(Lister){ lmp_annotation_get_clip (annotation), track,
                              clearest->confidence * clearest->confidence, candidates });
  }
  g_array_sort (candidates, compare_risks);
  for (guint i = 0; i < candidates->len && doubts->len < LMP_MAX_FACE_DOUBTS; i++) {
    const Candidate *candidate = &g_array_index (candidates, Candidate, i);

    if (!is_relieved (annotation, candidate))
      g_array_append_val (doubts, candidate->doubt);
  }
  return doubts;
}

gint64
lmp_face_doubt_get_frame (const LmpFaceDoubt *self)
{
  return self->kind == LMP_FACE_BEFORE_MASK ? self->last : self->first;
}

const char *
lmp_face_doubt_describe (const LmpFaceDoubt *self)
{
  switch (self->kind) {
  case LMP_FACE_BEFORE_MASK:
    return _ ("just before a mask begins");
  case LMP_FACE_AFTER_MASK:
    return _ ("just after a mask ends");
  default:
    return _ ("a mask follows an unseen face");
  }
}
