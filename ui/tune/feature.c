#include "ui/tune/feature.h"

#define OPACITY 0.6
#define CELLS 3

static void
trace_rect (cairo_t *cr, const LmpRect *r, gboolean tilted)
{
  if (!tilted) {
    cairo_rectangle (cr, r->x, r->y, r->w, r->h);
    return;
  }
  cairo_move_to (cr, r->x, r->y);
  cairo_rel_line_to (cr, r->w, r->w);
  cairo_rel_line_to (cr, -r->h, r->h);
  cairo_rel_line_to (cr, -r->w, -r->w);
  cairo_close_path (cr);
}

/* The outline is one pixel of the screen at any scale. */
static void
paint_rect (cairo_t *cr, const LmpRect *rect, gboolean tilted, double grey)
{
  trace_rect (cr, rect, tilted);
  cairo_set_source_rgb (cr, grey, grey, grey);
  cairo_fill_preserve (cr);
  cairo_save (cr);
  cairo_identity_matrix (cr);
  cairo_set_line_width (cr, 1);
  cairo_set_source_rgb (cr, 1 - grey, 1 - grey, 1 - grey);
  cairo_stroke (cr);
  cairo_restore (cr);
}

void
lmp_draw_feature (cairo_t *cr, const LmpCascade *cascade, const LmpTreeNode *node,
                  const LmpBox *window)
{
  const LmpRect *first = node->rects;

  cairo_save (cr);
  cairo_new_path (cr);
  cairo_rectangle (cr, window->x, window->y, window->w, window->h);
  cairo_clip (cr);
  cairo_translate (cr, window->x, window->y);
  cairo_scale (cr, window->w / cascade->width, window->h / cascade->height);
  cairo_push_group (cr);
  if (cascade->kind == LMP_CASCADE_LBP) {
    for (int i = 0; i < CELLS * CELLS; i++) {
      LmpRect cell = { first->x + i % CELLS * first->w, first->y + i / CELLS * first->h, first->w,
                       first->h };
      paint_rect (cr, &cell, FALSE, i == CELLS * CELLS / 2 ? 0 : 1);
    }
  } else {
    for (int i = 0; i < lmp_node_count_rects (node); i++)
      paint_rect (cr, &first[i], node->tilted, first[i].weight > 0 ? 1 : 0);
  }
  cairo_pop_group_to_source (cr);
  cairo_paint_with_alpha (cr, OPACITY);
  cairo_restore (cr);
}
