#include "core/detect/network/heads.h"

#define LEVELS 3
#define FINEST_STRIDE 8

static LmpChannels
locate (const LmpNetwork *network, int output, int cell, int channel)
{
  LmpMapView map = lmp_network_view_output (network, output);

  return (LmpChannels){ map.offset + cell * map.pixel_stride + channel, map.pixel_stride };
}

LmpHeads
lmp_heads_locate (const LmpDetectorModel *model, const LmpNetwork *network)
{
  const LmpMap *input = lmp_network_get_input (network, 0);
  LmpHeads heads = { .count = LEVELS };

  for (int i = 0; i < LEVELS; i++) {
    LmpHead *head = &heads.at[i];
    int stride = FINEST_STRIDE << i, first = heads.cells;

    *head = (LmpHead){ .first_cell = first, .columns = input->width / stride, .stride = stride };
    heads.cells += head->columns * (input->height / stride);
    if (model->family == LMP_FAMILY_YUNET) {
      head->classes = locate (network, i, 0, 0);
      head->objectness = locate (network, LEVELS + i, 0, 0);
      head->box = locate (network, 2 * LEVELS + i, 0, 0);
    } else {
      head->box = locate (network, 0, first, 0);
      head->objectness = locate (network, 0, first, 4);
      head->classes = locate (network, 0, first, 5);
    }
  }
  return heads;
}
