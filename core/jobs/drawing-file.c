#include "core/jobs/drawing-file.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <glib/gi18n.h>

#include "core/base/error.h"
#include "core/base/input.h"
#include "core/base/output.h"

#define POINTS_PER_PIXEL 0.5

gboolean
lmp_drawing_check_path (const char *path, GError **error)
{
  if (lmp_name_has_suffix (path, ".png") || lmp_name_has_suffix (path, ".svg") ||
      lmp_name_has_suffix (path, ".pdf"))
    return TRUE;
  g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID,
               _ ("%s: the name must end in .png, .svg or .pdf"), path);
  return FALSE;
}

cairo_surface_t *
lmp_drawing_new (int width, int height)
{
  cairo_surface_t *drawing = cairo_recording_surface_create (
      CAIRO_CONTENT_COLOR_ALPHA, &(cairo_rectangle_t){ 0, 0, width, height });
  cairo_t *cr = cairo_create (drawing);

  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_rectangle (cr, 0, 0, width, height);
  cairo_fill (cr);
  cairo_destroy (cr);
  return drawing;
}

static cairo_status_t
append_bytes (void *contents, const unsigned char *data, unsigned int length)
{
  g_byte_array_append (contents, data, length);
  return CAIRO_STATUS_SUCCESS;
}

static cairo_status_t
encode (cairo_surface_t *drawing, const char *path, GByteArray *contents)
{
  gboolean is_png = lmp_name_has_suffix (path, ".png");
  double scale = is_png ? 1 : POINTS_PER_PIXEL;
  cairo_rectangle_t page;
  cairo_surface_t *surface;

  cairo_recording_surface_get_extents (drawing, &page);
  if (is_png)
    surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, (int) page.width, (int) page.height);
  else if (lmp_name_has_suffix (path, ".svg"))
    surface = cairo_svg_surface_create_for_stream (append_bytes, contents, scale * page.width,
                                                   scale * page.height);
  else
    surface = cairo_pdf_surface_create_for_stream (append_bytes, contents, scale * page.width,
                                                   scale * page.height);

  cairo_t *cr = cairo_create (surface);
  cairo_scale (cr, scale, scale);
  cairo_set_source_surface (cr, drawing, 0, 0);
  cairo_paint (cr);
  cairo_status_t status = cairo_status (cr);
  cairo_destroy (cr);

  if (is_png && status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_write_to_png_stream (surface, append_bytes, contents);
  cairo_surface_finish (surface);
  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_status (surface);
  cairo_surface_destroy (surface);
  return status;
}

gboolean
lmp_drawing_save (cairo_surface_t *drawing, const char *path, GError **error)
{
  if (!lmp_drawing_check_path (path, error))
    return FALSE;

  g_autoptr (GByteArray) contents = g_byte_array_new ();
  cairo_status_t status = encode (drawing, path, contents);
  if (status == CAIRO_STATUS_SUCCESS)
    return lmp_output_save (path, contents->data, contents->len, error);
  g_set_error (error, LMP_ERROR, LMP_ERROR_FAILED, "%s: %s", path, cairo_status_to_string (status));
  return FALSE;
}
