/* Target files: what a tracker has learned of one target. Errors name the file. */
#pragma once

#include "core/track/tracker.h"

/* Adds the target in the file @path under the new id @id. */
gboolean lmp_target_load (LmpTracker *tracker, guint id, const char *path, GError **error);
gboolean lmp_target_save (LmpTracker *tracker, guint id, const char *path, GError **error);

/* Where lmp_target_save_all() puts the target @id, if that is not the lowest. */
char *lmp_target_number_path (const char *path, guint id);

/* Saves every target: the one with the lowest id to @path, and each other to a name with its id
 * before the extension, as in face-2.target. It fails if there is none. */
gboolean lmp_target_save_all (LmpTracker *tracker, const char *path, GError **error);
