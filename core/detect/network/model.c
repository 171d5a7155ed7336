#include "core/detect/network/model.h"

#include <glib/gi18n-lib.h>

#include "core/base/input.h"
#include "core/detect/network/classes.h"

#define LONGEST_LIST 1000 /* characters */
#define YOLO_GREY 114     /* what both makers pad a picture with */

/* The side that a network was trained at, where its file does not say, and the sides believed. */
#define USUAL_SIDE 640
#define LEAST_SIDE 128
#define MOST_SIDE 2048

/* Ultralytics' other tasks give their boxes another meaning, or have none. */
static gboolean
check_task (const LmpTrunk *trunk, GError **error)
{
  const char *task = g_hash_table_lookup (trunk->metadata, "task");

  if (task == NULL || g_str_equal (task, "detect"))
    return TRUE;

  g_autofree char *quoted = lmp_input_quote (task);
  g_set_error (error, LMP_ERROR, LMP_ERROR_FORMAT,
               _ ("The network’s task is “%s”, and only “detect” is supported"), quoted);
  return FALSE;
}

static GStrv
name_classes (const LmpTrunk *trunk, const LmpLayout *layout)
{
  const char *names = g_hash_table_lookup (trunk->metadata, "names");

  if (layout->family == LMP_FAMILY_YUNET)
    return g_strsplit ("face", ",", -1);
  if (names == NULL && (guint) layout->n_classes == g_strv_length ((char **) lmp_coco_classes))
    return g_strdupv ((char **) lmp_coco_classes);
  return lmp_classes_parse (names, layout->n_classes);
}

/* A frame of 4:3 gets the longer side that the network was exported with. */
static LmpInputRange
choose_range (const LmpTrunk *trunk)
{
  const LmpGraph *graph = trunk->graph;
  const gint64 *shape =
      lmp_graph_get_value (graph, g_array_index (graph->inputs, int, 0))->shape.at;
  const char *stated = g_hash_table_lookup (trunk->metadata, "imgsz");
  gint64 side = MAX (shape[2], shape[3]);

  if (side == 0 && stated != NULL)
    side = g_ascii_strtoll (stated + strspn (stated, "[( "), NULL, 10);
  side = side > 0 ? CLAMP (side, LEAST_SIDE, MOST_SIDE) : USUAL_SIDE;
  return (LmpInputRange){ side * side / 2, side * side * 3 / 4, side };
}

LmpDetectorModel *
lmp_detector_model_parse (const char *name, GBytes *contents, GError **error)
{
  g_autoptr (LmpTrunk) trunk = lmp_trunk_read (contents, error);
  LmpLayout layout;

  if (trunk == NULL || !check_task (trunk, error) ||
      !lmp_layout_recognize (&layout, trunk, error)) {
    g_prefix_error (error, "%s: ", name);
    return NULL;
  }

  /* Ultralytics' networks take R, G and B from 0 to 1, and the others B, G and R from 0 to 255. */
  gboolean is_ultralytics =
      layout.family == LMP_FAMILY_YOLO_V5 || layout.family == LMP_FAMILY_YOLO_V8;
  for (int c = 0; is_ultralytics && c < 3; c++)
    trunk->graph->scale[c] = 1.0f / 255;

  LmpDetectorModel *self = g_new (LmpDetectorModel, 1);
  *self = (LmpDetectorModel){
    .name = g_strdup (name),
    .graph = lmp_graph_ref (trunk->graph),
    .layout = layout,
    .classes = name_classes (trunk, &layout),
    .range = choose_range (trunk),
    .crop = { !is_ultralytics, layout.family == LMP_FAMILY_YUNET ? 0 : YOLO_GREY },
  };
  return self;
}

LmpDetectorModel *
lmp_detector_model_load (const char *path, GError **error)
{
  GString *read = lmp_input_read (path, LMP_MAX_NETWORK_BYTES >> 20, error);
  if (read == NULL)
    return NULL;

  g_autoptr (GBytes) contents = g_string_free_to_bytes (read);
  return lmp_detector_model_parse (path, contents, error);
}

void
lmp_detector_model_free (LmpDetectorModel *self)
{
  g_clear_pointer (&self->graph, lmp_graph_unref);
  g_strfreev (self->classes);
  g_free (self->name);
  g_free (self);
}

int
lmp_detector_model_find_class (const LmpDetectorModel *self, const char *name, GError **error)
{
  int index = lmp_classes_find ((const char *const *) self->classes, name);

  if (index < 0) {
    g_autofree char *all = g_strjoinv (", ", self->classes);
    g_autofree char *list = lmp_input_fit (all, LONGEST_LIST), *quoted = lmp_input_quote (name);

    g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID,
                 _ ("%s: There is no class “%s”; choose from %s"), self->name, quoted, list);
  }
  return index;
}
