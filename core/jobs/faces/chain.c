#include "core/jobs/faces/chain.h"

#include <math.h>

/* A face is covered for up to so many seconds before it is first found, and after it is last. */
#define MARGIN 0.3
/* Its speed at an end is taken over so many frames. */
#define SPEED_FRAMES 3
/* In a margin, the box grows along the face's way by at most this many times its size. */
#define LONGEST_STRIDE 1.0
/* A box lies on a track if it matches the track's box, or if this share of it is inside. */
#define COVERED_SHARE 0.8
/* A sure piece with less reach than this, in seconds, may be a second detection of another face. */
#define GLIMPSE 1.5

typedef struct {
  LmpFacePiece *first;
  double best;
} Chain;

typedef struct {
  const LmpFaceSearch *search;
  LmpAnnotation *annotation;
  guint id; /* of the track that is being written */
} Writer;

/* Where two boxes claim one frame, either may be right, so the track gets one that holds both. */
static void
cover (const Writer *self, LmpMark mark)
{
  const LmpTrack *track = lmp_annotation_find_track (self->annotation, self->id);
  LmpMark earlier = lmp_track_get (track, mark.frame);

  mark.box = lmp_box_clip (&mark.box, self->search->width, self->search->height);
  if (earlier.kind == LMP_MARK_TRACKED || earlier.kind == LMP_MARK_DOUBTFUL) {
    mark.box = lmp_box_join (&mark.box, &earlier.box);
    mark.kind = earlier.kind == LMP_MARK_TRACKED ? earlier.kind : mark.kind;
    mark.confidence = fmax (mark.confidence, earlier.confidence);
  }
  lmp_annotation_set_mark (self->annotation, self->id, &mark);
}

/* A weak detection may be of only a part of the face, so it is given the size of the head. */
static void
write_detections (const Writer *self, const LmpFacePiece *piece)
{
  double aspect = LMP_LEAST_FACE_ASPECT / lmp_video_get_info (self->search->video)->pixel_aspect;
  LmpBox last_sure = { 0 };

  for (guint i = 0; i < piece->marks->len; i++) {
    LmpMark mark = g_array_index (piece->marks, LmpMark, i);
    const LmpBox *box = &mark.box;

    if (mark.kind == LMP_MARK_TRACKED)
      last_sure = mark.box;
    else
      mark.box = lmp_faces_grow_to_head (box, &last_sure);
    mark.box = lmp_box_around (lmp_box_centre_x (box), lmp_box_centre_y (box),
                               fmax (box->w, aspect * box->h), box->h);
    cover (self, mark);
  }
}

/* The trail stops short of the neighbour, whose own boxes are better. */
static void
write_trail (const Writer *self, LmpFacePiece *piece, int direction)
{
  const LmpFaceEnd *end = lmp_face_piece_get_end (piece, direction);

  for (guint i = 0; i < end->trail->len; i++) {
    const LmpMark *mark = &g_array_index (end->trail, LmpMark, i);

    if (end->neighbour != NULL && lmp_face_piece_find_mark (end->neighbour, mark->frame) != NULL)
      break;
    cover (self, *mark);
  }
}

/* The face may have stopped where it was last found, or have gone on as it was going. Beyond a
 * cut it is absent. */
static void
write_margin (const Writer *self, int direction, double seconds)
{
  const LmpTrack *track = lmp_annotation_find_track (self->annotation, self->id);
  const LmpMark last =
      *lmp_track_find (track, direction > 0 ? LMP_LAST_FRAME : 0, -direction, LMP_MARKS_WITH_BOX);
  const LmpMark before =
      *lmp_track_find (track, MAX (last.frame - (gint64) direction * SPEED_FRAMES, 0), direction,
                       LMP_MARKS_WITH_BOX);
  double apart = MAX (ABS (last.frame - before.frame), 1);
  double speed_x = (lmp_box_centre_x (&last.box) - lmp_box_centre_x (&before.box)) / apart;
  double speed_y = (lmp_box_centre_y (&last.box) - lmp_box_centre_y (&before.box)) / apart;
  double stride = LONGEST_STRIDE * fmin (last.box.w, last.box.h);

  for (gint64 step = 1; step <= lmp_face_search_count_frames (self->search, seconds); step++) {
    gint64 frame = last.frame + direction * step;
    LmpBox ahead = last.box;

    if (frame < 0 || frame >= lmp_video_get_info (self->search->video)->frames)
      break;
    if (!lmp_face_search_in_shot (self->search, last.frame, frame)) {
      lmp_annotation_set_mark (self->annotation, self->id, &(LmpMark){ frame, LMP_MARK_ABSENT });
      break;
    }
    ahead.x += CLAMP (speed_x * step, -stride, stride);
    ahead.y += CLAMP (speed_y * step, -stride, stride);
    cover (self, (LmpMark){ frame, LMP_MARK_DOUBTFUL, .box = lmp_box_join (&last.box, &ahead) });
  }
}

static LmpFacePiece *
get_next (LmpFacePiece *piece)
{
  return lmp_face_piece_get_end (piece, 1)->neighbour;
}

static void
write_chain (Writer *self, const Chain *chain)
{
  double reach = 0;

  lmp_annotation_add_track (self->annotation, self->id);
  for (LmpFacePiece *piece = chain->first; piece != NULL; piece = get_next (piece)) {
    write_detections (self, piece);
    write_trail (self, piece, -1);
    write_trail (self, piece, 1);
    reach = fmax (reach, piece->reach);
  }
  write_margin (self, -1, fmin (reach, MARGIN));
  write_margin (self, 1, fmin (reach, MARGIN));
}

static gboolean
lies_on (const LmpFacePiece *piece, const LmpTrack *track)
{
  for (guint i = 0; i < piece->marks->len; i++) {
    const LmpMark *mark = &g_array_index (piece->marks, LmpMark, i);
    LmpMark other = lmp_track_get (track, mark->frame);
    gboolean matches = lmp_mark_has_box (&other) && lmp_faces_match (&mark->box, &other.box) > 0;

    /* Where the track's own face was not seen, a sure one may be someone else's. */
    if (mark->kind == LMP_MARK_TRACKED
            ? !matches || other.kind != LMP_MARK_TRACKED
            : !matches && lmp_box_share_in (&mark->box, &other.box) < COVERED_SHARE)
      return FALSE;
  }
  return TRUE;
}

/* A slight piece that lies on one track all its life is of that head, and only widens its boxes.
 * FALSE if there is no such track. */
static gboolean
fold_in (Writer *self, const LmpFacePiece *piece)
{
  for (guint i = 0; i < lmp_annotation_count_tracks (self->annotation); i++) {
    const LmpTrack *track = lmp_annotation_get_track (self->annotation, i);

    if (lies_on (piece, track)) {
      self->id = track->id;
      write_detections (self, piece);
      return TRUE;
    }
  }
  return FALSE;
}

/* Sure chains stay in the order in which they appear, and the others follow, best first. */
static int
compare_chains (gconstpointer a, gconstpointer b)
{
  double first = fmin (((const Chain *) a)->best, LMP_SURE_FACE);
  double second = fmin (((const Chain *) b)->best, LMP_SURE_FACE);

  return (first < second) - (first > second);
}

static GArray *
list_chains (const GPtrArray *pieces)
{
  GArray *chains = g_array_new (FALSE, FALSE, sizeof (Chain));

  for (guint i = 0; i < pieces->len; i++) {
    Chain chain = { pieces->pdata[i] };

    if (lmp_face_piece_get_end (chain.first, -1)->neighbour != NULL)
      continue;
    for (LmpFacePiece *piece = chain.first; piece != NULL; piece = get_next (piece))
      chain.best = fmax (chain.best, piece->best);
    g_array_append_val (chains, chain);
  }
  g_array_sort (chains, compare_chains);
  return chains;
}

LmpAnnotation *
lmp_faces_chain (const LmpFaceSearch *search, const GPtrArray *pieces)
{
  g_autoptr (GArray) chains = list_chains (pieces);
  Writer writer = { search, lmp_annotation_new (lmp_annotation_get_clip (search->known)) };

  lmp_annotation_add_class (writer.annotation, LMP_FACE_CLASS);
  for (guint i = 0; i < chains->len; i++) {
    const Chain *chain = &g_array_index (chains, Chain, i);
    gboolean is_slight = chain->best < LMP_SURE_FACE ||
                         (get_next (chain->first) == NULL && chain->first->reach < GLIMPSE);

    if (is_slight && fold_in (&writer, chain->first))
      continue;
    writer.id = lmp_annotation_next_id (writer.annotation);
    write_chain (&writer, chain);
  }
  return writer.annotation;
}
