#include "tests/support/support.h"

#include <math.h>

typedef struct {
  TestKernelFunc func;
  LmpQueueFlags flags;
} KernelTest;

/* Opening a queue and loading its programs takes longer than most tests, so they are shared. */
static LmpQueue *
shared_queue (LmpQueueFlags flags)
{
  static LmpQueue *queues[LMP_QUEUE_GPU_FORM + 1];
  g_autoptr (GError) error = NULL;

  if (queues[flags] == NULL)
    queues[flags] = lmp_queue_open (NULL, flags, &error);
  g_assert_no_error (error);
  return queues[flags];
}

static void
run_kernel_test (gconstpointer data)
{
  const KernelTest *test = data;
  g_autoptr (GError) error = NULL;
  LmpQueue *queue = shared_queue (test->flags);
  guint buffers = lmp_buffer_count_live ();

  test->func (queue);
  lmp_queue_finish (queue, &error);
  g_assert_no_error (error);
  g_assert_cmpuint (lmp_buffer_count_live (), ==, buffers);
}

static void
add_form (const char *path, const char *suffix, TestKernelFunc func, LmpQueueFlags flags)
{
  g_autofree char *name = g_strconcat (path, suffix, NULL);
  KernelTest test = { func, flags };

  g_test_add_data_func_full (name, g_memdup2 (&test, sizeof test), run_kernel_test, g_free);
}

void
test_add_kernel (const char *path, TestKernelFunc func)
{
  add_form (path, "/cpu-form", func, LMP_QUEUE_CPU_FORM);
  add_form (path, "/gpu-form", func, LMP_QUEUE_GPU_FORM);
}

void
test_add_on_device (const char *path, TestKernelFunc func)
{
  add_form (path, "", func, LMP_QUEUE_DEFAULT);
}

gboolean
test_is_simulated (const LmpQueue *queue)
{
  return g_str_equal (lmp_queue_get_device (queue)->platform, "Oclgrind");
}

const char *
test_find_models (void)
{
  const char *chosen = g_getenv ("LIMPET_TEST_MODELS");
  const char *folder = chosen != NULL ? chosen : SHARED_MODELS;

  if (g_file_test (folder, G_FILE_TEST_IS_DIR))
    return folder;
  g_test_skip ("the models are not here; set LIMPET_TEST_MODELS");
  return NULL;
}

static void
restore_store (gpointer data)
{
  g_autofree char *folder = data;

  g_setenv ("LIMPET_MODELS", folder, TRUE);
}

gboolean
test_use_models (void)
{
  const char *folder = test_find_models ();

  if (folder == NULL)
    return FALSE;
  g_test_queue_destroy (restore_store, g_strdup (g_getenv ("LIMPET_MODELS")));
  return g_setenv ("LIMPET_MODELS", folder, TRUE);
}

gpointer
test_read (LmpQueue *queue, const LmpBuffer *buffer, gsize offset, gsize size)
{
  g_autoptr (GError) error = NULL;
  gpointer data = g_malloc (size);

  lmp_buffer_read (queue, buffer, offset, data, size);
  lmp_queue_finish (queue, &error);
  g_assert_no_error (error);
  return data;
}

void
test_assert_floats_at (const char *where, const float *got, const float *expected, gsize count,
                       double tolerance)
{
  for (gsize i = 0; i < count; i++)
    if (!(fabsf (got[i] - expected[i]) <= tolerance))
      g_error ("%s: value %zu is %g, not %g", where, i, got[i], expected[i]);
}

LmpFrame *
test_noise_frame (LmpPixelFormat format, int width, int height, guint32 seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  LmpFrame *frame = lmp_frame_new (format, width, height);

  for (int plane = 0; plane < lmp_frame_count_planes (frame); plane++)
    for (gsize i = 0; i < lmp_frame_get_plane_size (frame, plane); i++)
      frame->planes[plane][i] = g_rand_int (random);
  return frame;
}
