#include "ui/shell/icons.h"

#include <gtk/gtk.h>

static gpointer
release (gpointer icon)
{
  g_object_unref (icon);
  return NULL;
}

/* An icon from a file needs no display, as one from a theme would. */
static void
test_only_main_thread_frees (void)
{
  g_autoptr (GFile) file = g_file_new_for_path ("never-read.png");
  gpointer icon = gtk_icon_paintable_new_for_file (file, 16, 1);

  g_object_add_weak_pointer (icon, &icon);
  g_thread_join (g_thread_new (NULL, release, icon));
  g_assert_nonnull (icon);
  g_object_unref (icon);
  g_assert_null (icon);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  lmp_icons_protect ();
  g_test_add_func ("/icons/only-main-thread-frees", test_only_main_thread_frees);
  return g_test_run ();
}
