/* Cuts the frames of each track into places around the peaks of their risk. */
#include "core/jobs/review/review.h"

#include <glib/gi18n-lib.h>

#include "core/annotation/reviewed.h"
#include "core/jobs/review/risk.h"

/* Risks are logarithms of odds. */
#define LEAST_RISK (-2.9)
#define LOST_RISK (-1.0)
/* A place reaches from its peak until the risk has fallen by this, and at least so many frames. */
#define FALL 0.8
#define LEAST_REACH 2
/* A lower peak this near to a place of its track is only that place's flank. */
#define FLANK_RISK (-2.3)

static const struct {
  const char *name, *description;
} reasons[LMP_N_REASONS] = {
  [LMP_REASON_DIRECTIONS] = { "directions", N_ ("Tracking forward and backward disagree") },
  [LMP_REASON_CUES] = { "doubt", N_ ("The tracker was in doubt") },
  [LMP_REASON_JUMP] = { "jump", N_ ("The box jumps") },
  [LMP_REASON_LOOK] = { "look", N_ ("What is in the box changes") },
  [LMP_REASON_MEETING] = { "meeting", N_ ("Two tracks meet") },
  [LMP_REASON_GAP] = { "gap", N_ ("The object was not seen here") },
  [LMP_REASON_END] = { "end", N_ ("The track begins or ends here") },
  [LMP_REASON_SHAPE] = { "shape", N_ ("The box is cut off, or has an unusual shape") },
};

const char *
lmp_reason_to_string (LmpReason reason)
{
  return reasons[reason].name;
}

const char *
lmp_reason_describe (LmpReason reason)
{
  return _ (reasons[reason].description);
}

typedef struct {
  float risk;
  LmpReason reason;
  gboolean is_free; /* neither reviewed nor in a place yet */
} Frame;

static int
compare_peaks (gconstpointer a, gconstpointer b, gpointer data)
{
  const Frame *frames = data;
  float first = frames[*(const int *) a].risk, second = frames[*(const int *) b].risk;

  return (first < second) - (first > second);
}

/* The last frame in @direction that belongs to the place around @peak. */
static int
find_reach (const Frame *frames, int count, int peak, int direction)
{
  int last = peak;

  for (int next = peak + direction; next >= 0 && next < count && frames[next].is_free;
       next += direction) {
    if (ABS (next - peak) > LEAST_REACH &&
        frames[next].risk < MAX (frames[peak].risk - FALL, LEAST_RISK))
      break;
    last = next;
  }
  return last;
}

static void
add_places (GArray *items, guint id, gint64 first, Frame *frames, int count)
{
  g_autoptr (GArray) peaks = g_array_new (FALSE, FALSE, sizeof (int));

  for (int i = 0; i < count; i++) {
    if (frames[i].risk > LEAST_RISK)
      g_array_append_val (peaks, i);
  }
  g_array_sort_with_data (peaks, compare_peaks, frames);
  for (guint p = 0; p < peaks->len; p++) {
    int peak = g_array_index (peaks, int, p);
    gboolean is_flank = (peak > 0 && frames[peak - 1].risk > frames[peak].risk) ||
                        (peak < count - 1 && frames[peak + 1].risk > frames[peak].risk);

    if (!frames[peak].is_free || (is_flank && frames[peak].risk < FLANK_RISK))
      continue;

    int from = find_reach (frames, count, peak, -1), to = find_reach (frames, count, peak, 1);
    LmpReviewItem item = { id, first + from, first + to, first + peak, frames[peak].reason };
    for (int i = from; i <= to; i++) {
      item.risk += frames[i].risk / (double) (to - from + 1);
      frames[i].is_free = FALSE;
    }
    g_array_append_val (items, item);
  }
}

typedef struct {
  const LmpCrowd *crowd;
  const LmpAppearances *appearances;
  GArray *items;
} Review;

static void
review_boxes (const Review *self, const LmpTrack *track, guint index, gint64 first, int count)
{
  g_autofree float *signals =
      lmp_signals_measure (self->crowd, index, first, count, self->appearances);
  g_autofree Frame *frames = g_new0 (Frame, count);

  for (int i = 0; i < count; i++) {
    frames[i].risk = lmp_risk_weigh (signals, count, i, &frames[i].reason);
    frames[i].is_free = !lmp_track_is_reviewed (track, first + i);
  }
  add_places (self->items, track->id, first, frames, count);
}

typedef enum {
  UNLISTED,
  WITH_BOX,
  LOST
} Stretch;

static Stretch
classify (const LmpTrack *track, gint64 frame)
{
  LmpMark mark = lmp_track_get (track, frame);

  if (mark.kind == LMP_MARK_LOST && !lmp_track_is_reviewed (track, frame))
    return LOST;
  return lmp_mark_has_box (&mark) ? WITH_BOX : UNLISTED;
}

static void
review_track (const Review *self, const LmpTrack *track, guint index)
{
  for (const LmpMark *mark = lmp_track_find (track, 0, 1, LMP_MARKS_ANY); mark != NULL;) {
    gint64 first = mark->frame, last = first;
    Stretch kind = classify (track, first);

    while (kind != UNLISTED && last < LMP_LAST_FRAME && classify (track, last + 1) == kind)
      last++;
    if (kind == WITH_BOX)
      review_boxes (self, track, index, first, (int) (last - first + 1));
    if (kind == LOST)
      g_array_append_vals (
          self->items, &(LmpReviewItem){ track->id, first, last, first, LMP_REASON_GAP, LOST_RISK },
          1);
    mark = lmp_track_find (track, last + 1, 1, LMP_MARKS_ANY);
  }
}

static int
compare_items (gconstpointer a, gconstpointer b)
{
  const LmpReviewItem *first = a, *second = b;

  return (first->risk < second->risk) - (first->risk > second->risk);
}

GArray *
lmp_review_rank (const LmpAnnotation *annotation, const LmpAppearances *appearances)
{
  g_autoptr (LmpCrowd) crowd = lmp_crowd_new (annotation);
  Review self = { crowd, appearances, g_array_new (FALSE, FALSE, sizeof (LmpReviewItem)) };

  for (guint i = 0; i < lmp_annotation_count_tracks (annotation); i++)
    review_track (&self, lmp_annotation_get_track (annotation, i), i);
  g_array_sort (self.items, compare_items);
  return self.items;
}
