#include "ui/tune/overlay.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/jobs/tuning/hits.h"
#include "ui/tune/detector-menu.h"
#include "ui/tune/feature.h"
#include "ui/tune/what-if.h"

/* More than these would hide the picture and stall the window, so the best are drawn. */
#define MOST_RAW 1500
#define MOST_GROUPED 300
#define MOST_LABELS 24
/* Past this many, raw hits fade, so that the object still shows through them. */
#define CROWD 40.0
#define LEAST_RAW_OPACITY 0.2
#define HEAT_OPACITY 0.75
#define SHADE_OPACITY 0.5

/* style.css gives the layers' checks the same colours. */
static const GdkRGBA grouped_colour = { 0.34, 0.89, 0.54, 1 };
static const GdkRGBA raw_colour = { 1, 0.64, 0.28, 0.55 };
static const GdkRGBA query_colour = { 0.6, 0.76, 0.95, 1 };

/* From dark blue through red to yellow, as style.css shows it. */
guint32
lmp_tune_get_heat_colour (double share)
{
  static const double stops[][3] = {
    { 20, 11, 80 }, { 120, 28, 109 }, { 207, 68, 70 }, { 251, 155, 6 }, { 252, 255, 164 },
  };
  double place = share * (G_N_ELEMENTS (stops) - 1);
  int below = MIN ((guint) place, G_N_ELEMENTS (stops) - 2);
  guint32 pixel = 0xff;

  for (int i = 0; i < 3; i++)
    pixel = pixel << 8 |
            lround (stops[below][i] + (place - below) * (stops[below + 1][i] - stops[below][i]));
  return pixel;
}

void
lmp_tune_draw_map (const LmpCanvas *canvas, const LmpFrame *map, int count,
                   const guint32 colours[LMP_DEPTHS], const LmpBox *box)
{
  cairo_surface_t *surface =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, map->width, map->height);

  for (int y = 0; y * map->width < count; y++) {
    guint32 *row = (guint32 *) (cairo_image_surface_get_data (surface) +
                                y * cairo_image_surface_get_stride (surface));

    for (int x = 0; x < MIN (map->width, count - y * map->width); x++)
      row[x] = colours[map->planes[0][y * map->strides[0] + x]];
  }
  cairo_surface_mark_dirty (surface);

  lmp_canvas_save_in_frame (canvas);
  cairo_translate (canvas->cr, box->x, box->y);
  cairo_scale (canvas->cr, box->w / map->width, box->h / map->height);
  cairo_set_source_surface (canvas->cr, surface, 0, 0);
  cairo_pattern_set_filter (cairo_get_source (canvas->cr), CAIRO_FILTER_NEAREST);
  cairo_paint_with_alpha (canvas->cr, HEAT_OPACITY);
  cairo_restore (canvas->cr);
  cairo_surface_destroy (surface);
}

static void
draw_heat (const LmpCanvas *canvas, const LmpDetection *detection)
{
  const LmpFrame *map = detection->map;
  guint32 colours[LMP_DEPTHS] = { 0 };

  for (int passed = 0; passed <= detection->n_stages; passed++)
    colours[passed + 1] = lmp_tune_get_heat_colour ((double) passed / detection->n_stages);
  lmp_tune_draw_map (
      canvas, map, map->width * map->height, colours,
      &(LmpBox){ 0, 0, map->width * detection->map_cell, map->height * detection->map_cell });
}

void
lmp_tune_draw_raw_hit (const LmpCanvas *canvas, const LmpBox *box)
{
  lmp_canvas_draw_box (canvas, box, &(LmpBoxStyle){ &raw_colour, .faint = TRUE });
}

/* Unlike for hits that are near each other. */
static guint32
scatter (const LmpHit *hit)
{
  return ((guint32) hit->x * 7919 + (guint32) hit->y * 104729 + (guint32) hit->w) * 2654435761U;
}

/* The first stages give few different scores, so equal hits must not be taken from the top down. */
static int
compare_strength (gconstpointer a, gconstpointer b)
{
  const LmpHit *one = a, *other = b;

  if (one->score == other->score)
    return (scatter (one) < scatter (other)) - (scatter (one) > scatter (other));
  return one->score < other->score ? 1 : -1;
}

/* At most @most hits, the strongest first. Of a flood, an even share is ranked. */
static GArray *
pick_best (const GArray *hits, guint most)
{
  const guint ranked = 10 * most;
  GArray *best = g_array_new (FALSE, FALSE, sizeof (LmpHit));

  for (guint i = 0; i < hits->len; i += hits->len / ranked + 1)
    g_array_append_val (best, g_array_index (hits, LmpHit, i));
  g_array_sort (best, compare_strength);
  return g_array_set_size (best, MIN (best->len, most));
}

static void
draw_hits (const LmpCanvas *canvas, const GArray *hits, gboolean grouped)
{
  g_autoptr (GArray) best = pick_best (hits, grouped ? MOST_GROUPED : MOST_RAW);
  GdkRGBA faded = raw_colour;

  if (best->len > CROWD)
    faded.alpha = fmax (LEAST_RAW_OPACITY, faded.alpha * sqrt (CROWD / best->len));
  for (guint i = best->len; i-- > 0;) {
    const LmpHit *hit = &g_array_index (best, LmpHit, i);
    LmpBox box = lmp_hit_get_box (hit);
    g_autofree char *label = grouped && i < MOST_LABELS
                                 ? g_strdup_printf ("%d× %.2f", hit->neighbors, hit->score)
                                 : NULL;

    lmp_canvas_draw_box (
        canvas, &box,
        &(LmpBoxStyle){ grouped ? &grouped_colour : &faded, .faint = !grouped, .label = label });
  }
}

/* A network's hits are best first already. */
static void
draw_objects (const LmpCanvas *canvas, const LmpLabScan *scan)
{
  const GArray *hits = scan->detection->hits;

  for (guint i = MIN (hits->len, MOST_GROUPED); i-- > 0;) {
    const LmpHit *hit = &g_array_index (hits, LmpHit, i);
    LmpBox box = lmp_hit_get_box (hit);
    g_autofree char *label =
        i < MOST_LABELS ? g_strdup_printf ("%s %.2f", scan->classes[i], hit->score) : NULL;

    lmp_canvas_draw_box (canvas, &box, &(LmpBoxStyle){ &grouped_colour, .label = label });
  }
}

void
lmp_tune_draw_query (const LmpCanvas *canvas, const LmpBox *box)
{
  if (box->w > 0)
    lmp_canvas_draw_box (canvas, box, &(LmpBoxStyle){ &query_colour, LMP_STATE_DOUBTFUL });
}

static void
draw_diagnosis (const LmpCanvas *canvas, const LmpAnswer *answer, gboolean with_feature)
{
  const LmpQuestion *question = &answer->question;
  const LmpWindowVerdict *verdict = &answer->diagnosis.verdict;
  const LmpBox *window = verdict->fate >= LMP_FATE_SKIPPED ? &verdict->window : &question->query;
  g_autofree char *title = lmp_diagnosis_get_title (&answer->diagnosis);
  gboolean is_found = lmp_diagnosis_is_found (&answer->diagnosis);

  if (with_feature && verdict->fate >= LMP_FATE_REJECTED) {
    LmpChosenFeature chosen = lmp_chosen_feature_get (answer);

    lmp_canvas_save_in_frame (canvas);
    lmp_chosen_feature_draw (&chosen, canvas->cr, window,
                             1 / lmp_viewport_get_scale (canvas->viewport));
    cairo_restore (canvas->cr);
  }
  lmp_canvas_draw_box (canvas, window,
                       &(LmpBoxStyle){ &query_colour, .label = is_found ? NULL : title });
}

static char *
name_side (const LmpSetting *setting, int side)
{
  g_autofree char *title = lmp_setting_get_title (setting);
  g_autofree char *flags = lmp_setting_format_flags (setting);
  g_autofree char *valid = g_utf8_make_valid (flags, -1);
  /* Translators: a detector's name, and then flags that each begin with a space. */
  return g_strdup_printf (side == 0 ? _ ("Now: %s%s") : _ ("Kept: %s%s"), title, valid);
}

static void
draw_caption (const LmpCanvas *canvas, const LmpQuestion *asked, int side)
{
  g_autofree char *name =
      asked->settings[1] != NULL ? name_side (asked->settings[side], side) : NULL;
  g_autofree char *what_if = lmp_what_if_describe (asked, side);
  g_autofree char *text =
      name != NULL ? g_strjoin (" · ", name, what_if, NULL) : g_strdup (what_if);

  if (text != NULL)
    lmp_canvas_draw_caption (canvas, text);
}

void
lmp_tune_draw_region (const LmpCanvas *canvas, const LmpBox *region)
{
  if (region->w <= 0)
    return;
  lmp_canvas_save_in_frame (canvas);
  cairo_new_path (canvas->cr);
  cairo_rectangle (canvas->cr, 0, 0, canvas->viewport->frame_width, canvas->viewport->frame_height);
  cairo_rectangle (canvas->cr, region->x, region->y, region->w, region->h);
  cairo_set_fill_rule (canvas->cr, CAIRO_FILL_RULE_EVEN_ODD);
  cairo_set_source_rgba (canvas->cr, 0, 0, 0, SHADE_OPACITY);
  cairo_fill (canvas->cr);
  cairo_restore (canvas->cr);
  lmp_canvas_draw_box (canvas, region, &(LmpBoxStyle){ .faint = TRUE });
}

void
lmp_tune_draw_answer (const LmpCanvas *canvas, const LmpAnswer *answer, int side, LmpLayers layers)
{
  const LmpSetting *setting = answer->question.settings[side];

  if (setting == NULL)
    return;

  const LmpDetection *detection = answer->scans[side]->detection;
  if ((layers & LMP_LAYER_HEAT) && detection->map != NULL)
    draw_heat (canvas, detection);
  lmp_tune_draw_region (canvas, &setting->options.region);
  if (layers & LMP_LAYER_RAW)
    draw_hits (canvas, detection->raw, FALSE);
  if ((layers & LMP_LAYER_GROUPED) && lmp_setting_is_network (setting))
    draw_objects (canvas, answer->scans[side]);
  else if (layers & LMP_LAYER_GROUPED)
    draw_hits (canvas, detection->hits, TRUE);
  if (side == 0 && answer->question.query.w > 0)
    draw_diagnosis (canvas, answer, (layers & LMP_LAYER_FEATURE) != 0);
  draw_caption (canvas, &answer->asked, side);
}

void
lmp_tune_draw_targets (const LmpCanvas *canvas, const LmpUpdate *update)
{
  for (guint i = 0; i < update->results->len; i++) {
    const LmpResult *result = &g_array_index (update->results, LmpResult, i);
    g_autofree char *label =
        g_strdup_printf ("%u · %s · %.0f%%", result->id, lmp_state_to_label (result->state),
                         100 * result->confidence);

    lmp_canvas_draw_box (
        canvas, &result->box,
        &(LmpBoxStyle){ lmp_colour_for_id (result->id), result->state, .label = label });
  }
}
