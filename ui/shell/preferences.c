#include "ui/shell/preferences.h"

#include <glib/gi18n.h>

#include "core/compute/choice.h"
#include "ui/shell/chooser.h"
#include "ui/shell/devices.h"

struct _LmpPreferences {
  AdwPreferencesWindow parent_instance;

  GSettings *settings;
  LmpPlayer *player;

  AdwPreferencesGroup *tracking_group;
  AdwComboRow *device_row;
  GtkStringList *device_names; /* "Automatic" first */
  GtkSwitch *mirror_switch;
  AdwActionRow *folder_row;
  GtkWidget *reset_button;
};

G_DEFINE_FINAL_TYPE (LmpPreferences, lmp_preferences, ADW_TYPE_PREFERENCES_WINDOW)

char *
lmp_preferences_get_capture_folder (GSettings *settings, GUserDirectory usual)
{
  g_autofree char *chosen = NULL;

  g_settings_get (settings, "capture-folder", "^ay", &chosen);
  if (*chosen != '\0')
    return g_steal_pointer (&chosen);
  const char *folder = g_get_user_special_dir (usual);
  return g_strdup (folder != NULL ? folder : g_get_home_dir ());
}

static void
on_device_selected (LmpPreferences *self)
{
  guint selected = adw_combo_row_get_selected (self->device_row);
  const char *name = selected > 0 ? gtk_string_list_get_string (self->device_names, selected) : "";

  if (name == NULL)
    return;
  g_settings_set_string (self->settings, "device", name);
  lmp_player_set_device (self->player, name);
}

static void
offer_device (LmpPreferences *self, const char *name, gboolean selected)
{
  guint position = g_list_model_get_n_items (G_LIST_MODEL (self->device_names));

  gtk_string_list_append (self->device_names, name);
  if (selected)
    adw_combo_row_set_selected (self->device_row, position);
}

static void
add_note (LmpPreferences *self, const LmpDevice *device, const char *note)
{
  g_autofree char *title = g_markup_escape_text (device->name, -1);
  g_autofree char *subtitle = g_markup_escape_text (note, -1);

  adw_preferences_group_add (self->tracking_group,
                             g_object_new (ADW_TYPE_ACTION_ROW, "title", title, "subtitle",
                                           subtitle, "activatable", FALSE, NULL));
}

/* With one device that works, there is nothing to explain. */
static void
explain_choice (LmpPreferences *self, const GArray *devices)
{
  const LmpDevice *automatic = lmp_device_choose (devices, g_getenv ("LIMPET_DEVICE"), NULL);

  for (guint i = 0; i < devices->len; i++) {
    const LmpDevice *device = &g_array_index (devices, LmpDevice, i);
    g_autofree char *note = NULL;

    if (device->unusable != NULL)
      note = g_strdup_printf (_ ("Cannot be used: %s"), device->unusable);
    else if (device == automatic && devices->len > 1)
      note = g_strdup_printf (_ ("The automatic choice (%s)"), lmp_device_describe_kind (device));
    if (note != NULL)
      add_note (self, device, note);
  }
}

static void
on_devices_listed (GObject *object, GAsyncResult *result, gpointer unused)
{
  LmpPreferences *self = LMP_PREFERENCES (object);
  g_autoptr (GError) error = NULL;
  g_autoptr (GArray) devices = lmp_devices_list_finish (result, &error);
  const char *wish = lmp_player_get_device (self->player);

  if (!gtk_widget_get_visible (GTK_WIDGET (self)))
    return;
  if (devices == NULL) {
    g_autofree char *markup = g_markup_escape_text (error->message, -1);
    adw_action_row_set_subtitle (ADW_ACTION_ROW (self->device_row), markup);
    return;
  }

  /* A device that was chosen and has gone stays in the list, so that it can be changed. */
  const LmpDevice *wished = wish != NULL ? lmp_device_choose (devices, wish, NULL) : NULL;
  if (wish != NULL && wished == NULL)
    offer_device (self, wish, TRUE);
  for (guint i = 0; i < devices->len; i++) {
    const LmpDevice *device = &g_array_index (devices, LmpDevice, i);
    if (device->unusable == NULL)
      offer_device (self, device->name, device == wished);
  }
  explain_choice (self, devices);
  gtk_widget_set_sensitive (GTK_WIDGET (self->device_row), TRUE);
  g_signal_connect_swapped (self->device_row, "notify::selected", G_CALLBACK (on_device_selected),
                            self);
}

static void
show_folder (LmpPreferences *self)
{
  g_autofree char *chosen = NULL;

  g_settings_get (self->settings, "capture-folder", "^ay", &chosen);
  g_autofree char *name = g_filename_display_name (chosen);
  g_autofree char *markup = g_markup_escape_text (name, -1);
  adw_action_row_set_subtitle (self->folder_row,
                               *chosen != '\0' ? markup : _ ("Your Videos and Pictures folders"));
  gtk_widget_set_visible (self->reset_button, *chosen != '\0');
}

static void
set_folder (gpointer preferences, const char *path)
{
  g_settings_set (LMP_PREFERENCES (preferences)->settings, "capture-folder", "^ay", path);
  show_folder (preferences);
}

static void
on_choose_folder (LmpPreferences *self)
{
  LmpChoice choice = { GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, _ ("Choose Folder") };

  lmp_choose_file (self, &choice, set_folder);
}

static void
on_reset_folder (LmpPreferences *self)
{
  set_folder (self, "");
}

static void
lmp_preferences_finalize (GObject *object)
{
  LmpPreferences *self = LMP_PREFERENCES (object);

  g_object_unref (self->settings);
  g_object_unref (self->player);
  G_OBJECT_CLASS (lmp_preferences_parent_class)->finalize (object);
}

static void
lmp_preferences_class_init (LmpPreferencesClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = lmp_preferences_finalize;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/limpet/Limpet/shell/preferences.ui");
  gtk_widget_class_bind_template_child (widget_class, LmpPreferences, tracking_group);
  gtk_widget_class_bind_template_child (widget_class, LmpPreferences, device_row);
  gtk_widget_class_bind_template_child (widget_class, LmpPreferences, device_names);
  gtk_widget_class_bind_template_child (widget_class, LmpPreferences, mirror_switch);
  gtk_widget_class_bind_template_child (widget_class, LmpPreferences, folder_row);
  gtk_widget_class_bind_template_child (widget_class, LmpPreferences, reset_button);
  gtk_widget_class_bind_template_callback (widget_class, on_choose_folder);
  gtk_widget_class_bind_template_callback (widget_class, on_reset_folder);
}

static void
lmp_preferences_init (LmpPreferences *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
lmp_preferences_present (LmpWindow *window)
{
  LmpPreferences *self = g_object_new (LMP_TYPE_PREFERENCES, "transient-for", window, NULL);

  self->settings = g_object_ref (lmp_window_get_settings (window));
  self->player = g_object_ref (lmp_window_get_player (window));
  g_settings_bind (self->settings, "mirror-cameras", self->mirror_switch, "active",
                   G_SETTINGS_BIND_DEFAULT);
  show_folder (self);
  lmp_devices_list (self, on_devices_listed);
  gtk_window_present (GTK_WINDOW (self));
}
