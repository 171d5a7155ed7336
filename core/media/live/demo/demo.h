/* The demo: a sailor rows about, comes closer, hides behind a lighthouse and comes back.
 * Everything here is a pure function of the frame number, and repeats after one round. */
#pragma once

#include "core/base/box.h"
#include "core/base/frame.h"

#define LMP_DEMO_WIDTH 800
#define LMP_DEMO_HEIGHT 450
#define LMP_DEMO_RATE 30
#define LMP_DEMO_FRAMES 360 /* in one round */

LmpFrame *lmp_demo_draw (gint64 number);
/* Where the face is, in whole pixels, even while it is hidden. */
LmpBox lmp_demo_get_box (gint64 number);
/* How much of that box's width is in sight, 0..1. */
double lmp_demo_get_visible (gint64 number);
