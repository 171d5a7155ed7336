#include "ui/track/camera-button.h"
#include "core/jobs/live/commands/camera.h"

#include <math.h>

typedef struct {
  GtkWidget *box;
  GtkCheckButton *automatic;
  GtkRange *scale;
} ControlWidgets;

struct _LmpCameraButton {
  AdwBin parent_instance;

  LmpPlayer *player;
  LmpCamera *camera; /* whose modes are listed */
  gboolean showing;  /* the widgets are being set from the status, not by the user */

  GtkDropDown *mode_list;
  GtkStringList *mode_names;
  ControlWidgets controls[LMP_N_CONTROLS];
};

G_DEFINE_FINAL_TYPE (LmpCameraButton, lmp_camera_button, ADW_TYPE_BIN)

static void
list_modes (LmpCameraButton *self)
{
  const GArray *modes = lmp_camera_get_modes (self->camera);

  gtk_string_list_splice (self->mode_names, 0,
                          g_list_model_get_n_items (G_LIST_MODEL (self->mode_names)), NULL);
  for (guint i = 0; i < modes->len; i++)
    gtk_string_list_take (self->mode_names,
                          lmp_camera_mode_to_string (&g_array_index (modes, LmpCameraMode, i)));
}

static void
show_mode (LmpCameraButton *self, const LmpCameraMode *mode)
{
  g_autofree char *name = lmp_camera_mode_to_string (mode);

  for (guint i = 0; i < lmp_camera_get_modes (self->camera)->len; i++)
    if (g_str_equal (name, gtk_string_list_get_string (self->mode_names, i)))
      gtk_drop_down_set_selected (self->mode_list, i);
}

static void
show_control (const ControlWidgets *widgets, const LmpControl *control)
{
  gtk_widget_set_visible (widgets->box, control->available);
  if (!control->available)
    return;
  gtk_widget_set_visible (GTK_WIDGET (widgets->automatic), control->has_automatic);
  gtk_check_button_set_active (widgets->automatic, control->automatic);
  gtk_widget_set_sensitive (GTK_WIDGET (widgets->scale), !control->automatic);
  gtk_range_set_range (widgets->scale, control->low, MAX (control->high, control->low + 1));
  gtk_range_set_increments (widgets->scale, control->step, (control->high - control->low) / 10.0);
  /* The camera's answers lag behind a slider that is being moved. */
  if (!gtk_widget_has_focus (GTK_WIDGET (widgets->scale)))
    gtk_range_set_value (widgets->scale, control->value);
}

static void
on_status_changed (LmpCameraButton *self)
{
  const LmpSessionStatus *status = lmp_player_get_status (self->player);
  LmpCamera *camera = status != NULL ? status->camera : NULL;
  gboolean is_new = g_set_object (&self->camera, camera);

  gtk_widget_set_visible (GTK_WIDGET (self), camera != NULL);
  if (camera == NULL)
    return;

  self->showing = TRUE;
  if (is_new)
    list_modes (self);
  show_mode (self, &status->mode);
  for (int kind = 0; kind < LMP_N_CONTROLS; kind++)
    show_control (&self->controls[kind], &status->controls[kind]);
  self->showing = FALSE;
}

static void
on_mode_selected (LmpCameraButton *self)
{
  guint selected = gtk_drop_down_get_selected (self->mode_list);

  if (self->showing || self->camera == NULL || selected == GTK_INVALID_LIST_POSITION)
    return;
  lmp_session_set_mode (
      lmp_player_get_session (self->player),
      &g_array_index (lmp_camera_get_modes (self->camera), LmpCameraMode, selected));
}

static void
on_control_changed (LmpCameraButton *self, GtkWidget *widget)
{
  for (int kind = 0; !self->showing && self->camera != NULL && kind < LMP_N_CONTROLS; kind++) {
    const ControlWidgets *widgets = &self->controls[kind];
    if (gtk_widget_is_ancestor (widget, widgets->box))
      lmp_session_set_control (lmp_player_get_session (self->player), kind,
                               gtk_check_button_get_active (widgets->automatic),
                               (int) lround (gtk_range_get_value (widgets->scale)));
  }
}

static void
lmp_camera_button_dispose (GObject *object)
{
  g_clear_object (&LMP_CAMERA_BUTTON (object)->camera);
  G_OBJECT_CLASS (lmp_camera_button_parent_class)->dispose (object);
}

static void
bind_control (GtkWidgetClass *class, const char *prefix, LmpControlKind kind)
{
  static const struct {
    const char *name;
    gssize offset;
  } parts[] = {
    { "box", G_STRUCT_OFFSET (ControlWidgets, box) },
    { "automatic", G_STRUCT_OFFSET (ControlWidgets, automatic) },
    { "scale", G_STRUCT_OFFSET (ControlWidgets, scale) },
  };
  gssize start = G_STRUCT_OFFSET (LmpCameraButton, controls) + kind * sizeof (ControlWidgets);

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++) {
    g_autofree char *id = g_strconcat (prefix, "_", parts[i].name, NULL);
    gtk_widget_class_bind_template_child_full (class, id, FALSE, start + parts[i].offset);
  }
}

static void
lmp_camera_button_class_init (LmpCameraButtonClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = lmp_camera_button_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/limpet/Limpet/track/camera-button.ui");
  gtk_widget_class_bind_template_child (widget_class, LmpCameraButton, mode_list);
  gtk_widget_class_bind_template_child (widget_class, LmpCameraButton, mode_names);
  bind_control (widget_class, "exposure", LMP_CONTROL_EXPOSURE);
  bind_control (widget_class, "focus", LMP_CONTROL_FOCUS);
  gtk_widget_class_bind_template_callback (widget_class, on_mode_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_control_changed);
}

static void
lmp_camera_button_init (LmpCameraButton *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
lmp_camera_button_set_player (LmpCameraButton *self, LmpPlayer *player)
{
  self->player = player;
  g_signal_connect_object (player, "status-changed", G_CALLBACK (on_status_changed), self,
                           G_CONNECT_SWAPPED);
}
