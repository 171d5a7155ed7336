#include "ui/shell/manual.h"

#include <glib/gi18n.h>

#include "core/base/error.h"

/* Looks beside the program, so that it runs from the build tree and from any prefix. */
static char *
find_page (const char *page, GError **error)
{
  static const char *const places[] = { "../data/html", "../" LMP_DATA_SUBDIR "/doc/limpet/html" };
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *home = g_path_get_dirname (program != NULL ? program : ".");
  g_autofree char *path = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (places); i++) {
    g_autofree char *beside = g_strdup_printf ("%s/%s/%s.html", home, places[i], page);

    g_free (path);
    path = g_canonicalize_filename (beside, NULL);
    if (g_file_test (path, G_FILE_TEST_IS_REGULAR))
      return g_steal_pointer (&path);
  }
  g_set_error (error, LMP_ERROR, LMP_ERROR_UNAVAILABLE,
               _ ("%s: The manual is missing; install Limpet again"), path);
  return NULL;
}

/* Without one, the desktop would fall back on a text editor, and show the page's source. */
static gboolean
check_browser (const char *path, GError **error)
{
  g_autolist (GAppInfo) browsers = g_app_info_get_recommended_for_type ("text/html");

  if (browsers == NULL)
    g_set_error (error, LMP_ERROR, LMP_ERROR_UNAVAILABLE,
                 _ ("No web browser is installed to show the manual, which is at %s"), path);
  return browsers != NULL;
}

static void
on_shown (GObject *parent, GAsyncResult *result, gpointer window)
{
  g_autoptr (LmpWindow) self = window;
  g_autoptr (GError) error = NULL;

  if (!gtk_show_uri_full_finish (GTK_WINDOW (self), result, &error)) {
    g_prefix_error (&error, "%s: ", _ ("The manual cannot be opened"));
    lmp_window_show_error (self, error);
  }
}

void
lmp_manual_open (LmpWindow *window, const char *page)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *path = find_page (page, &error);

  if (path == NULL || !check_browser (path, &error)) {
    lmp_window_show_error (window, error);
    return;
  }

  g_autofree char *uri = g_filename_to_uri (path, NULL, NULL);
  gtk_show_uri_full (GTK_WINDOW (window), uri, GDK_CURRENT_TIME, NULL, on_shown,
                     g_object_ref (window));
}
