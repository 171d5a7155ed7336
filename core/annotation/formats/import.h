/* Reads the boxes that other tools, and Limpet's own commands, have written. */
#pragma once

#include "core/annotation/annotation.h"

/* Whether @name is a format that can be read. The error lists those that can. */
gboolean lmp_import_check_format (const char *name, GError **error);

/* Reads a project, MOT, CVAT, the CSV of `track` or `detect`, or plain boxes. A NULL @format is
 * told from the content. With a @clip, every box must be on one of its frames; with NULL, the clip
 * ends where the file does. Errors name the file and the line. */
LmpAnnotation *lmp_import (const char *path, const char *format, const LmpClip *clip,
                           GError **error);
