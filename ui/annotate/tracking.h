/* The buttons that track from the frame on show, and the run that they start. It adds the actions
 * annotate.track-forward, annotate.track-back, annotate.stop and annotate.pause-in-doubt. */
#pragma once

#include "ui/annotate/editor.h"

#define LMP_TYPE_TRACKING (lmp_tracking_get_type ())
G_DECLARE_FINAL_TYPE (LmpTracking, lmp_tracking, LMP, TRACKING, GtkBox)

void lmp_tracking_set_editor (LmpTracking *self, LmpEditor *editor);
/* Keeps what has been found so far. FALSE if nothing was running. */
gboolean lmp_tracking_stop (LmpTracking *self);
