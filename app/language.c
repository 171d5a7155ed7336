#include "app/language.h"

#include <glib/gi18n.h>
#include <locale.h>

/* GETTEXT_PACKAGE is the domain of core/, which the library shares. */
#define PROGRAM_DOMAIN "limpet"

/* Looks beside the program first, so that it runs from the build tree and from a moved prefix. */
static char *
find_translations (void)
{
  static const char *const places[] = { "../po", "../" LMP_LOCALE_SUBDIR };
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);

  for (guint i = 0; program != NULL && i < G_N_ELEMENTS (places); i++) {
    g_autofree char *home = g_path_get_dirname (program);
    g_autofree char *folder = g_build_filename (home, places[i], NULL);

    if (g_file_test (folder, G_FILE_TEST_IS_DIR))
      return g_steal_pointer (&folder);
  }
  return g_strdup (LMP_LOCALE_DIR);
}

void
lmp_language_init (void)
{
  g_autofree char *folder = find_translations ();

  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, folder);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  bindtextdomain (PROGRAM_DOMAIN, folder);
  bind_textdomain_codeset (PROGRAM_DOMAIN, "UTF-8");
  textdomain (PROGRAM_DOMAIN);
}
