/* Lets the pointer and the arrow keys change the boxes on the picture. */
#pragma once

#include "ui/annotate/box-painter.h"

/* A part of a box: on each axis -1 or 1 for a side, and 0 for both. */
typedef struct {
  int x, y;
} LmpGrip;

/* Embed it zeroed but for the editor and the painter. */
typedef struct {
  LmpEditor *editor;
  LmpBoxPainter *painter;

  /*< private >*/
  enum {
    LMP_TOOL_IDLE,
    LMP_TOOL_DRAWING,
    LMP_TOOL_SHAPING
  } state;
  guint id; /* of the track that gets the box; 0 for a new one */
  LmpGrip grip;
  LmpBox original, box;
} LmpBoxTool;

void lmp_box_tool_draw (const LmpBoxTool *self, const LmpCanvas *canvas);
void lmp_box_tool_pointer (LmpBoxTool *self, const LmpPointer *pointer);
/* Moves the selected box by so many pixels, or with @resizing its lower right corner. */
void lmp_box_tool_nudge (LmpBoxTool *self, int dx, int dy, gboolean resizing);
