/* Checks the engine against its plain twin. */
#pragma once

#include "core/network/network.h"

/* Fails unless each of @got is within @tolerance of @expected, relative to the largest of those. */
void compare_floats (const float *got, const GArray *expected, double tolerance);

/* Runs @graph at this size on a batch of @items of noise, from -@reach to @reach, and then the last
 * item alone. The outputs must be those that the twin gives for @twin, and the same both times. */
void compare_resized (LmpQueue *queue, LmpGraph *graph, const LmpGraph *twin, int width, int height,
                      guint items, float reach);
/* The same for two items, at the size that the graph says. */
void compare_graph (LmpQueue *queue, LmpGraph *graph);
