/* Paints the tracks over the picture: their boxes, labels and trails. */
#pragma once

#include "ui/annotate/editor.h"

typedef struct LmpBoxPainter LmpBoxPainter;

/* Adds the actions annotate.trails and annotate.labels. */
LmpBoxPainter *lmp_box_painter_new (LmpEditor *editor);
void lmp_box_painter_free (LmpBoxPainter *self);

/* A box that is being dragged. */
typedef struct {
  guint id; /* of the track whose box it stands in for; 0 for a new one */
  LmpBox box;
  double angle;
} LmpDraft;

/* @draft is nullable. Without one, the selected box has handles, unless it is locked. */
void lmp_box_painter_draw (LmpBoxPainter *self, const LmpCanvas *canvas, const LmpDraft *draft);
