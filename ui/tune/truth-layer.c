/* Colour alone tells nothing. True boxes are dashed and labelled below, and hits solid and labelled
 * above. A missed box is also filled, and a false hit struck through. */
#include "ui/tune/truth-layer.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/jobs/tuning/hits.h"

/* Of each outcome. More would hide the picture and stall the window. */
#define MOST_DRAWN 300
#define MOST_LABELLED 6
#define LABEL_GAP 3

static const struct {
  GdkRGBA colour;
  const char *label;
  gboolean is_truth;
} looks[] = {
  [LMP_OUTCOME_MISSED] = { { 0.97, 0.89, 0.36, 1 }, NC_ ("a true box", "Missed"), TRUE },
  [LMP_OUTCOME_FALSE] = { { 1, 0.48, 0.39, 1 }, NC_ ("a hit", "False") },
  [LMP_OUTCOME_FOUND] = { { 1, 1, 1, 1 }, NC_ ("a true box", "Found"), TRUE },
  [LMP_OUTCOME_RIGHT] = { { 0.34, 0.89, 0.54, 1 }, NC_ ("a hit", "Right") },
};

GArray *
lmp_tune_judge_frame (LmpWorkbench *workbench, const LmpAnnotation *truth, int side)
{
  static const LmpAlteration plain = { 0 };
  const LmpAnswer *answer = lmp_workbench_get_answer (workbench);
  const LmpUpdate *update =
      answer != NULL
          ? answer->asked.update
          : lmp_player_get_update (lmp_view_get_player (lmp_workbench_get_view (workbench)));

  if (update == NULL)
    return NULL;

  const LmpFrame *frame = update->frame;
  g_autoptr (GArray) covered = lmp_truth_list_frames (
      &(LmpTruth){ (LmpAnnotation *) truth, .from = frame->number, .to = frame->number });
  if (covered->len == 0)
    return NULL;

  /* The truth is of the plain frame, and the answer may still be of a turned one. */
  const LmpAlteration *turn = answer != NULL ? &answer->asked.alteration : &plain;
  const LmpLabScan *scan = answer != NULL ? answer->scans[side] : NULL;
  guint count = scan != NULL ? scan->detection->hits->len : 0;
  g_autofree LmpBox *hits = g_new (LmpBox, count);
  GArray *judged = g_array_new (FALSE, FALSE, sizeof (LmpJudgedBox));

  for (guint i = 0; i < count; i++) {
    LmpBox box = lmp_hit_get_box (&g_array_index (scan->detection->hits, LmpHit, i));

    hits[i] = lmp_alteration_move_box (turn, &plain, frame, &box);
  }
  lmp_tally_add_frame (&(LmpTally){ 0 }, truth, frame->number, hits, count, judged);
  for (guint i = 0; i < judged->len; i++) {
    LmpBox *box = &g_array_index (judged, LmpJudgedBox, i).box;

    *box = lmp_alteration_move_box (&plain, turn, frame, box);
  }
  return judged;
}

static void
draw_label_below (const LmpCanvas *canvas, const LmpBox *box, const char *text,
                  const GdkRGBA *colour)
{
  const LmpViewport *viewport = canvas->viewport;
  LmpBox shown = lmp_viewport_box_to_widget (viewport, box);
  double width, height;

  if (lmp_box_share_in (&shown, &(LmpBox){ 0, 0, viewport->width, viewport->height }) == 0)
    return;

  g_autoptr (PangoLayout) label = lmp_canvas_lay_out_label (canvas, text);
  lmp_label_get_size (label, &width, &height);
  lmp_canvas_draw_label_at (
      canvas, label, round (fmax (0, fmin (shown.x, viewport->width - width))),
      round (fmin (shown.y + shown.h + LABEL_GAP, viewport->height - height)), colour);
}

static void
strike_through (const LmpCanvas *canvas, const LmpBox *box, const GdkRGBA *colour)
{
  LmpBox shown = lmp_viewport_box_to_widget (canvas->viewport, box);

  cairo_save (canvas->cr);
  cairo_move_to (canvas->cr, shown.x, shown.y + shown.h);
  cairo_line_to (canvas->cr, shown.x + shown.w, shown.y);
  cairo_set_line_width (canvas->cr, 1.5);
  gdk_cairo_set_source_rgba (canvas->cr, colour);
  cairo_stroke (canvas->cr);
  cairo_restore (canvas->cr);
}

/* @label is nullable. */
static void
draw_outline (const LmpCanvas *canvas, const LmpBox *box, LmpOutcome outcome, const char *label,
              gboolean is_heavy)
{
  const GdkRGBA *colour = &looks[outcome].colour;
  gboolean is_truth = looks[outcome].is_truth;

  lmp_canvas_draw_box (canvas, box,
                       &(LmpBoxStyle){ colour, is_truth ? LMP_STATE_DOUBTFUL : LMP_STATE_TRACKED,
                                       .selected = is_heavy, .label = is_truth ? NULL : label });
  if (is_truth && label != NULL)
    draw_label_below (canvas, box, label, colour);
}

void
lmp_tune_draw_judged (const LmpCanvas *canvas, const GArray *judged, gboolean is_scanned)
{
  guint totals[G_N_ELEMENTS (looks)] = { 0 }, counts[G_N_ELEMENTS (looks)] = { 0 };

  for (guint i = 0; i < judged->len; i++)
    totals[g_array_index (judged, LmpJudgedBox, i).outcome]++;

  for (guint i = 0; i < judged->len; i++) {
    const LmpJudgedBox *each = &g_array_index (judged, LmpJudgedBox, i);
    LmpOutcome outcome = is_scanned ? each->outcome : LMP_OUTCOME_FOUND;
    const char *label =
        g_dpgettext2 (NULL, looks[outcome].is_truth ? "a true box" : "a hit", looks[outcome].label);

    if (++counts[outcome] > MOST_DRAWN)
      continue;
    if (outcome == LMP_OUTCOME_MISSED)
      lmp_canvas_tint_box (canvas, &each->box, 0, &looks[outcome].colour);
    if (outcome == LMP_OUTCOME_FALSE)
      strike_through (canvas, &each->box, &looks[outcome].colour);
    draw_outline (canvas, &each->box, outcome,
                  is_scanned && totals[outcome] <= MOST_LABELLED ? label : NULL, FALSE);
  }
}

void
lmp_tune_draw_mistake (const LmpCanvas *canvas, const LmpJudgedBox *mistake, const char *label)
{
  draw_outline (canvas, &mistake->box, mistake->outcome, label, TRUE);
}
