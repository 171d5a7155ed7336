/* Reads the boxes that other tools, and Limpet's own commands, have written. */
#pragma once

#include "core/annotation/annotation.h"

/* What a file's rows can say. */
typedef enum {
  LMP_CONTENT_TRACKS,     /* where each object is, and nothing of the frames where it is not */
  LMP_CONTENT_RESULTS,    /* a row for each target on each frame that was looked at */
  LMP_CONTENT_LINES,      /* one object, with a line for each frame from 0 */
  LMP_CONTENT_DETECTIONS, /* boxes without ids: the Nth on each frame goes to track N */
} LmpContent;

/* Whether @name is a format that can be read. The error lists those that can. */
gboolean lmp_import_check_format (const char *name, GError **error);

/* Reads a project, MOT, CVAT, the CSV of `track` or `detect`, or plain boxes. A NULL @format is
 * told from the content. With a @clip, every box must be on one of its frames; with NULL, the clip
 * ends where the file does. @content is nullable. Errors name the file and the line. */
LmpAnnotation *lmp_import (const char *path, const char *format, const LmpClip *clip,
                           LmpContent *content, GError **error);
