/* Starts a pipeline on a thread of its own. This is for pipewiresrc, which blocks for 30 seconds
 * when it cannot have its camera. Call it from one thread. */
#pragma once

#include <gst/gst.h>

typedef struct LmpStarter LmpStarter;

/* Both must outlive it. @source is the element of @pipeline that may block. */
LmpStarter *lmp_starter_new (GstElement *pipeline, GstElement *source);
/* Breaks off a start that is still going on. */
void lmp_starter_free (LmpStarter *self);

/* Waits for up to @timeout microseconds. GST_STATE_CHANGE_ASYNC means that it is still going on. */
GstStateChangeReturn lmp_starter_wait (LmpStarter *self, gint64 timeout);
