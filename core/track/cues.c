#include "core/track/cues.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/track/cues/cascade.h"
#include "core/track/cues/colour.h"
#include "core/track/cues/extent.h"
#include "core/track/cues/filter.h"
#include "core/track/cues/flow.h"
#include "core/track/cues/motion.h"
#include "core/track/cues/ncc.h"
#include "core/track/cues/network.h"
#include "core/track/cues/shape.h"
#include "core/track/cues/stock.h"
#include "core/track/fitted.h"

/* Colour comes before the filter, which is confined to the mask that colour has just refined. */
const LmpCueClass *const lmp_cue_classes[] = {
  &lmp_colour_cue,
  &lmp_filter_cue,
  &lmp_shape_cue,
  &lmp_ncc_cue,
  &lmp_cascade_cue,
  &lmp_stock_cue,
  &lmp_extent_cue,
  &lmp_flow_cue,
  &lmp_motion_cue,
  &lmp_network_cue,
  NULL,
};

G_STATIC_ASSERT (G_N_ELEMENTS (lmp_cue_classes) <= LMP_MAX_CUES + 1);

/* The scores of a place that is just like the baselines. */
LMP_FITTED (follow_bias, 3);
LMP_FITTED (find_bias, 2.6f);
LMP_FITTED (supported_score, 1.5f); /* support lifts no score above this */

gboolean
lmp_cues_leave_out (guint *without, const char *name, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);
  guint named = 0, roles = 0;

  for (guint i = 0; lmp_cue_classes[i] != NULL; i++) {
    const LmpCueClass *class = lmp_cue_classes[i];

    if (g_str_equal (class->name, name))
      named |= 1 << i;
    else if ((*without >> i & 1) == 0)
      roles |= class->roles;
    if (strstr (names->str, class->name) == NULL)
      g_string_append_printf (names, "%s%s", i > 0 ? ", " : "", class->name);
  }
  if (named == 0) {
    g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID,
                 _ ("The tracker has no part “%s”; choose from %s"), name, names->str);
    return FALSE;
  }
  if (roles != (LMP_CUE_LOCATES | LMP_CUE_JUDGES)) {
    g_set_error_literal (error, LMP_ERROR, LMP_ERROR_INVALID,
                         _ ("Without the filter, the tracker needs both mean shift and NCC"));
    return FALSE;
  }
  *without |= named;
  return TRUE;
}

void
lmp_cues_init (LmpCues *self, LmpQueue *queue, const LmpTrackerSettings *settings)
{
  guint count = 0;

  *self = (LmpCues){ .settings = *settings };
  lmp_workspace_init (&self->workspace, queue);
  for (guint i = 0; lmp_cue_classes[i] != NULL; i++) {
    const LmpCueClass *class = lmp_cue_classes[i];

    if ((settings->without >> i & 1) != 0 ||
        (class->is_available != NULL && !class->is_available ()))
      continue;
    LmpCue *cue = self->in_use[count++] = g_malloc0 (MAX (class->instance_size, sizeof (LmpCue)));
    *cue = (LmpCue){ class, i, &self->workspace, &self->settings, { class->model_size } };
    if (class->init != NULL)
      class->init (cue);
  }
}

void
lmp_cues_clear (LmpCues *self)
{
  lmp_queue_finish (self->workspace.queue, NULL);
  for (LmpCue **cue = self->in_use; *cue != NULL; cue++) {
    if ((*cue)->class->clear != NULL)
      (*cue)->class->clear (*cue);
    lmp_buffer_clear (&(*cue)->models.buffer);
    g_free (*cue);
  }
  lmp_workspace_clear (&self->workspace);
}

LmpCue *
lmp_cues_find (const LmpCues *self, const LmpCueClass *class)
{
  LmpCue *const *cue = self->in_use;

  while (*cue != NULL && (*cue)->class != class)
    cue++;
  return *cue;
}

void
lmp_cues_add_model (LmpCue *cue, LmpTarget *target)
{
  if ((target->cues >> cue->index & 1) != 0)
    return;
  target->cues |= 1 << cue->index;
  target->states[cue->index] = g_malloc0 (cue->class->state_size);
  lmp_slots_reset (&cue->models, cue->workspace->queue, target->slot);
}

void
lmp_cues_release (LmpCues *self, LmpTarget *target)
{
  lmp_queue_finish (self->workspace.queue, NULL);
  LMP_FOR_EACH_CUE (cue, self, target, release)
    cue->class->release (cue, target->states[cue->index]);
  for (guint i = 0; i < LMP_MAX_CUES; i++)
    g_clear_pointer (&target->states[i], g_free);
  target->cues = 0;
}

int
lmp_cues_add_region (LmpCues *self, const LmpTarget *target, LmpPose pose, float reach,
                     LmpAim purpose)
{
  LmpRegion region = { target->slot, 0, pose, target->cells_w, target->cells_h, reach };

  LMP_FOR_EACH_CUE (cue, self, target, aim)
    cue->class->aim (cue, target, &region, purpose);
  /* Colour alone would too easily go to something else of that colour. */
  if (!region.has_response)
    region.reach /= 2;
  return lmp_workspace_add_region (&self->workspace, region);
}

void
lmp_cues_search (LmpCues *self, LmpTarget *target, LmpSearchKind kind)
{
  LMP_FOR_EACH_CUE (cue, self, target, search)
    cue->class->search (cue, target, target->states[cue->index], kind);
}

gboolean
lmp_cues_can_search (const LmpCues *self, const LmpTarget *target)
{
  LMP_FOR_EACH_CUE (cue, self, target, search)
    return TRUE;
  return FALSE;
}

gboolean
lmp_cues_measure (LmpCues *self, GError **error)
{
  lmp_workspace_cut_regions (&self->workspace);
  for (LmpCue **cue = self->in_use; *cue != NULL; cue++)
    if ((*cue)->class->measure_regions != NULL)
      (*cue)->class->measure_regions (*cue);

  lmp_workspace_cut_patches (&self->workspace);
  for (LmpCue **cue = self->in_use; *cue != NULL; cue++)
    if ((*cue)->class->measure_patches != NULL)
      (*cue)->class->measure_patches (*cue);
  gboolean is_read = lmp_workspace_read_back (&self->workspace, error);

  for (LmpCue **cue = self->in_use; *cue != NULL; cue++)
    if ((*cue)->class->collect != NULL)
      (*cue)->class->collect (*cue);
  return is_read;
}

LmpVerdict
lmp_cues_verify (const LmpCues *self, const LmpTarget *target, const LmpMeasurement *measurement)
{
  /* With no cue that compares patches, the cascade's own score must rank them. */
  LmpVerdict verdict = { .match = 0.6 + 0.08 * tanh (measurement->strength / 16.0),
                         .is_proof = TRUE };

  LMP_FOR_EACH_CUE (cue, self, target, verify)
    cue->class->verify (target->states[cue->index], measurement, &verdict);
  return verdict;
}

LmpEvidence
lmp_cues_score (const LmpCues *self, const LmpTarget *target, const LmpMeasurement *measurement)
{
  LmpEvidence sum = { 0 };
  double gain = 1, bias = 0;

  LMP_FOR_EACH_CUE (cue, self, target, score)
    cue->class->score (target->states[cue->index], measurement, &sum);
  for (guint i = 0; lmp_cue_classes[i] != NULL; i++) {
    if ((target->cues >> i & 1) == 0) {
      gain *= 1 + lmp_cue_classes[i]->absent_gain;
      bias += lmp_cue_classes[i]->absent_bias;
    }
  }
  sum.follow = follow_bias + bias + gain * sum.follow;
  sum.find = find_bias + gain * sum.find;
  sum.support = MAX (MIN (sum.offered, supported_score - sum.follow), 0);
  sum.follow += sum.support;
  return sum;
}

void
lmp_cues_learn (LmpCues *self, LmpTarget *target, LmpLearning *learning)
{
  LmpLearningKind kind = learning->kind;

  LMP_FOR_EACH_CUE (cue, self, target, learn)
    cue->class->learn (cue, target, target->states[cue->index], learning);
  if (kind == LMP_LEARN_BOX || kind == LMP_LEARN_TRACKED || kind == LMP_LEARN_SURE)
    lmp_batch_add (&self->workspace.updates, &learning->update);
}

void
lmp_cues_update_models (LmpCues *self)
{
  LmpWorkspace *workspace = &self->workspace;

  lmp_queue_set_stage (workspace->queue, "learn");
  guint updates = lmp_batch_send (&workspace->updates, workspace->queue);

  for (LmpCue **cue = self->in_use; *cue != NULL; cue++)
    if ((*cue)->class->update_models != NULL)
      (*cue)->class->update_models (*cue, updates);
}
