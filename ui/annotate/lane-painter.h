/* Paints the parts of the timeline. Positions are in the widget's pixels. */
#pragma once

#include <gtk/gtk.h>

#include "core/annotation/annotation.h"

#define LMP_NAME_WIDTH 140
#define LMP_RULER_HEIGHT 20
#define LMP_LANE_HEIGHT 22

typedef struct {
  GtkWidget *widget; /* for its size, font and colours */
  cairo_t *cr;
  double first; /* the frame at the lanes' left edge */
  double scale; /* pixels a frame */
} LmpLanePainter;

void lmp_paint_ruler (const LmpLanePainter *self, gint64 frames);
void lmp_paint_lane (const LmpLanePainter *self, double top, const LmpTrack *track,
                     const char *name, gboolean selected);
void lmp_paint_playhead (const LmpLanePainter *self, gint64 frame);
