/* Reads a detector's ONNX file up to its last convolutions.
 *
 * What follows those in the file, its tail, turns their outputs into boxes. It differs from export
 * to export, uses many operators, and is often made for one size of input. Limpet leaves it out,
 * and decodes in one kernel of its own. Safe to call from any thread. */
#pragma once

#include "core/network/graph.h"

#define LMP_MAX_ANCHORS 4

/* The sizes that YOLOv5's boxes are relative to, in pixels of the input. */
typedef struct {
  int count;
  float sizes[LMP_MAX_ANCHORS][2];
} LmpAnchors;

typedef struct {
  /* Its outputs are the last convolutions, in the order in which the file's outputs use them. */
  LmpGraph *graph;
  LmpAnchors anchors[LMP_MAX_PORTS]; /* that the tail has for each output */
  GHashTable *metadata;              /* strings by strings, which may not be UTF-8 */
} LmpTrunk;

/* Errors are LMP_ERROR_FORMAT, and do not name the file. */
LmpTrunk *lmp_trunk_read (GBytes *contents, GError **error);
void lmp_trunk_free (LmpTrunk *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpTrunk, lmp_trunk_free)
