#include "core/detect/network/stock.h"

#include <glib/gi18n.h>

#include "core/base/input.h"

struct LmpStockNetwork {
  const char *model;
  LmpFamily family;
  const char *const *classes;
  LmpInputRange range;
  LmpCropOptions crop;
};

const char *const lmp_coco_classes[] = { "person",        "bicycle",      "car",
                                         "motorcycle",    "airplane",     "bus",
                                         "train",         "truck",        "boat",
                                         "traffic light", "fire hydrant", "stop sign",
                                         "parking meter", "bench",        "bird",
                                         "cat",           "dog",          "horse",
                                         "sheep",         "cow",          "elephant",
                                         "bear",          "zebra",        "giraffe",
                                         "backpack",      "umbrella",     "handbag",
                                         "tie",           "suitcase",     "frisbee",
                                         "skis",          "snowboard",    "sports ball",
                                         "kite",          "baseball bat", "baseball glove",
                                         "skateboard",    "surfboard",    "tennis racket",
                                         "bottle",        "wine glass",   "cup",
                                         "fork",          "knife",        "spoon",
                                         "bowl",          "banana",       "apple",
                                         "sandwich",      "orange",       "broccoli",
                                         "carrot",        "hot dog",      "pizza",
                                         "donut",         "cake",         "chair",
                                         "couch",         "potted plant", "bed",
                                         "dining table",  "toilet",       "tv",
                                         "laptop",        "mouse",        "remote",
                                         "keyboard",      "cell phone",   "microwave",
                                         "oven",          "toaster",      "sink",
                                         "refrigerator",  "book",         "clock",
                                         "vase",          "scissors",     "teddy bear",
                                         "hair drier",    "toothbrush",   NULL };

static const char *const face_classes[] = { "face", NULL };

static const LmpStockNetwork networks[] = {
  { "yunet", LMP_FAMILY_YUNET, face_classes, { 320 * 240, 1280 * 720, 256 }, { TRUE, 0 } },
  { "yolox_nano",
    LMP_FAMILY_YOLOX,
    lmp_coco_classes,
    { 416 * 320, 640 * 480, 512 },
    { TRUE, 114 } },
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
  LmpGraph *graph = contents != NULL ? lmp_graph_read (contents, error) : NULL;

  if (graph == NULL)
    return NULL;

  LmpDetectorModel *model = g_new (LmpDetectorModel, 1);
  *model = (LmpDetectorModel){ g_strdup (self->model),
                               graph,
                               self->family,
                               g_strdupv ((char **) self->classes),
                               self->range,
                               self->crop };
  return model;
}
