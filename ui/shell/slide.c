#include "ui/shell/slide.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/jobs/drawing-file.h"
#include "ui/shell/chooser.h"
#include "ui/shell/text.h"

#define DRAWING_KEY "lmp-slide"
#define FOLDER_KEY "lmp-slide-folder"
/* The pixels of a slide to one of a line or a label on the picture. */
#define PICTURE_SCALE 2.5
#define GAP 12

static gboolean
save (LmpWindow *window, cairo_surface_t *drawing, const char *chosen, GError **error)
{
  /* A name with some other type is refused, and not given a second one. */
  g_autofree char *name = lmp_text_for_file (chosen);
  g_autofree char *path = g_regex_match_simple ("\\.[[:alpha:]]{3,4}$", name, 0, 0)
                              ? g_strdup (chosen)
                              : lmp_choice_complete (chosen, ".png", error);

  if (path == NULL || !lmp_drawing_check_path (path, error) ||
      !lmp_window_check_output (window, path, LMP_WRITES_PICTURE, error) ||
      !lmp_drawing_save (drawing, path, error))
    return FALSE;

  g_autofree char *saved = lmp_text_for_file (path);
  lmp_window_toast (window, _ ("Saved “%s”"), saved);
  g_object_set_data_full (G_OBJECT (window), FOLDER_KEY, g_path_get_dirname (path), g_free);
  return TRUE;
}

static void
on_chosen (gpointer window, const char *path)
{
  cairo_surface_t *drawing = g_object_steal_data (window, DRAWING_KEY);
  g_autoptr (GError) error = NULL;

  if (!save (window, drawing, path, &error))
    lmp_window_show_error (window, error);
  cairo_surface_destroy (drawing);
}

void
lmp_slide_offer (LmpWindow *window, cairo_surface_t *drawing, const char *subject)
{
  const LmpClip *clip = lmp_window_get_still (window) == NULL
                            ? lmp_player_get_clip (lmp_window_get_player (window))
                            : NULL;
  const char *last_folder = g_object_get_data (G_OBJECT (window), FOLDER_KEY);
  g_autofree char *title = clip != NULL ? lmp_clip_get_title (clip) : g_strdup ("limpet");
  g_autofree char *folder =
      clip != NULL && clip->path != NULL ? g_path_get_dirname (clip->path) : NULL;
  g_autofree char *name = g_strdelimit (g_strdup_printf ("%s-%s.png", title, subject), "/", '-');
  LmpChoice choice = {
    .action = GTK_FILE_CHOOSER_ACTION_SAVE,
    .title = _ ("Save as PNG, SVG or PDF"),
    .name = name,
    .filter_name = _ ("Pictures"),
    .patterns = "*.png *.svg *.pdf",
    .folder = last_folder != NULL ? last_folder : folder,
  };

  g_object_set_data_full (G_OBJECT (window), DRAWING_KEY, drawing,
                          (GDestroyNotify) cairo_surface_destroy);
  lmp_choose_file (window, &choice, on_chosen);
}

void
lmp_slide_offer_picture (LmpWindow *window)
{
  LmpPicture *pictures[] = { lmp_window_get_picture (window),
                             lmp_picture_get_partner (lmp_window_get_picture (window)) };
  double aspect = lmp_picture_get_visible_aspect (pictures[0]);

  if (aspect <= 0)
    return;

  int count = pictures[1] != NULL && gtk_widget_get_mapped (GTK_WIDGET (pictures[1])) ? 2 : 1;
  int room = (LMP_SLIDE_WIDTH - (count - 1) * GAP) / count;
  int width = (int) fmax (1, round (fmin (room, aspect * LMP_SLIDE_HEIGHT)));
  int height = (int) fmax (1, round (width / aspect));
  cairo_surface_t *drawing = lmp_drawing_new (count * (width + GAP) - GAP, height);

  for (int i = 0; i < count; i++) {
    cairo_t *cr = cairo_create (drawing);

    cairo_translate (cr, i * (width + GAP), 0);
    cairo_scale (cr, PICTURE_SCALE, PICTURE_SCALE);
    lmp_picture_draw (pictures[i], cr, width / PICTURE_SCALE, height / PICTURE_SCALE);
    cairo_destroy (cr);
  }
  /* Translators: part of a file's name. */
  lmp_slide_offer (window, drawing, _ ("picture"));
}
