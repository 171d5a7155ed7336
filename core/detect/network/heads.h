/* Where each family of detectors puts its boxes and its scores. */
#pragma once

#include "core/detect/network/model.h"
#include "kernels/detect/heads.h"

/* Describes the outputs of @network, which was made from @model and has begun a batch of one. */
LmpHeads lmp_heads_locate (const LmpDetectorModel *model, const LmpNetwork *network);
