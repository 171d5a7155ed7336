#include "core/jobs/detection/report.h"

#include "core/annotation/rows.h"
#include "core/media/convert.h"

#define SCORE_DECIMALS 6
/* An outline is a pixel wider for each so many of the picture's shorter side. */
#define PIXELS_PER_LINE_WIDTH 360

void
lmp_report_hit (GString *text, gint64 number, const LmpHit *hit, const char *class_name)
{
  g_string_append_printf (text, "%" G_GINT64_FORMAT ",%d,%d,%d,%d,%d,", number, hit->x, hit->y,
                          hit->w, hit->h, hit->neighbors);
  lmp_append_number (text, hit->score, SCORE_DECIMALS);
  if (class_name != NULL) {
    g_string_append_c (text, ',');
    lmp_append_csv_field (text, class_name);
  }
  g_string_append_c (text, '\n');
}

GArray *
lmp_report_round (const GArray *objects)
{
  GArray *hits = g_array_sized_new (FALSE, FALSE, sizeof (LmpHit), objects->len);

  for (guint i = 0; i < objects->len; i++) {
    const LmpObject *object = &g_array_index (objects, LmpObject, i);
    LmpBox box = lmp_box_round (&object->box, 1);
    LmpHit hit = { box.x, box.y, box.w, box.h, object->neighbors, object->score };

    g_array_append_val (hits, hit);
  }
  return hits;
}

static void
append_count (GString *text, gint64 number, const char *after, gint64 windows)
{
  g_string_append_printf (text, "%" G_GINT64_FORMAT ",%s,%" G_GINT64_FORMAT "\n", number, after,
                          windows);
}

void
lmp_report_stages (GString *text, gint64 number, const LmpDetection *detection)
{
  append_count (text, number, "start", detection->windows);
  append_count (text, number, "skipping", detection->windows - detection->skipped);
  append_count (text, number, "contrast", detection->left[0]);
  for (int stage = 0; stage < detection->n_stages; stage++) {
    g_autofree char *name = g_strdup_printf ("%d", stage);
    append_count (text, number, name, detection->left[stage + 1]);
  }
}

void
lmp_report_verdict (GString *text, gint64 number, const LmpWindowVerdict *verdict)
{
  g_string_append_printf (text, "%" G_GINT64_FORMAT ",", number);
  if (verdict->window.w > 0)
    lmp_append_box (text, &verdict->window, ",");
  else
    g_string_append (text, ",,,");
  g_string_append_printf (text, ",%s,", lmp_fate_get_name (verdict->fate));
  if (verdict->fate < LMP_FATE_REJECTED) {
    g_string_append (text, ",,\n");
    return;
  }
  if (verdict->fate == LMP_FATE_REJECTED)
    g_string_append_printf (text, "%d", verdict->stage);
  g_string_append_c (text, ',');
  lmp_append_number (text, verdict->score, SCORE_DECIMALS);
  g_string_append_c (text, ',');
  lmp_append_number (text, verdict->margin, SCORE_DECIMALS);
  g_string_append_c (text, '\n');
}

static void
outline (cairo_t *cr, const GArray *hits, int width, double inset)
{
  cairo_set_line_width (cr, width);
  for (guint i = 0; i < hits->len; i++) {
    const LmpHit *hit = &g_array_index (hits, LmpHit, i);

    cairo_rectangle (cr, hit->x + inset, hit->y + inset, hit->w - 2 * inset, hit->h - 2 * inset);
    cairo_stroke (cr);
  }
}

LmpFrame *
lmp_report_draw (const LmpFrame *frame, const GArray *hits)
{
  LmpFrame *canvas = lmp_frame_copy_bgrx (frame);
  cairo_surface_t *surface = lmp_frame_get_surface (canvas);
  cairo_t *cr = cairo_create (surface);
  int width = 1 + MIN (frame->width, frame->height) / PIXELS_PER_LINE_WIDTH;

  /* Green on a dark edge shows on any picture. */
  cairo_set_source_rgba (cr, 0, 0, 0, 0.6);
  outline (cr, hits, width + 2, width / 2.0);
  cairo_set_source_rgb (cr, 0, 1, 0);
  outline (cr, hits, width, width / 2.0);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  return canvas;
}
