#include "ui/tune/gallery.h"

#include <math.h>

#define GAP 2 /* in pixels of a window */

struct _LmpGallery {
  LmpFigure parent_instance;

  LmpSamples *samples;
  GtkAdjustment *stage;
};

G_DEFINE_FINAL_TYPE (LmpGallery, lmp_gallery, LMP_TYPE_FIGURE)

typedef struct {
  int columns, width, height; /* the last two in pixels of a window */
  double scale;
} Grid;

/* The grid in which the windows are largest. */
static Grid
choose_grid (const LmpSamples *samples, const LmpPlot *plot)
{
  Grid best = { 1, 1, 1, 0 };

  for (int columns = 1; columns <= samples->count; columns++) {
    int rows = (samples->count + columns - 1) / columns;
    Grid grid = { columns, columns * (samples->width + GAP) - GAP,
                  rows * (samples->height + GAP) - GAP };

    grid.scale = fmin (plot->width / grid.width, plot->height / grid.height);
    if (grid.scale > best.scale)
      best = grid;
  }
  return best;
}

static void
draw (LmpFigure *figure, LmpPlot *plot)
{
  const LmpSamples *samples = LMP_GALLERY (figure)->samples;

  if (samples == NULL || plot->width <= 0 || plot->height <= 0)
    return;

  Grid grid = choose_grid (samples, plot);
  cairo_surface_t *sheet =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, grid.width, grid.height);
  guint32 *data = (guint32 *) cairo_image_surface_get_data (sheet);
  gsize stride = cairo_image_surface_get_stride (sheet) / sizeof *data;
  const guint8 *grey = samples->pixels;

  for (gsize i = 0; data != NULL && i < (gsize) samples->count; i++) {
    guint32 *row = data + i / grid.columns * (samples->height + GAP) * stride +
                   i % grid.columns * (samples->width + GAP);

    for (int y = 0; y < samples->height; y++, row += stride)
      for (int x = 0; x < samples->width; x++)
        row[x] = 0xff000000U | *grey++ * 0x010101U;
  }
  cairo_surface_mark_dirty (sheet);

  LmpBox box = lmp_box_around (plot->width / 2, plot->height / 2, grid.scale * grid.width,
                               grid.scale * grid.height);
  lmp_plot_draw_image (plot, sheet, &box);
  cairo_surface_destroy (sheet);
}

static gboolean
key (LmpFigure *figure, guint keyval, GdkModifierType modifiers)
{
  GtkAdjustment *stage = LMP_GALLERY (figure)->stage;
  int step = (keyval == GDK_KEY_Right) - (keyval == GDK_KEY_Left);

  if (stage == NULL || step == 0 || modifiers != 0)
    return FALSE;
  gtk_adjustment_set_value (stage, gtk_adjustment_get_value (stage) + step);
  return TRUE;
}

void
lmp_gallery_set_samples (LmpGallery *self, const LmpSamples *samples)
{
  g_clear_pointer (&self->samples, g_free);
  if (samples != NULL)
    self->samples = g_memdup2 (samples, sizeof *samples + (gsize) samples->count * samples->width *
                                                              samples->height);
  lmp_figure_redraw (self);
}

void
lmp_gallery_set_adjustment (LmpGallery *self, GtkAdjustment *stage)
{
  g_set_object (&self->stage, stage);
}

static void
lmp_gallery_finalize (GObject *object)
{
  g_free (LMP_GALLERY (object)->samples);
  g_clear_object (&LMP_GALLERY (object)->stage);
  G_OBJECT_CLASS (lmp_gallery_parent_class)->finalize (object);
}

static void
lmp_gallery_class_init (LmpGalleryClass *class)
{
  G_OBJECT_CLASS (class)->finalize = lmp_gallery_finalize;
  LMP_FIGURE_CLASS (class)->draw = draw;
  LMP_FIGURE_CLASS (class)->key = key;
}

static void
lmp_gallery_init (LmpGallery *self)
{
}
