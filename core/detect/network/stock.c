#include "core/detect/network/stock.h"

#include <glib/gi18n-lib.h>

#include "core/base/input.h"
#include "core/detect/network/classes.h"

struct LmpStockNetwork {
  const char *model;
  const char *const *classes;
  LmpInputRange range;
};

static const char *const face_classes[] = { "face", NULL };

static const LmpStockNetwork networks[] = {
  { "yunet", face_classes, { 320 * 240, LMP_FACE_INPUT_AREA, 256 } },
  { "yolox_nano", lmp_coco_classes, { 416 * 320, 640 * 480, 512 } },
};

GStrv
lmp_stock_network_list_classes (void)
{
  g_autoptr (GStrvBuilder) all = g_strv_builder_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (networks); i++)
    g_strv_builder_addv (all, (const char **) networks[i].classes);
  return g_strv_builder_end (all);
}

const LmpStockNetwork *
lmp_stock_network_for_class (const char *name, GError **error)
{
  for (gsize i = 0; i < G_N_ELEMENTS (networks); i++)
    if (lmp_classes_find (networks[i].classes, name) >= 0)
      return &networks[i];

  g_auto (GStrv) classes = lmp_stock_network_list_classes ();
  g_autofree char *list = g_strjoinv (", ", classes), *quoted = lmp_input_quote (name);
  g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID, _ ("There is no class “%s”; choose from %s"),
               quoted, list);
  return NULL;
}

const LmpModel *
lmp_stock_network_get_model (const LmpStockNetwork *self)
{
  return lmp_model_find (self->model, NULL);
}

LmpDetectorModel *
lmp_stock_network_load (const LmpStockNetwork *self, GError **error)
{
  const LmpModel *row = lmp_stock_network_get_model (self);
  g_autoptr (GBytes) contents = lmp_model_read (row, row->files[0].name, error);
  LmpDetectorModel *model =
      contents != NULL ? lmp_detector_model_parse (self->model, contents, error) : NULL;

  if (model != NULL)
    model->range = self->range;
  return model;
}
