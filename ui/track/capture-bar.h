/* Snapshots, recordings and logs: their buttons, and the actions track.snapshot, track.record and
 * track.log. It tells the user of each file that the session has saved. */
#pragma once

#include "ui/shell/view.h"

#define LMP_TYPE_CAPTURE_BAR (lmp_capture_bar_get_type ())
G_DECLARE_FINAL_TYPE (LmpCaptureBar, lmp_capture_bar, LMP, CAPTURE_BAR, GtkBox)

/* Call it once. @view owns the bar. */
void lmp_capture_bar_attach (LmpCaptureBar *self, LmpView *view);
