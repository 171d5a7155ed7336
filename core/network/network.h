/* Runs a graph on a device, for a batch of items at a time. A network belongs to its queue's
 * thread, and like the queue it reports failures of the device at lmp_queue_finish().
 *
 *   g_autoptr (LmpGraph) graph = lmp_graph_read (contents, error);
 *   g_autoptr (LmpNetwork) network = lmp_network_new (queue, graph, &(LmpPlanOptions){ 320, 256 },
 *                                                     error);
 *
 *   lmp_network_begin (network, 1);
 *   lmp_network_crop (network, image, &crop, &(LmpCropOptions){ .blue_first = TRUE });
 *   lmp_network_run (network);
 *   lmp_network_read (network, 0, scores);
 *   lmp_queue_finish (queue, error);
 *
 * The functions from lmp_network_begin() on only enqueue. Inputs and outputs go item by item and
 * pixel by pixel, with the channels innermost, whatever order the graph gives its axes. */
#pragma once

#include "core/image/image.h"
#include "core/network/graph-file.h"
#include "core/network/plan/plan.h"
#include "kernels/network/crop.h"

typedef struct LmpNetwork LmpNetwork;

typedef struct {
  gboolean blue_first; /* the network expects B, G, R */
  int outside;         /* the grey beyond the frame's edge, or LMP_OUTSIDE_MEAN */
} LmpCropOptions;

#define LMP_OUTSIDE_MEAN (-1) /* the frame's mean colour */

/* Plans @graph and loads its weights, which waits for @queue. Kernels are built on first use. */
LmpNetwork *lmp_network_new (LmpQueue *queue, LmpGraph *graph, const LmpPlanOptions *options,
                             GError **error);
void lmp_network_free (LmpNetwork *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpNetwork, lmp_network_free)

const LmpPlan *lmp_network_get_plan (const LmpNetwork *self);
/* Their sizes, by their numbers in the graph; NULL past the last. */
const LmpMap *lmp_network_get_input (const LmpNetwork *self, guint input);
const LmpMap *lmp_network_get_output (const LmpNetwork *self, guint output);
/* The most items that a batch may have: at least 1, and at most LMP_MAX_BATCH. */
guint lmp_network_get_max_batch (const LmpNetwork *self);

/* Starts a batch of @count items. Fill every input anew after it, since a run overwrites them. */
void lmp_network_begin (LmpNetwork *self, guint count);
/* Fills the first input, which must have three channels, with one of @crops for each item, scaled
 * as the graph asks. @image needs LMP_IMAGE_COLOUR, and LMP_IMAGE_OCTAVES to shrink without
 * aliasing.
 * A crop that is not finite lies beyond the frame. @crops is free at once. */
void lmp_network_crop (LmpNetwork *self, const LmpImage *image, const LmpCrop *crops,
                       const LmpCropOptions *options);
/* Fills @input from the host, without scaling. @values must last until the queue is finished. */
void lmp_network_write (LmpNetwork *self, guint input, const float *values);
/* Fills @input from @records, an array of such inputs: item i gets record number @indices[i]. */
void lmp_network_load (LmpNetwork *self, guint input, const LmpBuffer *records, const int *indices);

void lmp_network_run (LmpNetwork *self);
/* For timing: one of the plan's steps. Running each in order is lmp_network_run(). */
void lmp_network_run_step (LmpNetwork *self, guint step);

/* @values holds @output for each item once the queue is finished. */
void lmp_network_read (LmpNetwork *self, guint output, float *values);
/* For a kernel of the caller's own: where @output lies in the arena, for the present batch. */
LmpMapView lmp_network_view_output (const LmpNetwork *self, guint output);
const LmpBuffer *lmp_network_get_arena (const LmpNetwork *self);
/* Keeps @output on the device: item i becomes record number @indices[i] of @records. */
void lmp_network_save (LmpNetwork *self, guint output, const LmpBuffer *records,
                       const int *indices);
