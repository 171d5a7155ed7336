#include "core/track/params.h"

static const LmpTrackParams defaults = {
  .tuning = {
    .hue_gain = 0.44f,
    .grey_gain = 0.49f,
    .texture_gain = 0.14f,
    .patch_span = 1.05f,
    .label_width = 0.79f,
    .shape_steps = { 0.06f, 0.06f, 0.1f },
    .shape_label_width = 0.99f,
    .shape_damping = 0.01f,
    .mode_window = 1.4f,
    .mask_floor = 0.64f,
    .filter_span = 1.05f,
  },
  .target_cells = 11,
  .stretch = 0.74f,
  .reach = 23,
  .momentum = 0.8f,
  .shape_gain = { 1, 0.49f, 0.5f },
  .lasting_share = 0.17f,
  .find_lasting_share = 0.73f,
  .colour_pull = 0.1f,
  .shape_trust_span = 2,
  .least_shape_trust = 0.39f,
  .spread_pull = 0.01f,
  .aspect_pull = 0.02f,
  .angle_pull = 0.02f,

  .stiffness = 0.75f,
  .leak = 0.12f,
  .lasting_stiffness = 0.7f,
  .lasting_leak = 0.56f,
  .lasting_interval = 6,
  .first_stiffness = 0.06f,
  .first_leak = 0.93f,
  .first_lessons = 6,
  .shape_rate = 0.025f,
  .colour_rate = 0.014f,
  .mask_rate = 0.15f,
  .usual_rate = 0.02f,
  .doubt_rate = 0.015f,
  .least_usual_match = 0.86f,
  .novelty = 0.915f,
  .confusion = 0.46f,
  .negative_margin = 0.056f,
  .stumps = 6,

  .follow_weights = { 3, 2, 0.75f, 0.81f, 6.3f, 5.4f, 0.43f, 1.2f },
  .find_weights = { 2.6f, 2.2f, 0, 0.45f, 7.7f, 6.3f, 1, 8 },
  .sure_score = 2.9f,
  .trust_score = -0.6f,
  .lose_score = -1.3f,
  .doubt_cost = 0.022f,
  .scan_score = 0,
  .break_peak = 0.58f,
  .break_match = 0.08f,
  .refit_margin = 0.3f,

  .find_score = 0.5f,
  .jump_evidence = 1.8f,
  .travel_evidence = 0.8f,
  .suspect_slack = 1.6f,
  .loyalty = 1.1f,
  .near_radius = 2.4f,
  .radius_growth = 0.35f,
  .distance_cost = 0.49f,
  .absence_cost = 0.3f,
  .exit_cost = 0.8f,
  
  .proof_cost = 0.3f,
  .proof_score = 0.7f,
  .youth_bonus = 1,
  .rival_cost = 2.5f,
  .rival_likeness = 0.73f,
  .scan_interval = 6,
  .routine_budget = 16000,
};

/* Drops the cues from @first to @last. The rest count @gain times, and @bias is added. */
static void
leave_out_cues (LmpTrackParams *params, LmpCue first, LmpCue last, float gain, float bias)
{
  params->follow_weights[LMP_CUE_ONE] += bias;
  for (LmpCue cue = LMP_CUE_ONE + 1; cue < LMP_N_CUES; cue++) {
    float factor = cue >= first && cue <= last ? 0 : gain;

    params->follow_weights[cue] *= factor;
    params->find_weights[cue] *= factor;
  }
}

LmpTrackParams
lmp_track_params_new (const LmpTrackerSettings *settings)
{
  LmpTrackParams params = defaults;

  params.without = settings->without;
  params.stiffness /= settings->adaptation;
  params.shape_rate *= settings->adaptation;
  params.colour_rate *= settings->adaptation;
  params.trust_score += 4 * (settings->caution - 1);
  params.lose_score += 4 * (settings->caution - 1);
  params.match = settings->match;
  params.colour_share = settings->colour_weight;
  params.lost_budget = 1000 * settings->search_budget;

  if (params.without & LMP_PART_NCC)
    leave_out_cues (&params, LMP_CUE_LIKENESS, LMP_CUE_CONSERVATIVE, 1.3f, 0.8f);
  if (params.without & LMP_PART_MEAN_SHIFT) {
    leave_out_cues (&params, LMP_CUE_COLOUR, LMP_CUE_CONTRAST, 1.1f, 0);
    params.colour_share = params.colour_pull = params.spread_pull = 0;
    params.colour_rate = params.mask_rate = 0;
  }
  if (params.without & LMP_PART_FILTER) {
    leave_out_cues (&params, LMP_CUE_PEAK, LMP_CUE_LASTING, 1.2f, 0);
    params.stiffness = params.lasting_stiffness = params.first_stiffness = 0;
    params.leak = params.lasting_leak = params.first_leak = 0;
    params.shape_rate = params.colour_pull = 0;
    params.colour_share = 1;
    params.reach /= 2;
  }
  return params;
}
