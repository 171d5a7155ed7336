/* Shows what a target has learned, and how the tracker came to its result. */
#include <math.h>

#include "core/track/tracker-private.h"

G_STATIC_ASSERT (LMP_SAMPLE_PICTURE_SIDE == LMP_PATCH_SIDE);

static int
compare_samples (gconstpointer first, gconstpointer second)
{
  const LmpSample *a = first, *b = second;

  if (a->positive != b->positive)
    return a->positive ? -1 : 1;
  return a->serial < b->serial ? -1 : 1;
}

GArray *
lmp_tracker_get_samples (LmpTracker *self, guint id, GError **error)
{
  const LmpTarget *target = lmp_tracker_find (self, id, error);
  if (target == NULL)
    return NULL;

  g_autofree LmpSampleStore *store = g_new (LmpSampleStore, 1);
  lmp_models_read (&self->models, self->queue, target->slot, LMP_MODEL_SAMPLES,
                   offsetof (LmpSampleStore, thumbnails), store->thumbnails,
                   sizeof store->thumbnails);
  if (!lmp_queue_finish (self->queue, error))
    return NULL;

  GArray *samples = g_array_new (FALSE, FALSE, sizeof (LmpSample));
  for (int i = 0; i < LMP_SAMPLES; i++) {
    if (target->memory.serials[i] == 0)
      continue;

    LmpSample sample = { target->memory.serials[i], i < LMP_POSITIVES, target->memory.pinned[i] };
    memcpy (sample.pixels, store->thumbnails[i], sizeof sample.pixels);
    for (gsize alpha = 3; alpha < sizeof sample.pixels; alpha += 4)
      sample.pixels[alpha] = 255;
    g_array_append_val (samples, sample);
  }
  g_array_sort (samples, compare_samples);
  return samples;
}

gboolean
lmp_tracker_forget_sample (LmpTracker *self, guint id, guint serial)
{
  LmpTarget *target = lmp_tracker_find (self, id, NULL);

  if (target == NULL || !lmp_memory_forget (&target->memory, serial))
    return FALSE;
  lmp_queue_finish (self->queue, NULL);
  lmp_teach_sync_memory (self, target);
  lmp_tracker_update_results (self);
  return TRUE;
}

LmpCascade *
lmp_tracker_get_cascade (LmpTracker *self, guint id, GError **error)
{
  const LmpTarget *target = lmp_tracker_find (self, id, error);

  return target != NULL
             ? lmp_bank_read (&self->finder.bank, self->queue, target->boosting.bank_slot, error)
             : NULL;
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
draw_maps (const LmpProbe *probe, const LmpMaps *maps, float usual_peak, LmpInsight *insight)
{
  LmpPose region = probe->pose;
  double c = cosf (region.angle), s = sinf (region.angle);

  region.w *= LMP_GRID / probe->cells_w;
  region.h *= LMP_GRID / probe->cells_h;
  insight->region = lmp_pose_to_box (&region);
  for (int row = 0; row < LMP_INSIGHT_SIDE; row++) {
    for (int column = 0; column < LMP_INSIGHT_SIDE; column++) {
      double dx = ((column + 0.5) / LMP_INSIGHT_SIDE - 0.5) * insight->region.w;
      double dy = ((row + 0.5) / LMP_INSIGHT_SIDE - 0.5) * insight->region.h;
      double x = LMP_GRID * (0.5 + (c * dx + s * dy) / region.w),
             y = LMP_GRID * (0.5 + (c * dy - s * dx) / region.h);
      float response = interpolate (maps->response, x, y) / MAX (usual_peak, 1e-3f);

      insight->colour[row * LMP_INSIGHT_SIDE + column] =
          interpolate (maps->likelihood, x - 0.5, y - 0.5);
      insight->response[row * LMP_INSIGHT_SIDE + column] = CLAMP (response, 0, 1);
    }
  }
}

gboolean
lmp_tracker_explain (LmpTracker *self, guint id, LmpInsight *insight, GError **error)
{
  const LmpTarget *target = lmp_tracker_find (self, id, error);
  if (target == NULL)
    return FALSE;

  const LmpLook *look = &target->look;
  *insight = (LmpInsight){ .search = look->searched };
  for (guint i = 0; i < look->n_candidates && insight->n_candidates < LMP_INSIGHT_CANDIDATES; i++) {
    const LmpReading *reading = lmp_survey_get_reading (&self->survey, look->candidates[i]);

    if (reading->slot >= 0) {
      insight->candidates[insight->n_candidates].box = lmp_pose_to_box (&reading->pose);
      insight->candidates[insight->n_candidates++].score =
          lmp_relative_score (reading->positive, reading->negative);
    }
  }
  if (look->n_sightings == 0)
    return TRUE;

  int probe = look->sightings[look->chosen].probe;
  g_autofree LmpMaps *maps = g_new (LmpMaps, 1);
  lmp_buffer_read (self->queue, &self->survey.device.maps, probe * sizeof *maps, maps,
                   offsetof (LmpMaps, real));
  if (!lmp_queue_finish (self->queue, error))
    return FALSE;
  draw_maps (lmp_survey_get_probe (&self->survey, probe), maps, target->usual.peak, insight);
  return TRUE;
}
