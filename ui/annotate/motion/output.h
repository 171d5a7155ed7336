/* Asks where the plot should go, and writes it. */
#pragma once

#include "ui/annotate/motion/graph.h"

/* Adds the action save-plot to the editor's view. */
void lmp_motion_output_add (LmpMotionGraph *graph);
