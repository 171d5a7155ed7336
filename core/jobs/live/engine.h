/* Opens the OpenCL device and compiles the kernels on a thread of its own, so that the picture
 * need not wait. Call it from one thread. */
#pragma once

#include "core/jobs/live/status.h"
#include "core/multi/multi.h"

typedef struct {
  LmpEngineState state;
  GError *error;      /* while failed */
  const char *device; /* its name, once known */
  LmpQueue *queue;    /* these three while ready */
  LmpMulti *multi;
  LmpTracker *tracker; /* the multi's */

  /*< private >*/
  GThread *thread;
  int started; /* atomic */
} LmpEngine;

/* @wake is called on that thread when there is news for lmp_engine_poll(). */
void lmp_engine_start (LmpEngine *self, const LmpSessionOptions *options, GHookFunc wake,
                       gpointer user_data);
/* Brings the fields up to date. */
void lmp_engine_poll (LmpEngine *self);
/* Frees the tracker after a failure of the device. */
void lmp_engine_fail (LmpEngine *self, const GError *error);
/* Waits for the compiler, which cannot be interrupted. */
void lmp_engine_clear (LmpEngine *self);
