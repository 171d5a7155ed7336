/* What the C tests share. */
#pragma once

#include "core/base/frame.h"
#include "core/compute/queue.h"

typedef void (*TestKernelFunc) (LmpQueue *queue);

/* Adds a test for each form of the kernels, on the device that $LIMPET_DEVICE names or the best.
 * It fails if the queue has failed, or if a buffer is left over. */
void test_add_kernel (const char *path, TestKernelFunc func);
/* The same, in the device's own form only. */
void test_add_on_device (const char *path, TestKernelFunc func);

/* Whether the device is Oclgrind's simulator, which needs tiny inputs. */
gboolean test_is_simulated (const LmpQueue *queue);

/* The folder of real models: $LIMPET_TEST_MODELS, or ../shared/models. If it is not there, the test
 * is marked as skipped and the result is NULL. */
const char *test_find_models (void);
/* Tests start with an empty store. This makes that folder the store until the test ends, or skips
 * the test and returns FALSE. Call it before the test starts any thread. */
gboolean test_use_models (void);

/* Reads from the device and waits. Free the result with g_free(). */
gpointer test_read (LmpQueue *queue, const LmpBuffer *buffer, gsize offset, gsize size);

/* Fails at the first pair that is not within @tolerance. */
#define test_assert_floats(got, expected, count, tolerance)                                        \
  test_assert_floats_at (G_STRLOC, got, expected, count, tolerance)
void test_assert_floats_at (const char *where, const float *got, const float *expected, gsize count,
                            double tolerance);

/* A frame of seeded random bytes. */
LmpFrame *test_noise_frame (LmpPixelFormat format, int width, int height, guint32 seed);
