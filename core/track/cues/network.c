#include "core/track/cues/network.h"

#include <math.h>

#include "core/network/models.h"
#include "core/track/cues/siamese-box.h"
#include "core/track/fitted.h"

#define MODEL "fear_xs"
#define TEMPLATE_SPAN 1.4 /* the side of the template's crop, in boxes */

/* When and where to search. */
#define CALM_INTERVAL 3           /* frames between searches while all cues agree */
#define FRESH_LOSS 10             /* frames for which a lost target is sought on its course */
#define LOST_INTERVAL 2           /* frames between searches after that, which sweep the frame */
#define SWEEP_STEP 2.5            /* between the places of a sweep, in boxes */
#define FIRM_SAY 0.7              /* above it, a sweep stops to watch what it has found */
LMP_FITTED (calm_overlap, 0.75f); /* of the network's box and the outline, from which they agree */

/* The network's say runs from 0 to 1, and counts for the places that are on its box. */
#define AGREEMENT_SPAN 0.25 /* how much more overlap than the least puts a place fully there */
LMP_FITTED (least_agreement, 0.2f); /* the overlap from which a place is on that box */
LMP_FITTED (least_logit, 0.3f);     /* from which the network speaks for its box... */
LMP_FITTED (logit_span, 3);         /* ...and how much more makes it sure */

/* Among things like the target, the network takes two for one, or goes over to another. Its best
 * logit on anything else, the rival, tells how far to believe it. That is remembered, as it soon
 * forgets a rival that it has merged with the target. */
#define FIRST_RIVAL (-4.5)      /* what is assumed of a new target */
#define MOST_RIVAL 1            /* a higher one says no more */
#define MOST_DISTRACTORS 2      /* nor do more than these, of those that NCC has seen */
LMP_FITTED (rival_rise, 0.3f);  /* the rate at which the memory follows a higher rival... */
LMP_FITTED (rival_fall, 0.05f); /* ...and a lower one */
LMP_FITTED (even_rival, -2.8f); /* at which the network counts half */
LMP_FITTED (rival_slope, 1);
LMP_FITTED (distractor_cost, 0.6f); /* in log odds, for each distractor */

/* What a full say adds to the evidence for a place. */
LMP_FITTED (network_follow_weight, 2);
LMP_FITTED (network_support, 5.5f);
LMP_FITTED (network_find_weight, 0.6f);
LMP_FITTED (network_find_cost,
            0.6f); /* which any place pays, as the network speaks for most likenesses */
LMP_FITTED (network_fresh_weight, 2); /* more, for finding a target that has only just been lost */
LMP_FITTED (network_dissent, 1.6f);   /* against a place where it looked and saw nothing */
LMP_FITTED (unbroken_say, 0.55f);     /* from which the track counts as continuous */

/* A logit from proof_logit up finds a lost target, where nothing like it has been seen. */
LMP_FITTED (proof_logit, 4.5f);
LMP_FITTED (proof_span, 2.5f);
LMP_FITTED (proof_weight, 7);

/* The filters and NCC learn from their own answers, and may come to be sure of the background. That
 * is so if the network has long seen nothing there, and the early samples do not match either. */
#define DRIFT_SPAN 0.06 /* by which a negative sample matches better, for that to count fully */
LMP_FITTED (drift_dissent, 8);
LMP_FITTED (dissent_rate, 0.12f);

/* The network's box gets a candidate of its own if it overlaps the first candidate less. */
#define TURNED 0.5 /* radians; beyond this, that candidate keeps the target's turn */
LMP_FITTED (suggestion_overlap, 0.6f);

/* The outline goes further towards the network's box as the lasting filter's response falls, and as
 * the two boxes part: small differences are mostly the network's noise. */
LMP_FITTED (even_lasting, 0.2f);
LMP_FITTED (lasting_slope, 5);
LMP_FITTED (even_overlap, 0.72f);
LMP_FITTED (overlap_slope, 4.5f);
LMP_FITTED (network_slack, 0.02f); /* the part of that way, in boxes, that is taken for noise */
LMP_FITTED (shaping_logit, -0.5f); /* from which its box is as good as any */
LMP_FITTED (network_rate, 1);

/* The rate at which the pose follows the outline. */
LMP_FITTED (network_absorption, 0.15f);
LMP_FITTED (network_doubt_absorption, 0.6f); /* more, where the filters are not trusted */
LMP_FITTED (absorption_crowding, 3);         /* how much each distractor slows it */

typedef struct {
  gboolean has_template;

  /* The rest is not saved. This part is about the present frame. */
  gboolean is_fresh;  /* it is searched; if not, the last scores are carried to the expected box */
  gboolean is_lost;   /* as the frame began... */
  LmpOutline outline; /* ...and the target's outline then */
  LmpPose centre;     /* the box around which the network searches */
  LmpSiameseBox found;
  double say; /* from 0 to 1: how sure it is of what it found */
  double find_weight;

  /* What the searches of the tracked target have shown. */
  guint searches;
  double crowding;      /* how far its rivals have lately been above FIRST_RIVAL */
  double distractors;   /* how many the target has lately had */
  double dissent;       /* the share of the last searches that did not find the target's place */
  double mean_clarity;  /* over all of them; see get_clarity() */
  float sure_w, sure_h; /* the box when all cues last agreed... */
  double sure_frame;    /* ...and the size of that frame, or 0 if they never have */

  /* When and where to search next. */
  gboolean is_calm;  /* all cues agreed on the last frame */
  guint idle_frames; /* since the last search */
  guint sweep;       /* how many places have been swept */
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
        lmp_siamese_new (self->workspace->queue, embedder, searcher, LMP_NETWORK_SIDE, &error);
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

static double
get_frame_size (const LmpTarget *target)
{
  return sqrt ((double) target->estimate.width * target->estimate.height);
}

static void
remember_size (const LmpTarget *target, State *state, const LmpPose *box)
{
  state->sure_w = box->w;
  state->sure_h = box->h;
  state->sure_frame = get_frame_size (target);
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
  remember_size (target, state, &box);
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
    return estimate->unsure_frames < FRESH_LOSS || state->say > FIRM_SAY ||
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

  if (state->say > FIRM_SAY && estimate->tentative.frames > 0 &&
      lmp_pose_overlap (&state->found.box, &estimate->tentative.pose) > least_agreement)
    return state->found.box;
  if (estimate->tentative.frames > 0 && target->age / LOST_INTERVAL % 2 == 0)
    return lmp_pose_upright (estimate->tentative.pose);
  if (state->sure_frame > 0) {
    double zoom = get_frame_size (target) / state->sure_frame;

    place.w = MAX (zoom * state->sure_w, LMP_MIN_BOX_SIDE);
    place.h = MAX (zoom * state->sure_h, LMP_MIN_BOX_SIDE);
  }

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
  state->found.box = state->centre;
  state->outline = target->outline;
  state->is_calm = FALSE;
  state->is_lost = is_lost;
  if (is_lost)
    state->say = 0;
  if (state->is_fresh) {
    LmpSiameseSearch search = { crop_around (&state->centre, LMP_NETWORK_SIDE / LMP_NETWORK_BOX),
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
  g_array_set_size (network->cells, count * LMP_NETWORK_CELLS);
  lmp_siamese_search (network->siamese, &self->workspace->image, &self->models.buffer,
                      (LmpSiameseSearch *) network->searches->data, count,
                      (LmpSiameseCell *) network->cells->data);
  g_array_set_size (network->searches, 0);
}

static void
collect (LmpCue *self)
{
  Network *network = (Network *) self;
  const LmpSiameseCell *cells = (const LmpSiameseCell *) network->cells->data;

  for (gsize i = 0; i < network->waiting->len; i++) {
    State *state = network->waiting->pdata[i];

    state->found = lmp_siamese_box_read (cells + i * LMP_NETWORK_CELLS, &state->centre);
    state->say = CLAMP (((float) state->found.logit - least_logit) / logit_span, 0, 1);
  }
  g_ptr_array_set_size (network->waiting, 0);
}

/* From 0 to 1: how far the place at @pose is on the network's box. */
static double
get_agreement (const State *state, const LmpPose *pose)
{
  LmpBox found = lmp_pose_to_box (&state->found.box),
         outlined = lmp_outline_apply (&state->outline, pose);
  double overlap =
      MAX (lmp_pose_overlap (&state->found.box, pose), lmp_box_overlap (&found, &outlined));

  return CLAMP ((overlap - least_agreement) / AGREEMENT_SPAN, 0, 1);
}

/* From 1 where the network has @seen nothing of a place, to 0 at a quarter of a full say. */
static double
get_denial (double seen)
{
  return MAX (1 - 4 * seen, 0);
}

/* The log odds that the network is to be believed in this scene. */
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
  double say = seen * lmp_sigmoid (get_clarity (state));

  lmp_evidence_add (evidence, say, network_follow_weight, state->find_weight);
  evidence->find -= state->has_template * network_find_cost;
  if (state->is_lost && state->searches > 0)
    evidence->find += proof_weight * seen * lmp_sigmoid (2 * state->mean_clarity) *
                      CLAMP ((state->found.logit - proof_logit) / proof_span, 0, 1);
  /* It speaks against a place only near the middle of its search. */
  if (lmp_pose_distance (&state->centre, &measurement->pose) < 1) {
    double unlike = CLAMP ((measurement->negative - measurement->early) / DRIFT_SPAN, 0, 1);
    double against = state->is_fresh * network_dissent + drift_dissent * state->dissent * unlike;

    lmp_evidence_add (evidence, -get_denial (seen), against, against);
  }
  if (state->is_fresh) {
    evidence->offered += network_support * say;
    evidence->continuous |= say > unbroken_say;
  }
}

/* Among rivals, what the network finds near a target that is leaving the frame is another. */
static gboolean
suggest (const LmpTarget *target, gconstpointer data, const LmpCandidate *own, LmpPose *pose)
{
  const State *state = data;
  LmpBox box = lmp_pose_to_box (&state->found.box);
  LmpOutline outline = lmp_outline_of (&box, &own->pose);

  *pose = state->found.box;
  if (target->turns)
    *pose = (LmpPose){ pose->x, pose->y, own->pose.w, own->pose.h, own->pose.angle };
  else if (fabsf (own->pose.angle) > TURNED &&
           lmp_pose_overlap (&own->pose, pose) > least_agreement)
    *pose = lmp_outline_absorb (&outline, own->pose, 1);
  return state->is_fresh && state->say > 0 &&
         (get_clarity (state) > 1 || state->is_lost ||
          !lmp_estimate_is_leaving (&target->estimate)) &&
         own->evidence.follow < LMP_SURE_SCORE &&
         lmp_pose_overlap (&own->pose, &state->found.box) < suggestion_overlap;
}

static void
shape (const LmpTarget *target, gconstpointer data, const LmpMeasurement *measurement,
       LmpShaping *shaping)
{
  const State *state = data;
  const LmpPose *pose = &target->estimate.pose;
  LmpBox box = lmp_pose_to_box (&state->found.box);
  double say = get_agreement (state, pose) * CLAMP (state->found.logit - shaping_logit + 1, 0, 1);
  double clarity = get_clarity (state);
  double share =
      lmp_sigmoid (clarity + lasting_slope * (even_lasting - measurement->lasting) +
                   overlap_slope * (even_overlap - lmp_pose_overlap (&state->found.box, pose)));
  double doubt = 1 - lmp_target_get_chosen (target)->trust;

  if (!state->has_template)
    return;
  *shaping =
      (LmpShaping){ lmp_outline_of (&box, pose), state->is_fresh ? network_rate : 0,
                    MIN (network_absorption + network_doubt_absorption * doubt, 1) * state->say *
                        lmp_sigmoid (clarity) / (1 + absorption_crowding * state->distractors) };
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

  double rise = MIN (state->found.rival, MOST_RIVAL) - FIRST_RIVAL - state->crowding;
  if (state->is_fresh) {
    double seen = state->say * get_agreement (state, &target->estimate.pose);

    state->crowding += rise * (rise > 0 ? rival_rise : rival_fall);
    state->dissent += dissent_rate * (get_denial (seen) - state->dissent);
    state->distractors = MAX (state->distractors * (1 - rival_fall),
                              MIN (target->distractors.count, MOST_DISTRACTORS));
    state->mean_clarity += (get_clarity (state) - state->mean_clarity) / ++state->searches;
    if (target->seen.is_sure && seen > FIRM_SAY)
      remember_size (target, state, &outlined);
  }
  state->is_calm =
      target->seen.is_sure && (!state->is_fresh || get_clarity (state) < 0 ||
                               lmp_pose_overlap (&state->found.box, &outlined) > calm_overlap);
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
