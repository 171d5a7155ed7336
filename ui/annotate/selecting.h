/* What clicks do to the selection, and the actions that hide, lock and solo it. */
#pragma once

#include "ui/annotate/editor.h"

/* Adds these actions of the view, and keeps them up to date:
 *   hide, lock, solo         switches for the selected tracks
 *   hide-all, lock-all       switches that are on while any track is hidden, or locked
 *   show-all, unlock-all, end-solo, select-all, pick (guint id) */
void lmp_selecting_add (LmpEditor *editor);

/* A click on a track in a list, or with an @id of 0 on none. With Ctrl it joins or leaves the
 * selection, and with Shift so do all from the last one picked. */
void lmp_selecting_click (LmpEditor *editor, guint id, GdkModifierType keys);
/* Before a track's menu. A selection that has the track stays whole. */
void lmp_selecting_point_at (LmpEditor *editor, guint id);
