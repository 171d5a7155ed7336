/* Toy detectors as ONNX files, laid out as each family's exports are. Each knows two classes and
 * has one grid of stride 8. Where a cell holds a pixel of the colour that its family takes first,
 * it predicts a box of TOY_WIDTH by TOY_HEIGHT round the cell: as class 1 with TOY_SCORE, and less
 * surely as class 0. Frames of TOY_FRAME_WIDTH by TOY_FRAME_HEIGHT go in unscaled. */
#pragma once

#include "core/base/frame.h"

#define TOY_STRIDE 8
#define TOY_WIDTH 24
#define TOY_HEIGHT 16
#define TOY_SCORE 0.8808
#define TOY_FRAME_WIDTH 256
#define TOY_FRAME_HEIGHT 160

typedef enum {
  TOY_YOLOX,
  TOY_V5,
  TOY_V8,
  TOY_V11,
  N_TOYS
} Toy;

/* In the notation of wire.h. Ultralytics' call their classes "it" and "the dot". */
char *toy_describe (Toy toy);
GBytes *toy_encode (Toy toy);
/* Writes a temporary file, which the caller removes, and returns its path. */
char *toy_save (Toy toy);

/* Paints a square of that colour on an RGB frame. */
void toy_paint (Toy toy, LmpFrame *frame, int x, int y, int side);
