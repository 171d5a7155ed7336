/* Leads a tracker from frame to frame. A box belongs to the frame that the user saw, which is a few
 * frames old, or many if the kernels were compiling: the tracker goes back there, and returns. */
#pragma once

#include "core/jobs/live/trace.h"
#include "core/media/video.h"
#include "core/multi/multi.h"

/* Embed it zeroed but for the video and the trace, and clear it at the end. */
typedef struct {
  LmpVideo *video; /* borrowed; NULL for a live source, whose old frames are gone */
  GArray *trace;  /* borrowed; on a file it gets an LmpTraceEntry for each step of a drawn target */
  GQueue recent;  /* LmpFrame, the current one first */
  gint64 reached; /* the frame that the tracker is on, if it is on one */
  gboolean is_on_frame;
} LmpRoute;

void lmp_route_clear (LmpRoute *self);

/* Makes @frame the current one. */
void lmp_route_extend (LmpRoute *self, LmpFrame *frame);
/* NULL before the first. */
LmpFrame *lmp_route_get_current (LmpRoute *self);

/* Follows the targets to @frame, through the frames between that can be had. With @jump, or if the
 * way is too long, they are lost instead. */
gboolean lmp_route_travel (LmpRoute *self, LmpMulti *multi, LmpFrame *frame, gboolean jump,
                           GError **error);
/* Makes the next travel one step, even to the same frame. */
void lmp_route_leave (LmpRoute *self);
