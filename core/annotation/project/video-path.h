/* How a project remembers where its video is, so that either can move. */
#pragma once

#include <glib.h>

/* -1 if there is no such file. */
gint64 lmp_video_path_get_size (const char *video);
/* The way from the folder of @project to @video, which is absolute. */
char *lmp_video_path_make_relative (const char *project, const char *video);
/* The video may have moved with the project, stayed, or been put beside it. Among files that are
 * there, one of @bytes wins. With none, it is @absolute. */
char *lmp_video_path_find (const char *project, const char *absolute, const char *relative,
                           gint64 bytes);
