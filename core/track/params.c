#include "core/track/params.h"

static const LmpTrackParams defaults = {
  .tuning = {
    .hue_gain = 0.3f,
    .grey_gain = 0.4f,
    .texture_gain = 0.15f,
    .patch_span = 1.1f,
    .label_width = 0.75f,
    .shape_steps = { 0.06f, 0.06f, 0.1f },
    .shape_label_width = 0.9f,
    .shape_damping = 0.01f,
    .mode_window = 1.3f,
    .mask_floor = 0.7f,
    .filter_span = 1.1f,
  },
  .target_cells = 11,
  .stretch = 0.7f,
  .reach = 20,
  .momentum = 0.5f,
  .shape_gain = { 1, 0.6f, 0.6f },
  .colour_pull = 0.05f,
  .spread_pull = 0,
  .aspect_pull = 0.005f,
  .angle_pull = 0.01f,

  .stiffness = 0.4f,
  .leak = 0.15f,
  .first_stiffness = 0.05f,
  .first_leak = 0.8f,
  .first_lessons = 6,
  .shape_rate = 0.025f,
  .colour_rate = 0.02f,
  .mask_rate = 0.15f,
  .usual_rate = 0.04f,
  .doubt_rate = 0.01f,
  .novelty = 0.92f,
  .confusion = 0.42f,
  .stumps = 6,

  .weights = { 3, 3, 0, 2, 8, 0, 1 },
  .sure_score = 2.5f,
  .trust_score = 0,
  .lose_score = -2,
  .doubt_cost = 0.02f,

  .find_score = 1,
  .jump_evidence = 2,
  .loyalty = 1,
  .near_radius = 2,
  .radius_growth = 0.15f,
  .distance_cost = 0.7f,
  .rival_cost = 3,
  .rival_likeness = 0.7f,
  .scan_interval = 5,
  .routine_budget = 24000,
  .x = { 0.3f, 0.6f, 1, 0.03f },
};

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
  params.tuning.colour_share = settings->colour_weight;
  params.lost_budget = 1000 * settings->search_budget;

  if (params.without & LMP_PART_MEAN_SHIFT)
    params.tuning.colour_share = params.colour_pull = params.spread_pull = params.colour_rate =
        params.mask_rate = 0;
  if (params.without & LMP_PART_FILTER) {
    params.stiffness = params.first_stiffness = params.leak = params.first_leak =
        params.shape_rate = params.colour_pull = 0;
    params.tuning.colour_share = 1;
  }
  return params;
}
