#include "core/track/cues/network.h"

#include <math.h>

#include "core/network/models.h"
#include "core/network/siamese.h"
#include "core/track/fitted.h"

#define MODEL "fear_xs"
#define TEMPLATE_SPAN 1.4 /* boxes */
#define BOX_PIXELS 51.2   /* the side of a box in a search crop, as the network was trained */
#define SEARCH_SIDE                                                                                \
  192 /* it was trained on 256, which is no more accurate here and takes far longer */
#define CALM_INTERVAL 3 /* frames between searches while all cues agree */
#define GRID (SEARCH_SIDE / LMP_SIAMESE_STRIDE)
#define FRESH_LOSS 10       /* frames */
#define SWEEP_STEP 2.5      /* between the places of a sweep, in boxes */
#define SWEEP_WORTH 0.7     /* the say at which a sweep stops, to watch what it has found */
#define LOST_INTERVAL 2     /* frames between searches after that */
#define AGREEMENT_SPAN 0.25 /* of overlap */
#define DRIFT_SPAN 0.06     /* of similarity */
#define FIRST_RIVAL (-4.5)
#define LEAST_RIVAL (-7) /* logits beyond these say no more */
#define MOST_RIVAL 1

LMP_FITTED (network_reach, 1.9f); /* the sigma of the prior on movement, in boxes */
LMP_FITTED (calm_overlap, 0.75f); /* of its box and the outline, from which they agree */

/* Among things like the target, the network takes two for one, or goes over to another. Its best
 * logit on anything else tells how far to believe it. That is remembered, as it soon forgets a
 * rival that it has merged with the target. */
LMP_FITTED (rival_rise, 0.3f);
LMP_FITTED (rival_fall, 0.05f);
LMP_FITTED (even_rival, -2.8f); /* at which it counts half */
LMP_FITTED (rival_slope, 1);
LMP_FITTED (distractor_cost, 0.6f); /* for each of the first two that NCC has seen elsewhere */

LMP_FITTED (least_logit, 0.3f);     /* from which it speaks for its box... */
LMP_FITTED (logit_span, 3);         /* ...and how much more makes it sure */
LMP_FITTED (least_agreement, 0.2f); /* the overlap from which a place is on that box */
LMP_FITTED (network_follow_weight, 2);
LMP_FITTED (network_support, 5.5f);
LMP_FITTED (network_find_weight, 0.6f);
LMP_FITTED (network_fresh_weight, 2); /* for finding a target that has only just been lost */
LMP_FITTED (network_dissent, 1.6f);   /* against a place where it looked and saw nothing */
/* A logit from proof_logit up finds a lost target, where nothing like it has been seen. */
LMP_FITTED (proof_logit, 4.5f);
LMP_FITTED (proof_span, 2.5f);
LMP_FITTED (proof_weight, 7);
LMP_FITTED (absorption_crowding, 3); /* how much each distractor slows the pose's following */

/* The filters and NCC learn from their own answers, and may come to be sure of the background. That
 * is so if the network has long seen nothing there, and the early samples do not match either. */
LMP_FITTED (drift_dissent, 8);
LMP_FITTED (dissent_rate, 0.12f);
LMP_FITTED (unbroken_say, 0.55f);      /* from which no break is seen */
LMP_FITTED (suggestion_overlap, 0.6f); /* below which its box gets a candidate */

/* The outline goes further towards the network's box as the lasting filter's response falls, and as
 * the two boxes part: small differences are mostly the network's noise. */
LMP_FITTED (even_lasting, 0.2f);
LMP_FITTED (lasting_slope, 5);
LMP_FITTED (even_overlap, 0.72f);
LMP_FITTED (overlap_slope, 4.5f);
LMP_FITTED (network_slack, 0.02f); /* the part of that way, in boxes, that is taken for noise */
LMP_FITTED (shaping_logit, -0.5f); /* from which its box is as good as any */
LMP_FITTED (network_rate, 1);
LMP_FITTED (network_absorption, 0.15f);
LMP_FITTED (network_doubt_absorption, 0.6f);

typedef struct {
  gboolean has_template;

  /* Not saved. */
  gboolean is_fresh; /* whether the rest is of this frame, and not carried along from the last */
  LmpPose centre;    /* the box around which it searched */
  LmpPose found;
  LmpOutline outline;  /* the target's, as the frame began */
  double say;          /* from 0 to 1: how sure it is of that box */
  double logit, rival; /* its score there, and the best on anything else */
  double crowding;     /* how far its rivals have lately been above FIRST_RIVAL */
  double distractors;  /* how many the target has lately had, up to 2 */
  double dissent;      /* the share of its last searches that did not find the target's place */
  double mean_clarity; /* over all its searches of the tracked target */
  guint searches, sweep;
  float sure_w, sure_h; /* the box when all cues last agreed */
  double find_weight;
  guint idle_frames;
  gboolean is_calm, is_lost;
} State;

typedef struct {
  LmpCue parent;
  LmpSiamese *siamese; /* NULL after a failure, which the queue has */
  GArray *searches;    /* LmpSiameseSearch */
  GPtrArray *waiting;  /* the State of each */
  GArray *cells;       /* LmpSiameseCell */
} Network;

static gboolean
is_available (void)
{
  return lmp_model_is_installed (lmp_model_find (MODEL, NULL));
}

static LmpGraph *
read_graph (const char *file, GError **error)
{
  g_autoptr (GBytes) contents = lmp_model_read (lmp_model_find (MODEL, NULL), file, error);

  return contents != NULL ? lmp_graph_read (contents, error) : NULL;
}

static void
init (LmpCue *self)
{
  Network *network = (Network *) self;
  GError *error = NULL;
  g_autoptr (LmpGraph) embedder = read_graph ("TrackerInit.mlmodel", &error);
  g_autoptr (LmpGraph) searcher = embedder != NULL ? read_graph ("Tracker.mlmodel", &error) : NULL;

  if (searcher != NULL)
    network->siamese =
        lmp_siamese_new (self->workspace->queue, embedder, searcher, SEARCH_SIDE, &error);
  if (error != NULL)
    lmp_queue_fail (self->workspace->queue, error);
  network->searches = g_array_new (FALSE, FALSE, sizeof (LmpSiameseSearch));
  network->waiting = g_ptr_array_new ();
  network->cells = g_array_new (FALSE, TRUE, sizeof (LmpSiameseCell));
}

static void
clear (LmpCue *self)
{
  Network *network = (Network *) self;

  g_clear_pointer (&network->siamese, lmp_siamese_free);
  g_array_unref (network->searches);
  g_ptr_array_unref (network->waiting);
  g_array_unref (network->cells);
}

static LmpPose
get_outlined (const LmpTarget *target, const LmpPose *pose)
{
  LmpBox box = lmp_outline_apply (&target->outline, pose);

  return lmp_pose_from_box (&box);
}

static LmpCrop
crop_around (const LmpPose *box, double span)
{
  return (LmpCrop){ box->x, box->y, span * box->w, span * box->h, 0 };
}

static void
embed (LmpCue *self, LmpTarget *target, State *state)
{
  LmpPose box = get_outlined (target, &target->estimate.pose);
  LmpCrop crop = crop_around (&box, TEMPLATE_SPAN);
  LmpSiamese *siamese = ((Network *) self)->siamese;

  lmp_queue_set_stage (self->workspace->queue, "network");
  if (siamese != NULL)
    lmp_siamese_embed (siamese, &self->workspace->image, &crop, &self->models.buffer, target->slot);
  *state = (State){ .has_template = siamese != NULL, .sure_w = box.w, .sure_h = box.h };
}

static void
reset (LmpCue *self, LmpTarget *target, gpointer state, gboolean was_astray)
{
  embed (self, target, state);
}

static gboolean
is_due (const LmpTarget *target, const State *state)
{
  const LmpEstimate *estimate = &target->estimate;

  if (estimate->state == LMP_STATE_LOST)
    return estimate->unsure_frames < FRESH_LOSS || state->say > SWEEP_WORTH ||
           state->idle_frames + 1 >= LOST_INTERVAL;
  return !state->is_calm || state->idle_frames + 1 >= CALM_INTERVAL;
}

/* For a target that is long lost: what the network has just found, or else in turn the place that
 * the other cues suspect and the next of a sweep over the frame. */
static LmpPose
choose_place (const LmpTarget *target, State *state)
{
  const LmpEstimate *estimate = &target->estimate;
  LmpPose place = lmp_pose_upright (estimate->pose);

  if (state->say > SWEEP_WORTH && estimate->tentative.frames > 0 &&
      lmp_pose_overlap (&state->found, &estimate->tentative.pose) > least_agreement)
    return state->found;
  if (estimate->tentative.frames > 0 && target->age / LOST_INTERVAL % 2 == 0)
    return lmp_pose_upright (estimate->tentative.pose);
  if (state->sure_w > 0)
    place = (LmpPose){ 0, 0, state->sure_w, state->sure_h };

  guint columns = ceil (estimate->width / (SWEEP_STEP * place.w)),
        rows = ceil (estimate->height / (SWEEP_STEP * place.h));
  guint tile = state->sweep++ % (columns * rows), row = tile / columns;
  place.x = (tile % columns + 0.5) * estimate->width / columns;
  place.y = (row + 0.5) * estimate->height / rows;
  return place;
}
static void
begin_frame (LmpCue *self, LmpTarget *target, gpointer data, const LmpPose *expected)
{
  const LmpEstimate *estimate = &target->estimate;
  Network *network = (Network *) self;
  State *state = data;
  gboolean is_lost = estimate->state == LMP_STATE_LOST;
  gboolean is_recent = estimate->unsure_frames < FRESH_LOSS && !lmp_estimate_is_leaving (estimate);

  state->is_fresh = state->has_template && network->siamese != NULL && is_due (target, state);
  state->idle_frames = state->is_fresh ? 0 : state->idle_frames + 1;
  state->centre = is_lost && !is_recent && state->is_fresh ? choose_place (target, state)
                                                           : get_outlined (target, expected);
  state->find_weight = network_find_weight + (is_lost && is_recent ? network_fresh_weight : 0);
  state->found = state->centre;
  state->outline = target->outline;
  state->is_calm = FALSE;
  state->is_lost = is_lost;
  if (is_lost)
    state->say = 0;
  if (state->is_fresh) {
    LmpSiameseSearch search = { crop_around (&state->centre, SEARCH_SIDE / BOX_PIXELS),
                                target->slot };

    g_array_append_val (network->searches, search);
    g_ptr_array_add (network->waiting, state);
  }
}

static void
measure_regions (LmpCue *self)
{
  Network *network = (Network *) self;
  guint count = network->searches->len;

  if (count == 0)
    return;
  lmp_queue_set_stage (self->workspace->queue, "network");
  g_array_set_size (network->cells, count * GRID * GRID);
  lmp_siamese_search (network->siamese, &self->workspace->image, &self->models.buffer,
                      (LmpSiameseSearch *) network->searches->data, count,
                      (LmpSiameseCell *) network->cells->data);
  g_array_set_size (network->searches, 0);
}

/* The box of a cell, in boxes from the crop's centre. */
static LmpPose
decode (const LmpSiameseCell *cells, int index)
{
  const LmpSiameseCell *cell = &cells[index];
  int row = index / GRID - GRID / 2, column = index % GRID - GRID / 2;

  return (LmpPose){ (column * LMP_SIAMESE_STRIDE + (cell->right - cell->left) / 2) / BOX_PIXELS,
                    (row * LMP_SIAMESE_STRIDE + (cell->bottom - cell->top) / 2) / BOX_PIXELS,
                    (cell->left + cell->right) / BOX_PIXELS,
                    (cell->top + cell->bottom) / BOX_PIXELS, 0 };
}

static double
sigmoid (double logit)
{
  return 1 / (1 + exp (-logit));
}

/* The likeliest box near the centre, as the mean of the cells that give much the same one. */
static void
read_cells (const LmpSiameseCell *cells, State *state)
{
  double most = 0, total = 0;
  int best = -1;

  for (int i = 0; i < GRID * GRID; i++) {
    LmpPose box = decode (cells, i);
    double merit = sigmoid (cells[i].score) *
                   exp (-(box.x * box.x + box.y * box.y) / (2.0 * network_reach * network_reach));

    if (merit > most && lmp_is_within (box.w, 0.1, GRID) && lmp_is_within (box.h, 0.1, GRID)) {
      most = merit;
      best = i;
    }
  }
  state->say = 0;
  state->logit = state->rival = LEAST_RIVAL;
  if (best < 0)
    return;

  LmpPose first = decode (cells, best), mean = first;
  state->logit = cells[best].score;

  for (int i = 0; i < GRID * GRID; i++) {
    LmpPose box = decode (cells, i);
    double weight = pow (sigmoid (cells[i].score), 2);

    if (cells[i].score > state->rival && lmp_pose_overlap (&box, &first) < LMP_CLEAR_OVERLAP)
      state->rival = cells[i].score;
    if (weight > 1e-4 && lmp_pose_overlap (&box, &first) > LMP_SAME_OBJECT) {
      total += weight;
      mean = lmp_pose_mix (&mean, &box, weight / total);
    }
  }
  state->found = lmp_pose_shift (state->centre, mean.x, mean.y);
  state->found.w = MAX (state->found.w * mean.w, LMP_MIN_BOX_SIDE);
  state->found.h = MAX (state->found.h * mean.h, LMP_MIN_BOX_SIDE);
  state->say = CLAMP ((cells[best].score - least_logit) / logit_span, 0, 1);
}

static void
collect (LmpCue *self)
{
  Network *network = (Network *) self;

  for (guint i = 0; i < network->waiting->len; i++)
    read_cells (&g_array_index (network->cells, LmpSiameseCell, (gsize) i * GRID * GRID),
                network->waiting->pdata[i]);
  g_ptr_array_set_size (network->waiting, 0);
}

/* From 0 to 1: how far the place at @pose is on the network's box. */
static double
get_agreement (const State *state, const LmpPose *pose)
{
  LmpBox found = lmp_pose_to_box (&state->found),
         outlined = lmp_outline_apply (&state->outline, pose);
  double overlap =
      MAX (lmp_pose_overlap (&state->found, pose), lmp_box_overlap (&found, &outlined));

  return CLAMP ((overlap - least_agreement) / AGREEMENT_SPAN, 0, 1);
}

/* The log odds that it is to be believed in this scene. */
static double
get_clarity (const State *state)
{
  return rival_slope * (even_rival - FIRST_RIVAL - state->crowding) -
         distractor_cost * state->distractors;
}

static void
score (gconstpointer data, const LmpMeasurement *measurement, LmpEvidence *evidence)
{
  const State *state = data;
  double seen = state->say * get_agreement (state, &measurement->pose);
  double say = seen * sigmoid (get_clarity (state));

  lmp_evidence_add (evidence, say, network_follow_weight, state->find_weight);
  if (state->is_lost && state->searches > 0)
    evidence->find += proof_weight * seen * sigmoid (2 * state->mean_clarity) *
                      CLAMP ((state->logit - proof_logit) / proof_span, 0, 1);
  if (lmp_pose_distance (&state->centre, &measurement->pose) < 1) {
    double unlike = CLAMP ((measurement->negative - measurement->early) / DRIFT_SPAN, 0, 1);
    double against = state->is_fresh * network_dissent + drift_dissent * state->dissent * unlike;

    lmp_evidence_add (evidence, -MAX (1 - 4 * seen, 0), against, against);
  }
  if (state->is_fresh) {
    evidence->offered += network_support * say;
    evidence->continuous |= say > unbroken_say;
  }
}

static gboolean
suggest (const LmpTarget *target, gconstpointer data, const LmpCandidate *own, LmpPose *pose)
{
  const State *state = data;
  LmpBox box = lmp_pose_to_box (&state->found);
  LmpOutline outline = lmp_outline_of (&box, &own->pose);
  *pose = state->found;
  if (fabsf (own->pose.angle) > 0.5 && lmp_pose_overlap (&own->pose, pose) > least_agreement)
    *pose = lmp_outline_absorb (&outline, own->pose, 1);
  return state->is_fresh && state->say > 0 &&
         (get_clarity (state) > 1 || state->is_lost ||
          !lmp_estimate_is_leaving (&target->estimate)) &&
         own->evidence.follow < LMP_SURE_SCORE &&
         lmp_pose_overlap (&own->pose, &state->found) < suggestion_overlap;
}

static void
shape (const LmpTarget *target, gconstpointer data, const LmpMeasurement *measurement,
       LmpShaping *shaping)
{
  const State *state = data;
  const LmpPose *pose = &target->estimate.pose;
  LmpBox box = lmp_pose_to_box (&state->found);
  double say = get_agreement (state, pose) * CLAMP (state->logit - shaping_logit + 1, 0, 1);
  double clarity = get_clarity (state);
  double share = sigmoid (clarity + lasting_slope * (even_lasting - measurement->lasting) +
                          overlap_slope * (even_overlap - lmp_pose_overlap (&state->found, pose)));
  double doubt = 1 - target->seen.candidates[target->seen.chosen].trust;

  if (!state->has_template)
    return;
  *shaping =
      (LmpShaping){ lmp_outline_of (&box, pose), state->is_fresh ? network_rate : 0,
                    MIN (network_absorption + network_doubt_absorption * doubt, 1) * state->say *
                        sigmoid (clarity) / (1 + absorption_crowding * state->distractors) };
  for (int i = 0; i < 4; i++) {
    float *edge = &shaping->outline.edges[i];

    *edge = say * share * (*edge - CLAMP (*edge, -network_slack, network_slack));
  }
}

/* A loaded target that was saved without the network gets its template from a sure frame. */
static void
learn (LmpCue *self, LmpTarget *target, gpointer data, LmpLearning *learning)
{
  State *state = data;
  LmpPose outlined = get_outlined (target, &target->estimate.pose);

  if (learning->kind == LMP_LEARN_SURE && !state->has_template)
    embed (self, target, state);
  if (learning->kind < LMP_LEARN_BASELINE_ONLY)
    return;

  double rise = MIN (state->rival, MOST_RIVAL) - FIRST_RIVAL - state->crowding;
  if (state->is_fresh) {
    double seen = state->say * get_agreement (state, &target->estimate.pose);

    state->crowding += rise * (rise > 0 ? rival_rise : rival_fall);
    state->dissent += dissent_rate * (MAX (1 - 4 * seen, 0) - state->dissent);
    state->distractors =
        MAX (state->distractors * (1 - rival_fall), MIN (target->distractors.count, 2));
    state->mean_clarity += (get_clarity (state) - state->mean_clarity) / ++state->searches;
    if (target->seen.is_sure && seen > SWEEP_WORTH) {
      state->sure_w = outlined.w;
      state->sure_h = outlined.h;
    }
  }
  state->is_calm =
      target->seen.is_sure && (!state->is_fresh || get_clarity (state) < 0 ||
                               lmp_pose_overlap (&state->found, &outlined) > calm_overlap);
}

static gboolean
is_sound (gconstpointer state, gconstpointer model)
{
  return lmp_is_within (((const State *) state)->has_template, FALSE, TRUE) &&
         lmp_are_within (model, lmp_network_cue.saved_model_size, -LMP_MAX_WEIGHT, LMP_MAX_WEIGHT);
}

const LmpCueClass lmp_network_cue = {
  .name = "network",
  .tag = "FEAR",
  .needs_no_section = TRUE,
  .instance_size = sizeof (Network),
  .state_size = sizeof (State),
  .saved_state_size = offsetof (State, is_fresh),
  .model_size = LMP_SIAMESE_TEMPLATE * sizeof (float),
  .saved_model_size = LMP_SIAMESE_TEMPLATE * sizeof (float),
  .is_available = is_available,
  .init = init,
  .clear = clear,
  .reset = reset,
  .begin_frame = begin_frame,
  .measure_regions = measure_regions,
  .collect = collect,
  .score = score,
  .suggest = suggest,
  .shape = shape,
  .learn = learn,
  .is_sound = is_sound,
};
