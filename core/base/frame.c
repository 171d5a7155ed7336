#include "core/base/frame.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/base/error.h"

gboolean
lmp_frame_check_size (const char *subject, int width, int height, GError **error)
{
  if (MAX (width, height) <= LMP_MAX_FRAME_SIDE)
    return TRUE;
  g_set_error (error, LMP_ERROR, LMP_ERROR_FORMAT,
               _ ("a picture of %lld×%lld is too large; the limit is %d a side"), (long long) width,
               (long long) height, LMP_MAX_FRAME_SIDE);
  if (subject != NULL)
    g_prefix_error (error, "%s: ", subject);
  return FALSE;
}

static int
row_bytes (const LmpFrame *self, int plane)
{
  int half = (self->width + 1) / 2;

  if (plane > 0)
    return self->format == LMP_PIXELS_NV12 ? 2 * half : half;
  if (self->format == LMP_PIXELS_RGB)
    return 3 * self->width;
  return self->format == LMP_PIXELS_BGRX ? 4 * self->width : self->width;
}

int
lmp_frame_count_planes (const LmpFrame *self)
{
  if (self->format == LMP_PIXELS_I420)
    return 3;
  return self->format == LMP_PIXELS_NV12 ? 2 : 1;
}

gsize
lmp_frame_get_plane_size (const LmpFrame *self, int plane)
{
  gsize rows = plane > 0 ? (self->height + 1) / 2 : self->height;

  return (rows - 1) * self->strides[plane] + row_bytes (self, plane);
}

LmpFrame *
lmp_frame_new (LmpPixelFormat format, int width, int height)
{
  LmpFrame fields = { format, width, height, .kr = 0.299, .kb = 0.114, .pixel_aspect = 1 };
  gsize starts[4] = { 0 };
  int planes = lmp_frame_count_planes (&fields);

  for (int i = 0; i < planes; i++) {
    fields.strides[i] = row_bytes (&fields, i);
    starts[i + 1] = starts[i] + lmp_frame_get_plane_size (&fields, i);
  }
  fields.owner = g_malloc0 (starts[planes]);
  fields.free_owner = g_free;
  for (int i = 0; i < planes; i++)
    fields.planes[i] = (guint8 *) fields.owner + starts[i];
  return lmp_frame_wrap (&fields);
}

LmpFrame *
lmp_frame_wrap (const LmpFrame *fields)
{
  return (LmpFrame *) g_atomic_rc_box_dup (sizeof *fields, fields);
}

LmpFrame *
lmp_frame_ref (LmpFrame *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
release_planes (gpointer data)
{
  LmpFrame *self = data;

  if (self->free_owner != NULL)
    self->free_owner (self->owner);
}

void
lmp_frame_unref (LmpFrame *self)
{
  g_atomic_rc_box_release_full (self, release_planes);
}

LmpYuvMatrix
lmp_frame_get_matrix (const LmpFrame *self)
{
  const double one = 1 << LMP_YUV_BITS;
  double kr = self->kr, kb = self->kb, kg = 1 - kr - kb;
  double chroma = self->full_range ? one : one * 255 / 224;

  return (LmpYuvMatrix){
    .black = self->full_range ? 0 : 16,
    .luma = lrint (self->full_range ? one : one * 255 / 219),
    .red_v = lrint (chroma * 2 * (1 - kr)),
    .green_u = lrint (chroma * 2 * (1 - kb) * kb / kg),
    .green_v = lrint (chroma * 2 * (1 - kr) * kr / kg),
    .blue_u = lrint (chroma * 2 * (1 - kb)),
  };
}
