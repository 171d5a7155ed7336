#include "core/track/finder.h"

#include "kernels/track/boost.h"

void
lmp_finder_init (LmpFinder *self)
{
  *self = (LmpFinder){ .areas = g_array_new (FALSE, FALSE, sizeof (LmpScanArea)) };
  lmp_batch_init (&self->maps, sizeof (LmpScoreMap));
  lmp_batch_init (&self->lists, sizeof (LmpShortlist));
}

void
lmp_finder_clear (LmpFinder *self)
{
  lmp_bank_clear (&self->bank);
  lmp_scanner_clear (&self->scanner);
  lmp_batch_clear (&self->maps);
  lmp_batch_clear (&self->lists);
  lmp_buffer_clear (&self->tiles);
  g_array_unref (self->areas);
}

static void
add_grid (LmpFinder *self, int bank_slot, const LmpWindowFit *fit, const LmpSearchGrid *grid)
{
  LmpPose window = lmp_window_fit_apply (fit, grid->first);
  LmpScanArea area = {
    .slot = bank_slot,
    .width = fit->width + (grid->columns - 1) * LMP_SEARCH_STEP,
    .height = fit->height + (grid->rows - 1) * LMP_SEARCH_STEP,
    .step = LMP_SEARCH_STEP,
    .floor = lmp_bank_get_slot (&self->bank, bank_slot)->cascade->floor,
  };
  LmpScoreMap map = {
    .columns = grid->columns,
    .rows = grid->rows,
    .first_tile = self->n_tiles,
    .first = grid->first,
    .step_x = grid->step_x,
    .step_y = grid->step_y,
  };

  area.source = (LmpBox){ window.x - window.w / 2, window.y - window.h / 2,
                          area.width * grid->step_x / LMP_SEARCH_STEP,
                          area.height * grid->step_y / LMP_SEARCH_STEP };
  g_array_append_val (self->areas, area);
  lmp_batch_add (&self->maps, &map);
  self->n_tiles += ((map.columns + LMP_TILE_WIDTH - 1) / LMP_TILE_WIDTH) *
                   ((map.rows + LMP_TILE_HEIGHT - 1) / LMP_TILE_HEIGHT);
}

void
lmp_finder_add (LmpFinder *self, const LmpScan *scan, int first_measurement)
{
  LmpShortlist list = {
    .slot = scan->slot,
    .first_map = self->areas->len,
    .maps = scan->grids->len,
    .first_tile = self->n_tiles,
    .first_measurement = first_measurement,
    .count = scan->count,
  };

  if (scan->turned != NULL) {
    LmpBox box = lmp_pose_to_box (scan->turned);

    list.wider = scan->turned->w / box.w - 1;
    list.taller = scan->turned->h / box.h - 1;
    list.angle = scan->turned->angle;
  }
  for (guint i = 0; i < scan->grids->len; i++)
    add_grid (self, scan->bank_slot, &scan->fit, &g_array_index (scan->grids, LmpSearchGrid, i));
  list.tiles = self->n_tiles - list.first_tile;
  lmp_batch_add (&self->lists, &list);
}

void
lmp_finder_run (LmpFinder *self, LmpQueue *queue, const LmpImage *image,
                const LmpBuffer *measurements)
{
  LmpScanArea *areas = (LmpScanArea *) self->areas->data;

  if (self->lists.items->len == 0)
    return;

  lmp_queue_set_stage (queue, "detect");
  if (self->areas->len > 0)
    lmp_scanner_scan (&self->scanner, queue, &self->bank, image, areas, self->areas->len);
  for (guint i = 0; i < self->areas->len; i++)
    g_array_index (self->maps.items, LmpScoreMap, i).offset = areas[i].offset;

  guint lists = lmp_batch_send (&self->lists, queue);
  lmp_batch_send (&self->maps, queue);
  lmp_buffer_reserve (queue, &self->tiles, sizeof (cl_float4) << g_bit_storage (self->n_tiles));
  LMP_LAUNCH (queue, LMP_FIND_PROGRAM, "shortlist_windows", lmp_range_tasks (queue, lists, 1, 1),
              LMP_BUFFER (&self->lists.buffer), LMP_BUFFER (&self->maps.buffer),
              LMP_BUFFER (&self->scanner.scores), LMP_BUFFER (&self->tiles),
              LMP_BUFFER (measurements));
  g_array_set_size (self->areas, 0);
  self->n_tiles = 0;
}
