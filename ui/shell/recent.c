#include "ui/shell/recent.h"

#define APP_NAME "limpet"

void
lmp_recent_add (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *uri = g_file_get_uri (file);
  g_autofree char *type = g_file_test (path, G_FILE_TEST_IS_DIR)
                              ? g_strdup ("inode/directory")
                              : g_content_type_guess (path, NULL, 0, NULL);
  GtkRecentData data = { .mime_type = type, .app_name = APP_NAME, .app_exec = APP_NAME " %f" };

  gtk_recent_manager_add_full (gtk_recent_manager_get_default (), uri, &data);
}

static int
compare_latest_first (gconstpointer a, gconstpointer b)
{
  return g_date_time_compare (gtk_recent_info_get_modified ((GtkRecentInfo *) b),
                              gtk_recent_info_get_modified ((GtkRecentInfo *) a));
}

GStrv
lmp_recent_list (guint most)
{
  GList *items = g_list_sort (gtk_recent_manager_get_items (gtk_recent_manager_get_default ()),
                              compare_latest_first);
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();

  for (GList *item = items; item != NULL && most > 0; item = item->next) {
    if (gtk_recent_info_has_application (item->data, APP_NAME) &&
        gtk_recent_info_exists (item->data)) {
      g_autofree char *path =
          g_filename_from_uri (gtk_recent_info_get_uri (item->data), NULL, NULL);
      g_strv_builder_add (paths, path);
      most--;
    }
  }
  g_list_free_full (items, (GDestroyNotify) gtk_recent_info_unref);
  return g_strv_builder_end (paths);
}
