/* Drawing over the picture, so that boxes look the same in every view. Boxes and points are in
 * frame pixels; lines and text keep their size on screen at any zoom, and are never mirrored. */
#pragma once

#include <gtk/gtk.h>

#include "core/base/result.h"
#include "ui/picture/viewport.h"

typedef struct {
  cairo_t *cr; /* in widget pixels */
  const LmpViewport *viewport;
  PangoContext *pango;
} LmpCanvas;

/* Fields left zero give a plain solid box. */
typedef struct {
  const GdkRGBA *colour; /* NULL is white */
  LmpState state;        /* tracked is solid, doubtful is dashed, lost shows only its corners */
  gboolean selected;     /* heavier */
  gboolean handles;      /* at the corners and on the sides */
  gboolean faint;        /* a hairline, for hits and candidates */
  const char *label;     /* plain text above the box, or NULL */
  double angle;          /* degrees by which it is turned about its centre, clockwise */
} LmpBoxStyle;

void lmp_canvas_draw_box (const LmpCanvas *self, const LmpBox *box, const LmpBoxStyle *style);
/* A light wash of @colour over @box, which is turned by @degrees. */
void lmp_canvas_tint_box (const LmpCanvas *self, const LmpBox *box, double degrees,
                          const GdkRGBA *colour);
/* A tag with plain @text above @box, moved as needed to stay in sight. @colour may be NULL. */
void lmp_canvas_draw_label (const LmpCanvas *self, const LmpBox *box, const char *text,
                            const GdkRGBA *colour);
/* The same tag in two steps, for a caller that chooses its place: at @x, @y in widget pixels. */
PangoLayout *lmp_canvas_lay_out_label (const LmpCanvas *self, const char *text);
void lmp_label_get_size (PangoLayout *label, double *width, double *height);
void lmp_canvas_draw_label_at (const LmpCanvas *self, PangoLayout *label, double x, double y,
                               const GdkRGBA *colour);
/* Plain @text at the top of the picture, on as many lines as it needs. */
void lmp_canvas_draw_caption (const LmpCanvas *self, const char *text);
/* A piece of a trail, which fades with its @age in seconds and is gone at LMP_TRAIL_SECONDS. */
#define LMP_TRAIL_SECONDS 2.0
void lmp_canvas_draw_trail (const LmpCanvas *self, double x0, double y0, double x1, double y1,
                            double age, const GdkRGBA *colour);
/* Stretches @width by @height @values over @box: 0 is clear, and 1 is @colour. */
void lmp_canvas_draw_map (const LmpCanvas *self, const LmpBox *box, const float *values, int width,
                          int height, const GdkRGBA *colour);
/* Stretches @texture over the whole frame. */
void lmp_canvas_draw_texture (const LmpCanvas *self, GdkTexture *texture);
/* Changes the cairo context to frame pixels, until cairo_restore(). */
void lmp_canvas_save_in_frame (const LmpCanvas *self);

/* The colour of a target or a track. Black text can be read on each. */
const GdkRGBA *lmp_colour_for_id (guint id);
/* "Tracked", "Doubtful" or "Lost", translated. */
const char *lmp_state_to_label (LmpState state);
