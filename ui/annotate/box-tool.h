/* Lets the pointer and the arrow keys change the boxes on the picture. */
#pragma once

#include "ui/annotate/box-painter.h"
#include "ui/annotate/grip.h"

/* Embed it zeroed but for the editor and the painter. */
typedef struct {
  LmpEditor *editor;
  LmpBoxPainter *painter;

  /*< private >*/
  enum {
    LMP_TOOL_IDLE,
    LMP_TOOL_DRAWING,
    LMP_TOOL_SHAPING,
    LMP_TOOL_TURNING
  } state;
  guint id; /* of the track that gets the box; 0 for a new one */
  LmpGrip grip;
  LmpMark original, mark;
  double dx, dy; /* of the drag so far */
} LmpBoxTool;

void lmp_box_tool_draw (const LmpBoxTool *self, const LmpCanvas *canvas);
void lmp_box_tool_pointer (LmpBoxTool *self, const LmpPointer *pointer);
/* Moves the selected boxes by so many pixels, or with @resizing their lower right corners. */
void lmp_box_tool_nudge (LmpBoxTool *self, int dx, int dy, gboolean resizing);
