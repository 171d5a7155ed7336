#include "core/multi/multi.h"

#include <glib/gi18n-lib.h>

#include "core/multi/bridge.h"
#include "core/multi/hindsight.h"
#include "core/multi/observer.h"

struct LmpMulti {
  LmpQueue *queue;
  LmpTrackerSettings settings;
  LmpTracker *tracker;
  LmpLinker *linker;
  GArray *results;

  /* NULL unless it is finding. */
  LmpObserver *observer;
  LmpBridge *bridge;
  LmpHindsight *hindsight;
};

LmpMulti *
lmp_multi_new (LmpQueue *queue, const LmpTrackerSettings *settings)
{
  LmpMulti *self = g_new (LmpMulti, 1);

  *self = (LmpMulti){ queue, *settings, lmp_tracker_new (queue, settings), lmp_linker_new (),
                      g_array_new (FALSE, FALSE, sizeof (LmpResult)) };
  return self;
}

void
lmp_multi_free (LmpMulti *self)
{
  lmp_multi_find (self, NULL, NULL);
  lmp_tracker_free (self->tracker);
  lmp_linker_free (self->linker);
  g_array_unref (self->results);
  g_free (self);
}

LmpTracker *
lmp_multi_get_tracker (LmpMulti *self)
{
  return self->tracker;
}

gboolean
lmp_multi_find (LmpMulti *self, const LmpFindSettings *settings, GError **error)
{
  g_clear_pointer (&self->observer, lmp_observer_free);
  g_clear_pointer (&self->bridge, lmp_bridge_free);
  g_clear_pointer (&self->hindsight, lmp_hindsight_free);
  lmp_linker_reset (self->linker);
  if (settings == NULL)
    return TRUE;
  self->observer = lmp_observer_new (self->queue, settings, error);
  if (self->observer != NULL)
    self->bridge = lmp_bridge_new (self->queue, &self->settings);
  return self->observer != NULL;
}

void
lmp_multi_find_afresh (LmpMulti *self)
{
  if (self->observer != NULL)
    lmp_observer_expect_cut (self->observer);
}

gboolean
lmp_multi_warm_up (LmpMulti *self, GError **error)
{
  return lmp_tracker_warm_up (self->tracker, error) &&
         (self->observer == NULL || lmp_observer_warm_up (self->observer, error));
}

gboolean
lmp_multi_is_idle (const LmpMulti *self)
{
  return self->observer == NULL && lmp_tracker_get_results (self->tracker)->len == 0;
}

gboolean
lmp_multi_is_finding (const LmpMulti *self)
{
  return self->observer != NULL;
}

gboolean
lmp_multi_is_full (const LmpMulti *self)
{
  return self->linker->is_full;
}

char *
lmp_multi_describe_limit (void)
{
  return g_strdup_printf (
      _ ("At most %d objects can be followed at once, so some were passed over"),
      LMP_MAX_TRACKLETS);
}

/* Boxes may have been placed in the tracker, moved or removed, since the linker last heard. */
static void
share_targets (LmpMulti *self, gboolean is_next_frame)
{
  self->linker->next_id = MAX (self->linker->next_id, lmp_tracker_next_id (self->tracker));
  if (self->observer != NULL)
    lmp_linker_set_drawn (self->linker, lmp_tracker_get_results (self->tracker), is_next_frame);
}

static void
help_drawn_targets (LmpMulti *self)
{
  for (guint i = 0; i < self->linker->tracklets->len; i++) {
    const LmpTracklet *tracklet = self->linker->tracklets->pdata[i];
    LmpBox box;

    if (lmp_tracklet_propose_correction (tracklet, &box))
      lmp_tracker_suggest (self->tracker, tracklet->id, &box);
  }
  share_targets (self, TRUE);
}

gboolean
lmp_multi_look (LmpMulti *self, LmpFrame *frame, GError **error)
{
  if (self->observer == NULL)
    return TRUE;
  share_targets (self, TRUE);
  if (!lmp_observer_link (self->observer, frame, self->linker, error) ||
      !lmp_bridge_step (self->bridge, frame, self->linker, error))
    return FALSE;
  lmp_linker_end (self->linker);
  if (self->hindsight != NULL)
    lmp_hindsight_add (self->hindsight, self->linker, lmp_observer_get_signatures (self->observer));
  help_drawn_targets (self);
  return TRUE;
}

gboolean
lmp_multi_step (LmpMulti *self, LmpFrame *frame, GError **error)
{
  share_targets (self, FALSE);
  return lmp_tracker_step (self->tracker, frame, error) && lmp_multi_look (self, frame, error);
}

gboolean
lmp_multi_jump (LmpMulti *self, LmpFrame *frame, GError **error)
{
  share_targets (self, FALSE);
  lmp_multi_find_afresh (self);
  return lmp_tracker_jump (self->tracker, frame, error) && lmp_multi_look (self, frame, error);
}

static int
compare_ids (gconstpointer a, gconstpointer b)
{
  guint first = ((const LmpResult *) a)->id, second = ((const LmpResult *) b)->id;

  return (first > second) - (first < second);
}

static const char *
name_class (const LmpMulti *self, int class)
{
  return class >= 0 ? lmp_observer_get_class_name (self->observer, class) : NULL;
}

const GArray *
lmp_multi_get_results (LmpMulti *self)
{
  const GArray *drawn = lmp_tracker_get_results (self->tracker);
  const LmpLinkStep *step = &self->linker->step;

  share_targets (self, FALSE);
  g_array_set_size (self->results, 0);
  g_array_append_vals (self->results, drawn->data, drawn->len);
  for (guint i = 0; i < self->linker->tracklets->len; i++) {
    const LmpTracklet *tracklet = self->linker->tracklets->pdata[i];
    gboolean is_lost = tracklet->state == LMP_STATE_LOST;
    LmpResult result = {
      .id = tracklet->id,
      .state = tracklet->state,
      .box =
          lmp_box_clip (is_lost ? &tracklet->last_box : &tracklet->box, step->width, step->height),
      .confidence = is_lost ? 0 : tracklet->confidence,
      .class_name = name_class (self, tracklet->class),
    };

    if (tracklet->is_drawn)
      lmp_results_find (self->results, tracklet->id)->class_name = result.class_name;
    else if (lmp_tracklet_is_shown (tracklet) && self->hindsight == NULL)
      g_array_append_val (self->results, result);
  }
  g_array_sort (self->results, compare_ids);
  return self->results;
}

GArray *
lmp_multi_list_detections (const LmpMulti *self)
{
  GArray *detections = g_array_new (FALSE, FALSE, sizeof (LmpResult));
  const GArray *seen = self->observer != NULL ? lmp_observer_get_detections (self->observer) : NULL;

  for (guint i = 0; seen != NULL && i < seen->len; i++) {
    const LmpDetectedBox *detection = &g_array_index (seen, LmpDetectedBox, i);
    LmpResult result = { 0, LMP_STATE_TRACKED, detection->box, detection->score,
                         .class_name = name_class (self, detection->class) };

    g_array_append_val (detections, result);
  }
  return detections;
}

guint
lmp_multi_reserve_ids (LmpMulti *self, guint first)
{
  share_targets (self, FALSE);
  self->linker->next_id = MAX (self->linker->next_id, first);
  return self->linker->next_id;
}

gboolean
lmp_multi_adopt (LmpMulti *self, guint id, GError **error)
{
  share_targets (self, FALSE);
  const LmpTracklet *tracklet = lmp_linker_find (self->linker, id);

  return tracklet == NULL || tracklet->is_drawn || tracklet->state == LMP_STATE_LOST ||
         lmp_tracker_place (self->tracker, id, &tracklet->box, error);
}

gboolean
lmp_multi_adopt_all (LmpMulti *self, GError **error)
{
  g_autoptr (GArray) results = g_array_copy ((GArray *) lmp_multi_get_results (self));
  const LmpLinkStep *step = &self->linker->step;

  for (guint i = 0; i < results->len; i++) {
    const LmpResult *result = &g_array_index (results, LmpResult, i);

    if (lmp_tracker_check_box (&result->box, step->width, step->height, NULL) &&
        !lmp_multi_adopt (self, result->id, error))
      return FALSE;
  }
  return TRUE;
}

void
lmp_multi_remove (LmpMulti *self, guint id)
{
  share_targets (self, FALSE);
  LmpTracklet *tracklet = lmp_linker_find (self->linker, id);

  lmp_tracker_remove (self->tracker, id);
  if (tracklet != NULL) {
    tracklet->is_drawn = FALSE;
    tracklet->is_dismissed = TRUE;
  }
}

void
lmp_multi_use_hindsight (LmpMulti *self)
{
  g_return_if_fail (self->observer != NULL && self->hindsight == NULL);

  self->hindsight = lmp_hindsight_new ();
}

void
lmp_multi_conclude (LmpMulti *self, LmpResultFunc deliver, gpointer user_data)
{
  g_autoptr (LmpHindsight) hindsight = g_steal_pointer (&self->hindsight);
  if (hindsight == NULL)
    return;

  g_autoptr (GArray) trajectories = lmp_hindsight_conclude (hindsight);
  for (guint i = 0; i < trajectories->len; i++) {
    const LmpTrajectory *trajectory = &g_array_index (trajectories, LmpTrajectory, i);

    for (guint j = 0; j < trajectory->waypoints->len; j++) {
      const LmpWaypoint *point = &g_array_index (trajectory->waypoints, LmpWaypoint, j);
      LmpResult result = { lmp_tracker_next_id (self->tracker) + i, point->state, point->box,
                           point->confidence, .class_name = name_class (self, trajectory->class) };

      deliver (point->frame, &result, user_data);
    }
  }
}
