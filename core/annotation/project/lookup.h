/* Finds the named project of a video. */
#pragma once

#include <glib.h>

/* Blocks. Of the projects in the folder of @video, an absolute path, and those among @others, the
 * one on that video that was saved last. NULL if there is none. */
char *lmp_project_look_up (const char *video, const char *const *others);
