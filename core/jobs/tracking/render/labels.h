/* Draws boxes with their labels. */
#pragma once

#include <cairo.h>

#include "core/base/box.h"
#include "core/base/frame.h"

typedef struct {
  guint id; /* chooses the colour */
  LmpBox box;
  double angle; /* degrees clockwise about the box's centre */
  gboolean is_dashed;
  char *text;
} LmpLabel;

/* An empty array of LmpLabel, which frees their texts. */
GArray *lmp_labels_new (void);

/* Draws @labels with @cr, in the pixels of @frame, whose size and pixel shape alone are read. */
void lmp_labels_draw (cairo_t *cr, const LmpFrame *frame, const GArray *labels);
