/* Asks where the table or the plot should go, and writes it. */
#pragma once

#include "ui/annotate/motion/graph.h"

/* Adds the actions save-plot and export-motion to the editor's view. */
void lmp_motion_output_add (LmpMotionGraph *graph);
