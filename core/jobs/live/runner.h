/* A session's thread. In a loop it carries out requests, takes the next frame, follows the targets
 * to it, and reports. Requests work on the parts below. */
#pragma once

#include "core/jobs/live/outputs.h"
#include "core/jobs/live/playback.h"
#include "core/jobs/live/targets.h"
#include "core/jobs/live/virtual-camera.h"

struct LmpRunner {
  LmpChannel *channel;
  LmpSessionFlags flags;
  LmpPlayback input;
  LmpEngine engine;
  LmpTargets targets;
  LmpOutputs outputs;
  LmpVirtualCamera camera;
  guint seeks, plays; /* how many seeks, and changes of playing, it has been asked for */
  gboolean closing;
  gboolean owes_demo_box;

  /*< private >*/
  GQueue waiting;            /* LmpRequest, for the tracker */
  LmpSessionStatus reported; /* its errors and its camera are not kept */
  GBytes *picture;           /* of the current frame */
  int width, height;         /* of the last update */
  gint64 published;          /* the monotonic time of that; 0 after a break */
  double interval, delay;    /* seconds */
};

/* One of @video and @source is NULL. The thread's last report is LMP_REPORT_CLOSED. */
GThread *lmp_runner_start (LmpChannel *channel, LmpVideo *video, LmpSource *source,
                           const LmpSessionOptions *options);
