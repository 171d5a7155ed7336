/* Writes a cairo drawing as PNG, SVG or PDF, by the ending of the file's name. */
#pragma once

#include <cairo.h>
#include <glib.h>

/* Whether @path has such an ending; LMP_ERROR_INVALID says that it must. */
gboolean lmp_drawing_check_path (const char *path, GError **error);

/* A white page of @width by @height pixels, which keeps what is drawn on it at any scale. */
cairo_surface_t *lmp_drawing_new (int width, int height);
/* A PNG has the drawing's pixels, and the other two a point for every two of them. */
gboolean lmp_drawing_save (cairo_surface_t *drawing, const char *path, GError **error);
