/* Frames and files for the library's tests, made through its public interface. */
#pragma once

#include <limpet.h>

#define SAMPLE_WIDTH 96
#define SAMPLE_HEIGHT 72
#define SAMPLE_SIDE 24
#define SAMPLE_TOP 24
#define SAMPLE_NOWHERE (-1)

/* A plain frame with a patterned square whose left edge is at @left, or SAMPLE_NOWHERE. */
LimpetFrame *sample_frame (int left);
/* The path of @name in a new folder. Both are removed when the test ends. */
char *sample_path (const char *name);
/* Writes a video whose frame N is all of the grey 10 * N, at 25 a second. Returns its path. */
char *sample_video (int frames);

/* @call must give 0 or NULL, and set the variable "error" to LIMPET_ERROR_INVALID with @words. */
#define assert_refused(call, words)                                                                \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_assert_true (!(call));                                                                       \
    g_assert_error (error, LIMPET_ERROR, LIMPET_ERROR_INVALID);                                    \
    g_assert_nonnull (strstr (error->message, words));                                             \
    g_clear_error (&error);                                                                        \
  }                                                                                                \
  G_STMT_END
