#include "core/jobs/tuning/corpus.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/jobs/guard.h"

#define MOST_FRAMES_WITH_BOXES 400
#define MOST_EMPTY_FRAMES 100
#define LEAST_SHARE_INSIDE 0.8
#define LEAST_SIDE 4
#define GAP_SECONDS 0.5

#define SURE_MARKS (LMP_MARKS (LMP_MARK_PLACED) | LMP_MARKS (LMP_MARK_TRACKED))

typedef struct {
  guint truth;
  gint64 frame;
} Place;

typedef struct {
  guint usable, unusable;
} Counts;

static void
clear_labelled (gpointer data)
{
  LmpLabelledFrame *labelled = data;

  g_clear_pointer (&labelled->positives, g_array_unref);
  g_clear_pointer (&labelled->objects, g_array_unref);
}

static gboolean
is_positive (const LmpMark *mark, const LmpClip *clip)
{
  const LmpBox *box = &mark->box;
  LmpBox inside = lmp_box_clip (box, clip->width, clip->height);

  return (LMP_MARKS (mark->kind) & SURE_MARKS) && !mark->occluded &&
         MIN (box->w, box->h) >= LEAST_SIDE &&
         inside.w * inside.h >= LEAST_SHARE_INSIDE * box->w * box->h;
}

/* A frame gives negatives if something on it is certain, and no object may be just anywhere. */
static LmpLabelledFrame
read_labelled (LmpTruth *truth, gint64 frame, const char *class_name, Counts *counts)
{
  const LmpAnnotation *annotation = truth->annotation;
  LmpLabelledFrame labelled = { truth, frame, g_array_new (FALSE, FALSE, sizeof (LmpBox)),
                                g_array_new (FALSE, FALSE, sizeof (LmpKeepOut)) };
  int wanted = class_name != NULL ? lmp_annotation_find_class (annotation, class_name) : -1;
  guint kinds = 0;

  for (guint i = 0; i < lmp_annotation_count_tracks (annotation); i++) {
    const LmpTrack *track = lmp_annotation_get_track (annotation, i);
    LmpMark mark = lmp_track_get (track, frame);

    if (class_name != NULL && (int) track->class_index != wanted)
      continue;
    kinds |= LMP_MARKS (mark.kind);
    if (!lmp_mark_has_box (&mark))
      continue;

    mark.box = lmp_mark_get_hull (&mark);
    LmpKeepOut object = { mark.box, is_positive (&mark, lmp_annotation_get_clip (annotation)) };
    g_array_append_val (labelled.objects, object);
    g_array_append_vals (labelled.positives, &mark.box, object.is_exact ? 1 : 0);
    counts->usable += object.is_exact;
    counts->unusable += !object.is_exact;
  }
  if (!(kinds & (SURE_MARKS | LMP_MARKS (LMP_MARK_ABSENT))) || kinds & LMP_MARKS (LMP_MARK_LOST))
    g_clear_pointer (&labelled.objects, g_array_unref);
  return labelled;
}

static int
compare_places (gconstpointer a, gconstpointer b)
{
  const Place *one = a, *other = b;

  if (one->truth != other->truth)
    return one->truth < other->truth ? -1 : 1;
  return (one->frame > other->frame) - (one->frame < other->frame);
}

static GArray *
choose_places (const GPtrArray *truths, const char *class_name, Counts *counts)
{
  GArray *places = g_array_new (FALSE, FALSE, sizeof (Place));
  g_autoptr (GArray) empty = g_array_new (FALSE, FALSE, sizeof (Place));

  for (guint i = 0; i < truths->len; i++) {
    g_autoptr (GArray) frames = lmp_truth_list_frames (truths->pdata[i]);

    for (guint n = 0; n < frames->len; n++) {
      Place place = { i, g_array_index (frames, gint64, n) };
      LmpLabelledFrame labelled = read_labelled (truths->pdata[i], place.frame, class_name, counts);

      if (labelled.positives->len > 0)
        g_array_append_val (places, place);
      else if (labelled.objects != NULL)
        g_array_append_val (empty, place);
      clear_labelled (&labelled);
    }
  }
  lmp_thin_out (places, MOST_FRAMES_WITH_BOXES);
  lmp_thin_out (empty, MOST_EMPTY_FRAMES);
  g_array_append_vals (places, empty->data, empty->len);
  g_array_sort (places, compare_places);
  return places;
}

static GArray *
new_labelled_frames (void)
{
  GArray *labelled_frames = g_array_new (FALSE, FALSE, sizeof (LmpLabelledFrame));

  g_array_set_clear_func (labelled_frames, clear_labelled);
  return labelled_frames;
}

GArray *
lmp_corpus_plan (const GPtrArray *truths, const char *class_name, GError **error)
{
  Counts counts = { 0 };

  if (class_name != NULL &&
      !lmp_truths_check_class ((LmpTruth **) truths->pdata, truths->len, class_name, error))
    return NULL;

  g_autoptr (GArray) places = choose_places (truths, class_name, &counts);
  if (counts.usable < LMP_MIN_TRAINING_BOXES) {
    g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID,
                 _ ("Too few positives: %d boxes are needed and %u can be used, not counting %u "
                    "that are doubtful, interpolated, occluded, tiny or cut off. Track the object "
                    "through more frames, or add a project"),
                 LMP_MIN_TRAINING_BOXES, counts.usable, counts.unusable);
    return NULL;
  }

  GArray *labelled_frames = new_labelled_frames ();
  for (guint i = 0; i < places->len; i++) {
    const Place *place = &g_array_index (places, Place, i);
    LmpLabelledFrame labelled =
        read_labelled (truths->pdata[place->truth], place->frame, class_name, &counts);

    g_array_append_val (labelled_frames, labelled);
  }
  return labelled_frames;
}

typedef enum {
  USE_UNDECIDED,
  USE_LEARNED,
  USE_GAP,
  USE_ASIDE,
  N_USES,
} Use;

#define LABELLED(array, i) (&g_array_index (array, LmpLabelledFrame, i))

static int
compare_frames (gconstpointer a, gconstpointer b)
{
  return (*(const gint64 *) a > *(const gint64 *) b) - (*(const gint64 *) a < *(const gint64 *) b);
}

static gboolean
share_video (const LmpTruth *a, const LmpTruth *b)
{
  return a == b || (a->video != NULL && b->video != NULL &&
                    lmp_paths_meet (lmp_video_get_path (a->video), lmp_video_get_path (b->video)));
}

/* Decides for the video of frame @first. Several projects may be of it, and are cut as one. */
static void
split_video (const GArray *labelled_frames, guint first, double share, Use *uses)
{
  const LmpTruth *truth = LABELLED (labelled_frames, first)->truth;
  const LmpClip *clip = lmp_annotation_get_clip (truth->annotation);
  g_autoptr (GArray) members = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GArray) boxed = g_array_new (FALSE, FALSE, sizeof (gint64));

  for (guint i = first; i < labelled_frames->len; i++) {
    const LmpLabelledFrame *labelled = LABELLED (labelled_frames, i);

    if (uses[i] != USE_UNDECIDED || !share_video (truth, labelled->truth))
      continue;
    uses[i] = USE_LEARNED;
    g_array_append_val (members, i);
    g_array_append_vals (boxed, &labelled->frame, labelled->positives->len > 0);
  }

  guint count = lround (share * boxed->len);
  if (count == 0)
    return;
  g_array_sort (boxed, compare_frames);

  gint64 cut = g_array_index (boxed, gint64, boxed->len - count);
  for (guint i = 0; i < members->len; i++) {
    guint index = g_array_index (members, guint, i);
    gint64 frame = LABELLED (labelled_frames, index)->frame;

    if (frame >= cut)
      uses[index] = USE_ASIDE;
    else if (cut - frame <= GAP_SECONDS * clip->rate)
      uses[index] = USE_GAP;
  }
}

/* Whether that leaves enough to learn from, or sets nothing aside. */
static gboolean
try_split (const GArray *labelled_frames, double share, Use *uses)
{
  guint boxes[N_USES] = { 0 };

  memset (uses, 0, labelled_frames->len * sizeof *uses);
  for (guint i = 0; i < labelled_frames->len; i++) {
    if (uses[i] == USE_UNDECIDED)
      split_video (labelled_frames, i, share, uses);
    boxes[uses[i]] += LABELLED (labelled_frames, i)->positives->len;
  }
  return boxes[USE_ASIDE] == 0 ||
         (boxes[USE_LEARNED] >= LMP_MIN_TRAINING_BOXES && boxes[USE_LEARNED] >= 2 * boxes[USE_GAP]);
}

GArray *
lmp_corpus_set_aside (GArray *labelled_frames, double share)
{
  GArray *aside = new_labelled_frames ();
  g_autofree Use *uses = g_new (Use, labelled_frames->len);

  while (!try_split (labelled_frames, share, uses))
    share /= 2;
  for (guint i = labelled_frames->len; i-- > 0;) {
    if (uses[i] == USE_ASIDE) {
      g_array_prepend_vals (aside, LABELLED (labelled_frames, i), 1);
      *LABELLED (labelled_frames, i) = (LmpLabelledFrame){ 0 };
    }
    if (uses[i] != USE_LEARNED)
      g_array_remove_index (labelled_frames, i);
  }
  return aside;
}
