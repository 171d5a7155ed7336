/* Still pictures. Safe to call from any thread. Errors name the file. */
#pragma once

#include <gio/gio.h>

#include "core/base/frame.h"

/* Whether the content of @path is that of a still picture. */
gboolean lmp_picture_probe (const char *path);

/* The upright picture, as LMP_PIXELS_GREY if it has no colour and else as LMP_PIXELS_RGB.
 * Transparency is dropped. */
LmpFrame *lmp_picture_load (const char *path, GError **error);

/* The paths of the pictures in @folder, in natural order (2 before 10); never empty. */
GStrv lmp_picture_list (const char *folder, GError **error);

/* The contents for a file called @name: JPEG if it ends in .jpg or .jpeg, likewise BMP and TIFF,
 * and otherwise PNG, which holds @comment (nullable) near its start. */
GBytes *lmp_picture_encode (LmpFrame *frame, const char *name, const char *comment, GError **error);
/* Writes those contents to @path, as lmp_output_save() does. */
gboolean lmp_picture_save (LmpFrame *frame, const char *path, const char *comment, GError **error);
