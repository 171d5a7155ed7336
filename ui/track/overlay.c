#include "ui/track/overlay.h"

#include <glib/gi18n.h>

#define LABELLED_CANDIDATES 3

/* The same as the legend's, in style.css. */
static const GdkRGBA colour_map_colour = { 1, 0.2F, 0.8F, 0.7F };
static const GdkRGBA response_colour = { 1, 0.9F, 0.1F, 0.95F };

void
lmp_overlay_draw_trail (const LmpCanvas *canvas, LmpShownTarget *target)
{
  const GdkRGBA *colour = lmp_colour_for_id (lmp_shown_target_get_result (target)->id);
  const LmpMoment *now = lmp_shown_target_get_moment (target, 0), *later = now, *earlier;
  for (guint back = 1; (earlier = lmp_shown_target_get_moment (target, back)) != NULL; back++) {
    double age = now->time - earlier->time;

    if (age >= LMP_TRAIL_SECONDS)
      break;
    if (earlier->state != LMP_STATE_LOST && later->state != LMP_STATE_LOST)
      lmp_canvas_draw_trail (canvas, earlier->x, earlier->y, later->x, later->y, age, colour);
    later = earlier;
  }
}

static char *
describe (LmpShownTarget *target, gboolean waiting)
{
  const LmpResult *result = lmp_shown_target_get_result (target);
  g_autofree char *number = g_strdup_printf ("%u", result->id);
  const char *name = lmp_shown_target_get_name (target);

  name = *name != '\0' ? name : number;
  if (waiting)
    return g_strdup_printf ("%s · %s", name, _ ("Waiting"));
  if (result->state != LMP_STATE_TRACKED)
    return g_strdup_printf ("%s · %s", name, lmp_state_to_label (result->state));
  /* Translators: a target's name or number, and its confidence. */
  return g_strdup_printf (_ ("%s · %.0f%%"), name, 100 * result->confidence);
}

void
lmp_overlay_draw_target (const LmpCanvas *canvas, LmpShownTarget *target, gboolean selected,
                         gboolean waiting)
{
  const LmpResult *result = lmp_shown_target_get_result (target);
  g_autofree char *label = describe (target, waiting);
  LmpBoxStyle style = {
    .colour = lmp_colour_for_id (result->id),
    .state = result->state,
    .selected = selected,
    .angle = result->angle,
    .label = label,
  };

  /* One that was loaded from a file has never been seen. */
  if (result->box.w > 0)
    lmp_canvas_draw_box (canvas, &result->box, &style);
}

static guint
count_better_candidates (const LmpInsight *insight, guint which)
{
  guint better = 0;

  for (guint i = 0; i < insight->n_proposals; i++)
    better += insight->proposals[i].score > insight->proposals[which].score;
  return better;
}

static void
draw_search (const LmpCanvas *canvas, const LmpInsight *insight)
{
  LmpBox search = lmp_box_clip (&insight->search, canvas->viewport->frame_width,
                                canvas->viewport->frame_height);

  if (search.w > 0)
    lmp_canvas_draw_box (canvas, &search,
                         &(LmpBoxStyle){ .state = LMP_STATE_DOUBTFUL, .label = _ ("Search") });

  for (guint i = 0; i < insight->n_proposals; i++) {
    LmpBox box = insight->proposals[i].box;
    lmp_canvas_draw_box (canvas, &box, &(LmpBoxStyle){ .faint = TRUE });
    if (count_better_candidates (insight, i) < LABELLED_CANDIDATES) {
      /* At the foot of the box, since the target's own label is at its head. */
      g_autofree char *score = g_strdup_printf ("%.2f", insight->proposals[i].score);
      lmp_canvas_draw_label (canvas, &(LmpBox){ box.x, box.y + box.h, box.w, 0 }, score, NULL);
    }
  }
}

/* A colour that is as likely the background's as the target's is left clear. */
static void
draw_colour_map (const LmpCanvas *canvas, const LmpInsight *insight)
{
  float excess[G_N_ELEMENTS (insight->colour)];

  for (guint i = 0; i < G_N_ELEMENTS (excess); i++)
    excess[i] = 2 * insight->colour[i] - 1;
  lmp_canvas_draw_map (canvas, &insight->region, excess, LMP_INSIGHT_SIDE, LMP_INSIGHT_SIDE,
                       &colour_map_colour);
}

void
lmp_overlay_draw_insight (const LmpCanvas *canvas, const LmpInsight *insight,
                          LmpInsightLayers layers)
{
  if (layers & LMP_INSIGHT_COLOUR)
    draw_colour_map (canvas, insight);
  if (layers & LMP_INSIGHT_RESPONSE)
    lmp_canvas_draw_map (canvas, &insight->region, insight->response, LMP_INSIGHT_SIDE,
                         LMP_INSIGHT_SIDE, &response_colour);
  if (layers & LMP_INSIGHT_SEARCH)
    draw_search (canvas, insight);
}
