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
  { "F9 F11", NULL, N_ ("Side panel; fullscreen") },
  { "F10", NULL, N_ ("Main menu") },
  { "<Control>comma", "win.preferences", N_ ("Preferences") },
  { "<Control>question", "win.shortcuts", N_ ("Keyboard shortcuts") },
  { "<Control>q", "window.close", N_ ("Quit") },
  { NULL },
};

static const LmpShortcut picture_shortcuts[] = {
  { "space", "win.play", N_ ("Play or pause") },
  { "<Shift>space", "win.play-backwards", N_ ("Play backwards") },
  { "less", "win.step-speed(-1)" },
  { "greater", "win.step-speed(1)" },
  { "less greater", NULL, N_ ("Slower or faster") },
  { "<Control>g", "win.go-to-frame", N_ ("Go to a frame or a time") },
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
  LMP_ARROW_SHORTCUTS ("<Control><Shift>", "win.pan"),
  { "<Control><Shift>Right", NULL, N_ ("Pan, with any arrow") },
  { "F9", "win.show-panel" },
  { "F11", "win.fullscreen" },
  { NULL },
};

static const LmpShortcut teaching_shortcuts[] = {
  { "F1", "win.manual", N_ ("Manual") },
  { "F5", "win.present", N_ ("Presentation mode") },
  { "Escape", NULL, N_ ("Leave presentation mode") },
  { "<Control>p", "win.save-picture", N_ ("Save the picture for slides") },
  { NULL },
};

/* It comes before any view's Escape. */
static const LmpShortcut presenting_shortcuts[] = {
  { "Escape", "win.stop-presenting" },
  { NULL },
};

static gboolean
has_source (LmpWindow *self)
{
  return lmp_player_get_session (self->player) != NULL || self->still != NULL;
}

static gboolean
moves_in_control (guint keyval)
{
  return (keyval >= GDK_KEY_Home && keyval <= GDK_KEY_End) ||
         (keyval >= GDK_KEY_KP_Home && keyval <= GDK_KEY_KP_End);
}

static gboolean
edits_text (guint keyval, GdkModifierType modifiers)
{
  guint letter = gdk_keyval_to_lower (keyval);

  if (keyval >= GDK_KEY_F1 && keyval <= GDK_KEY_F12)
    return FALSE;
  return !(modifiers & GDK_CONTROL_MASK) || letter < GDK_KEY_a || letter > GDK_KEY_z ||
         strchr ("acvxyz", (int) letter) != NULL;
}

/* After a click on a button, Space still plays. After Tab has led to one, Space presses it. GTK
 * leaves the focus in a menu that has closed until the next frame is drawn, or for good. */
static gboolean
is_free (gpointer window, GdkEvent *event)
{
  GtkWidget *focus = gtk_window_get_focus (window);
  guint keyval = gdk_key_event_get_keyval (event);
  gboolean activates = keyval == GDK_KEY_space || keyval == GDK_KEY_Return;

  if (focus == NULL || LMP_IS_PICTURE (focus) || !gtk_widget_get_mapped (focus))
    return TRUE;
  if (gtk_widget_get_native (focus) != window)
    return FALSE;
  if (GTK_IS_EDITABLE (focus) || GTK_IS_TEXT_VIEW (focus))
    return !edits_text (keyval, gdk_event_get_modifier_state (event));
  if (moves_in_control (keyval) && GTK_IS_RANGE (focus))
    return FALSE;
  return !(moves_in_control (keyval) || activates) ||
         (!gtk_widget_has_css_class (window, TABBING) && has_source (window));
}

static gboolean
is_for_view (gpointer view, GdkEvent *event)
{
  LmpWindow *window = lmp_view_get_window (view);

  return lmp_view_is_current (view) && has_source (window) && is_free (window, event);
}

static gboolean
on_key_pressed (LmpWindow *self, guint keyval)
{
  if (keyval == GDK_KEY_Tab || keyval == GDK_KEY_ISO_Left_Tab)
    gtk_widget_add_css_class (GTK_WIDGET (self), TABBING);
  return keyval == GDK_KEY_Escape && lmp_picture_cancel_drag (self->picture);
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

  lmp_shortcuts_add (GTK_WIDGET (self), general_shortcuts, NULL, NULL);
  lmp_shortcuts_add (GTK_WIDGET (self), teaching_shortcuts, NULL, NULL);
  lmp_shortcuts_add (GTK_WIDGET (self), picture_shortcuts, is_free, self);
  for (guint i = 0; i < self->views->len; i++) {
    LmpView *view = self->views->pdata[i];
    if (LMP_VIEW_GET_CLASS (view)->shortcuts != NULL)
      lmp_shortcuts_add (GTK_WIDGET (self), LMP_VIEW_GET_CLASS (view)->shortcuts, is_for_view,
                         view);
  }
  lmp_shortcuts_add (GTK_WIDGET (self), presenting_shortcuts, lmp_shortcuts_no_popover, self);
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
  const LmpShortcut *const own[] = { general_shortcuts, picture_shortcuts, teaching_shortcuts };

  lmp_shortcuts_describe (sections, "general", _ ("General"), own, G_N_ELEMENTS (own));
  for (guint i = 0; i < self->views->len; i++) {
    const LmpViewClass *class = LMP_VIEW_GET_CLASS (self->views->pdata[i]);
    if (class->shortcuts != NULL)
      lmp_shortcuts_describe (sections, class->name, _ (class->title), &class->shortcuts, 1);
  }
  lmp_shortcuts_present (GTK_WINDOW (self), sections);
}
