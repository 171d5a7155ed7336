#include "core/jobs/tracking/range.h"

#include "core/jobs/tracking/prefetch.h"

/* Each costs a seek before the first result. */
#define EXAMPLES_PER_TARGET 3

#define PLACEMENT(array, i) (&g_array_index (array, LmpPlacement, i))

static int
compare_distances (gconstpointer a, gconstpointer b, gpointer origin)
{
  gint64 first = ABS (((const LmpPlacement *) a)->frame - *(gint64 *) origin);
  gint64 second = ABS (((const LmpPlacement *) b)->frame - *(gint64 *) origin);

  return (first > second) - (first < second);
}

static guint
count_boxes (const GArray *placements, guint id, gint64 first, gint64 last)
{
  guint count = 0;

  for (guint i = 0; i < placements->len; i++) {
    const LmpPlacement *placement = PLACEMENT (placements, i);
    count += placement->id == id && placement->frame >= first && placement->frame <= last;
  }
  return count;
}

/* Sorts the placements into those on the way and those to learn from, both nearest first. */
static void
plan (const LmpRangeRequest *request, GArray *on_the_way, GArray *examples)
{
  if (request->placements == NULL)
    return;

  gint64 from = request->from;
  g_autoptr (GArray) sorted = g_array_copy ((GArray *) request->placements);
  g_array_sort_with_data (sorted, compare_distances, &from);
  for (guint i = 0; i < sorted->len; i++) {
    const LmpPlacement *placement = PLACEMENT (sorted, i);

    if (placement->frame >= MIN (from, request->to) && placement->frame <= MAX (from, request->to))
      g_array_append_vals (on_the_way, placement, 1);
    else if (count_boxes (examples, placement->id, 0, G_MAXINT64) < EXAMPLES_PER_TARGET &&
             count_boxes (on_the_way, placement->id, from, from) > 0)
      g_array_append_vals (examples, placement, 1);
  }
}

gboolean
lmp_placement_apply (const LmpPlacement *self, LmpTracker *tracker, GError **error)
{
  LmpBox hull = lmp_box_hull (&self->box, self->angle);

  return self->turns ? lmp_tracker_place_turned (tracker, self->id, &self->box, self->angle, error)
                     : lmp_tracker_place (tracker, self->id, &hull, error);
}

/* A box that is too small to track, as where a target leaves the picture, is passed over. */
static gboolean
place_if_possible (LmpTracker *tracker, const LmpFrame *frame, const LmpPlacement *placement,
                   GError **error)
{
  LmpBox box = lmp_box_hull (&placement->box, placement->turns ? 0 : placement->angle);

  return !lmp_tracker_check_box (&box, frame->width, frame->height, NULL) ||
         lmp_placement_apply (placement, tracker, error);
}

static gboolean
learn_examples (LmpTracker *tracker, LmpVideo *video, const GArray *examples,
                GCancellable *cancellable, GError **error)
{
  for (guint i = examples->len; i-- > 0;) {
    const LmpPlacement *example = PLACEMENT (examples, i);
    g_autoptr (LmpFrame) frame = lmp_video_read (video, example->frame, cancellable, error);

    if (frame == NULL || !lmp_tracker_jump (tracker, frame, error) ||
        !place_if_possible (tracker, frame, example, error))
      return FALSE;
  }
  return TRUE;
}

/* Applies the placements from index @next on that belong to @frame. */
static gboolean
place (LmpTracker *tracker, const LmpFrame *frame, gboolean is_first, const GArray *placements,
       guint *next, GError **error)
{
  for (; *next < placements->len && PLACEMENT (placements, *next)->frame == frame->number;
       ++*next) {
    const LmpPlacement *placement = PLACEMENT (placements, *next);

    if (is_first ? !lmp_placement_apply (placement, tracker, error)
                 : !place_if_possible (tracker, frame, placement, error))
      return FALSE;
  }
  return TRUE;
}

/* Whether one of the ids in the set @tracked no longer is; brings the set up to date. */
static gboolean
falls_into_doubt (GHashTable *tracked, const GArray *results)
{
  gboolean doubt = FALSE;

  for (guint i = 0; i < results->len; i++) {
    const LmpResult *result = &g_array_index (results, LmpResult, i);

    if (result->state == LMP_STATE_TRACKED)
      g_hash_table_add (tracked, GUINT_TO_POINTER (result->id));
    else
      doubt |= g_hash_table_remove (tracked, GUINT_TO_POINTER (result->id));
  }
  return doubt;
}

/* On the first frame only the tracker moves, so that the boxes are placed before anything is found.
 */
static gboolean
advance (LmpMulti *multi, LmpFrame *frame, gboolean is_first, gboolean had_examples, GError **error)
{
  LmpTracker *tracker = lmp_multi_get_tracker (multi);

  if (!is_first)
    return lmp_multi_step (multi, frame, error);
  return had_examples ? lmp_tracker_jump (tracker, frame, error)
                      : lmp_tracker_step (tracker, frame, error);
}

gboolean
lmp_range_track (LmpMulti *multi, LmpVideo *video, const LmpRangeRequest *request,
                 LmpFrameResultsFunc deliver, LmpProgressFunc progress, gpointer user_data,
                 GCancellable *cancellable, GError **error)
{
  g_autoptr (GArray) on_the_way = g_array_new (FALSE, FALSE, sizeof (LmpPlacement));
  g_autoptr (GArray) examples = g_array_new (FALSE, FALSE, sizeof (LmpPlacement));
  g_autoptr (GHashTable) tracked = g_hash_table_new (NULL, NULL);
  gint64 total = ABS (request->to - request->from) + 1;
  guint next = 0;
  LmpTracker *tracker = lmp_multi_get_tracker (multi);

  plan (request, on_the_way, examples);
  for (guint i = 0; i < on_the_way->len; i++)
    lmp_multi_reserve_ids (multi, PLACEMENT (on_the_way, i)->id + 1);
  if (!learn_examples (tracker, video, examples, cancellable, error))
    return FALSE;

  g_autoptr (LmpPrefetch) frames =
      lmp_prefetch_new (video, request->from, request->to, cancellable);
  for (gint64 done = 0; done < total; done++) {
    g_autoptr (LmpFrame) frame = lmp_prefetch_next (frames, error);
    gboolean is_first = done == 0;

    if (frame == NULL || !advance (multi, frame, is_first, examples->len > 0, error) ||
        (request->uncorrected != NULL &&
         !request->uncorrected (frame, lmp_multi_get_results (multi), user_data, error)) ||
        !place (tracker, frame, is_first, on_the_way, &next, error) ||
        (is_first && !lmp_multi_look (multi, frame, error)))
      return FALSE;

    const GArray *results = lmp_multi_get_results (multi);
    if (!deliver (frame, results, user_data, error))
      return FALSE;
    if (progress != NULL)
      progress (done + 1, total, user_data);
    if (request->pause_in_doubt && falls_into_doubt (tracked, results))
      break;
  }
  return TRUE;
}
