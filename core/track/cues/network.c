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
#define LOST_INTERVAL 4     /* frames between searches after that */
#define AGREEMENT_SPAN 0.25 /* of overlap */
#define CHANGE_SPAN 0.1

LMP_FITTED (network_reach, 1.5f); /* the sigma of the prior on movement, in boxes */
LMP_FITTED (calm_overlap, 0.7f);  /* of its box and the outline, from which they agree */

LMP_FITTED (least_logit, 0.8f);      /* from which it speaks for its box... */
LMP_FITTED (logit_span, 4);          /* ...and how much more makes it sure */
LMP_FITTED (least_agreement, 0.25f); /* the overlap from which a place is on that box */
LMP_FITTED (network_follow_weight, 1.5f);
LMP_FITTED (network_support, 3);
LMP_FITTED (network_find_weight, 1);
LMP_FITTED (network_fresh_weight, 3);  /* for finding a target that has only just been lost */
LMP_FITTED (network_dissent, 0.7f);    /* against a place where it looked and saw nothing */
LMP_FITTED (unbroken_say, 0.8f);       /* from which no break is seen */
LMP_FITTED (suggestion_overlap, 0.5f); /* below which its box gets a candidate */

/* The outline's share of the way to the network's box: while the target looks as it did, and once
 * the early samples' similarity has fallen by network_change. */
LMP_FITTED (network_like_share, 0.6f);
LMP_FITTED (network_changed_share, 0.95f);
LMP_FITTED (network_change, 0.16f);
LMP_FITTED (network_slack, 0.02f); /* the part of that way, in boxes, that is taken for noise */
LMP_FITTED (shaping_gain, 1.4f);   /* of its say, for the outline */
LMP_FITTED (network_rate, 0.85f);
LMP_FITTED (network_absorption, 0.04f);
LMP_FITTED (network_doubt_absorption, 0.4f);

typedef struct {
  gboolean has_template;

  /* Not saved. */
  gboolean is_fresh; /* whether the rest is of this frame, and not carried along from the last */
  LmpPose centre;    /* the box around which it searched */
  LmpPose found;
  double say; /* from 0 to 1: how sure it is of that box */
  double find_weight;
  guint idle_frames;
  gboolean is_calm;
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
  *state = (State){ .has_template = siamese != NULL };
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
    return estimate->unsure_frames < FRESH_LOSS || estimate->tentative.frames > 0 ||
           state->idle_frames + 1 >= LOST_INTERVAL;
  return !state->is_calm || state->idle_frames + 1 >= CALM_INTERVAL;
}

/* For a lost target, it checks the place that the other cues suspect. */
static void
begin_frame (LmpCue *self, LmpTarget *target, gpointer data, const LmpPose *expected)
{
  const LmpEstimate *estimate = &target->estimate;
  Network *network = (Network *) self;
  State *state = data;
  gboolean is_lost = estimate->state == LMP_STATE_LOST;
  gboolean is_recent = estimate->unsure_frames < FRESH_LOSS;

  state->is_fresh = state->has_template && network->siamese != NULL && is_due (target, state);
  state->idle_frames = state->is_fresh ? 0 : state->idle_frames + 1;
  state->centre = get_outlined (target, is_lost && !is_recent && estimate->tentative.frames > 0
                                            ? &estimate->tentative.pose
                                            : expected);
  state->find_weight = network_find_weight + (is_lost && is_recent ? network_fresh_weight : 0);
  state->found = state->centre;
  state->is_calm = FALSE;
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
get_probability (const LmpSiameseCell *cell)
{
  return 1 / (1 + exp ((double) -cell->score));
}

/* The likeliest box near the centre, as the mean of the cells that give much the same one. */
static void
read_cells (const LmpSiameseCell *cells, State *state)
{
  double most = 0, total = 0;
  int best = -1;

  for (int i = 0; i < GRID * GRID; i++) {
    LmpPose box = decode (cells, i);
    double merit = get_probability (&cells[i]) *
                   exp (-(box.x * box.x + box.y * box.y) / (2.0 * network_reach * network_reach));

    if (merit > most && lmp_is_within (box.w, 0.1, GRID) && lmp_is_within (box.h, 0.1, GRID)) {
      most = merit;
      best = i;
    }
  }
  state->say = 0;
  if (best < 0)
    return;

  LmpPose first = decode (cells, best), mean = first;
  for (int i = 0; i < GRID * GRID; i++) {
    LmpPose box = decode (cells, i);
    double weight = pow (get_probability (&cells[i]), 2);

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

/* From 0 to 1: how far the network speaks for the place at @pose. */
static double
get_say (const State *state, const LmpPose *pose)
{
  double overlap = lmp_pose_overlap (&state->found, pose);

  return state->say * CLAMP ((overlap - least_agreement) / AGREEMENT_SPAN, 0, 1);
}

static void
score (gconstpointer data, const LmpMeasurement *measurement, LmpEvidence *evidence)
{
  const State *state = data;
  double say = get_say (state, &measurement->pose);

  lmp_evidence_add (evidence, say, network_follow_weight, state->find_weight);
  if (state->is_fresh && lmp_pose_distance (&state->centre, &measurement->pose) < 1)
    lmp_evidence_add (evidence, -MAX (1 - 4 * say, 0), network_dissent, network_dissent);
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
  return state->is_fresh && state->say > 0 && own->evidence.follow < LMP_SURE_SCORE &&
         lmp_pose_overlap (&own->pose, &state->found) < suggestion_overlap;
}

static void
shape (const LmpTarget *target, gconstpointer data, const LmpMeasurement *measurement,
       LmpShaping *shaping)
{
  const State *state = data;
  const LmpPose *pose = &target->estimate.pose;
  LmpPose outlined = get_outlined (target, pose);
  LmpBox box = lmp_pose_to_box (&state->found);
  double say = MIN (shaping_gain * MAX (get_say (state, pose), get_say (state, &outlined)), 1);
  double change = CLAMP ((1 - measurement->early - network_change) / CHANGE_SPAN + 0.5, 0, 1);
  double share = network_like_share + change * (network_changed_share - network_like_share);
  double doubt = 1 - target->seen.candidates[target->seen.chosen].trust;

  if (!state->has_template)
    return;
  *shaping = (LmpShaping){ lmp_outline_of (&box, pose), state->is_fresh ? network_rate : 0,
                           MIN (network_absorption + network_doubt_absorption * doubt, 1) * say };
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
  else if (learning->kind >= LMP_LEARN_BASELINE_ONLY)
    state->is_calm =
        target->seen.is_sure &&
        (!state->is_fresh || lmp_pose_overlap (&state->found, &outlined) > calm_overlap);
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
