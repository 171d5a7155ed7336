/* Makes the targets on a file the tracks of its project, under the same ids.
 *
 * What is drawn and followed in Track is written to the project. The project in turn puts a target
 * right where it knows better, and ends one whose track is deleted. With a live source there is no
 * project, and nothing happens.
 *
 * Signals: changed (), when the project has changed while Track is on show */
#pragma once

#include "ui/annotate/editor.h"

#define LMP_TYPE_PROJECT_LINK (lmp_project_link_get_type ())
G_DECLARE_FINAL_TYPE (LmpProjectLink, lmp_project_link, LMP, PROJECT_LINK, GObject)

/* @view is Track, and owns it. */
LmpProjectLink *lmp_project_link_new (LmpView *view);
/* These three serve the methods of LmpView that have the same names. */
void lmp_project_link_source_changed (LmpProjectLink *self);
void lmp_project_link_enter (LmpProjectLink *self);
void lmp_project_link_leave (LmpProjectLink *self);

/* NULL unless a file is open. */
LmpEditor *lmp_project_link_get_editor (LmpProjectLink *self);
/* The track of target @id, or NULL. */
const LmpTrack *lmp_project_link_find_track (LmpProjectLink *self, guint id);
/* A new array of LmpTrackMark: the project's boxes on the frame on show that are neither hidden nor
 * a target's. */
GArray *lmp_project_link_list_others (LmpProjectLink *self);
/* Makes a target of @track, which is one of those. */
void lmp_project_link_follow (LmpProjectLink *self, const LmpTrack *track);

/* Whether target @id has a track that would outlast it. Only a track that was made in Track alone
 * goes with its target. */
gboolean lmp_project_link_keeps_track (LmpProjectLink *self, guint id);
/* Says that target @id is on its way out, or is back. */
void lmp_project_link_set_leaving (LmpProjectLink *self, guint id, gboolean is_leaving);
/* Those targets are gone. The tracks that go with them are one step of undo. */
void lmp_project_link_conclude_leaving (LmpProjectLink *self);
