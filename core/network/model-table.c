#include "core/network/model-table.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"

#define FEAR_FOLDER                                                                                \
  "https://raw.githubusercontent.com/PinataFarms/FEARTracker/"                                     \
  "0a3bd039918909c79c1b7e55a4bfb7807520abde/evaluate/FEARDemo/FEARDemo/"

static const LmpModel fear_xs = {
  .name = "fear_xs",
  .purpose = N_ ("Follows things that bend, turn and move fast"),
  .licence = "MIT",
  .files = {
    { "Tracker.mlmodel", FEAR_FOLDER "Tracker.mlmodel",
      "2c01e12ee22f4effcbe0b4d68120b5ff99929c46280c0b9dca0c46230b7de47f", 2705930 },
    { "TrackerInit.mlmodel", FEAR_FOLDER "TrackerInit.mlmodel",
      "4e14305e2f35fd8d48da86d0b1bc81d174cd2b3984bfc0a3aefae5bdd47fb44d", 1529755 },
  },
};

static const LmpModel yunet = {
  .name = "yunet",
  .purpose = N_ ("Finds faces"),
  .licence = "Apache-2.0",
  .files = {
    { "yunet_n_dynamic.onnx",
      "https://raw.githubusercontent.com/ShiqiYu/libfacedetection.train/"
      "0047ac24afb1a50a0c6105001c89d1b5b805dbf1/onnx/yunet_n_dynamic.onnx",
      "104ee26c71d5c270ce79a6b3dced91c91013260d29a6bf18f9296c5b8c4c2b12", 322906 },
  },
};

static const LmpModel yolox_nano = {
  .name = "yolox_nano",
  .purpose = N_ ("Finds people, vehicles, animals and everyday things"),
  .licence = "Apache-2.0",
  .files = {
    { "yolox_nano.onnx",
      "https://github.com/Megvii-BaseDetection/YOLOX/releases/download/0.1.1rc0/yolox_nano.onnx",
      "c789161ed43c8269fcd4e67c67eeeb4e80c622da2eb296a20bc6007bd18a0b7d", 3659407 },
  },
};

static const LmpModel *const table[] = { &fear_xs, &yunet, &yolox_nano, NULL };

const LmpModel *const *
lmp_model_list (void)
{
  return table;
}

const LmpModel *
lmp_model_find (const char *name, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (const LmpModel *const *model = table; *model != NULL; model++) {
    if (g_str_equal (name, (*model)->name))
      return *model;
    g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "", (*model)->name);
  }
  g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID, _ ("There is no model “%s”; choose from %s"),
               name, names->str);
  return NULL;
}

gsize
lmp_model_get_size (const LmpModel *self)
{
  gsize size = 0;

  for (const LmpModelFile *file = self->files; file->name != NULL; file++)
    size += file->size;
  return size;
}
