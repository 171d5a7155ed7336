/* The flags that calibrate a project for one command, in place of what it has stored. */
#pragma once

#include <gio/gio.h>

#include "core/annotation/calibration.h"

/* As they were typed. Start from zeros. */
typedef struct {
  const char *scale, *origin, *axis_angle, *capture_rate, *smoothing;
} LmpMotionFlags;

/* Goes among a command's option entries. */
#define LMP_MOTION_FLAG_ENTRIES(flags)                                                             \
  lmp_motion_flags_entry (flags, 0), lmp_motion_flags_entry (flags, 1),                            \
      lmp_motion_flags_entry (flags, 2), lmp_motion_flags_entry (flags, 3),                        \
      lmp_motion_flags_entry (flags, 4)
GOptionEntry lmp_motion_flags_entry (LmpMotionFlags *self, guint index);

gboolean lmp_motion_flags_are_given (const LmpMotionFlags *self);
/* Changes the parts of the calibration that were given. A failure is wrong usage. */
gboolean lmp_motion_flags_apply (const LmpMotionFlags *self, LmpAnnotation *annotation,
                                 GError **error);
