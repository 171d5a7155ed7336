/* Choosing a device, the program cache, and errors that stick. */
#include <glib/gstdio.h>

#include "core/compute/program.h"
#include "tests/support/support.h"

static int
choose (const GArray *devices, const char *wish)
{
  const LmpDevice *device = lmp_device_choose (devices, wish, NULL);

  return device != NULL ? (int) device->number : -1;
}

static void
test_choice (void)
{
  const LmpDevice listed[] = {
    { 0, .name = "Big CPU", .platform = "PoCL", .kind = LMP_DEVICE_CPU, .compute_units = 64 },
    { 1, .name = "Built-in", .platform = "Intel", .kind = LMP_DEVICE_INTEGRATED, .is_gpu = TRUE,
      .compute_units = 96, .memory = 32 },
    { 2, .name = "Ancient", .platform = "Mesa", .kind = LMP_DEVICE_DISCRETE, .is_gpu = TRUE,
      .compute_units = 99, .memory = 16, .unusable = "too old" },
    { 3, .name = "GeForce 1", .platform = "NVIDIA", .kind = LMP_DEVICE_DISCRETE, .is_gpu = TRUE,
      .compute_units = 20, .memory = 8 },
    { 4, .name = "Small Arc", .platform = "Arc", .kind = LMP_DEVICE_DISCRETE, .is_gpu = TRUE,
      .compute_units = 128, .memory = 6 },
    { 5, .name = "GeForce 0", .platform = "NVIDIA", .kind = LMP_DEVICE_DISCRETE, .is_gpu = TRUE,
      .compute_units = 10, .memory = 12 },
    { 6, .name = "llvmpipe", .platform = "Mesa", .kind = LMP_DEVICE_EMULATED, .compute_units = 99 },
  };
  g_autoptr (GArray) devices = g_array_new (FALSE, FALSE, sizeof (LmpDevice));
  g_autoptr (GError) error = NULL;

  g_array_append_vals (devices, listed, G_N_ELEMENTS (listed));
  g_assert_cmpint (choose (devices, NULL), ==, 3);
  g_assert_cmpint (choose (devices, "GPU"), ==, 3);
  g_assert_cmpint (choose (devices, "cpu"), ==, 0);
  g_assert_cmpint (choose (devices, "1"), ==, 1);
  g_assert_cmpint (choose (devices, "intel"), ==, 1);
  g_assert_cmpint (choose (devices, "7"), ==, -1);
  g_assert_null (lmp_device_choose (devices, "ancient", &error));
  g_assert_nonnull (strstr (error->message, "too old"));
}

static gboolean
builds (cl_context context, const LmpDevice *device)
{
  g_autofree char *log = NULL;
  cl_program program = lmp_program_build (context, device, "track/ncc.cl",
                                          "-w -DGROUP_SIZE=1 -DFORM_CPU", &log, NULL);
  cl_kernel kernel = program != NULL ? clCreateKernel (program, "keep_samples", NULL) : NULL;
  gboolean works = kernel != NULL;

  g_clear_pointer (&kernel, clReleaseKernel);
  g_clear_pointer (&program, clReleaseProgram);
  return works;
}

static ino_t
inode_of (const char *path)
{
  GStatBuf status;

  g_assert_cmpint (g_stat (path, &status), ==, 0);
  return status.st_ino;
}

static void
test_cache (void)
{
  LmpDevice device;
  g_assert_true (lmp_device_pick (NULL, &device, NULL));
  cl_context context = clCreateContext (NULL, 1, &device.id, NULL, NULL, NULL);

  device.caches_programs = FALSE;
  g_assert_true (builds (context, &device));

  g_autofree char *folder = g_build_filename (g_get_user_cache_dir (), "limpet", "programs", NULL);
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);
  g_autofree char *entry = g_build_filename (folder, g_dir_read_name (entries), NULL);
  ino_t stored = inode_of (entry);

  /* An entry that is used is not written again. */
  g_assert_true (builds (context, &device));
  g_assert_cmpuint (inode_of (entry), ==, stored);

  g_autofree char *contents = NULL;
  gsize size, mended;
  g_assert_true (g_file_get_contents (entry, &contents, &size, NULL));
  g_assert_true (g_file_set_contents (entry, contents, size / 2, NULL));
  g_assert_true (builds (context, &device));
  g_free (contents);
  g_assert_true (g_file_get_contents (entry, &contents, &mended, NULL));
  g_assert_cmpuint (mended, >, size / 2);
  clReleaseContext (context);
}

static void
test_errors_stick (void)
{
  g_autoptr (LmpQueue) queue = lmp_queue_open (NULL, LMP_QUEUE_DEFAULT, NULL);
  g_auto (LmpBuffer) huge = { 0 }, small = { 0 };
  g_autoptr (GError) error = NULL;

  /* Some drivers find the memory only when it is first used. */
  lmp_buffer_reserve (queue, &huge, G_MAXSIZE / 2);
  lmp_buffer_zero (queue, &huge, 0, 4);
  lmp_buffer_load (queue, &small, "data", 4);
  LMP_LAUNCH (queue, "missing.cl", "missing", lmp_range_tasks (queue, 1, 1, 1), LMP_BUFFER (&huge));
  g_assert_null (small.mem);
  g_assert_false (lmp_queue_finish (queue, &error));
  g_assert_error (error, LMP_ERROR, LMP_ERROR_DEVICE);
  g_assert_nonnull (strstr (error->message, "too little memory"));
  g_assert_false (lmp_queue_finish (queue, NULL));
}

static void
test_extend_and_time (void)
{
  g_autoptr (LmpQueue) queue = lmp_queue_open (NULL, LMP_QUEUE_TIMED, NULL);
  g_auto (LmpBuffer) buffer = { 0 };

  lmp_queue_set_stage (queue, "trial");
  lmp_buffer_load (queue, &buffer, "limpet", 6);
  lmp_buffer_extend (queue, &buffer, 4096);
  lmp_buffer_zero (queue, &buffer, 4, 1);

  g_autofree char *text = test_read (queue, &buffer, 0, 6);
  g_assert_cmpmem (text, 6, "limp\0t", 6);

  g_autoptr (GArray) timings = lmp_queue_take_timings (queue);
  g_assert_cmpuint (timings->len, ==, 4);
  g_assert_cmpstr (g_array_index (timings, LmpTiming, 1).stage, ==, "trial");
  g_assert_cmpstr (g_array_index (timings, LmpTiming, 1).kernel, ==, "copy");
  g_assert_cmpuint (g_array_index (timings, LmpTiming, 1).calls, ==, 1);
}

/* The second upload must not overwrite the first one's staged bytes, nor the third outgrow them. */
static void
test_uploads (LmpQueue *queue)
{
  const int heights[] = { 1100, 1100, 2300 };
  LmpFrame *frames[G_N_ELEMENTS (heights)];
  LmpBuffer buffers[G_N_ELEMENTS (heights)] = { 0 };

  for (guint i = 0; i < G_N_ELEMENTS (heights); i++)
    frames[i] = test_noise_frame (LMP_PIXELS_GREY, 1001, heights[i], i);
  for (guint i = 0; i < G_N_ELEMENTS (heights); i++) {
    gsize size = lmp_frame_get_plane_size (frames[i], 0), cut = size / 3;
    const guint8 *bytes = frames[i]->planes[0];

    lmp_buffer_reserve (queue, &buffers[i], size);
    lmp_buffer_upload (queue, &buffers[i],
                       (LmpPiece[]){ { bytes, 0, cut }, { bytes + cut, cut, size - cut } }, 2);
  }
  for (guint i = 0; i < G_N_ELEMENTS (heights); i++) {
    g_autofree guint8 *got = test_read (queue, &buffers[i], 0, buffers[i].size);

    g_assert_cmpmem (got, buffers[i].size, frames[i]->planes[0], buffers[i].size);
    lmp_buffer_clear (&buffers[i]);
    lmp_frame_unref (frames[i]);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  /* Only Limpet's own cache is isolated: PoCL's must outlive a single test. */
  g_autofree char *pocl_cache = g_test_build_filename (G_TEST_BUILT, "pocl-cache", NULL);
  g_setenv ("POCL_CACHE_DIR", pocl_cache, TRUE);

  g_test_add_func ("/compute/choice", test_choice);
  g_test_add_func ("/compute/cache", test_cache);
  g_test_add_func ("/compute/errors-stick", test_errors_stick);
  g_test_add_func ("/compute/extend-and-time", test_extend_and_time);
  test_add_kernel ("/compute/uploads", test_uploads);
  return g_test_run ();
}
