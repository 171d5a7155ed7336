/* Paints the parts of the timeline. Positions are in the widget's pixels. */
#pragma once

#include <gtk/gtk.h>

#include "core/annotation/annotation.h"

/* Before the first frame in sight, and after the last. */
#define LMP_LANE_MARGIN 8
#define LMP_RULER_HEIGHT 24
#define LMP_LANE_HEIGHT 22

typedef struct {
  GtkWidget *widget; /* for its size, font and colours */
  cairo_t *cr;
  double first; /* the frame at the lanes' left edge */
  double scale; /* pixels a frame */
} LmpLanePainter;

/* What a lane shows in each column of pixels, so that painting costs the same however many marks
 * there are. It holds until the track, the width, the first frame or the scale changes. */
GBytes *lmp_summarise_lane (const LmpLanePainter *self, const LmpTrack *track);

typedef struct {
  guint id;
  gboolean is_selected, is_hidden;
} LmpLaneStyle;

void lmp_paint_ruler (const LmpLanePainter *self, gint64 frames);
void lmp_paint_lane (const LmpLanePainter *self, double top, GBytes *summary,
                     const LmpLaneStyle *style);
/* Brackets the frames from @first to @last, and dims the others. */
void lmp_paint_range (const LmpLanePainter *self, gint64 first, gint64 last);
void lmp_paint_playhead (const LmpLanePainter *self, gint64 frame);
