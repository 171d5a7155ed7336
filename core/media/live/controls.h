/* A camera's exposure and focus, through Video4Linux. */
#pragma once

#include <glib.h>

typedef enum {
  LMP_CONTROL_EXPOSURE,
  LMP_CONTROL_FOCUS,
  LMP_N_CONTROLS,
} LmpControlKind;

/* Plain data. */
typedef struct {
  gboolean available;
  gboolean has_automatic, automatic;
  int low, high, step, value; /* in the camera's own units */
} LmpControl;

/* @device_file is such as /dev/video0, and may be in use. Both may block briefly. */
LmpControl lmp_control_read (const char *device_file, LmpControlKind kind);
/* @value is ignored if @automatic. */
gboolean lmp_control_write (const char *device_file, LmpControlKind kind, gboolean automatic,
                            int value, GError **error);
