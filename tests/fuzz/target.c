/* Target files. One is megabytes long under a checksum, so an input is a list of changes to a real
 * target, which is then packed, loaded and tracked. An input that starts with the signature is the
 * file itself. The sanitizers see the host's code only: a fault in a kernel shows as a crash, a
 * hang or a wild result. */
#include <math.h>

#include "core/track/saved.h"
#include "core/track/tracker.h"
#include "tests/fuzz/fuzz.h"
#include "tests/track/scene.h"

#define WIDTH 96
#define HEIGHT 72
#define STEPS 4 /* enough to find the target again, and learn */

/* Sets a run of a section's 32-bit words. */
typedef struct {
  guint8 section; /* with the top bit, the place is among its first words, where the state is */
  guint8 length;  /* the run has 1 << length words at most */
  guint16 place;  /* in words, or in 65536ths of a longer section */
  guint32 value;
} Change;

#define AT_START 0x80
#define STATE_WORDS 512

static LmpTracker *tracker;
static LmpFrame *scene;
static GArray *original;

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
  original = lmp_sections_unpack (file, &error);
  g_assert_no_error (error);
  *(LmpWindowFit *) lmp_sections_find (original, "STCK")->bytes =
      (LmpWindowFit){ 24, 24, 1.1f, 0.9f, 0.1f, -0.1f };
}

/* For each section, a change that sets its first word to what it is. */
void
fuzz_add_seeds (GPtrArray *seeds)
{
  set_up ();
  for (guint i = 0; i < 2 * original->len; i++) {
    Change change = { i / 2 | (i % 2 * AT_START) };

    memcpy (&change.value, g_array_index (original, LmpSection, i / 2).bytes, sizeof change.value);
    g_ptr_array_add (seeds, g_bytes_new (&change, sizeof change));
  }
}

static void
apply (const Change *change, GArray *sections)
{
  LmpSection *section =
      &g_array_index (sections, LmpSection, change->section % AT_START % sections->len);
  gsize words = MIN (section->size / 4, change->section & AT_START ? STATE_WORDS : G_MAXSIZE);
  gsize first = words > G_MAXUINT16 ? change->place * words >> 16 : change->place % words;
  gsize end = MIN (words, first + ((gsize) 1 << change->length % 20));

  for (gsize i = first; i < end; i++)
    ((guint32 *) section->bytes)[i] = change->value;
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
  g_autoptr (GArray) changed = lmp_sections_new ();
  for (guint i = 0; i < original->len; i++) {
    const LmpSection *section = &g_array_index (original, LmpSection, i);

    memcpy (lmp_sections_add (changed, section->tag, section->size), section->bytes, section->size);
  }
  for (gsize i = 0; i < size / sizeof (Change); i++)
    apply (&changes[i], changed);
  return lmp_saved_is_sound (changed) ? lmp_sections_pack (changed, 0) : NULL;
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
