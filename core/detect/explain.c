/* Says what a scan makes of one place, by scanning only the rows of windows around it. */
#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/detect/detector-private.h"

/* A box this many times smaller or larger than every window is beyond the scan. */
#define SIZE_SLACK 1.15

/* Columns and rows of a grid, the last ones included. */
typedef struct {
  int left, top, right, bottom;
} Span;

const char *
lmp_fate_get_name (LmpFate fate)
{
  static const char *const names[] = { "outside", "too-small", "too-large", "skipped",
                                       "flat",    "rejected",  "passed" };
  return names[fate];
}

/* The logarithm of how much longer @box's sides are than the window's. */
static double
compare_size (const LmpBox *box, const LmpScale *scale)
{
  return log (box->w * box->h / (scale->grid.box_width * scale->grid.box_height)) / 2;
}

static const LmpScale *
find_nearest_scale (const GArray *scales, const LmpBox *box)
{
  const LmpScale *all = (const LmpScale *) scales->data, *nearest = all;

  for (guint i = 1; i < scales->len; i++)
    if (fabs (compare_size (box, &all[i])) < fabs (compare_size (box, nearest)))
      nearest = &all[i];
  return nearest;
}

/* The windows whose centres are about @reach or less from that of @box; at least the nearest. */
static Span
find_span (const LmpDetector *self, const LmpScale *scale, const LmpBox *box, double reach)
{
  double x = box->x + box->w / 2 - self->region.x, y = box->y + box->h / 2 - self->region.y;
  int columns = scale->area.max_columns, rows = scale->area.max_rows;

  return (Span){
    CLAMP (round (lmp_scale_find_column (scale, x - reach)), 0, columns - 1),
    CLAMP (round (lmp_scale_find_row (scale, y - reach)), 0, rows - 1),
    CLAMP (round (lmp_scale_find_column (scale, x + reach)), 0, columns - 1),
    CLAMP (round (lmp_scale_find_row (scale, y + reach)), 0, rows - 1),
  };
}

gboolean
lmp_windows_are_similar (const LmpBox *a, const LmpBox *b, double tolerance)
{
  double apart = fmax (fmax (fabs (a->x - b->x), fabs (a->x + a->w - b->x - b->w)),
                       fmax (fabs (a->y - b->y), fabs (a->y + a->h - b->y - b->h)));

  return apart <= tolerance * (fmin (a->w, b->w) + fmin (a->h, b->h)) / 2;
}

/* @value is the scanner's score: a hit's sum, or a reject's margin. */
static LmpWindowVerdict
make_verdict (const LmpCascade *cascade, LmpBox window, int depth, float value)
{
  if (depth == LMP_DEPTH_MASKED)
    return (LmpWindowVerdict){ LMP_FATE_OUTSIDE, window };
  if (depth > cascade->n_stages)
    return (LmpWindowVerdict){ depth == LMP_DEPTH_FLAT ? LMP_FATE_FLAT : LMP_FATE_SKIPPED, window };

  float bar = cascade->stages[MIN (depth, cascade->n_stages - 1)].threshold - LMP_STAGE_SLACK;
  if (depth == cascade->n_stages)
    return (LmpWindowVerdict){ LMP_FATE_PASSED, window, depth, value, value - bar };
  return (LmpWindowVerdict){ LMP_FATE_REJECTED, window, depth, value + bar, value };
}

static gboolean
gets_further (const LmpWindowVerdict *a, const LmpWindowVerdict *b)
{
  if (a->fate != b->fate)
    return a->fate > b->fate;
  return a->stage != b->stage ? a->stage > b->stage : a->margin > b->margin;
}

/* Improves on @best with the windows of @scale that are within @tolerance of @target. */
static gboolean
judge_scale (LmpDetector *self, const LmpScale *scale, const LmpBox *target, double tolerance,
             LmpWindowVerdict *best, GError **error)
{
  const LmpGrid *grid = &scale->grid;
  LmpBox centred = lmp_box_around (target->x + target->w / 2, target->y + target->h / 2,
                                   grid->box_width, grid->box_height);
  if (!lmp_windows_are_similar (&centred, target, tolerance))
    return TRUE;

  Span span = find_span (self, scale, target, tolerance * (target->w + target->h) / 2 + 1);
  LmpScale part = *scale;
  lmp_scale_keep_rows (&part, span.top, span.bottom + 1);
  part.area.max_columns = span.right + 1;
  lmp_detector_scan_alone (self, &part);

  int count = self->scanner.windows;
  g_autofree guint8 *depths = g_malloc (count);
  g_autofree float *values = g_new (float, count);
  lmp_buffer_read (self->queue, &self->scanner.depths, 0, depths, count);
  lmp_buffer_read (self->queue, &self->scanner.scores, 0, values, count * sizeof *values);
  if (!lmp_queue_finish (self->queue, error))
    return FALSE;

  for (int row = span.top; row <= span.bottom; row++) {
    for (int column = span.left; column <= span.right; column++) {
      int at = (row - span.top) * part.area.max_columns + column;
      LmpWindowVerdict verdict =
          make_verdict (self->cascade, lmp_grid_locate (grid, &self->region, column, row),
                        depths[at], values[at]);

      verdict.level = scale - (const LmpScale *) self->scales->data;
      verdict.column = column;
      verdict.row = row;

      if (lmp_windows_are_similar (&verdict.window, target, tolerance) &&
          gets_further (&verdict, best))
        *best = verdict;
    }
  }
  return TRUE;
}

gboolean
lmp_detector_explain (LmpDetector *self, LmpFrame *frame, const LmpDetectOptions *options,
                      const LmpBox *box, gboolean nearby, LmpWindowVerdict *verdict,
                      GCancellable *cancellable, GError **error)
{
  if (!(box->w > 0 && box->h > 0 && isfinite (box->x + box->y + box->w * box->h))) {
    g_set_error_literal (error, LMP_ERROR, LMP_ERROR_INVALID,
                         _ ("The box’s width and height must be above 0"));
    return FALSE;
  }
  if (!lmp_detector_prepare (self, frame, options, error) || !lmp_queue_finish (self->queue, error))
    return FALSE;

  *verdict = (LmpWindowVerdict){ LMP_FATE_OUTSIDE };
  if (!lmp_box_contains (&self->region, box->x + box->w / 2, box->y + box->h / 2))
    return TRUE;
  if (self->scales->len == 0) {
    verdict->fate = LMP_FATE_TOO_SMALL;
    return TRUE;
  }

  const LmpScale *all = (const LmpScale *) self->scales->data;
  const LmpScale *nearest = find_nearest_scale (self->scales, box);
  Span span = find_span (self, nearest, box, 0);
  const LmpBox target = lmp_grid_locate (&nearest->grid, &self->region, span.left, span.top);

  verdict->window = target;
  if (compare_size (box, all) < -log (SIZE_SLACK))
    verdict->fate = LMP_FATE_TOO_SMALL;
  else if (compare_size (box, all + self->scales->len - 1) > log (SIZE_SLACK))
    verdict->fate = LMP_FATE_TOO_LARGE;

  gboolean in_reach = verdict->fate == LMP_FATE_OUTSIDE;
  self->scanner.with_margins = TRUE;
  for (guint i = 0; in_reach && i < self->scales->len; i++)
    if (g_cancellable_set_error_if_cancelled (cancellable, error) ||
        !judge_scale (self, &all[i], &target, nearby ? options->tolerance : 0, verdict, error))
      return FALSE;
  return TRUE;
}
