#include "ui/track/virtual-camera-button.h"

#include <glib/gi18n.h>

#include "core/jobs/live/commands/publishing.h"
#include "core/media/live/publisher.h"
#include "ui/shell/window.h"

#define SWITCH "virtual-camera"
#define EFFECT "virtual-camera-effect" /* also a key of the settings */
#define DEVICE "virtual-camera-device" /* its state is a device file, or "" for PipeWire */

struct _LmpVirtualCameraButton {
  AdwBin parent_instance;

  LmpView *view;
  LmpPlayer *player;
  LmpBlindness blindness;

  GtkWidget *virtual_camera_menu_button;
  GMenu *menu, *devices;
};

G_DEFINE_FINAL_TYPE (LmpVirtualCameraButton, lmp_virtual_camera_button, ADW_TYPE_BIN)

static GAction *
get_action (LmpVirtualCameraButton *self, const char *name)
{
  return g_action_map_lookup_action (lmp_view_get_actions (self->view), name);
}

static char *
get_choice (LmpVirtualCameraButton *self, const char *action)
{
  g_autoptr (GVariant) state = g_action_get_state (get_action (self, action));

  return g_variant_dup_string (state, NULL);
}

static LmpEffect
get_effect (LmpVirtualCameraButton *self)
{
  g_autofree char *name = get_choice (self, EFFECT);
  LmpEffect effect = 0;

  while (effect < LMP_EFFECT_FOLLOW && !g_str_equal (name, lmp_effect_get_name (effect)))
    effect++;
  return effect;
}

static gboolean
is_finder_chosen (LmpVirtualCameraButton *self)
{
  g_autofree char *choice = get_choice (self, "find");

  return *choice != '\0';
}

static void
send_subject (LmpVirtualCameraButton *self)
{
  LmpSession *session = lmp_player_get_session (self->player);

  if (session != NULL)
    lmp_session_set_subject (session, lmp_player_get_selected (self->player));
}

static void
publish (LmpVirtualCameraButton *self)
{
  g_autofree char *device = get_choice (self, DEVICE);
  LmpEffect effect = get_effect (self);

  lmp_session_publish (lmp_player_get_session (self->player), *device != '\0' ? device : NULL,
                       effect);
}

/* With nothing to follow or to hide, faces are what people mean. */
static void
find_faces_if_idle (LmpVirtualCameraButton *self)
{
  const LmpUpdate *update = lmp_player_get_update (self->player);

  if (get_effect (self) != LMP_EFFECT_BOXES && !is_finder_chosen (self) &&
      (update == NULL || update->results->len == 0))
    g_action_activate (get_action (self, "find"), g_variant_new_string ("faces"));
}

static void
change_switch (GSimpleAction *action, GVariant *state, gpointer button)
{
  LmpVirtualCameraButton *self = button;

  if (g_variant_get_boolean (state))
    publish (self);
  else
    lmp_session_stop_publishing (lmp_player_get_session (self->player));
}

static void
on_choice_changed (LmpVirtualCameraButton *self)
{
  const LmpSessionStatus *status = lmp_player_get_status (self->player);

  if (status == NULL || !status->publishing)
    return;
  publish (self);
  find_faces_if_idle (self);
}

/* The devices are listed anew for each source. With none, there is nothing to choose. */
static void
list_devices (LmpVirtualCameraButton *self)
{
  g_auto (GStrv) files = lmp_publisher_list_devices ();
  g_autofree char *chosen = get_choice (self, DEVICE);

  g_menu_remove_all (self->devices);
  if (files[0] != NULL)
    g_menu_append (self->devices, _ ("Through PipeWire"), "track." DEVICE "::");
  for (char **file = files; *file != NULL; file++) {
    g_autofree char *label = g_strdup_printf (_ ("Through %s"), *file);
    g_autofree char *action = g_strconcat ("track." DEVICE "::", *file, NULL);

    g_menu_append (self->devices, label, action);
  }
  if (!g_strv_contains ((const char *const *) files, chosen))
    g_action_change_state (get_action (self, DEVICE), g_variant_new_string (""));
}

static const char *
explain (LmpBlindness blindness)
{
  switch (blindness) {
  case LMP_BLIND_NO_TRACKER:
    return _ ("The virtual camera hides everything until the tracker runs");
  case LMP_BLIND_IDLE:
    return _ ("The virtual camera hides everything until there is a target");
  case LMP_BLIND_STOPPED:
    return _ ("Finding has stopped, so the virtual camera hides everything");
  case LMP_BLIND_CASCADE:
    return _ ("The virtual camera hides everything until a network does the finding");
  default:
    return _ ("The Virtual Camera Is On");
  }
}

static void
on_status_changed (LmpVirtualCameraButton *self)
{
  const LmpSessionStatus *status = lmp_player_get_status (self->player);
  gboolean is_on = status != NULL && status->publishing;
  LmpBlindness blindness = is_on ? status->blindness : LMP_BLIND_NOT;

  if (is_on && !gtk_widget_get_visible (GTK_WIDGET (self)))
    find_faces_if_idle (self);
  lmp_view_enable_action (self->view, SWITCH, status != NULL);
  g_simple_action_set_state (G_SIMPLE_ACTION (get_action (self, SWITCH)),
                             g_variant_new_boolean (is_on));
  gtk_widget_set_visible (GTK_WIDGET (self), is_on);
  gtk_widget_set_tooltip_text (self->virtual_camera_menu_button, explain (blindness));

  /* A wait that ends by itself needs no toast. */
  gboolean will_pass = blindness == LMP_BLIND_NOT || blindness == LMP_BLIND_NO_TRACKER ||
                       (blindness == LMP_BLIND_IDLE && is_finder_chosen (self));
  if (blindness != self->blindness && !will_pass)
    lmp_window_toast (lmp_view_get_window (self->view), "%s", explain (blindness));
  self->blindness = blindness;
}

static void
on_source_changed (LmpVirtualCameraButton *self)
{
  on_status_changed (self);
  list_devices (self);
}

static void
lmp_virtual_camera_button_class_init (LmpVirtualCameraButtonClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/limpet/Limpet/track/virtual-camera-button.ui");
  gtk_widget_class_bind_template_child (widget_class, LmpVirtualCameraButton,
                                        virtual_camera_menu_button);
  gtk_widget_class_bind_template_child (widget_class, LmpVirtualCameraButton, menu);
  gtk_widget_class_bind_template_child (widget_class, LmpVirtualCameraButton, devices);
}

static void
lmp_virtual_camera_button_init (LmpVirtualCameraButton *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
lmp_virtual_camera_button_attach (LmpVirtualCameraButton *self, LmpView *view)
{
  static const GActionEntry entries[] = {
    { SWITCH, .state = "false", .change_state = change_switch },
    { DEVICE, .parameter_type = "s", .state = "''" },
  };
  GSettings *settings = lmp_window_get_settings (lmp_view_get_window (view));
  g_autoptr (GAction) effect = g_settings_create_action (settings, EFFECT);
  g_autoptr (GMenu) section = g_menu_new ();
  g_autoptr (GMenu) view_menu = NULL;

  self->view = view;
  self->player = lmp_view_get_player (view);
  g_action_map_add_action_entries (lmp_view_get_actions (view), entries, G_N_ELEMENTS (entries),
                                   self);
  g_action_map_add_action (lmp_view_get_actions (view), effect);
  g_object_get (view, "menu", &view_menu, NULL);
  g_menu_append_submenu (section, _ ("_Virtual Camera"), G_MENU_MODEL (self->menu));
  g_menu_append_section (view_menu, NULL, G_MENU_MODEL (section));

  g_signal_connect_object (effect, "notify::state", G_CALLBACK (on_choice_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (get_action (self, DEVICE), "notify::state",
                           G_CALLBACK (on_choice_changed), self, G_CONNECT_SWAPPED);
  g_object_connect (self->player, "swapped-object-signal::status-changed", on_status_changed, self,
                    "swapped-object-signal::source-changed", on_source_changed, self,
                    "swapped-object-signal::notify::selected", send_subject, self, NULL);
  on_source_changed (self);
}
