/* Where a feed's thread leaves frames and changes for its taker. Safe to call from any thread. */
#pragma once

#include "core/media/live/feed.h"

typedef struct LmpTray LmpTray;

LmpTray *lmp_tray_new (GHookFunc wake, gpointer user_data);
void lmp_tray_free (LmpTray *self);

/* Ends every wait, now and later. */
void lmp_tray_close (LmpTray *self);
/* Both give FALSE once the tray is closed. @time is monotonic, and may be past. */
gboolean lmp_tray_sleep_until (LmpTray *self, gint64 time);
gboolean lmp_tray_wait_until_empty (LmpTray *self);

/* Replaces the frame that waits, unless that is the very first. */
void lmp_tray_put_frame (LmpTray *self, LmpFrame *frame, gboolean resumed);
/* Takes @status. */
void lmp_tray_put_status (LmpTray *self, LmpFeedStatus *status);
LmpFrame *lmp_tray_take_frame (LmpTray *self, gboolean *resumed);
LmpFeedStatus *lmp_tray_take_status (LmpTray *self);
