/* A session's thread. It takes orders and frames, and sends reports. */
#pragma once

#include "core/jobs/live/channel.h"

/* One of @video and @source is NULL. Join the thread when LMP_REPORT_CLOSED comes. */
GThread *lmp_runner_start (LmpChannel *channel, LmpVideo *video, LmpSource *source,
                           const LmpSessionOptions *options);
