/* The actions that set the in and out points. */
#pragma once

#include "ui/annotate/editor.h"

/* Adds set-in, set-out, points-to-tracks and clear-points to the view, and keeps them up to date.
 */
void lmp_points_add (LmpEditor *editor);
