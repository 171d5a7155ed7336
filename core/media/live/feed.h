/* Keeps a live source running on a thread of its own, and opens it again when it is lost.
 *
 * Only the newest frame waits to be taken, so a slow taker is never behind; frame numbers count the
 * dropped ones too. The demo, and a source with a length such as a file, wait for the taker
 * instead. Call it from one thread. Only lmp_feed_free() blocks. No error holds a password. */
#pragma once

#include "core/base/frame.h"
#include "core/media/live/controls.h"
#include "core/media/live/source.h"

typedef struct LmpFeed LmpFeed;

/* Zeroed, it gives the defaults. */
typedef struct {
  gint64 first;         /* earlier frames are passed over, and this one is never dropped */
  gint64 count;         /* the feed ends after so many frames from there; 0 for no limit */
  gboolean unpaced;     /* a source that waits for the taker need not keep to its own speed */
  double give_up_after; /* seconds until a lost source has failed; 0 for never */

  /* Nullable. It is asked on the feed's thread before the first frame is passed on; if it refuses,
   * no frame is, and the feed fails with its error. */
  gboolean (*accept_first) (const LmpFrame *frame, gconstpointer data, GError **error);
  gconstpointer accept_data;
} LmpFeedOptions;

typedef enum {
  LMP_INPUT_OPENING,
  LMP_INPUT_RUNNING,
  LMP_INPUT_LOST,   /* unplugged or dropped; it runs again when it is back */
  LMP_INPUT_ENDED,  /* it has sent its last frame */
  LMP_INPUT_FAILED, /* it could not be opened, or cannot go on */
} LmpInputState;

typedef struct {
  LmpInputState state;
  GError *error;     /* while lost or failed */
  GError *refusal;   /* of a mode or a control that was just asked for, or NULL */
  LmpCamera *camera; /* the open camera or NULL, with its mode and controls */
  LmpCameraMode mode;
  LmpControl controls[LMP_N_CONTROLS];
} LmpFeedStatus;

void lmp_feed_status_free (LmpFeedStatus *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpFeedStatus, lmp_feed_status_free)

/* @wake is called on the feed's thread whenever there is something to take. */
LmpFeed *lmp_feed_new (LmpSource *source, const LmpFeedOptions *options, GHookFunc wake,
                       gpointer user_data);
/* Opens the source. Later calls do nothing. */
void lmp_feed_start (LmpFeed *self);
void lmp_feed_free (LmpFeed *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpFeed, lmp_feed_free)

/* NULL if no frame waits. @resumed (nullable) tells that the source was lost before this one. */
LmpFrame *lmp_feed_take_frame (LmpFeed *self, gboolean *resumed);
/* The next change, or NULL. An end is told only once the last frame has been taken. */
LmpFeedStatus *lmp_feed_take_status (LmpFeed *self);

/* Sees every frame before it can be taken, on the feed's thread. It may block only if @may_wait. */
typedef void (*LmpTapFunc) (LmpFrame *frame, gboolean may_wait, gpointer user_data);
/* @tap is nullable. The earlier one is not called once this returns. */
void lmp_feed_set_tap (LmpFeed *self, LmpTapFunc tap, gpointer user_data);

/* For cameras. @wish is nullable. A control is set again when the camera comes back, and is put
 * back as it was found whenever the camera is let go of. */
void lmp_feed_set_mode (LmpFeed *self, const LmpCameraMode *wish);
void lmp_feed_set_control (LmpFeed *self, LmpControlKind kind, gboolean automatic, int value);
