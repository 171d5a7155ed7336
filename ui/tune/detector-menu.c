#include "ui/tune/detector-menu.h"

#include <glib/gi18n.h>

#include "core/base/input.h"
#include "core/base/output.h"
#include "core/detect/cascade-file.h"
#include "core/jobs/live/commands/inspection.h"
#include "ui/shell/chooser.h"
#include "ui/shell/open-menu.h"
#include "ui/shell/text.h"

#define WORKBENCH_KEY "lmp-workbench"
/* A target's cascade only ever looks near the target's size. These are shares of its width. */
#define LEARNED_SMALLEST 1.0
#define LEARNED_LARGEST 1.6

static LmpWorkbench *
get_workbench (gpointer button)
{
  return g_object_get_data (button, WORKBENCH_KEY);
}

static LmpPlayer *
get_player (gpointer button)
{
  return lmp_view_get_player (lmp_workbench_get_view (get_workbench (button)));
}

char *
lmp_setting_get_title (const LmpSetting *setting)
{
  if (setting->model_path != NULL)
    return lmp_text_for_file (setting->model_path);
  if (lmp_setting_is_network (setting)) {
    g_autofree char *classes = lmp_input_quote (setting->classes);

    /* Translators: %s is a list of classes, such as “person,car”. */
    return g_strdup_printf (_ ("Network for %s"), classes);
  }
  return setting->name != NULL ? lmp_text_for_file (setting->name)
                               : g_strdup (_ ("Learned, Not Saved"));
}

static void
choose (gpointer button, const char *name)
{
  if (lmp_name_has_suffix (name, ".onnx"))
    lmp_workbench_load_network (get_workbench (button), "", name);
  else
    lmp_workbench_load_cascade (get_workbench (button), name);
}

static void
choose_network (GSimpleAction *action, GVariant *classes, gpointer button)
{
  lmp_workbench_load_network (get_workbench (button), g_variant_get_string (classes, NULL), NULL);
}

static void
choose_stock (GSimpleAction *action, GVariant *name, gpointer button)
{
  choose (button, g_variant_get_string (name, NULL));
}

static void
choose_file (GSimpleAction *action, GVariant *parameter, gpointer button)
{
  lmp_choose_file (button,
                   &(LmpChoice){ GTK_FILE_CHOOSER_ACTION_OPEN, _ ("Open Detector"), NULL,
                                 _ ("Cascades and Networks"), "*.xml *.nvbin *.onnx" },
                   choose);
}

typedef struct {
  GtkWidget *button; /* weak */
  double width;
} Fetch;

static void
on_fetched (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autofree Fetch *fetch = data;
  GtkWidget *button = fetch->button;
  g_autoptr (GError) error = NULL;
  g_autoptr (LmpCascade) cascade =
      lmp_session_fetch_cascade_finish (LMP_SESSION (session), result, &error);

  g_clear_weak_pointer (&fetch->button);
  if (button == NULL)
    return;
  if (cascade == NULL) {
    lmp_window_show_error (lmp_workbench_get_window (get_workbench (button)), error);
    return;
  }

  LmpSetting *setting = lmp_setting_copy (lmp_workbench_get_setting (get_workbench (button)));
  lmp_setting_set_cascade (setting, NULL, cascade);
  setting->options.min_width = LEARNED_SMALLEST * fetch->width;
  setting->options.max_width = LEARNED_LARGEST * fetch->width;
  lmp_workbench_load (get_workbench (button), setting);
}

static void
choose_learned (GSimpleAction *action, GVariant *id, gpointer button)
{
  const LmpUpdate *update = lmp_player_get_update (get_player (button));

  for (guint i = 0; update != NULL && i < update->results->len; i++) {
    const LmpResult *result = &g_array_index (update->results, LmpResult, i);

    if (result->id != g_variant_get_uint32 (id))
      continue;

    Fetch *fetch = g_new0 (Fetch, 1);
    g_set_weak_pointer (&fetch->button, button);
    fetch->width = result->box.w;
    lmp_session_fetch_cascade (lmp_player_get_session (get_player (button)), result->id, NULL,
                               on_fetched, fetch);
  }
}

static void
save (gpointer button, const char *path)
{
  LmpWorkbench *workbench = get_workbench (button);
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) xml = lmp_cascade_serialize (lmp_workbench_get_setting (workbench)->cascade,
                                                  LMP_CASCADE_XML, &error);

  if (xml != NULL &&
      lmp_window_check_output (lmp_workbench_get_window (workbench), path, LMP_WRITES_TEXT,
                               &error) &&
      lmp_output_save (path, g_bytes_get_data (xml, NULL), g_bytes_get_size (xml), &error))
    lmp_workbench_load_cascade (workbench, path);
  else
    lmp_window_show_error (lmp_workbench_get_window (workbench), error);
}

static void
ask_to_save (GSimpleAction *action, GVariant *parameter, gpointer button)
{
  lmp_choose_file (button,
                   &(LmpChoice){ GTK_FILE_CHOOSER_ACTION_SAVE, _ ("Save Cascade"), "cascade.xml",
                                 _ ("Cascades"), "*.xml" },
                   save);
}

static const GActionEntry actions[] = {
  { "cascade", choose_stock, "s" },           { "cascade-file", choose_file },
  { "cascade-learned", choose_learned, "u" }, { "cascade-save", ask_to_save },
  { "network", choose_network, "s" },
};

static void
fill_menu (GtkMenuButton *button, gpointer unused)
{
  const LmpUpdate *update = lmp_player_get_update (get_player (button));
  const LmpSetting *setting = lmp_workbench_get_setting (get_workbench (button));
  g_auto (GStrv) names = lmp_cascade_list_stock ();
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GMenu) stock = g_menu_new ();
  g_autoptr (GMenu) networks = g_menu_new ();

  g_menu_append (menu, _ ("_Open…"), "tune.cascade-file");
  if (!lmp_setting_has_name (setting))
    g_menu_append (menu, _ ("_Save As…"), "tune.cascade-save");
  for (guint i = 0; update != NULL && i < update->results->len; i++) {
    guint id = g_array_index (update->results, LmpResult, i).id;
    g_autofree char *label = g_strdup_printf (_ ("Learned by Target %u"), id);

    lmp_menu_append_named (menu, label, "tune.cascade-learned", g_variant_new_uint32 (id));
  }
  for (char **name = names; *name != NULL; name++)
    lmp_menu_append_named (stock, *name, "tune.cascade", g_variant_new_string (*name));
  g_menu_append (networks, _ ("Faces"), "tune.network::face");
  g_menu_append (networks, _ ("People"), "tune.network::person");
  g_menu_append (networks, _ ("Vehicles"), "tune.network::car,truck,bus,motorcycle,bicycle");
  g_menu_append_section (menu, _ ("Networks"), G_MENU_MODEL (networks));
  g_menu_append_section (menu, _ ("Cascades"), G_MENU_MODEL (stock));
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

void
lmp_detector_menu_attach (GtkMenuButton *button, LmpWorkbench *workbench)
{
  g_object_set_data (G_OBJECT (button), WORKBENCH_KEY, workbench);
  g_action_map_add_action_entries (lmp_view_get_actions (lmp_workbench_get_view (workbench)),
                                   actions, G_N_ELEMENTS (actions), button);
  gtk_menu_button_set_create_popup_func (button, fill_menu, NULL, NULL);
}
