/* The window's actions, and the keys that reach them. */
#include <glib/gi18n.h>

#include "ui/shell/about.h"
#include "ui/shell/chooser.h"
#include "ui/shell/preferences.h"
#include "ui/shell/shortcuts.h"
#include "ui/shell/stream-dialog.h"
#include "ui/shell/window-private.h"

#define ZOOM_STEP G_SQRT2
#define PAN_STEP 64 /* widget pixels */
/* The window has this style class while the user moves between controls by keyboard. */
#define TABBING "tabbing"

static const LmpShortcut general_shortcuts[] = {
  { "<Control>o", "win.open", N_ ("Open a file") },
  { "<Control><Shift>o", "win.open-folder", N_ ("Open a folder of pictures") },
  { "<Control>l", "win.open-stream", N_ ("Open a stream or a pipeline") },
  { "<Control>w", "win.close-source", N_ ("Close the file or the camera") },
  { "<Alt>1", "win.view('track')", N_ ("Track") },
  { "<Alt>2", "win.view('annotate')", N_ ("Annotate") },
  { "<Alt>3", "win.view('tune')", N_ ("Tune") },
  { "<Control>comma", "win.preferences", N_ ("Preferences") },
  { "<Control>question", "win.shortcuts", N_ ("Keyboard shortcuts") },
  { "<Control>q", "window.close", N_ ("Quit") },
  { NULL },
};

static const LmpShortcut picture_shortcuts[] = {
  { "space", "win.play", N_ ("Play or pause") },
  { "Right period", "win.step(1)", N_ ("Next frame") },
  { "Left comma", "win.step(-1)", N_ ("Previous frame") },
  { "Page_Down", "win.step(25)", N_ ("25 frames on") },
  { "Page_Up", "win.step(-25)", N_ ("25 frames back") },
  { "Home", "win.go-to-end(false)", N_ ("First frame") },
  { "End", "win.go-to-end(true)", N_ ("Last frame") },
  { "plus", "win.zoom-in", N_ ("Zoom in") },
  { "equal KP_Add <Control>plus <Control>equal", "win.zoom-in" },
  { "minus", "win.zoom-out", N_ ("Zoom out") },
  { "KP_Subtract <Control>minus", "win.zoom-out" },
  { "0", "win.zoom-fit", N_ ("Show the whole picture") },
  { "KP_0 <Control>0", "win.zoom-fit" },
  { "<Control><Shift>Left", "win.pan((1, 0))" },
  { "<Control><Shift>Right", "win.pan((-1, 0))" },
  { "<Control><Shift>Up", "win.pan((0, 1))" },
  { "<Control><Shift>Down", "win.pan((0, -1))" },
  { "<Control><Shift>Left...Right", NULL, N_ ("Pan (also up and down)") },
  { "F9", "win.show-panel", N_ ("Show or hide the side panel") },
  { "F11", "win.fullscreen", N_ ("Fullscreen") },
  { NULL },
};

static void
on_file_chosen (gpointer window, const char *path)
{
  lmp_window_open_file (window, path);
}

static void
open_dialog (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  LmpWindow *self = window;
  g_autoptr (GString) patterns = g_string_new ("video/* image/* *.ts");

  for (guint i = 0; i < self->views->len; i++) {
    const char *pattern = LMP_VIEW_GET_CLASS (self->views->pdata[i])->file_pattern;
    if (pattern != NULL)
      g_string_append_printf (patterns, " %s", pattern);
  }
  LmpChoice choice = {
    .action = GTK_FILE_CHOOSER_ACTION_OPEN,
    .title = _ ("Open File"),
    .filter_name = _ ("Videos, Pictures and Projects"),
    .patterns = patterns->str,
  };
  lmp_choose_file (self, &choice, on_file_chosen);
}

static void
open_folder (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  LmpChoice choice = { GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, _ ("Open Folder of Pictures") };

  lmp_choose_file (window, &choice, on_file_chosen);
}

static void
open_path (GSimpleAction *action, GVariant *path, gpointer window)
{
  g_autofree char *copy = g_variant_dup_bytestring (path, NULL);

  lmp_window_open_file (window, copy);
}

static void
open_camera (GSimpleAction *action, GVariant *id, gpointer window)
{
  const char *wish = g_variant_get_string (id, NULL);
  g_autoptr (LmpSource) source = lmp_source_new_camera (*wish != '\0' ? wish : NULL, NULL);

  lmp_window_open_source (window, source);
}

static void
open_stream (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  lmp_stream_dialog_present (window);
}

static void
open_demo (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_autoptr (LmpSource) source = lmp_source_new_demo ();

  lmp_window_open_source (window, source);
}

static void
reopen (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  lmp_window_open_source (window, lmp_player_get_source (LMP_WINDOW (window)->player));
}

static void
close_source (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  lmp_window_close_source (window);
}

static void
play (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  LmpSession *session = lmp_player_get_session (LMP_WINDOW (window)->player);

  if (lmp_session_get_status (session)->playing)
    lmp_session_pause (session);
  else
    lmp_session_play (session);
}

static void
step (GSimpleAction *action, GVariant *frames, gpointer window)
{
  lmp_session_step (lmp_player_get_session (LMP_WINDOW (window)->player),
                    g_variant_get_int32 (frames));
}

static void
go_to_end (GSimpleAction *action, GVariant *last, gpointer window)
{
  LmpPlayer *player = LMP_WINDOW (window)->player;
  gint64 frames = lmp_video_get_info (lmp_player_get_video (player))->frames;

  lmp_session_seek (lmp_player_get_session (player), g_variant_get_boolean (last) ? frames - 1 : 0);
}

static void
zoom_in (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  lmp_picture_zoom (LMP_WINDOW (window)->picture, ZOOM_STEP);
}

static void
zoom_out (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  lmp_picture_zoom (LMP_WINDOW (window)->picture, 1 / ZOOM_STEP);
}

static void
zoom_fit (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  lmp_picture_zoom_to_fit (LMP_WINDOW (window)->picture);
}

static void
pan (GSimpleAction *action, GVariant *direction, gpointer window)
{
  int across, down;

  g_variant_get (direction, "(ii)", &across, &down);
  lmp_picture_pan (LMP_WINDOW (window)->picture, across * PAN_STEP, down * PAN_STEP);
}

static void
toggle_fullscreen (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_object_set (window, "fullscreened", !gtk_window_is_fullscreen (window), NULL);
}

static void
show_view (GSimpleAction *action, GVariant *name, gpointer window)
{
  lmp_window_show_view (window, g_variant_get_string (name, NULL));
}

static void
show_preferences (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  lmp_preferences_present (window);
}

static void
show_about (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  lmp_about_present (window);
}

static void
show_shortcuts (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  LmpWindow *self = window;
  g_autoptr (GString) sections = g_string_new (NULL);

  lmp_shortcuts_describe (sections, "general", _ ("General"), general_shortcuts);
  lmp_shortcuts_describe (sections, "picture", _ ("Picture"), picture_shortcuts);
  for (guint i = 0; i < self->views->len; i++) {
    const LmpViewClass *class = LMP_VIEW_GET_CLASS (self->views->pdata[i]);
    lmp_shortcuts_describe (sections, class->name, _ (class->title), class->shortcuts);
  }
  lmp_shortcuts_present (window, sections);
}

static const GActionEntry actions[] = {
  { "open", open_dialog },
  { "open-folder", open_folder },
  { "open-path", open_path, "ay" },
  { "open-camera", open_camera, "s" },
  { "open-stream", open_stream },
  { "open-demo", open_demo },
  { "reopen", reopen },
  { "close-source", close_source },
  { "play", play },
  { "step", step, "i" },
  { "go-to-end", go_to_end, "b" },
  { "zoom-in", zoom_in },
  { "zoom-out", zoom_out },
  { "zoom-fit", zoom_fit },
  { "pan", pan, "(ii)" },
  { "fullscreen", toggle_fullscreen },
  { "view", show_view, "s" },
  { "preferences", show_preferences },
  { "shortcuts", show_shortcuts },
  { "about", show_about },
};

static void
enable (LmpWindow *self, const char *name, gboolean enabled)
{
  g_simple_action_set_enabled (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), name)), enabled);
}

void
lmp_window_update_actions (LmpWindow *self)
{
  const LmpSessionStatus *status = lmp_player_get_status (self->player);
  LmpVideo *video = lmp_player_get_video (self->player);
  gboolean live = lmp_player_get_source (self->player) != NULL;
  gboolean seekable = video != NULL && lmp_video_get_info (video)->frames > 1;

  enable (self, "reopen", live);
  enable (self, "close-source", live || video != NULL || self->opening != NULL);
  enable (self, "play", seekable || (live && status != NULL && status->input == LMP_INPUT_RUNNING));
  enable (self, "step", seekable);
  enable (self, "go-to-end", seekable);
}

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

static void
add_property_action (LmpWindow *self, const char *name, gpointer object, const char *property)
{
  g_autoptr (GPropertyAction) action = g_property_action_new (name, object, property);

  g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (action));
}

void
lmp_window_init_actions (LmpWindow *self)
{
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkEventController *clicks = GTK_EVENT_CONTROLLER (gtk_gesture_click_new ());

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  add_property_action (self, "show-panel", self->view_stack, "visible");
  add_property_action (self, "mirror", self->picture, "mirrored");

  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
  gtk_event_controller_set_propagation_phase (clicks, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (clicks, "pressed", G_CALLBACK (on_button_pressed), self);
  gtk_widget_add_controller (GTK_WIDGET (self), clicks);
}
