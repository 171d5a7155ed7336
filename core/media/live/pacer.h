/* Says when the frames of a recording are due, so that it plays at its own speed. */
#pragma once

#include <glib.h>

/* Zero it to start afresh. */
typedef struct {
  gint64 origin; /* the monotonic time at which the recording's time 0 was due */
  gboolean started;
  gboolean catches_up; /* may be set, for a source that goes on while it is not read */
  double speed;        /* may be set, to play so many times as fast; below 0, backwards */
} LmpPacer;

/* The monotonic time for the frame at @time seconds. Playing that falls behind goes on from there,
 * unless it catches up. A gap of many seconds is passed over. */
gint64 lmp_pacer_get_due (LmpPacer *self, double time);
