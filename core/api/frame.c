#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/api/pixels.h"
#include "core/media/convert.h"

#define NO_TIME (-1.0)

struct _LimpetFrame {
  GObject parent_instance;
  LmpFrame *picture; /* NULL after a bare g_object_new() */
  double time, pixel_aspect;
};

G_DEFINE_FINAL_TYPE (LimpetFrame, limpet_frame, G_TYPE_OBJECT)

static void
limpet_frame_finalize (GObject *object)
{
  g_clear_pointer (&LIMPET_FRAME (object)->picture, lmp_frame_unref);
  G_OBJECT_CLASS (limpet_frame_parent_class)->finalize (object);
}

static void
limpet_frame_class_init (LimpetFrameClass *class)
{
  G_OBJECT_CLASS (class)->finalize = limpet_frame_finalize;
}

static void
limpet_frame_init (LimpetFrame *self)
{
  self->time = NO_TIME;
}

LimpetFrame *
lmp_api_frame_take (LmpFrame *picture)
{
  LimpetFrame *self = g_object_new (LIMPET_TYPE_FRAME, NULL);

  self->picture = picture;
  self->pixel_aspect = picture->pixel_aspect;
  return self;
}

LmpFrame *
lmp_api_frame_unwrap (LimpetFrame *self, GError **error)
{
  if (self->picture == NULL) {
    lmp_api_refuse (error, _ ("The frame has no pixels"));
    return NULL;
  }

  LmpFrame fields = *self->picture;
  fields.time = self->time;
  fields.pixel_aspect = self->pixel_aspect;
  fields.owner = lmp_frame_ref (self->picture);
  fields.free_owner = (GDestroyNotify) lmp_frame_unref;
  return lmp_frame_wrap (&fields);
}

LimpetFrame *
limpet_frame_new (LimpetPixelFormat format, int width, int height, int stride, const guint8 *pixels,
                  gsize size, GError **error)
{
  LmpPixelLayout layout = { format, width, height, LIMPET_COLOR_MATRIX_BT601, FALSE };
  LmpFrame *picture = lmp_pixels_copy (&layout, stride, pixels, size, error);

  return picture != NULL ? lmp_api_frame_take (picture) : NULL;
}

LimpetFrame *
limpet_frame_new_from_planes (LimpetPixelFormat format, int width, int height,
                              GBytes *const *planes, gsize n_planes, const int *strides,
                              gsize n_strides, LimpetColorMatrix matrix, gboolean full_range,
                              GError **error)
{
  LmpPixelLayout layout = { format, width, height, matrix, full_range };
  LmpFrame *picture = lmp_pixels_share (&layout, planes, n_planes, strides, n_strides, error);

  return picture != NULL ? lmp_api_frame_take (picture) : NULL;
}

int
limpet_frame_get_width (LimpetFrame *self)
{
  g_return_val_if_fail (LIMPET_IS_FRAME (self), 0);

  return self->picture != NULL ? self->picture->width : 0;
}

int
limpet_frame_get_height (LimpetFrame *self)
{
  g_return_val_if_fail (LIMPET_IS_FRAME (self), 0);

  return self->picture != NULL ? self->picture->height : 0;
}

double
limpet_frame_get_time (LimpetFrame *self)
{
  g_return_val_if_fail (LIMPET_IS_FRAME (self), NO_TIME);

  return self->time;
}

void
limpet_frame_set_time (LimpetFrame *self, double seconds)
{
  g_return_if_fail (LIMPET_IS_FRAME (self));

  self->time = isfinite (seconds) && seconds >= 0 ? seconds : NO_TIME;
}

void
limpet_frame_set_pixel_aspect (LimpetFrame *self, double aspect)
{
  g_return_if_fail (LIMPET_IS_FRAME (self));

  self->pixel_aspect = isfinite (aspect) && aspect > 0 ? aspect : 1;
}

GBytes *
limpet_frame_to_bgrx (LimpetFrame *self)
{
  g_return_val_if_fail (LIMPET_IS_FRAME (self), NULL);

  if (self->picture == NULL)
    return g_bytes_new (NULL, 0);

  LmpFrame *copy = lmp_frame_copy_bgrx (self->picture);
  return g_bytes_new_with_free_func (copy->planes[0], lmp_frame_get_plane_size (copy, 0),
                                     (GDestroyNotify) lmp_frame_unref, copy);
}
