#include "ui/tune/presets.h"

#include <glib/gi18n.h>

#include "ui/shell/open-menu.h"

#define KEY "detector-presets"

static GSettings *
get_settings (LmpWorkbench *workbench)
{
  return lmp_window_get_settings (lmp_workbench_get_window (workbench));
}

/* A NULL @setting removes the preset. */
static void
store (LmpWorkbench *workbench, const char *name, const LmpSetting *setting)
{
  g_autoptr (GVariant) presets = g_settings_get_value (get_settings (workbench), KEY);
  g_auto (GVariantDict) changed = G_VARIANT_DICT_INIT (presets);

  if (setting != NULL)
    g_variant_dict_insert_value (&changed, name, lmp_setting_to_variant (setting));
  else
    g_variant_dict_remove (&changed, name);
  g_settings_set_value (get_settings (workbench), KEY, g_variant_dict_end (&changed));
}

static void
apply (GSimpleAction *action, GVariant *name, gpointer workbench)
{
  g_autoptr (GVariant) presets = g_settings_get_value (get_settings (workbench), KEY);
  g_autoptr (GVariant) preset =
      g_variant_lookup_value (presets, g_variant_get_string (name, NULL), G_VARIANT_TYPE_VARDICT);

  if (preset != NULL)
    lmp_workbench_load (workbench, lmp_setting_from_variant (preset));
}

static void
forget (GSimpleAction *action, GVariant *name, gpointer workbench)
{
  store (workbench, g_variant_get_string (name, NULL), NULL);
}

static char *
get_name (AdwMessageDialog *dialog)
{
  GtkEditable *entry = GTK_EDITABLE (adw_message_dialog_get_extra_child (dialog));

  return g_strstrip (g_strdup (gtk_editable_get_text (entry)));
}

static void
on_name_changed (AdwMessageDialog *dialog)
{
  g_autofree char *name = get_name (dialog);

  adw_message_dialog_set_response_enabled (dialog, "save", *name != '\0');
}

static void
on_save (AdwMessageDialog *dialog, const char *response, LmpWorkbench *workbench)
{
  g_autofree char *name = get_name (dialog);

  store (workbench, name, lmp_workbench_get_setting (workbench));
  lmp_window_toast (lmp_workbench_get_window (workbench), _ ("Saved “%s”"), name);
}

static void
ask_for_name (GSimpleAction *action, GVariant *parameter, gpointer workbench)
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (
      adw_message_dialog_new (GTK_WINDOW (lmp_workbench_get_window (workbench)), _ ("Save Preset"),
                              _ ("It replaces any preset of the same name.")));
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "activates-default", TRUE, "placeholder-text",
                                   _ ("Name"), NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (entry), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Name"),
                                  -1);
  adw_message_dialog_set_extra_child (dialog, entry);
  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "save", _ ("_Save"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "save", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "save");
  on_name_changed (dialog);
  g_signal_connect_swapped (entry, "changed", G_CALLBACK (on_name_changed), dialog);
  g_signal_connect_object (dialog, "response::save", G_CALLBACK (on_save), workbench, 0);
  gtk_window_set_focus (GTK_WINDOW (dialog), entry);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
reset (GSimpleAction *action, GVariant *parameter, gpointer workbench)
{
  const LmpSetting *old = lmp_workbench_get_setting (workbench);
  LmpSetting *setting = lmp_setting_new (NULL);

  lmp_setting_copy_detector (setting, old);
  lmp_workbench_load (workbench, setting);
}

static const GActionEntry actions[] = {
  { "preset", apply, "s" },
  { "preset-delete", forget, "s" },
  { "preset-save", ask_for_name },
  { "reset", reset },
};

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return g_utf8_collate (*(const char *const *) a, *(const char *const *) b);
}

static GMenuModel *
list_presets (LmpWorkbench *workbench, const char *action)
{
  g_autoptr (GVariant) presets = g_settings_get_value (get_settings (workbench), KEY);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  GMenu *menu = g_menu_new ();

  for (gsize i = 0; i < g_variant_n_children (presets); i++) {
    char *name;

    g_variant_get_child (presets, i, "{sv}", &name, NULL);
    g_ptr_array_add (names, name);
  }
  g_ptr_array_sort (names, compare_names);
  for (guint i = 0; i < names->len; i++)
    lmp_menu_append_named (menu, names->pdata[i], action, g_variant_new_string (names->pdata[i]));
  return G_MENU_MODEL (menu);
}

static void
fill_menu (GtkMenuButton *button, gpointer workbench)
{
  g_autoptr (GMenuModel) to_apply = list_presets (workbench, "tune.preset");
  g_autoptr (GMenuModel) to_delete = list_presets (workbench, "tune.preset-delete");
  g_autoptr (GMenu) commands = g_menu_new ();
  g_autoptr (GMenu) menu = g_menu_new ();

  g_menu_append (commands, _ ("_Save Preset…"), "tune.preset-save");
  if (g_menu_model_get_n_items (to_delete) > 0)
    g_menu_append_submenu (commands, _ ("_Delete Preset"), to_delete);
  g_menu_append (commands,
                 lmp_setting_is_network (lmp_workbench_get_setting (workbench))
                     ? _ ("_Reset to Defaults")
                     : _ ("_Reset to OpenCV’s Defaults"),
                 "tune.reset");
  g_menu_append_section (menu, NULL, to_apply);
  g_menu_append_section (menu, NULL, G_MENU_MODEL (commands));
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

void
lmp_presets_attach (GtkMenuButton *button, LmpWorkbench *workbench)
{
  g_action_map_add_action_entries (lmp_view_get_actions (lmp_workbench_get_view (workbench)),
                                   actions, G_N_ELEMENTS (actions), workbench);
  gtk_menu_button_set_create_popup_func (button, fill_menu, workbench, NULL);
}
