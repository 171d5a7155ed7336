#include "ui/shell/icons.h"

#include <gtk/gtk.h>

#define SIZE 256 /* too large for the recent icons that a theme holds on to */

static GtkIconTheme *theme; /* lasts as long as the process, as a display's does */

static GtkIconPaintable *
look_up (void)
{
  return gtk_icon_theme_lookup_icon (theme, "image-missing", NULL, SIZE, 1, GTK_TEXT_DIR_LTR, 0);
}

static gpointer
release (gpointer icon)
{
  g_object_unref (icon);
  return NULL;
}

static void
test_only_main_thread_frees (void)
{
  gpointer icon = look_up ();

  g_object_add_weak_pointer (icon, &icon);
  g_thread_join (g_thread_new (NULL, release, icon));
  g_assert_nonnull (icon);
  g_assert_true (look_up () == icon);

  /* One reference is the lookup's, and the other was kept. */
  g_object_unref (icon);
  g_object_unref (icon);
  g_assert_null (icon);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  theme = gtk_icon_theme_new ();
  lmp_icons_protect ();
  g_test_add_func ("/icons/only-main-thread-frees", test_only_main_thread_frees);
  return g_test_run ();
}
