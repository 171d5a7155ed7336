/* Target files. One is megabytes long under a checksum, so an input is a list of changes to a real
 * target, which is then packed, loaded and tracked. An input that starts with the signature is the
 * file itself. The sanitizers see the host's code only: a fault in a kernel shows as a crash, a
 * hang or a wild result. */
#include <math.h>

#include "core/track/pose.h"
#include "core/track/target-file.h"
#include "core/track/tracker.h"
#include "tests/fuzz/fuzz.h"
#include "tests/track/scene.h"

#define WIDTH 96
#define HEIGHT 72
#define STEPS 4 /* enough to find the target again, and learn */

/* Sets a run of a part's 32-bit words. */
typedef struct {
  guint8 part, length; /* the run has 1 << length words at most */
  guint16 place;       /* in words, or in 65536ths of a longer part */
  guint32 value;
} Change;

#define PART(field)                                                                                \
  {                                                                                                \
    offsetof (LmpSavedTarget, field), sizeof (((LmpSavedTarget *) 0)->field) / 4                   \
  }

static const struct {
  gsize offset, words;
} parts[] = {
  PART (filter.recent),
  PART (filter.lasting),
  PART (shapes),
  PART (shapes[0].energy),
  PART (colour.object),
  PART (colour.surround),
  PART (colour.likelihood),
  PART (colour.mask),
  PART (pose),
  PART (usual),
  PART (cells_w),
  PART (cells_h),
  PART (aspect),
  PART (frame_width),
  PART (frame_height),
  PART (window_width),
  PART (window_height),
  PART (positives),
  PART (negatives),
  PART (held_out),
  PART (random),
  PART (stock_fit),
  PART (memory.serials),
  PART (memory.pinned),
  PART (memory.revision),
  PART (samples.descriptors),
  PART (samples.kinds),
  PART (levels),
};

static LmpTracker *tracker;
static LmpFrame *scene;
static LmpSavedTarget *original, *changed;

static void
set_up (void)
{
  const LmpPose pose = { 40, 36, 24, 28 };
  LmpTrackerSettings settings = lmp_tracker_settings_default ();
  g_autoptr (GError) error = NULL;
  LmpQueue *queue = lmp_queue_open (NULL, LMP_QUEUE_DEFAULT, &error);
  LmpBox box = lmp_pose_to_box (&pose);

  g_assert_no_error (error);
  tracker = lmp_tracker_new (queue, &settings);
  scene = scene_new (WIDTH, HEIGHT);
  scene_paint (scene, pose, 1);
  g_assert_true (lmp_tracker_step (tracker, scene, NULL));
  g_assert_true (lmp_tracker_place (tracker, 1, &box, NULL));

  g_autoptr (GBytes) file = lmp_tracker_save_target (tracker, 1, NULL);
  original = lmp_saved_target_unpack (file, &error);
  g_assert_no_error (error);
  original->stock_fit = (LmpWindowFit){ 24, 24, 1.1f, 0.9f, 0.1f, -0.1f };
  changed = g_new (LmpSavedTarget, 1);
}

/* For each part, a change that sets its first word to what it is. */
void
fuzz_add_seeds (GPtrArray *seeds)
{
  set_up ();
  for (guint i = 0; i < G_N_ELEMENTS (parts); i++) {
    Change change = { i };

    memcpy (&change.value, (const char *) original + parts[i].offset, sizeof change.value);
    g_ptr_array_add (seeds, g_bytes_new (&change, sizeof change));
  }
}

static void
apply (const Change *change)
{
  gsize words = parts[change->part % G_N_ELEMENTS (parts)].words;
  gsize first = words > G_MAXUINT16 ? change->place * words >> 16 : change->place % words;
  gsize end = MIN (words, first + ((gsize) 1 << change->length % 20));
  guint32 *part =
      (guint32 *) ((char *) changed + parts[change->part % G_N_ELEMENTS (parts)].offset);

  for (gsize i = first; i < end; i++)
    part[i] = change->value;
}

/* NULL if loading would refuse it: to pack it first would only take time. */
static GBytes *
make_file (GBytes *input)
{
  gsize size;
  const Change *changes = g_bytes_get_data (input, &size);

  if (size >= sizeof LMP_TARGET_SIGNATURE &&
      memcmp (changes, LMP_TARGET_SIGNATURE, sizeof LMP_TARGET_SIGNATURE) == 0)
    return g_bytes_ref (input);
  memcpy (changed, original, sizeof *changed);
  for (gsize i = 0; i < size / sizeof (Change); i++)
    apply (&changes[i]);
  return lmp_saved_target_is_sound (changed) ? lmp_saved_target_pack (changed, 0) : NULL;
}

static void
check_step (void)
{
  g_autoptr (GError) error = NULL;

  lmp_tracker_step (tracker, scene, &error);
  g_assert_no_error (error);

  const LmpResult *result = &g_array_index (lmp_tracker_get_results (tracker), LmpResult, 0);
  const LmpBox *box = &result->box;
  g_assert_true (result->confidence >= 0 && result->confidence <= 1);
  g_assert_true (isfinite (box->x + box->y + box->w + box->h));
  g_assert_true (result->state == LMP_STATE_LOST || (box->w > 0 && box->h > 0));
}

gboolean
fuzz_run (GBytes *input)
{
  g_autoptr (GBytes) file = make_file (input);
  g_autoptr (GError) error = NULL;
  LmpInsight insight;

  if (file == NULL)
    return FALSE;
  if (!lmp_tracker_load_target (tracker, 1, file, &error))
    return fuzz_check_refusal (error);
  for (int i = 0; i < STEPS; i++)
    check_step ();
  g_assert_true (lmp_tracker_explain (tracker, 1, &insight, NULL));
  g_array_unref (lmp_tracker_get_samples (tracker, 1, NULL));
  return TRUE;
}
