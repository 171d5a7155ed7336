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

/* The controls of one camera. It belongs to one thread, and every call may block briefly. */
typedef struct LmpControls LmpControls;

/* @device_file is such as /dev/video0, and may be in use. If it is NULL or cannot be opened, no
 * control is available. */
LmpControls *lmp_controls_open (const char *device_file);
/* Puts back what was changed, since a camera keeps its settings for the next program. */
void lmp_controls_close (LmpControls *self);

LmpControl lmp_controls_read (const LmpControls *self, LmpControlKind kind);
/* @value is ignored if @automatic. */
gboolean lmp_controls_write (LmpControls *self, LmpControlKind kind, gboolean automatic, int value,
                             GError **error);
