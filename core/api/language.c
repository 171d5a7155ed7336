/* Binds the library's text domain as it is loaded. The locale is the program's to choose. */
#include <dlfcn.h>
#include <glib/gi18n-lib.h>
#include <stdlib.h>

/* From the library's folder to its translations: once it is installed, and in the build tree. */
static const char *const places[] = { LMP_LOCALE_FROM_LIBRARY, "../../po" };

/* Looks beside the library first, so that it works from the build tree and from a moved prefix. */
static char *
find_translations (void)
{
  Dl_info library;
  g_autofree char *path =
      dladdr (places, &library) != 0 ? realpath (library.dli_fname, NULL) : NULL;

  for (guint i = 0; path != NULL && i < G_N_ELEMENTS (places); i++) {
    g_autofree char *home = g_path_get_dirname (path);
    g_autofree char *folder = g_build_filename (home, places[i], NULL);

    if (g_file_test (folder, G_FILE_TEST_IS_DIR))
      return g_steal_pointer (&folder);
  }
  return g_strdup (LMP_LOCALE_DIR);
}

__attribute__ ((constructor)) static void
bind_domain (void)
{
  g_autofree char *folder = find_translations ();

  bindtextdomain (GETTEXT_PACKAGE, folder);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
}
