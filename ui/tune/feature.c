#include "ui/tune/feature.h"

#include <math.h>

#define OPACITY 0.55

LmpChosenFeature
lmp_chosen_feature_get (const LmpAnswer *answer)
{
  const LmpQuestion *question = &answer->question;
  const LmpGreyWindow *window = answer->inside.window;
  const LmpCascade *cascade = question->settings[0]->cascade;
  LmpChosenFeature self = {
    .cascade = cascade,
    .verdict = &answer->diagnosis.verdict,
    .window = window,
    .is_judged = window != NULL && answer->diagnosis.verdict.fate >= LMP_FATE_REJECTED,
    .width = window != NULL ? window->integral.pixels->width : cascade->width,
    .height = window != NULL ? window->integral.pixels->height : cascade->height,
    .stage = question->stage,
    .tree = question->tree,
  };

  self.root = lmp_stage_get_tree (cascade, self.stage, self.tree, &self.n_nodes);
  self.place = MIN (question->inside.place, self.n_nodes - 1);
  self.node = &self.root[self.place];
  self.feature = lmp_feature_place (cascade, self.node, window != NULL ? window->feature_scale : 1);
  self.rect = MIN (question->inside.rect, self.feature.n_rects - 1);
  return self;
}

/* Down the right side and up the left, so that a tilted rectangle gets its true steps. */
void
lmp_chosen_feature_trace (const LmpChosenFeature *self, int index, cairo_t *cr, const LmpBox *box)
{
  const LmpPixelRect *rect = &self->feature.rects[index];
  int rows = lmp_pixel_rect_count_rows (rect), first, end;

  cairo_new_path (cr);
  cairo_save (cr);
  cairo_translate (cr, box->x, box->y);
  cairo_scale (cr, box->w / self->width, box->h / self->height);
  for (int y = rect->y; y < rect->y + rows; y++) {
    lmp_pixel_rect_get_row (rect, y, &first, &end);
    cairo_line_to (cr, end, y);
    cairo_line_to (cr, end, y + 1);
  }
  for (int y = rect->y + rows - 1; y >= rect->y; y--) {
    lmp_pixel_rect_get_row (rect, y, &first, &end);
    cairo_line_to (cr, first, y + 1);
    cairo_line_to (cr, first, y);
  }
  cairo_close_path (cr);
  cairo_restore (cr);
}

void
lmp_chosen_feature_draw (const LmpChosenFeature *self, cairo_t *cr, const LmpBox *box,
                         double line_width)
{
  cairo_save (cr);
  cairo_new_path (cr);
  cairo_rectangle (cr, box->x, box->y, box->w, box->h);
  cairo_clip (cr);
  cairo_push_group (cr);
  for (int i = 0; i < self->feature.n_rects; i++) {
    double grey = self->feature.weights[i] > 0 ? 1 : 0;

    lmp_chosen_feature_trace (self, i, cr, box);
    cairo_set_source_rgb (cr, grey, grey, grey);
    cairo_fill (cr);
  }
  cairo_pop_group_to_source (cr);
  cairo_paint_with_alpha (cr, OPACITY);

  /* A coloured edge tells the feature from the grey pixels under it. */
  cairo_set_source_rgb (cr, 0.96, 0.76, 0.07);
  cairo_set_line_width (cr, line_width);
  for (int i = 0; i < self->feature.n_rects; i++) {
    lmp_chosen_feature_trace (self, i, cr, box);
    cairo_stroke (cr);
  }
  cairo_restore (cr);
}

gboolean
lmp_vote_is_in_favour (const LmpTreeNode *root, int n_nodes, float vote)
{
  float least = INFINITY, most = -INFINITY;

  for (const LmpTreeNode *node = root; node < root + n_nodes; node++) {
    for (int side = LMP_LEFT; side <= LMP_RIGHT; side++) {
      if (node->children[side] == 0) {
        least = fminf (least, node->leaves[side]);
        most = fmaxf (most, node->leaves[side]);
      }
    }
  }
  return vote >= (least + most) / 2;
}
