#include "core/detect/network/detector.h"

#include <glib/gi18n-lib.h>

#define PROGRAM "detect/decode.cl"
#define GROUP 64
/* As many predictions as this come back with their count, in one read. */
#define FIRST_PREDICTIONS 1024

typedef struct {
  LmpNetwork *network;
  LmpHeads heads;
} Level;

struct LmpNetworkDetector {
  LmpQueue *queue;
  LmpDetectorModel *model;
  GArray *wanted; /* LmpWantedClass */
  LmpBuffer wanted_buffer;

  LmpSurvey survey; /* what the tiles were planned for */
  GArray *tiles;    /* LmpTile, or NULL */
  GArray *levels;   /* Level */
  LmpBuffer list;   /* a count, and then room for an LmpPrediction from every cell */
  struct {
    gint32 count;
    LmpPrediction predictions[FIRST_PREDICTIONS];
  } read;
};

static void
clear_level (gpointer level)
{
  lmp_network_free (((Level *) level)->network);
}

LmpNetworkDetector *
lmp_network_detector_new (LmpQueue *queue, LmpDetectorModel *model)
{
  LmpNetworkDetector *self = g_new0 (LmpNetworkDetector, 1);

  self->queue = queue;
  self->model = model;
  self->wanted = g_array_new (FALSE, FALSE, sizeof (LmpWantedClass));
  self->levels = g_array_new (FALSE, FALSE, sizeof (Level));
  g_array_set_clear_func (self->levels, clear_level);
  return self;
}

void
lmp_network_detector_free (LmpNetworkDetector *self)
{
  lmp_buffer_clear (&self->list);
  lmp_buffer_clear (&self->wanted_buffer);
  g_clear_pointer (&self->tiles, g_array_unref);
  g_array_unref (self->levels);
  g_array_unref (self->wanted);
  lmp_detector_model_free (self->model);
  g_free (self);
}

const LmpDetectorModel *
lmp_network_detector_get_model (const LmpNetworkDetector *self)
{
  return self->model;
}

gboolean
lmp_network_detector_want (LmpNetworkDetector *self, int index, int class)
{
  LmpWantedClass wanted = { index, class };

  for (guint i = 0; i < self->wanted->len; i++)
    if (g_array_index (self->wanted, LmpWantedClass, i).channel == index)
      return FALSE;
  g_array_append_val (self->wanted, wanted);
  return TRUE;
}

static gboolean
add_level (LmpNetworkDetector *self, const LmpTile *tile, GError **error)
{
  const LmpDetectorModel *model = self->model;
  g_autoptr (LmpNetwork) network = lmp_network_new (
      self->queue, model->graph, &(LmpPlanOptions){ tile->width, tile->height }, error);

  if (network == NULL ||
      !lmp_layout_check (&model->layout, lmp_network_get_plan (network), error)) {
    g_prefix_error (error, _ ("%s, at %dx%d pixels: "), model->name, tile->width, tile->height);
    return FALSE;
  }
  lmp_network_begin (network, 1);

  Level level = { .heads = lmp_layout_locate (&model->layout, network) };
  level.network = g_steal_pointer (&network);
  g_array_append_val (self->levels, level);
  return TRUE;
}

gboolean
lmp_network_detector_plan (LmpNetworkDetector *self, const LmpSurvey *survey, GError **error)
{
  if (self->tiles != NULL && lmp_box_equal (&survey->region, &self->survey.region) &&
      survey->pixel_aspect == self->survey.pixel_aspect && survey->detail == self->survey.detail)
    return TRUE;

  g_autoptr (GArray) tiles = lmp_levels_plan (survey, &self->model->range);
  gsize cells = 0;

  g_clear_pointer (&self->tiles, g_array_unref);
  g_array_set_size (self->levels, 0);
  for (guint i = 0; i < tiles->len; i++) {
    const LmpTile *tile = &g_array_index (tiles, LmpTile, i);

    if ((guint) tile->level == self->levels->len && !add_level (self, tile, error))
      return FALSE;
    cells += g_array_index (self->levels, Level, tile->level).heads.cells;
  }
  lmp_buffer_reserve (self->queue, &self->list, sizeof self->read + cells * sizeof (LmpPrediction));
  lmp_buffer_load (self->queue, &self->wanted_buffer, self->wanted->data,
                   self->wanted->len * sizeof (LmpWantedClass));
  self->survey = *survey;
  self->tiles = g_steal_pointer (&tiles);
  return TRUE;
}

static void
run_tile (LmpNetworkDetector *self, const LmpImage *image, int index, double least_score)
{
  const LmpTile *tile = &g_array_index (self->tiles, LmpTile, index);
  const Level *level = &g_array_index (self->levels, Level, tile->level);
  LmpCrop crop = { lmp_box_centre_x (&tile->source), lmp_box_centre_y (&tile->source),
                   tile->source.w, tile->source.h };

  lmp_queue_set_stage (self->queue, "resize");
  lmp_network_begin (level->network, 1);
  lmp_network_crop (level->network, image, &crop, &self->model->crop);
  lmp_queue_set_stage (self->queue, "find");
  lmp_network_run (level->network);
  lmp_queue_set_stage (self->queue, "decode");
  LMP_LAUNCH (self->queue, PROGRAM, "decode_cells",
              lmp_range_items (level->heads.cells, 1, GROUP, 1),
              LMP_BUFFER (lmp_network_get_arena (level->network)), LMP_STRUCT (&level->heads),
              LMP_BUFFER (&self->wanted_buffer), LMP_INT (self->wanted->len),
              LMP_FLOAT (least_score), LMP_INT (index), LMP_BUFFER (&self->list));
}

/* Takes @prediction to the frame, and keeps it if its tile is the one to report it. */
static void
take_prediction (const LmpNetworkDetector *self, const LmpPrediction *prediction, GArray *objects)
{
  const LmpTile *tile = &g_array_index (self->tiles, LmpTile, prediction->tile);
  const LmpBox *inside = &tile->inside;
  double across = tile->source.w / tile->width, down = tile->source.h / tile->height;
  LmpBox box = lmp_box_around (tile->source.x + prediction->x * across,
                               tile->source.y + prediction->y * down, prediction->w * across,
                               prediction->h * down);
  double side = MAX (box.w, box.h);
  LmpObject object = { lmp_box_intersect (&box, &self->survey.region), prediction->score,
                       prediction->label, .neighbors = 1 };

  if (MIN (object.box.w, object.box.h) >= 1 && side >= tile->least_side &&
      side <= tile->most_side && lmp_box_contains (inside, box.x, box.y) &&
      lmp_box_contains (inside, box.x + box.w, box.y + box.h))
    g_array_append_val (objects, object);
}

static gboolean
fetch (LmpNetworkDetector *self, GArray *objects, GError **error)
{
  lmp_buffer_read (self->queue, &self->list, 0, &self->read, sizeof self->read);
  if (!lmp_queue_finish (self->queue, error))
    return FALSE;

  int first = MIN (self->read.count, FIRST_PREDICTIONS), more = self->read.count - first;
  g_autofree LmpPrediction *rest = g_new (LmpPrediction, more);
  if (more > 0) {
    lmp_buffer_read (self->queue, &self->list, sizeof self->read, rest, more * sizeof *rest);
    if (!lmp_queue_finish (self->queue, error))
      return FALSE;
  }
  for (int i = 0; i < first; i++)
    take_prediction (self, &self->read.predictions[i], objects);
  for (int i = 0; i < more; i++)
    take_prediction (self, &rest[i], objects);
  return TRUE;
}

gboolean
lmp_network_detector_run (LmpNetworkDetector *self, const LmpImage *image, const LmpSurvey *survey,
                          double least_score, GArray *objects, GError **error)
{
  g_autoptr (GArray) found = g_array_new (FALSE, FALSE, sizeof (LmpObject));

  if (!lmp_network_detector_plan (self, survey, error))
    return FALSE;
  lmp_buffer_zero (self->queue, &self->list, 0, sizeof self->read.count);
  for (guint i = 0; i < self->tiles->len; i++)
    run_tile (self, image, i, least_score);
  if (!fetch (self, found, error))
    return FALSE;
  lmp_objects_suppress (found);
  g_array_append_vals (objects, found->data, found->len);
  return TRUE;
}
