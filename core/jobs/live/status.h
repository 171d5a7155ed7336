/* A session's options and its status. */
#pragma once

#include "core/media/live/feed.h"
#include "core/track/settings.h"

typedef enum {
  LMP_SESSION_PICTURES = 1 << 0, /* updates carry a picture to show */
  LMP_SESSION_TIMED = 1 << 1,    /* for lmp_session_get_timings() */
  /* For scripts: it opens paused, the source is opened by playing once the kernels are ready, no
   * update is passed over, and the demo starts no target. */
  LMP_SESSION_SCRIPTED = 1 << 2,
} LmpSessionFlags;

/* Zeroed, it gives the defaults. */
typedef struct {
  LmpSessionFlags flags;
  const char *device;                 /* for lmp_device_pick() */
  const LmpTrackerSettings *settings; /* nullable */
  LmpFeedOptions feed;                /* for a live source */
} LmpSessionOptions;

typedef enum {
  LMP_ENGINE_COMPILING,
  LMP_ENGINE_READY,
  LMP_ENGINE_FAILED, /* the picture goes on, and nothing is tracked */
} LmpEngineState;

/* Why the virtual camera's masks cannot be relied on, so that it hides the whole picture. */
typedef enum {
  LMP_BLIND_NOT,
  LMP_BLIND_NO_TRACKER, /* it is compiling, or has failed */
  LMP_BLIND_IDLE,       /* nothing is tracked or sought */
  LMP_BLIND_STOPPED,    /* finding has stopped, which would uncover what it found */
  LMP_BLIND_CASCADE,    /* a cascade is finding, and misses too much */
} LmpBlindness;

typedef struct {
  LmpInputState input;
  GError *input_error; /* while lost or failed */
  LmpEngineState engine;
  GError *engine_error;  /* while failed */
  const char *device;    /* the OpenCL device's name, or NULL while unknown */
  gboolean uses_network; /* as lmp_tracker_uses_network(); FALSE unless the engine is ready */
  gboolean playing, recording, logging;
  gboolean finding, is_full; /* as lmp_multi_is_finding() and lmp_multi_is_full() */

  gboolean publishing; /* the virtual camera is on */
  LmpBlindness blindness;

  LmpCamera *camera; /* the open camera or NULL, with its mode and controls */
  LmpCameraMode mode;
  LmpControl controls[LMP_N_CONTROLS];
} LmpSessionStatus;

LmpSessionStatus lmp_session_status_copy (const LmpSessionStatus *self);
void lmp_session_status_clear (LmpSessionStatus *self);
