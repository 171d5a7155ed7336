/* The time that the device spent in each kernel. */
#pragma once

#include <CL/cl.h>
#include <glib.h>

typedef struct {
  const char *stage;  /* as given to lmp_queue_set_stage() */
  const char *kernel; /* or "write", "read", "fill", "copy" */
  guint64 calls;
  double seconds;
} LmpTiming;

/* Adds up finished commands. For use by queue.c. */
typedef struct LmpStopwatch LmpStopwatch;

LmpStopwatch *lmp_stopwatch_new (void);
void lmp_stopwatch_free (LmpStopwatch *self);
/* Where the next command should leave its event. The strings must be static. */
cl_event *lmp_stopwatch_expect (LmpStopwatch *self, const char *stage, const char *kernel);
/* Counts the expected commands, which must all have ended. */
void lmp_stopwatch_collect (LmpStopwatch *self);
/* An array of LmpTiming in the order of first use. Counting starts afresh. */
GArray *lmp_stopwatch_take (LmpStopwatch *self);
