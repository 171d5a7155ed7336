#include "ui/tune/slides.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/jobs/drawing-file.h"
#include "ui/shell/slide.h"

/* A slide is laid out in logical pixels, each SCALE real ones wide. */
#define SCALE 3.0
#define MARGIN 18.0
#define GAP 8.0
#define WIDTH (LMP_SLIDE_WIDTH / SCALE - 2 * MARGIN)
#define HEIGHT (LMP_SLIDE_HEIGHT / SCALE - 2 * MARGIN)
#define HEADING_SIZE 1.25
#define CAPTION_SIZE 0.85
#define TEXT_SIZE 1.15
#define SHRINKING 0.9
#define TAB_EMS 8

typedef struct {
  cairo_t *cr;
  PangoContext *pango;
  double top, bottom; /* of the room that is left */
} Slide;

/* Its words must go on the slide as they are, so the layout has no markup. */
static PangoLayout *
lay_out (const Slide *slide, const char *text, double size, PangoWeight weight)
{
  PangoLayout *layout = pango_layout_new (slide->pango);
  g_autoptr (PangoFontDescription) font =
      pango_font_description_copy (pango_context_get_font_description (slide->pango));
  int em = (int) (size * pango_font_description_get_size (font));
  g_autoptr (PangoTabArray) tabs =
      pango_tab_array_new_with_positions (1, FALSE, PANGO_TAB_LEFT, TAB_EMS * em);

  pango_font_description_set_absolute_size (font, em);
  pango_font_description_set_weight (font, weight);
  pango_layout_set_font_description (layout, font);
  pango_layout_set_width (layout, pango_units_from_double (WIDTH));
  pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_tabs (layout, tabs);
  pango_layout_set_text (layout, text, -1);
  return layout;
}

static int
get_height (PangoLayout *layout)
{
  int height;

  pango_layout_get_pixel_size (layout, NULL, &height);
  return height;
}

static void
show_at (const Slide *slide, PangoLayout *layout, double y)
{
  cairo_move_to (slide->cr, 0, y);
  pango_cairo_show_layout (slide->cr, layout);
}

static Slide
begin_slide (LmpWindow *window, const char *title)
{
  Slide slide = { cairo_create (lmp_drawing_new (LMP_SLIDE_WIDTH, LMP_SLIDE_HEIGHT)),
                  lmp_widget_create_scalable_context (GTK_WIDGET (window)), 0, HEIGHT };
  g_autoptr (PangoLayout) heading = lay_out (&slide, title, HEADING_SIZE, PANGO_WEIGHT_BOLD);

  cairo_scale (slide.cr, SCALE, SCALE);
  cairo_translate (slide.cr, MARGIN, MARGIN);
  show_at (&slide, heading, 0);
  slide.top = get_height (heading) + GAP;
  return slide;
}

static void
offer (LmpWindow *window, const Slide *slide, const char *subject)
{
  cairo_surface_t *drawing = cairo_get_target (slide->cr);

  cairo_destroy (slide->cr);
  g_object_unref (slide->pango);
  lmp_slide_offer (window, drawing, subject);
}

void
lmp_slides_offer_figure (LmpWindow *window, LmpFigure *figure)
{
  g_autofree char *title = NULL, *caption = NULL;
  int least_height;

  g_object_get (figure, "title", &title, "caption", &caption, "content-height", &least_height,
                NULL);
  Slide slide = begin_slide (window, title != NULL ? title : "");
  if (caption != NULL && *caption != '\0') {
    g_autoptr (PangoLayout) layout = lay_out (&slide, caption, CAPTION_SIZE, PANGO_WEIGHT_NORMAL);

    show_at (&slide, layout, slide.bottom - get_height (layout));
    slide.bottom -= get_height (layout) + GAP;
  }

  double height = fmax (slide.bottom - slide.top, 1), scale = height / fmax (height, least_height);
  cairo_translate (slide.cr, 0, slide.top);
  cairo_scale (slide.cr, scale, scale);
  lmp_figure_draw (figure, slide.cr, WIDTH / scale, height / scale, TRUE);
  offer (window, &slide, title != NULL ? title : "");
}

void
lmp_slides_offer_text (LmpWindow *window, const char *text)
{
  const char *body = strchrnul (text, '\n');
  g_autofree char *title = g_strndup (text, body - text);
  Slide slide = begin_slide (window, title);
  g_autoptr (PangoLayout) layout = NULL;
  double size = TEXT_SIZE;

  do {
    g_clear_object (&layout);
    layout = lay_out (&slide, *body != '\0' ? body + 1 : body, size, PANGO_WEIGHT_NORMAL);
    size *= SHRINKING;
  } while (get_height (layout) > slide.bottom - slide.top && size > 0.1);
  show_at (&slide, layout, slide.top);
  /* Translators: part of a file's name. */
  offer (window, &slide, _ ("text"));
}

static void
gather_table (GtkGrid *grid, GString *text)
{
  for (int row = 0; gtk_grid_get_child_at (grid, 0, row) != NULL; row++) {
    GtkWidget *cell;

    for (int column = 0; (cell = gtk_grid_get_child_at (grid, column, row)) != NULL; column++) {
      g_autoptr (GString) words = g_string_new (NULL);

      lmp_slides_gather_text (cell, words);
      g_string_append_printf (text, "%s%s", column > 0 ? "\t" : "",
                              g_strchomp (g_strdelimit (words->str, "\n", ' ')));
    }
    g_string_append_c (text, '\n');
  }
}

/* A grid may also just hold controls in their places. */
static gboolean
is_table (GtkWidget *widget)
{
  return GTK_IS_GRID (widget) && GTK_IS_LABEL (gtk_grid_get_child_at (GTK_GRID (widget), 0, 0));
}

void
lmp_slides_gather_text (GtkWidget *widget, GString *text)
{
  if (!gtk_widget_get_mapped (widget) || GTK_IS_BUTTON (widget) || GTK_IS_CHECK_BUTTON (widget) ||
      GTK_IS_POPOVER (widget))
    return;
  if (is_table (widget)) {
    gather_table (GTK_GRID (widget), text);
  } else if (GTK_IS_LABEL (widget) || GTK_IS_EDITABLE (widget)) {
    const char *words = GTK_IS_LABEL (widget) ? gtk_label_get_text (GTK_LABEL (widget))
                                              : gtk_editable_get_text (GTK_EDITABLE (widget));

    if (*words != '\0')
      g_string_append_printf (text, "%s\n", words);
  } else {
    for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
         child = gtk_widget_get_next_sibling (child))
      lmp_slides_gather_text (child, text);
  }
}
