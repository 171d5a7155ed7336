#include "core/detect/network/heads.h"

#include <glib/gi18n-lib.h>

#include "core/network/plan/planner.h"

#define TRIAL_SIDE 256
#define BOX 4        /* channels */
#define LANDMARKS 10 /* channels of YuNet's, which go unused */
#define BINS 16      /* for each of the four distances of YOLOv8 */
#define MOST_IN_GRID 4

/* The outputs that have one size, in their order. */
typedef struct {
  int count;
  int outputs[MOST_IN_GRID], channels[MOST_IN_GRID];
} Grid;

static gboolean
refuse (GError **error)
{
  g_set_error_literal (
      error, LMP_ERROR, LMP_ERROR_FORMAT,
      _ ("The network is not a detector of a kind that Limpet knows: YOLOX, YuNet, "
         "or Ultralytics’ YOLOv5, YOLOv8 or YOLO11"));
  return FALSE;
}

static const LmpMap *
get_output (const LmpPlan *plan, int output)
{
  return lmp_plan_get_map (plan, g_array_index (plan->outputs, int, output));
}

static gboolean
has_stride (const LmpPlan *plan, int output, int stride)
{
  const LmpMap *input = lmp_plan_get_map (plan, g_array_index (plan->inputs, int, 0));
  const LmpMap *map = get_output (plan, output);

  return map->width * stride == input->width && map->height * stride == input->height;
}

static Grid
find_grid (const LmpPlan *plan, int stride)
{
  Grid grid = { 0 };

  for (int i = 0; i < (int) plan->outputs->len && grid.count < MOST_IN_GRID; i++) {
    if (has_stride (plan, i, stride)) {
      grid.outputs[grid.count] = i;
      grid.channels[grid.count++] = get_output (plan, i)->channels;
    }
  }
  return grid;
}

/* The layout of a network that has only this grid. It has no heads if it is of no known family. */
static LmpLayout
read_grid (const Grid *grid, const LmpTrunk *trunk)
{
  const int *out = grid->outputs, *channels = grid->channels;
  const LmpAnchors *anchors = &trunk->anchors[out[0]];

  if (grid->count == 4 && channels[0] == 1 && channels[1] == 1 && channels[2] == BOX &&
      channels[3] == LANDMARKS)
    return (LmpLayout){ LMP_FAMILY_YUNET, 1, BOX, 1, { { out[2], out[1], out[0] } } };
  if (grid->count == 3 && channels[0] == BOX && channels[1] == 1)
    return (LmpLayout){ LMP_FAMILY_YOLOX, channels[2], BOX, 1, { { out[0], out[1], out[2] } } };
  if (grid->count == 2 && (channels[0] == BOX * BINS || channels[0] == BOX))
    return (LmpLayout){
      LMP_FAMILY_YOLO_V8, channels[1], channels[0], 1, { { out[0], LMP_NONE, out[1] } }
    };
  if (grid->count != 1 || anchors->count == 0 || channels[0] % anchors->count != 0 ||
      channels[0] / anchors->count <= BOX + 1)
    return (LmpLayout){ 0 };

  int each = channels[0] / anchors->count;
  LmpLayout layout = { LMP_FAMILY_YOLO_V5, each - BOX - 1, BOX, anchors->count };
  for (int i = 0; i < anchors->count; i++)
    layout.heads[i] = (LmpHeadOutputs){
      out[0], out[0], out[0], i * each, anchors->sizes[i][0], anchors->sizes[i][1]
    };
  return layout;
}

static gboolean
add_grid (LmpLayout *self, const LmpLayout *grid)
{
  if (self->n_heads == 0) {
    *self = *grid;
    return grid->n_heads > 0;
  }
  if (grid->n_heads == 0 || grid->family != self->family || grid->n_classes != self->n_classes ||
      grid->box_channels != self->box_channels || self->n_heads + grid->n_heads > LMP_MAX_HEADS)
    return FALSE;
  for (int i = 0; i < grid->n_heads; i++)
    self->heads[self->n_heads++] = grid->heads[i];
  return TRUE;
}

gboolean
lmp_layout_recognize (LmpLayout *self, const LmpTrunk *trunk, GError **error)
{
  const LmpGraph *graph = trunk->graph;

  if (graph->inputs->len != 1 || graph->outputs->len == 0 ||
      lmp_graph_get_value (graph, g_array_index (graph->inputs, int, 0))->shape.at[1] != 3)
    return refuse (error);

  g_autoptr (LmpPlan) plan =
      lmp_plan_new (trunk->graph, &(LmpPlanOptions){ TRIAL_SIDE, TRIAL_SIDE }, error);
  guint used = 0;
  if (plan == NULL)
    return FALSE;
  *self = (LmpLayout){ 0 };
  for (int stride = 1; stride <= LMP_INPUT_UNIT; stride *= 2) {
    Grid grid = find_grid (plan, stride);
    LmpLayout part = read_grid (&grid, trunk);

    if (grid.count > 0 && !add_grid (self, &part))
      return refuse (error);
    used += grid.count;
  }
  return used == graph->outputs->len || refuse (error);
}

gboolean
lmp_layout_check (const LmpLayout *self, const LmpPlan *plan, GError **error)
{
  const LmpMap *input = lmp_plan_get_map (plan, g_array_index (plan->inputs, int, 0));

  for (const LmpHeadOutputs *head = self->heads; head < self->heads + self->n_heads; head++) {
    int stride = input->width / get_output (plan, head->box)->width;
    int objectness = head->objectness != LMP_NONE ? head->objectness : head->box;

    if (!has_stride (plan, head->box, stride) || !has_stride (plan, objectness, stride) ||
        !has_stride (plan, head->classes, stride))
      return refuse (error);
  }
  return TRUE;
}

static LmpChannels
locate (const LmpNetwork *network, int output, int channel)
{
  if (output == LMP_NONE)
    return (LmpChannels){ 0 };

  LmpMapView map = lmp_network_view_output (network, output);
  return (LmpChannels){ map.offset + channel, map.pixel_stride };
}

LmpHeads
lmp_layout_locate (const LmpLayout *self, const LmpNetwork *network)
{
  gboolean is_v5 = self->family == LMP_FAMILY_YOLO_V5;
  LmpHeads heads = { .count = self->n_heads, .bins = self->box_channels / BOX };

  heads.coding = is_v5                                ? LMP_BOX_FROM_ANCHOR
                 : self->family == LMP_FAMILY_YOLO_V8 ? LMP_BOX_FROM_DISTANCES
                                                      : LMP_BOX_FROM_LOGARITHMS;
  for (int i = 0; i < self->n_heads; i++) {
    const LmpHeadOutputs *from = &self->heads[i];
    const LmpMap *grid = lmp_network_get_output (network, from->box);

    heads.at[i] = (LmpHead){
      .first_cell = heads.cells,
      .columns = grid->width,
      .stride = (float) lmp_network_get_input (network, 0)->width / grid->width,
      .anchor_w = from->anchor_w,
      .anchor_h = from->anchor_h,
      .box = locate (network, from->box, from->first_channel),
      .objectness = locate (network, from->objectness, is_v5 ? from->first_channel + BOX : 0),
      .classes = locate (network, from->classes, is_v5 ? from->first_channel + BOX + 1 : 0),
    };
    heads.cells += grid->width * grid->height;
  }
  return heads;
}
