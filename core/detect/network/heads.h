/* Where each family of detectors puts its boxes and its scores, among the outputs of its trunk. */
#pragma once

#include "core/detect/network/trunk.h"
#include "core/network/network.h"
#include "kernels/detect/heads.h"

/* The sides of an input are multiples of this, which is the stride of the coarsest head. */
#define LMP_INPUT_UNIT 32

typedef enum {
  LMP_FAMILY_YUNET,
  LMP_FAMILY_YOLOX,
  LMP_FAMILY_YOLO_V5,
  LMP_FAMILY_YOLO_V8, /* and Ultralytics' later ones */
} LmpFamily;

/* Numbers of outputs. Those of a head have the same size, and may be the same one. */
typedef struct {
  int box, objectness, classes; /* the second may be LMP_NONE */
  int first_channel;            /* of this anchor, for YOLOv5 */
  float anchor_w, anchor_h;
} LmpHeadOutputs;

/* What holds at every size of input. */
typedef struct {
  LmpFamily family;
  int n_classes, box_channels;
  int n_heads;
  LmpHeadOutputs heads[LMP_MAX_HEADS];
} LmpLayout;

/* Tells the family by the channels of the outputs. The error is LMP_ERROR_FORMAT. */
gboolean lmp_layout_recognize (LmpLayout *self, const LmpTrunk *trunk, GError **error);
/* The heads in the arena of @network, which was made from the trunk and has begun a batch of one.
 */
LmpHeads lmp_layout_locate (const LmpLayout *self, const LmpNetwork *network);
/* Whether the outputs of @plan, at whatever size, are grids that the layout can be read from. */
gboolean lmp_layout_check (const LmpLayout *self, const LmpPlan *plan, GError **error);
