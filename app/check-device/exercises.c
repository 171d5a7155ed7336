#include "app/check-device/exercises.h"

#include <math.h>

#include "core/detect/detector.h"
#include "core/image/smooth/smooth.h"
#include "core/multi/signature.h"
#include "core/network/network.h"
#include "core/track/tracker.h"

#define WIDTH 160
#define HEIGHT 120
#define SIDE 32 /* of the object */
#define MOVES 6
#define SEARCHES 12 /* frames */
#define MAP_SIDE 12
#define CHANNELS 16

/* From 0 to 255, with no pattern. */
static int
scatter (guint a, guint b, guint c)
{
  guint32 mixed = (a * 73856093U) ^ (b * 19349663U) ^ (c * 83492791U);

  return ((mixed ^ mixed >> 15) * 2654435761U) >> 24;
}

/* A dull background, and a square of bright tiles with its corner at @left, @top. */
static LmpFrame *
paint_scene (int left, int top)
{
  LmpFrame *frame = lmp_frame_new (LMP_PIXELS_RGB, WIDTH, HEIGHT);

  for (int i = 0; i < WIDTH * HEIGHT * 3; i++) {
    int x = i / 3 % WIDTH, y = i / 3 / WIDTH;
    guint u = x - left, v = y - top;

    frame->planes[0][i] = u < SIDE && v < SIDE ? scatter (u / 8, v / 8, 1 + i % 3)
                                               : 90 + scatter (x / 5, y / 5, 0) / 8;
  }
  return frame;
}

static gboolean
convert (LmpQueue *queue)
{
  g_autoptr (LmpFrame) frame = paint_scene (50, 40);
  g_autofree guint8 *grey = g_malloc0 ((gsize) WIDTH * HEIGHT);
  g_auto (LmpImage) image = { 0 };
  const guint8 *pixel = frame->planes[0];

  lmp_image_upload (&image, queue, frame, LMP_IMAGE_GREY);
  lmp_buffer_read (queue, &image.grey, 0, grey, (gsize) WIDTH * HEIGHT);
  lmp_queue_finish (queue, NULL);
  for (int i = 0; i < WIDTH * HEIGHT; i++, pixel += 3)
    if (fabs (0.299 * pixel[0] + 0.587 * pixel[1] + 0.114 * pixel[2] - grey[i]) > 1)
      return FALSE;
  return TRUE;
}

/* Shows the object at @left, @top, and tells whether the tracker has it there. */
static gboolean
is_tracked_at (LmpTracker *tracker, int left, int top)
{
  g_autoptr (LmpFrame) frame = paint_scene (left, top);

  if (!lmp_tracker_step (tracker, frame, NULL))
    return FALSE;
  const LmpResult *result = &g_array_index (lmp_tracker_get_results (tracker), LmpResult, 0);
  return result->state == LMP_STATE_TRACKED &&
         lmp_box_overlap (&result->box, &(LmpBox){ left, top, SIDE, SIDE }) > 0.85;
}

/* A tracker that has followed the moving object, or NULL if it could not. */
static LmpTracker *
follow (LmpQueue *queue, const char *const *left_out)
{
  LmpTrackerSettings settings = lmp_tracker_settings_default ();

  for (; *left_out != NULL; left_out++)
    lmp_tracker_settings_leave_out (&settings, *left_out, NULL);
  g_autoptr (LmpTracker) tracker = lmp_tracker_new (queue, &settings);
  g_autoptr (LmpFrame) first = paint_scene (12, 14);

  lmp_tracker_set_stock_cascade (tracker, LMP_STOCK_NONE, NULL);
  if (!lmp_tracker_step (tracker, first, NULL) ||
      !lmp_tracker_place (tracker, 1, &(LmpBox){ 12, 14, SIDE, SIDE }, NULL))
    return NULL;
  for (int i = 1; i <= MOVES; i++)
    if (!is_tracked_at (tracker, 12 + 3 * i, 14 + 2 * i))
      return NULL;
  return g_steal_pointer (&tracker);
}

/* The cues make up for each other's faults, so those that move the box are also tried alone. */
static gboolean
correlate (LmpQueue *queue)
{
  g_autoptr (LmpTracker) tracker =
      follow (queue, (const char *[]){ "network", "detector", "flow", "motion", "mean-shift", "ncc",
                                       NULL });

  return tracker != NULL;
}

static gboolean
shift (LmpQueue *queue)
{
  g_autoptr (LmpTracker) tracker =
      follow (queue, (const char *[]){ "network", "detector", "flow", "motion", "filter", NULL });

  return tracker != NULL;
}

/* The object moves, and then jumps to where only a search can find it. */
static gboolean
track (LmpQueue *queue)
{
  g_autoptr (LmpTracker) tracker = follow (queue, (const char *[]){ "network", NULL });
  g_autoptr (LmpFrame) empty = paint_scene (WIDTH, HEIGHT);

  if (tracker == NULL || !lmp_tracker_jump (tracker, empty, NULL))
    return FALSE;
  for (int i = 0; i < SEARCHES; i++)
    if (is_tracked_at (tracker, 116, 76))
      return TRUE;
  return FALSE;
}

/* One feature, a bright middle in a dark surround, finds a white square and nothing else. */
static gboolean
detect (LmpQueue *queue)
{
  const LmpTreeNode node = { { { 0, 0, 24, 24, -1 }, { 6, 6, 12, 12, 4 } }, 1.5f, { -1, 1 } };
  const LmpBox square = { 70, 50, 18, 18 }, window = { 61, 41, 36, 36 };
  g_autoptr (LmpCascade) cascade =
      lmp_cascade_new (&(LmpCascade){ LMP_CASCADE_HAAR, 24, 24, FALSE, LMP_STOCK_FLOOR, 1, 1,
                                      &(LmpStage){ 0, 1, 0 }, &node },
                       NULL);
  g_autoptr (LmpDetector) detector = lmp_detector_new (queue, cascade);
  g_autoptr (LmpFrame) frame = lmp_frame_new (LMP_PIXELS_GREY, WIDTH, HEIGHT);
  LmpDetectOptions options = lmp_detect_options_default ();

  for (gsize y = 0; y < square.h; y++)
    memset (frame->planes[0] + ((gsize) square.y + y) * WIDTH + (gsize) square.x, 255, square.w);
  for (int i = 0; i < 2; i++, options.scaling = LMP_SCALING_FEATURES) {
    g_autoptr (LmpDetection) found = lmp_detector_run (detector, frame, &options, 0, NULL, NULL);

    if (found == NULL || found->hits->len != 1)
      return FALSE;
    const LmpHit *hit = &g_array_index (found->hits, LmpHit, 0);
    if (lmp_box_overlap (&(LmpBox){ hit->x, hit->y, hit->w, hit->h }, &window) < 0.6)
      return FALSE;
  }
  return TRUE;
}

/* Two halves lose their grain, and keep the edge between them. */
static gboolean
smooth (LmpQueue *queue)
{
  g_autoptr (LmpFrame) frame = lmp_frame_new (LMP_PIXELS_GREY, SIDE, SIDE);
  LmpSmoothOptions options = { .spatial_radius = 4, .colour_radius = 40, .iterations = 5 };

  for (int i = 0; i < SIDE * SIDE; i++)
    frame->planes[0][i] = (i % SIDE < SIDE / 2 ? 50 : 200) + ((i + i / SIDE) % 2 ? 6 : -6);
  g_autoptr (LmpSmoothed) smoothed = lmp_smooth (queue, frame, &options, NULL, NULL);
  for (gsize i = 0; smoothed != NULL && i < (gsize) SIDE * SIDE; i++)
    if (abs (smoothed->colours->planes[0][4 * i] - (i % SIDE < SIDE / 2 ? 50 : 200)) > 2)
      return FALSE;
  return smoothed != NULL;
}

/* The object looks like itself in another place, and less like the background. */
static gboolean
sign (LmpQueue *queue)
{
  const LmpPose poses[] = { { 36, 36, SIDE, SIDE }, { 116, 76, SIDE, SIDE } };
  g_autofree LmpSignature *signatures = g_new0 (LmpSignature, 4);
  g_auto (LmpSigner) signer = { 0 };
  g_auto (LmpImage) image = { 0 };

  for (gsize i = 0; i < 2; i++) {
    g_autoptr (LmpFrame) frame = paint_scene (poses[i].x - SIDE / 2.0, poses[i].y - SIDE / 2.0);

    lmp_image_upload (&image, queue, frame, LMP_IMAGE_COLOUR | LMP_IMAGE_OCTAVES);
    lmp_signer_sign (&signer, queue, &image, poses, 2, signatures + 2 * i);
    lmp_queue_finish (queue, NULL);
  }
  double same = lmp_signature_compare (&signatures[0], &signatures[3]);
  return fabs (same - 1) < 0.1 && lmp_signature_compare (&signatures[0], &signatures[1]) < 0.8;
}

static float
weigh (int output, int input, int tap)
{
  return scatter (output, input, tap + 1) / 256.0f - 0.5f;
}

/* One convolution of three by three, without padding. */
static LmpGraph *
make_graph (void)
{
  LmpGraph *graph = lmp_graph_new ();
  LmpValue input = { LMP_VALUE_INPUT, .shape = LMP_TUPLE (1, CHANNELS, MAP_SIDE, MAP_SIDE) };
  LmpValue weights = { LMP_VALUE_FLOATS, .shape = LMP_TUPLE (CHANNELS, CHANNELS, 3, 3),
                       .floats = g_new (float, (gsize) CHANNELS *CHANNELS * 9) };

  for (int i = 0; i < CHANNELS * CHANNELS * 9; i++)
    weights.floats[i] = weigh (i / 9 / CHANNELS, i / 9 % CHANNELS, i % 9);
  LmpNode node = { LMP_OP_CONV, .n_operands = 2, .groups = 1 };
  node.operands[0] = lmp_graph_add_value (graph, "input", input, NULL);
  node.operands[1] = lmp_graph_add_value (graph, "weights", weights, NULL);
  lmp_graph_add_node (graph, "output", node, NULL);
  lmp_graph_add_output (graph, "output", NULL);
  return graph;
}

static gboolean
convolve (LmpQueue *queue)
{
  enum {
    OUT = MAP_SIDE - 2
  };
  g_autoptr (LmpGraph) graph = make_graph ();
  g_autoptr (LmpNetwork) network = lmp_network_new (queue, graph, &(LmpPlanOptions){ 0 }, NULL);
  float input[MAP_SIDE * MAP_SIDE * CHANNELS], output[OUT * OUT * CHANNELS] = { 0 };

  if (network == NULL)
    return FALSE;
  for (guint i = 0; i < G_N_ELEMENTS (input); i++)
    input[i] = scatter (i, 1, 2) / 256.0f;
  lmp_network_begin (network, 1);
  lmp_network_write (network, 0, input);
  lmp_network_run (network);
  lmp_network_read (network, 0, output);
  lmp_queue_finish (queue, NULL);

  for (int i = 0; i < OUT * OUT * CHANNELS; i++) {
    int x = i / CHANNELS % OUT, y = i / CHANNELS / OUT;
    double sum = 0;

    for (int tap = 0; tap < 9; tap++)
      for (int c = 0; c < CHANNELS; c++)
        sum += weigh (i % CHANNELS, c, tap) *
               input[((y + tap / 3) * MAP_SIDE + x + tap % 3) * CHANNELS + c];
    if (!(fabs (output[i] - sum) < 0.01))
      return FALSE;
  }
  return TRUE;
}

const LmpExercise lmp_exercises[] = {
  { "conversion", convert }, { "filter", correlate }, { "mean shift", shift },
  { "tracking", track },     { "detection", detect }, { "smoothing", smooth },
  { "signatures", sign },    { "network", convolve }, { NULL },
};
