#include "core/track/inspect.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/track/cues/cascade.h"
#include "core/track/cues/filter.h"
#include "core/track/cues/ncc.h"

G_STATIC_ASSERT (LMP_SAMPLE_PICTURE_SIDE == LMP_PATCH_SIDE);

/* NULL if that cue has no model of @target. */
static gpointer
get_state (const LmpCues *cues, const LmpTarget *target, const LmpCueClass *class)
{
  const LmpCue *cue = lmp_cues_find (cues, class);

  return cue != NULL ? target->states[cue->index] : NULL;
}

void
lmp_inspect_count_samples (const LmpCues *cues, const LmpTarget *target, LmpResult *result)
{
  const LmpNccState *state = get_state (cues, target, &lmp_ncc_cue);

  if (state == NULL)
    return;
  result->positives = lmp_memory_count (&state->memory, TRUE);
  result->negatives = lmp_memory_count (&state->memory, FALSE);
  result->revision = state->memory.revision;
}

static int
compare_samples (gconstpointer first, gconstpointer second)
{
  const LmpSample *a = first, *b = second;

  if (a->positive != b->positive)
    return a->positive ? -1 : 1;
  return a->serial < b->serial ? -1 : 1;
}

GArray *
lmp_inspect_samples (const LmpCues *cues, const LmpTarget *target, GError **error)
{
  g_autoptr (GArray) samples = g_array_new (FALSE, FALSE, sizeof (LmpSample));
  const LmpNccState *state = get_state (cues, target, &lmp_ncc_cue);
  if (state == NULL)
    return g_steal_pointer (&samples);

  g_autofree LmpSampleStore *store = g_new (LmpSampleStore, 1);
  lmp_slots_read (&lmp_cues_find (cues, &lmp_ncc_cue)->models, cues->workspace.queue, target->slot,
                  offsetof (LmpSampleStore, thumbnails), store->thumbnails,
                  sizeof store->thumbnails);
  if (!lmp_queue_finish (cues->workspace.queue, error))
    return NULL;

  for (int i = 0; i < LMP_SAMPLES; i++) {
    if (state->memory.serials[i] == 0)
      continue;

    LmpSample sample = { state->memory.serials[i], i < LMP_POSITIVES, state->memory.pinned[i] };
    memcpy (sample.pixels, store->thumbnails[i], sizeof sample.pixels);
    for (gsize alpha = 3; alpha < sizeof sample.pixels; alpha += 4)
      sample.pixels[alpha] = 255;
    g_array_append_val (samples, sample);
  }
  g_array_sort (samples, compare_samples);
  return g_steal_pointer (&samples);
}

LmpCascade *
lmp_inspect_cascade (LmpCues *cues, const LmpTarget *target, GError **error)
{
  const LmpCascadeState *state = get_state (cues, target, &lmp_cascade_cue);

  if (state != NULL)
    return lmp_bank_read (&cues->workspace.finder.bank, cues->workspace.queue,
                          state->boosting.bank_slot, error);
  g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID, _ ("Target %u was learned without a detector"),
               target->id);
  return NULL;
}

/* @map between its cells, and 0 outside them. */
static float
interpolate (const float *map, double x, double y)
{
  if (x < 0 || y < 0 || x >= LMP_GRID - 1 || y >= LMP_GRID - 1)
    return 0;

  const float *cell = map + (int) y * LMP_GRID + (int) x;
  double across = x - floor (x), down = y - floor (y);
  return (1 - down) * ((1 - across) * cell[0] + across * cell[1]) +
         down * ((1 - across) * cell[LMP_GRID] + across * cell[LMP_GRID + 1]);
}

/* The maps turn with the target; the insight is upright. */
static void
draw_maps (const LmpRegion *searched, const LmpMaps *maps, float baseline, LmpInsight *insight)
{
  LmpPose region = searched->pose;
  double c = cosf (region.angle), s = sinf (region.angle);

  region.w *= LMP_GRID / searched->cells_w;
  region.h *= LMP_GRID / searched->cells_h;
  insight->region = lmp_pose_to_box (&region);
  for (int row = 0; row < LMP_INSIGHT_SIDE; row++) {
    for (int column = 0; column < LMP_INSIGHT_SIDE; column++) {
      double dx = ((column + 0.5) / LMP_INSIGHT_SIDE - 0.5) * insight->region.w;
      double dy = ((row + 0.5) / LMP_INSIGHT_SIDE - 0.5) * insight->region.h;
      double x = LMP_GRID * (0.5 + (c * dx + s * dy) / region.w),
             y = LMP_GRID * (0.5 + (c * dy - s * dx) / region.h);
      float response = interpolate (maps->response, x, y) / MAX (baseline, 1e-3f);

      insight->colour[row * LMP_INSIGHT_SIDE + column] =
          interpolate (maps->likelihood, x - 0.5, y - 0.5);
      insight->response[row * LMP_INSIGHT_SIDE + column] = CLAMP (response, 0, 1);
    }
  }
}

gboolean
lmp_inspect_frame (const LmpCues *cues, const LmpTarget *target, LmpInsight *insight,
                   GError **error)
{
  const LmpWorkspace *space = &cues->workspace;
  const LmpObservation *seen = &target->seen;
  const LmpFilterState *filter = get_state (cues, target, &lmp_filter_cue);

  *insight = (LmpInsight){ .search = seen->search_area };
  for (guint i = 0; i < seen->n_proposals && insight->n_proposals < LMP_INSIGHT_PROPOSALS; i++) {
    const LmpMeasurement *proposal = lmp_workspace_get_measurement (space, seen->proposals[i]);

    if (proposal->slot >= 0) {
      insight->proposals[insight->n_proposals].box = lmp_pose_to_box (&proposal->pose);
      insight->proposals[insight->n_proposals++].score =
          lmp_cues_verify (cues, target, proposal).match;
    }
  }
  if (seen->n_candidates == 0)
    return TRUE;

  int region = lmp_target_get_chosen (target)->region;
  g_autofree LmpMaps *maps = g_new (LmpMaps, 1);
  lmp_buffer_read (space->queue, &space->device.maps, region * sizeof *maps, maps,
                   offsetof (LmpMaps, real));
  if (!lmp_queue_finish (space->queue, error))
    return FALSE;
  draw_maps (lmp_workspace_get_region (space, region), maps, filter != NULL ? filter->peak : 1,
             insight);
  return TRUE;
}
