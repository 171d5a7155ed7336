/* The scale that gives Track's speeds in metres. On a file it is the project's, which Motion
 * shares; a live source has its own for as long as it is open.
 *
 * Signals: changed (), when the user has set it here */
#pragma once

#include "ui/shell/view.h"
#include "ui/track/shown-target.h"

#define LMP_TYPE_TRACK_SCALE (lmp_track_scale_get_type ())
G_DECLARE_FINAL_TYPE (LmpTrackScale, lmp_track_scale, LMP, TRACK_SCALE, GObject)

/* Adds the actions scale and cancel-scale to @view, which owns the result. */
LmpTrackScale *lmp_track_scale_new (LmpView *view);
/* Gives @target the units to tell its speed in. */
void lmp_track_scale_apply (LmpTrackScale *self, LmpShownTarget *target);

/* These two serve while the line is being drawn. The second says whether it has taken the event. */
void lmp_track_scale_draw (LmpTrackScale *self, const LmpCanvas *canvas);
gboolean lmp_track_scale_pointer (LmpTrackScale *self, const LmpPointer *pointer);
