/* Lets the pointer draw the line of known length, place the axes, and move both by their ends. */
#pragma once

#include "core/annotation/calibration.h"
#include "ui/annotate/editor.h"

typedef enum {
  LMP_AXES_NOTHING,
  LMP_AXES_NEW_LINE,
  LMP_AXES_NEW_AXES,
  LMP_AXES_LINE_START,
  LMP_AXES_LINE_END,
  LMP_AXES_ORIGIN,
  LMP_AXES_TIP,
} LmpAxesPart;

/* Embed it zeroed but for the editor. */
typedef struct {
  LmpEditor *editor;
  LmpAxesPart armed; /* the new part that the next drag makes; it goes back to nothing then */

  /*< private >*/
  LmpAxesPart held;
  LmpCalibration draft;
} LmpAxesTool;

void lmp_axes_tool_draw (const LmpAxesTool *self, const LmpCanvas *canvas);
/* Whether it has taken the event. Unless it is armed, it leaves alone what is on a box. */
gboolean lmp_axes_tool_pointer (LmpAxesTool *self, const LmpPointer *pointer, gboolean is_on_box);
