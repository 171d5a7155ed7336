/* The window's keys, and who gets each: the control in focus, the view or the window. */
#include <glib/gi18n.h>

#include "ui/shell/shortcuts.h"
#include "ui/shell/window-private.h"

/* The window has this style class while the user moves between controls by keyboard. */
#define TABBING "tabbing"

static const LmpShortcut general_shortcuts[] = {
  { "<Control>o", "win.open", N_ ("Open a file") },
  { "<Control><Shift>o", "win.open-folder", N_ ("Open a folder of pictures") },
  { "<Control>l", "win.open-stream", N_ ("Open a stream or a pipeline") },
  { "<Control>w", "win.close-source", N_ ("Close the file or the camera") },
  { "<Alt>1", "win.view('track')" },
  { "<Alt>2", "win.view('annotate')" },
  { "<Alt>3", "win.view('tune')" },
  { "<Alt>1...3", NULL, N_ ("Track, Annotate or Tune") },
  { "F10", NULL, N_ ("Main menu") },
  { "<Control>comma", "win.preferences", N_ ("Preferences") },
  { "<Control>question", "win.shortcuts", N_ ("Keyboard shortcuts") },
  { "<Control>q", "window.close", N_ ("Quit") },
  { NULL },
};

static const LmpShortcut picture_shortcuts[] = {
  { "space", "win.play", N_ ("Play or pause") },
  { "Left comma", "win.step(-1)" },
  { "Right period", "win.step(1)" },
  { "Left Right", NULL, N_ ("One frame") },
  { "Page_Up", "win.step(-25)" },
  { "Page_Down", "win.step(25)" },
  { "Page_Up Page_Down", NULL, N_ ("25 frames") },
  { "Home", "win.go-to-end(false)" },
  { "End", "win.go-to-end(true)" },
  { "Home End", NULL, N_ ("First or last frame") },
  { "plus equal KP_Add <Control>plus <Control>equal", "win.zoom-in" },
  { "minus KP_Subtract <Control>minus", "win.zoom-out" },
  { "plus minus", NULL, N_ ("Zoom") },
  { "0", "win.zoom-fit", N_ ("Whole picture") },
  { "KP_0 <Control>0", "win.zoom-fit" },
  { "<Control><Shift>Left", "win.pan((1, 0))" },
  { "<Control><Shift>Right", "win.pan((-1, 0))" },
  { "<Control><Shift>Up", "win.pan((0, 1))" },
  { "<Control><Shift>Down", "win.pan((0, -1))" },
  { "<Control><Shift>Right", NULL, N_ ("Pan, with any arrow") },
  { "F9", "win.show-panel", N_ ("Side panel") },
  { "F11", "win.fullscreen", N_ ("Fullscreen") },
  { NULL },
};

static gboolean
moves_in_control (guint keyval)
{
  return (keyval >= GDK_KEY_Home && keyval <= GDK_KEY_End) ||
         (keyval >= GDK_KEY_KP_Home && keyval <= GDK_KEY_KP_End);
}

/* After a click on a button, Space still plays. After Tab has led to one, Space presses it. */
static gboolean
focus_needs_key (LmpWindow *self, guint keyval)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));
  gboolean activates = keyval == GDK_KEY_space || keyval == GDK_KEY_Return;

  if (focus == NULL || LMP_IS_PICTURE (focus))
    return FALSE;
  if (gtk_widget_get_native (focus) != GTK_NATIVE (self))
    return TRUE;
  if (GTK_IS_EDITABLE (focus) || GTK_IS_TEXT_VIEW (focus))
    return TRUE;
  if (moves_in_control (keyval) && GTK_IS_RANGE (focus))
    return TRUE;
  return (moves_in_control (keyval) || activates) &&
         (gtk_widget_has_css_class (GTK_WIDGET (self), TABBING) ||
          lmp_player_get_session (self->player) == NULL);
}

static gboolean
offer_key_to_view (LmpWindow *self, GdkEvent *event, guint keyval, GdkModifierType modifiers)
{
  const LmpViewClass *class = LMP_VIEW_GET_CLASS (self->view);

  if (lmp_player_get_session (self->player) == NULL)
    return FALSE;
  if (keyval == GDK_KEY_Escape && lmp_picture_cancel_drag (self->picture))
    return TRUE;
  return lmp_shortcuts_activate (class->shortcuts, event, self->view) ||
         (class->key_pressed != NULL &&
          class->key_pressed (self->view, keyval,
                              modifiers & gtk_accelerator_get_default_mod_mask ()));
}

static gboolean
on_key_pressed (LmpWindow *self, guint keyval, guint keycode, GdkModifierType modifiers,
                GtkEventController *controller)
{
  GdkEvent *event = gtk_event_controller_get_current_event (controller);

  if (keyval == GDK_KEY_Tab || keyval == GDK_KEY_ISO_Left_Tab)
    gtk_widget_add_css_class (GTK_WIDGET (self), TABBING);
  if (!focus_needs_key (self, keyval) &&
      (offer_key_to_view (self, event, keyval, modifiers) ||
       lmp_shortcuts_activate (picture_shortcuts, event, self->view)))
    return GDK_EVENT_STOP;
  return lmp_shortcuts_activate (general_shortcuts, event, self->view);
}

static void
on_button_pressed (LmpWindow *self)
{
  gtk_widget_remove_css_class (GTK_WIDGET (self), TABBING);
}

void
lmp_window_init_keys (LmpWindow *self)
{
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkEventController *clicks = GTK_EVENT_CONTROLLER (gtk_gesture_click_new ());

  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
  gtk_event_controller_set_propagation_phase (clicks, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (clicks, "pressed", G_CALLBACK (on_button_pressed), self);
  gtk_widget_add_controller (GTK_WIDGET (self), clicks);
}

void
lmp_window_show_shortcuts (LmpWindow *self)
{
  g_autoptr (GString) sections = g_string_new (NULL);
  const LmpShortcut *const own[] = { general_shortcuts, picture_shortcuts };

  lmp_shortcuts_describe (sections, "general", _ ("General"), own, G_N_ELEMENTS (own));
  for (guint i = 0; i < self->views->len; i++) {
    const LmpViewClass *class = LMP_VIEW_GET_CLASS (self->views->pdata[i]);
    if (class->shortcuts != NULL)
      lmp_shortcuts_describe (sections, class->name, _ (class->title), &class->shortcuts, 1);
  }
  lmp_shortcuts_present (GTK_WINDOW (self), sections);
}
