/* A camera's exposure and focus. */
#pragma once

#include <gst/gst.h>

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

/* @source is a camera's open element. Both may block briefly. */
LmpControl lmp_control_read (GstElement *source, LmpControlKind kind);
/* @value is ignored if @automatic. */
gboolean lmp_control_write (GstElement *source, LmpControlKind kind, gboolean automatic, int value,
                            GError **error);
