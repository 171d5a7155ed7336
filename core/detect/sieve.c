#include "core/detect/sieve.h"

#include "core/image/image.h"

gboolean
lmp_sieve_init (LmpSieve *self, LmpQueue *queue, const LmpDetectOptions *options, GError **error)
{
  g_auto (LmpImage) image = { 0 };

  self->options = options;
  if (options->mask == NULL)
    return TRUE;
  lmp_image_upload (&image, queue, options->mask, LMP_IMAGE_GREY);
  self->stride = image.pyramid.octaves[0].stride;
  self->mask = g_malloc (self->stride * options->mask->height);
  lmp_buffer_read (queue, &image.grey, 0, self->mask, self->stride * options->mask->height);
  return lmp_queue_finish (queue, error);
}

void
lmp_sieve_clear (LmpSieve *self)
{
  g_clear_pointer (&self->mask, g_free);
}

static gboolean
passes (const LmpSieve *self, const LmpBox *box)
{
  const LmpDetectOptions *options = self->options;
  gboolean has_limit = options->max_width > 0 && options->max_height > 0;
  gsize x = lmp_box_centre_x (box), y = lmp_box_centre_y (box);

  return box->w >= options->min_width && box->h >= options->min_height &&
         (!has_limit || (box->w <= options->max_width && box->h <= options->max_height)) &&
         (self->mask == NULL || self->mask[y * self->stride + x] != 0);
}

void
lmp_sieve_apply (const LmpSieve *self, GArray *objects)
{
  LmpObject *all = (LmpObject *) objects->data;
  guint kept = 0;

  for (guint i = 0; i < objects->len; i++)
    if (passes (self, &all[i].box))
      all[kept++] = all[i];
  g_array_set_size (objects, kept);
}
