#include "ui/shell/open-menu.h"

#include <glib/gi18n.h>

#include "core/media/live/camera.h"
#include "ui/shell/recent.h"
#include "ui/shell/text.h"

#define MAX_RECENT 8
#define LISTED_KEY "lmp-listed"

void
lmp_menu_append_named (GMenu *menu, const char *name, const char *action, GVariant *target)
{
  g_autofree char *line = lmp_input_fit (name, LMP_NAME_LENGTH);
  g_autoptr (GString) label = g_string_new (line);

  g_string_replace (label, "_", "__", 0); /* a single one would mark a mnemonic */
  g_autoptr (GMenuItem) item = g_menu_item_new (label->str, NULL);
  g_menu_item_set_action_and_target_value (item, action, target);
  g_menu_append_item (menu, item);
}

static void
list_cameras (GMenu *section, guint position, guint removed, guint added, GListModel *cameras)
{
  g_menu_remove_all (section);
  for (guint i = 0; i < g_list_model_get_n_items (cameras); i++) {
    g_autoptr (LmpCamera) camera = g_list_model_get_item (cameras, i);
    lmp_menu_append_named (section, lmp_camera_get_name (camera), "win.open-camera",
                           g_variant_new_string (lmp_camera_get_id (camera)));
  }
}

/* The list reports every program's files, and late. An open menu must not be rebuilt for nothing.
 */
static void
list_recent (GMenu *section)
{
  GStrv paths = lmp_recent_list (MAX_RECENT);
  const char *const *listed = g_object_get_data (G_OBJECT (section), LISTED_KEY);
  gboolean same = listed != NULL && g_strv_equal (listed, (const char *const *) paths);

  g_object_set_data_full (G_OBJECT (section), LISTED_KEY, paths, (GDestroyNotify) g_strfreev);
  if (same)
    return;
  g_menu_remove_all (section);
  for (char **path = paths; *path != NULL; path++) {
    g_autofree char *name = g_filename_display_basename (*path);
    lmp_menu_append_named (section, name, "win.open-path", g_variant_new_bytestring (*path));
  }
}

GMenuModel *
lmp_open_menu_new (GListModel *cameras)
{
  GMenu *menu = g_menu_new ();
  g_autoptr (GMenu) camera_section = g_menu_new ();
  g_autoptr (GMenu) other_section = g_menu_new ();
  g_autoptr (GMenu) recent_section = g_menu_new ();

  g_menu_append (other_section, _ ("_Folder of Pictures…"), "win.open-folder");
  g_menu_append (other_section, _ ("_Stream or Pipeline…"), "win.open-stream");
  g_menu_append (other_section, _ ("_Demo"), "win.open-demo");
  g_menu_append_section (menu, NULL, G_MENU_MODEL (other_section));
  g_menu_append_section (menu, _ ("Cameras"), G_MENU_MODEL (camera_section));
  g_menu_append_section (menu, _ ("Recent"), G_MENU_MODEL (recent_section));

  g_signal_connect_object (cameras, "items-changed", G_CALLBACK (list_cameras), camera_section,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (gtk_recent_manager_get_default (), "changed", G_CALLBACK (list_recent),
                           recent_section, G_CONNECT_SWAPPED);
  list_cameras (camera_section, 0, 0, 0, cameras);
  list_recent (recent_section);
  return G_MENU_MODEL (menu);
}
