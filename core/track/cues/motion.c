#include "core/track/cues/motion.h"

#include <math.h>

#include "core/track/fitted.h"

#define SMALL 0.12   /* a target is small if its size is under this share of the frame's */
#define KEPT_SPAN 2  /* the background is not updated over this many times a target's box */
#define PATIENCE 3   /* unsure frames after which a blob is no longer taken for the target */
#define ON_BLOB 0.45 /* a place this near a blob is on it, in sizes */
#define STILL 0.1    /* sizes a frame */
#define FAST 0.25    /* sizes a frame; at twice that, the blob's centroid alone decides the place */

/* Limits on the measures of an LmpBlob. */
#define MOST_CLUTTER 0.05 /* with more, the camera moves, or too much else does */
#define MOST_RING 0.08    /* with more, the blob is a part of something larger */
#define MOST_UNKNOWN 0.1
#define LEAST_FILL 0.08
#define MOST_FILL 1.6
#define LEAST_STIR 0.04 /* of a box that the target has left */

/* The bands of rows in which the background is updated, on a GPU and on a CPU. */
#define BANDS(gpu) ((gpu) ? 256 : 8)

LMP_FITTED (motion_support, 12);
LMP_FITTED (motion_slow_pull, 0.02f); /* towards the centroid of a slow blob */

typedef struct {
  LmpPose pose;   /* of the blob, with the target's size */
  double quality; /* from 0 to 1: how surely it is one thing like the target, and alone */
  double speed;   /* that it would have as the target, in sizes a frame */
  double miss;    /* its distance from the expected place, in sizes */
  LmpPose expected, before;
  gboolean has_left; /* the box of the last frame has changed */
  gboolean is_fresh; /* nothing is known of the target's velocity */
} State;

typedef struct {
  LmpCue parent;
  LmpBuffer background, blobs;
  LmpOctave layout; /* of the background; zeros while there is none */

  LmpBatch searches, boxes; /* LmpMotionSearch; LmpKeptBox */
  GPtrArray *waiting;       /* the State of each search */
  GArray *found;            /* LmpBlob */
} Motion;

static void
init (LmpCue *self)
{
  Motion *motion = (Motion *) self;

  lmp_batch_init (&motion->searches, sizeof (LmpMotionSearch));
  lmp_batch_init (&motion->boxes, sizeof (LmpKeptBox));
  motion->waiting = g_ptr_array_new ();
  motion->found = g_array_new (FALSE, TRUE, sizeof (LmpBlob));
}

static void
clear (LmpCue *self)
{
  Motion *motion = (Motion *) self;

  lmp_buffer_clear (&motion->background);
  lmp_buffer_clear (&motion->blobs);
  lmp_batch_clear (&motion->searches);
  lmp_batch_clear (&motion->boxes);
  g_ptr_array_unref (motion->waiting);
  g_array_unref (motion->found);
}

static void
begin_frame (LmpCue *self, LmpTarget *target, gpointer data, const LmpPose *expected)
{
  const LmpEstimate *estimate = &target->estimate;
  Motion *motion = (Motion *) self;
  State *state = data;

  *state = (State){ .expected = *expected,
                    .before = estimate->pose,
                    .is_fresh = target->trusted_frames == 0 };
  if (lmp_pose_size (expected) > SMALL * sqrt ((double) estimate->width * estimate->height) ||
      estimate->unsure_frames > PATIENCE || !self->workspace->has_previous)
    return;

  LmpMotionSearch search = { lmp_pose_upright (*expected), estimate->pose.x, estimate->pose.y };
  lmp_batch_add (&motion->searches, &search);
  g_ptr_array_add (motion->waiting, state);
}

static void
keep_out (Motion *self, const State *state)
{
  LmpPose box = lmp_pose_upright (state->before);
  float across = KEPT_SPAN * box.w / 2, down = KEPT_SPAN * box.h / 2;

  lmp_batch_add (&self->boxes, &(LmpKeptBox){ box.x - across, box.y - down, box.x + across,
                                              box.y + down, state->is_fresh });
}

/* The background is brought up to the previous frame only now that it is known to be needed. */
static void
update_background (Motion *self)
{
  const LmpWorkspace *space = self->parent.workspace;
  const LmpOctave *layout = &space->image.pyramid.octaves[0];
  gsize size = (gsize) layout->stride * layout->height * sizeof (cl_uint);

  if (memcmp (layout, &self->layout, sizeof *layout) != 0) {
    lmp_buffer_reserve (space->queue, &self->background, size);
    lmp_buffer_zero (space->queue, &self->background, 0, size);
  }
  self->layout = *layout;

  guint count = lmp_batch_send (&self->boxes, space->queue);
  LMP_LAUNCH (space->queue, LMP_MOTION_PROGRAM, "update_background",
              lmp_range_tasks (space->queue, BANDS (lmp_queue_is_gpu_form (space->queue)), 1, 1),
              LMP_BUFFER (&space->previous.colour), LMP_STRUCT (layout),
              LMP_BUFFER (&self->boxes.buffer), LMP_INT (count), LMP_BUFFER (&self->background));
}

static void
measure_regions (LmpCue *self)
{
  const LmpWorkspace *space = self->workspace;
  Motion *motion = (Motion *) self;
  guint count = lmp_batch_send (&motion->searches, space->queue);

  if (!space->has_previous)
    motion->layout = (LmpOctave){ 0 };
  if (count == 0)
    return;
  for (guint i = 0; i < count; i++)
    keep_out (motion, motion->waiting->pdata[i]);
  lmp_queue_set_stage (space->queue, "follow");
  update_background (motion);

  g_array_set_size (motion->found, count);
  lmp_buffer_reserve (space->queue, &motion->blobs, sizeof (LmpBlob) << g_bit_storage (count));
  LMP_LAUNCH (space->queue, LMP_MOTION_PROGRAM, "find_blobs",
              lmp_range_tasks (space->queue, count, 1, 1), LMP_BUFFER (&space->image.colour),
              LMP_BUFFER (&space->previous.colour), LMP_BUFFER (&motion->background),
              LMP_STRUCT (&motion->layout), LMP_BUFFER (&motion->searches.buffer),
              LMP_BUFFER (&motion->blobs));
  lmp_buffer_read (space->queue, &motion->blobs, 0, motion->found->data, count * sizeof (LmpBlob));
}

/* 1 up to half of @limit, and 0 from there on. */
static double
below (double value, double limit)
{
  return CLAMP (2 - 2 * value / limit, 0, 1);
}

static void
collect (LmpCue *self)
{
  Motion *motion = (Motion *) self;

  for (guint i = 0; i < motion->waiting->len; i++) {
    const LmpBlob *blob = &g_array_index (motion->found, LmpBlob, i);
    State *state = motion->waiting->pdata[i];

    state->pose = state->expected;
    state->pose.x = blob->x;
    state->pose.y = blob->y;
    state->has_left = blob->stir > LEAST_STIR;
    state->speed = lmp_pose_distance (&state->before, &state->pose);
    state->miss = lmp_pose_distance (&state->expected, &state->pose);
    state->quality = below (blob->clutter, MOST_CLUTTER) * below (blob->ring, MOST_RING) *
                     below (blob->unknown, MOST_UNKNOWN) *
                     CLAMP (blob->fill / LEAST_FILL - 1, 0, 1) *
                     CLAMP (4 * (MOST_FILL - blob->fill), 0, 1);
  }
  g_ptr_array_set_size (motion->waiting, 0);
}

/* Whether the blob is a fast target, for all that the place of @measurement may look like it: much
 * of what is learned of a faint one is the background, which stays. */
static gboolean
is_left_behind (const State *state, const LmpMeasurement *measurement)
{
  gboolean is_on_path = state->miss < MIN (0.5, state->speed / 2);
  gboolean has_stayed = lmp_pose_distance (&state->before, &measurement->pose) < STILL;

  return state->quality > 0.5 && state->speed > FAST && state->has_left &&
         lmp_pose_distance (&state->pose, &measurement->pose) > ON_BLOB &&
         (is_on_path || (state->is_fresh && has_stayed));
}

/* A blob away from the path is the target only if that has gone from its place all at once. One
 * that slips behind something fades first, and the blob is then someone else. */
static gboolean
suggest (const LmpTarget *target, gconstpointer data, const LmpCandidate *own, LmpPose *pose)
{
  const State *state = data;
  gboolean has_vanished = target->estimate.unsure_frames == 0 && own->evidence.follow < 0 &&
                          (!own->evidence.continuous || state->is_fresh);

  *pose = state->pose;
  return state->quality > 0.5 && lmp_pose_distance (&own->pose, pose) > ON_BLOB / 2 &&
         state->speed > FAST && (state->miss < 0.5 + state->speed / 3 || has_vanished);
}

static double
get_say (const State *state, const LmpMeasurement *measurement)
{
  return state->quality > 0 && lmp_pose_distance (&state->pose, &measurement->pose) < ON_BLOB
             ? state->quality
             : 0;
}

static double
get_haste (const State *state)
{
  return CLAMP (2 * state->speed / FAST - 1, 0, 1);
}

static void
score (gconstpointer state, const LmpMeasurement *measurement, LmpEvidence *evidence)
{
  double say = get_say (state, measurement) * get_haste (state);

  evidence->offered += motion_support * say;
  evidence->continuous |= say > 0.5;
  if (is_left_behind (state, measurement))
    evidence->follow -= motion_support;
}

/* The streak of a fast target is not its shape, so the box keeps the one that it had. */
static void
settle (gconstpointer data, const LmpMeasurement *measurement, LmpPose *pose)
{
  const State *state = data;
  double say = get_say (state, measurement), haste = say * CLAMP (state->speed / FAST - 1, 0, 1);
  LmpPose blob = { state->pose.x, state->pose.y, state->before.w, state->before.h,
                   state->before.angle };

  *pose = lmp_pose_mix (pose, &blob, MAX (haste, say * motion_slow_pull));
}

const LmpCueClass lmp_motion_cue = {
  .name = "motion",
  .needs_no_section = TRUE,
  .instance_size = sizeof (Motion),
  .state_size = sizeof (State),
  .init = init,
  .clear = clear,
  .begin_frame = begin_frame,
  .measure_regions = measure_regions,
  .collect = collect,
  .suggest = suggest,
  .score = score,
  .settle = settle,
};
