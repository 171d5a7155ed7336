#include "core/network/siamese.h"

#include <glib/gi18n-lib.h>

#define CELL_FLOATS ((int) (sizeof (LmpSiameseCell) / sizeof (float)))

struct LmpSiamese {
  LmpNetwork *embedder, *searcher;
  int cells; /* for each search */
};

static const LmpCropOptions crop_options = { .outside = LMP_OUTSIDE_MEAN };

static gboolean
is_template (const LmpMap *map)
{
  return map != NULL && map->width * map->height * map->channels == LMP_SIAMESE_TEMPLATE;
}

static gboolean
have_expected_ports (const LmpSiamese *self, int side)
{
  const LmpMap *cells = lmp_network_get_output (self->searcher, 0);

  return lmp_network_get_input (self->embedder, 0)->channels == 3 &&
         lmp_network_get_input (self->embedder, 1) == NULL &&
         is_template (lmp_network_get_output (self->embedder, 0)) &&
         lmp_network_get_input (self->searcher, 0)->channels == 3 &&
         is_template (lmp_network_get_input (self->searcher, 1)) &&
         lmp_network_get_input (self->searcher, 2) == NULL && cells->channels == CELL_FLOATS &&
         cells->width == side && cells->height == side;
}

LmpSiamese *
lmp_siamese_new (LmpQueue *queue, LmpGraph *embedder, LmpGraph *searcher, int search_side,
                 GError **error)
{
  g_return_val_if_fail (search_side > 0 && search_side % LMP_SIAMESE_STRIDE == 0, NULL);

  g_autoptr (LmpSiamese) self = g_new0 (LmpSiamese, 1);
  LmpPlanOptions search_options = { search_side, search_side, .join_outputs = TRUE };
  int side = search_side / LMP_SIAMESE_STRIDE;

  self->cells = side * side;
  self->embedder = lmp_network_new (queue, embedder, &(LmpPlanOptions){ 0 }, error);
  if (self->embedder == NULL)
    return NULL;
  self->searcher = lmp_network_new (queue, searcher, &search_options, error);
  if (self->searcher == NULL)
    return NULL;
  if (!have_expected_ports (self, side)) {
    g_set_error_literal (error, LMP_ERROR, LMP_ERROR_FORMAT,
                         _ ("The network lacks the inputs and outputs of a tracker"));
    return NULL;
  }
  return g_steal_pointer (&self);
}

void
lmp_siamese_free (LmpSiamese *self)
{
  g_clear_pointer (&self->embedder, lmp_network_free);
  g_clear_pointer (&self->searcher, lmp_network_free);
  g_free (self);
}

void
lmp_siamese_embed (LmpSiamese *self, const LmpImage *image, const LmpCrop *crop,
                   const LmpBuffer *templates, int index)
{
  lmp_network_begin (self->embedder, 1);
  lmp_network_crop (self->embedder, image, crop, &crop_options);
  lmp_network_run (self->embedder);
  lmp_network_save (self->embedder, 0, templates, &index);
}

void
lmp_siamese_search (LmpSiamese *self, const LmpImage *image, const LmpBuffer *templates,
                    const LmpSiameseSearch *searches, guint count, LmpSiameseCell *cells)
{
  guint most = lmp_network_get_max_batch (self->searcher);

  for (guint first = 0; first < count; first += most) {
    guint batch = MIN (most, count - first);
    LmpCrop crops[LMP_MAX_BATCH];
    int indices[LMP_MAX_BATCH];

    for (guint i = 0; i < batch; i++) {
      crops[i] = searches[first + i].crop;
      indices[i] = searches[first + i].template_index;
    }
    lmp_network_begin (self->searcher, batch);
    lmp_network_crop (self->searcher, image, crops, &crop_options);
    lmp_network_load (self->searcher, 1, templates, indices);
    lmp_network_run (self->searcher);
    lmp_network_read (self->searcher, 0, (float *) (cells + first * self->cells));
  }
}
