/* The window's layout: which page, view and message it shows. */
#include <glib/gi18n.h>

#include "ui/parts.h"
#include "ui/shell/open-menu.h"
#include "ui/shell/window-private.h"

#define MAX_MESSAGE_LENGTH 400

#define DECLARE(name) GType lmp_##name##_view_get_type (void);
#define ADD(name) add_view (self, lmp_##name##_view_get_type ());
LMP_VIEWS (DECLARE)

#define CALL_VIEW(view, method, ...)                                                               \
  G_STMT_START                                                                                     \
  {                                                                                                \
    if ((view) != NULL && LMP_VIEW_GET_CLASS (view)->method != NULL)                               \
      LMP_VIEW_GET_CLASS (view)->method ((view), ##__VA_ARGS__);                                   \
  }                                                                                                \
  G_STMT_END

G_DEFINE_FINAL_TYPE (LmpWindow, lmp_window, ADW_TYPE_APPLICATION_WINDOW)

/* Jobs may hold the window, and report to it, after it has closed. */
static gboolean
is_destroyed (LmpWindow *self)
{
  return self->view_bindings == NULL;
}

static char *
describe_source (LmpWindow *self)
{
  LmpVideo *video = lmp_player_get_video (self->player);
  LmpSource *source = lmp_player_get_source (self->player);

  if (video != NULL)
    return g_filename_display_basename (lmp_video_get_path (video));
  if (self->camera != NULL)
    return g_strdup (lmp_camera_get_name (self->camera));
  return source != NULL ? g_strdup (source->title) : NULL;
}

/* What lasts for as long as its cause, or NULL. */
static char *
describe_trouble (const LmpSessionStatus *status)
{
  if (status == NULL || status->input == LMP_INPUT_FAILED)
    return NULL;
  if (status->input == LMP_INPUT_LOST)
    return g_strdup_printf (_ ("%s. Tracking will go on when the picture is back."),
                            status->input_error->message);
  if (status->engine == LMP_ENGINE_FAILED)
    return g_strdup_printf (_ ("Nothing can be tracked. %s"), status->engine_error->message);
  if (status->input == LMP_INPUT_ENDED)
    return g_strdup (_ ("The source has sent its last picture."));
  return NULL;
}

/* One paragraph that leaves room for the picture. The end of a message holds its cause. */
static char *
shorten (const char *message)
{
  g_autofree char *text = g_strdelimit (g_utf8_make_valid (message, -1), "\r\n", ' ');
  glong length = g_utf8_strlen (text, -1);
  if (length <= MAX_MESSAGE_LENGTH)
    return g_steal_pointer (&text);

  g_autofree char *head = g_utf8_substring (text, 0, MAX_MESSAGE_LENGTH / 2);
  return g_strconcat (head, "…", g_utf8_offset_to_pointer (text, length - MAX_MESSAGE_LENGTH / 2),
                      NULL);
}

static void
show_message (GtkInfoBar *bar, GtkLabel *label, const char *message)
{
  if (message != NULL) {
    g_autofree char *text = shorten (message);
    gtk_label_set_text (label, text);
  }
  gtk_info_bar_set_revealed (bar, message != NULL);
}

void
lmp_window_update_page (LmpWindow *self)
{
  const LmpSessionStatus *status = lmp_player_get_status (self->player);
  g_autofree char *name = describe_source (self);
  g_autofree char *trouble = describe_trouble (status);
  const char *page = name != NULL ? "picture" : self->opening != NULL ? "opening" : "start";

  if (status != NULL && status->input == LMP_INPUT_FAILED) {
    g_autofree char *text = shorten (status->input_error->message);
    g_autofree char *markup = g_markup_escape_text (text, -1);
    adw_status_page_set_description (self->failure_page, markup);
    page = "failure";
  }
  gboolean has_picture = g_str_equal (page, "picture");
  gboolean appears =
      has_picture && g_strcmp0 (gtk_stack_get_visible_child_name (self->pages), page) != 0;

  gtk_stack_set_visible_child_name (self->pages, page);
  gtk_stack_set_visible_child_name (self->title_stack, has_picture ? "views" : "title");
  gtk_widget_set_visible (self->panel_button, has_picture);
  gtk_widget_set_visible (self->waiting, lmp_player_get_update (self->player) == NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->opening_spinner), has_picture && self->opening != NULL);
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (self->name_label)), name != NULL);
  gtk_label_set_text (self->name_label, name != NULL ? name : "");
  gtk_window_set_title (GTK_WINDOW (self), name != NULL ? name : g_get_application_name ());
  show_message (self->status_bar, self->status_label, trouble);
  lmp_window_update_actions (self);
  if (appears)
    gtk_widget_grab_focus (GTK_WIDGET (self->picture));
}

static void
on_status_changed (LmpWindow *self)
{
  const LmpSessionStatus *status = lmp_player_get_status (self->player);

  if (status != NULL && status->camera != NULL)
    g_set_object (&self->camera, status->camera);
  lmp_window_update_page (self);
}

static LmpCamera *
find_camera (LmpWindow *self, const char *id)
{
  for (guint i = 0; i < g_list_model_get_n_items (self->cameras); i++) {
    g_autoptr (LmpCamera) camera = g_list_model_get_item (self->cameras, i);
    if (g_strcmp0 (id, lmp_camera_get_id (camera)) == 0)
      return g_steal_pointer (&camera);
  }
  return NULL;
}

static void
on_source_changed (LmpWindow *self)
{
  LmpVideo *video = lmp_player_get_video (self->player);
  LmpSource *source = lmp_player_get_source (self->player);
  gboolean is_camera = source != NULL && source->kind == LMP_SOURCE_CAMERA;
  gboolean mirrored = is_camera && g_settings_get_boolean (self->settings, "mirror-cameras");

  g_clear_object (&self->camera);
  if (is_camera)
    self->camera = find_camera (self, source->location);
  lmp_picture_set_frame (self->picture, NULL, NULL);
  lmp_picture_zoom_to_fit (self->picture);
  g_object_set (self->picture, "mirrored", mirrored, NULL);
  show_message (self->error_bar, self->error_label,
                video != NULL ? lmp_video_get_info (video)->damage : NULL);
  for (guint i = 0; i < self->views->len; i++)
    CALL_VIEW (LMP_VIEW (self->views->pdata[i]), source_changed);
  gtk_widget_grab_focus (GTK_WIDGET (self->picture));
}

static void
on_updated (LmpWindow *self, LmpUpdate *update)
{
  gtk_widget_hide (self->waiting);
  lmp_picture_set_frame (self->picture, update->frame, update->picture);
  CALL_VIEW (self->view, updated, update);
}

/* Each box that is drawn fails for the reason that the status bar gives already. */
static void
on_failed (LmpWindow *self, const GError *error)
{
  const LmpSessionStatus *status = lmp_player_get_status (self->player);

  if (status != NULL && status->engine == LMP_ENGINE_FAILED &&
      g_str_equal (error->message, status->engine_error->message))
    lmp_window_toast (self, "%s", _ ("Nothing can be tracked"));
  else
    lmp_window_show_error (self, error);
}

static void
on_draw (LmpWindow *self, const LmpCanvas *canvas)
{
  CALL_VIEW (self->view, draw, canvas);
}

static void
on_pointer (LmpWindow *self, const LmpPointer *pointer)
{
  CALL_VIEW (self->view, pointer, pointer);
}

static void
on_zoomed (LmpWindow *self)
{
  gtk_widget_set_visible (self->zoom_button, lmp_picture_get_viewport (self->picture)->zoom > 1);
}

/* The two pictures share their space equally, so the place of a hidden one must hide too. */
static void
on_companion_changed (LmpWindow *self)
{
  GtkWidget *companion = adw_bin_get_child (self->companion_bin);

  g_clear_pointer (&self->companion_binding, g_binding_unbind);
  gtk_widget_hide (GTK_WIDGET (self->companion_bin));
  if (companion != NULL)
    self->companion_binding = g_object_bind_property (companion, "visible", self->companion_bin,
                                                      "visible", G_BINDING_SYNC_CREATE);
}

static void
on_subtitle_changed (GtkLabel *label)
{
  gtk_widget_set_visible (GTK_WIDGET (label), *gtk_label_get_text (label) != '\0');
}

static void
on_view_menu_changed (LmpWindow *self)
{
  g_autoptr (GMenuModel) menu = NULL;

  for (; self->view_menu_items > 0; self->view_menu_items--)
    g_menu_remove (self->main_menu, 0);
  if (self->view != NULL && lmp_player_get_session (self->player) != NULL)
    g_object_get (self->view, "menu", &menu, NULL);
  /* The items are copied, since a section inside a section gets no separator. */
  for (int i = 0; menu != NULL && i < g_menu_model_get_n_items (menu); i++) {
    g_autoptr (GMenuItem) item = g_menu_item_new_from_model (menu, i);
    g_menu_insert_item (self->main_menu, self->view_menu_items++, item);
  }
}

static void
on_view_changed (LmpWindow *self)
{
  LmpView *old = self->view;

  lmp_picture_cancel_drag (self->picture);
  self->view = NULL;
  CALL_VIEW (old, leave);
  self->view = LMP_VIEW (adw_view_stack_get_visible_child (self->view_stack));
  g_binding_group_set_source (self->view_bindings, self->view);
  on_view_menu_changed (self);
  lmp_picture_set_substitute (self->picture, NULL);
  lmp_view_set_cursor (self->view, NULL);
  lmp_view_redraw (self->view);
  CALL_VIEW (self->view, enter);
}

static void
add_view (LmpWindow *self, GType type)
{
  LmpView *view = g_object_new (type, "window", self, NULL);
  const LmpViewClass *class = LMP_VIEW_GET_CLASS (view);

  g_ptr_array_add (self->views, view);
  adw_view_stack_add_titled_with_icon (self->view_stack, GTK_WIDGET (view), class->name,
                                       _ (class->title), class->icon_name);
  gtk_widget_insert_action_group (GTK_WIDGET (self), class->name,
                                  G_ACTION_GROUP (lmp_view_get_actions (view)));
  g_signal_connect_object (view, "notify::menu", G_CALLBACK (on_view_menu_changed), self,
                           G_CONNECT_SWAPPED);
}

static void
add_views (LmpWindow *self)
{
  LMP_VIEWS (ADD)
  g_binding_group_bind (self->view_bindings, "bottom", self->bottom_bin, "child", 0);
  g_binding_group_bind (self->view_bindings, "companion", self->companion_bin, "child", 0);
  g_binding_group_bind (self->view_bindings, "subtitle", self->subtitle_label, "label", 0);
  g_binding_group_bind (self->view_bindings, "tools",
                        lmp_playback_bar_get_tools_bin (self->playback_bar), "child", 0);
  g_signal_connect_swapped (self->view_stack, "notify::visible-child", G_CALLBACK (on_view_changed),
                            self);
  on_view_changed (self);
}

/* The views go first, while all that they may reach for is still there. */
static void
remove_views (LmpWindow *self)
{
  g_signal_handlers_disconnect_by_data (self->player, self);
  g_signal_handlers_disconnect_by_data (self->view_stack, self);
  self->view = NULL;
  g_clear_object (&self->view_bindings);
  adw_bin_set_child (self->bottom_bin, NULL);
  adw_bin_set_child (self->companion_bin, NULL);
  adw_bin_set_child (lmp_playback_bar_get_tools_bin (self->playback_bar), NULL);
  while (self->views->len > 0)
    adw_view_stack_remove (self->view_stack, g_ptr_array_steal_index (self->views, 0));
}

static void
lmp_window_dispose (GObject *object)
{
  LmpWindow *self = LMP_WINDOW (object);

  g_cancellable_cancel (self->opening);
  g_clear_object (&self->opening);
  g_clear_object (&self->toast);
  if (!is_destroyed (self))
    remove_views (self);
  G_OBJECT_CLASS (lmp_window_parent_class)->dispose (object);
}

static void
lmp_window_finalize (GObject *object)
{
  LmpWindow *self = LMP_WINDOW (object);

  g_object_unref (self->settings);
  g_object_unref (self->player);
  g_object_unref (self->cameras);
  g_clear_object (&self->camera);
  g_ptr_array_unref (self->views);
  G_OBJECT_CLASS (lmp_window_parent_class)->finalize (object);
}

static void
lmp_window_class_init (LmpWindowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = lmp_window_dispose;
  G_OBJECT_CLASS (class)->finalize = lmp_window_finalize;

  g_type_ensure (LMP_TYPE_PICTURE);
  g_type_ensure (LMP_TYPE_PLAYBACK_BAR);
  g_type_ensure (LMP_TYPE_START_PAGE);
  gtk_widget_class_set_template_from_resource (widget_class, "/app/limpet/Limpet/shell/window.ui");
  gtk_widget_class_bind_template_child (widget_class, LmpWindow, open_button);
  gtk_widget_class_bind_template_child (widget_class, LmpWindow, name_label);
  gtk_widget_class_bind_template_child (widget_class, LmpWindow, subtitle_label);
  gtk_widget_class_bind_template_child (widget_class, LmpWindow, opening_spinner);
  gtk_widget_class_bind_template_child (widget_class, LmpWindow, title_stack);
  gtk_widget_class_bind_template_child (widget_class, LmpWindow, pages);
  gtk_widget_class_bind_template_child (widget_class, LmpWindow, panel_button);
  gtk_widget_class_bind_template_child (widget_class, LmpWindow, main_menu);
  gtk_widget_class_bind_template_child (widget_class, LmpWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, LmpWindow, error_bar);
  gtk_widget_class_bind_template_child (widget_class, LmpWindow, error_label);
  gtk_widget_class_bind_template_child (widget_class, LmpWindow, status_bar);
  gtk_widget_class_bind_template_child (widget_class, LmpWindow, status_label);
  gtk_widget_class_bind_template_child (widget_class, LmpWindow, start_page);
  gtk_widget_class_bind_template_child (widget_class, LmpWindow, waiting);
  gtk_widget_class_bind_template_child (widget_class, LmpWindow, zoom_button);
  gtk_widget_class_bind_template_child (widget_class, LmpWindow, failure_page);
  gtk_widget_class_bind_template_child (widget_class, LmpWindow, picture);
  gtk_widget_class_bind_template_child (widget_class, LmpWindow, companion_bin);
  gtk_widget_class_bind_template_child (widget_class, LmpWindow, bottom_bin);
  gtk_widget_class_bind_template_child (widget_class, LmpWindow, playback_bar);
  gtk_widget_class_bind_template_child (widget_class, LmpWindow, view_stack);
  gtk_widget_class_bind_template_callback (widget_class, on_draw);
  gtk_widget_class_bind_template_callback (widget_class, on_pointer);
  gtk_widget_class_bind_template_callback (widget_class, on_zoomed);
  gtk_widget_class_bind_template_callback (widget_class, lmp_window_clear_error);
  gtk_widget_class_bind_template_callback (widget_class, on_companion_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_subtitle_changed);
}

static void
lmp_window_init (LmpWindow *self)
{
  self->player = lmp_player_new ();
  self->cameras = lmp_camera_list_new ();
  self->views = g_ptr_array_new ();
  self->view_bindings = g_binding_group_new ();
  gtk_widget_init_template (GTK_WIDGET (self));

  g_autoptr (GMenuModel) open_menu = lmp_open_menu_new (self->cameras);
  adw_split_button_set_menu_model (self->open_button, open_menu);
  lmp_start_page_set_cameras (self->start_page, self->cameras);
  lmp_playback_bar_set_player (self->playback_bar, self->player);

  g_signal_connect_swapped (self->player, "source-changed", G_CALLBACK (on_source_changed), self);
  g_signal_connect_swapped (self->player, "source-changed", G_CALLBACK (on_view_menu_changed),
                            self);
  g_signal_connect_swapped (self->player, "status-changed", G_CALLBACK (on_status_changed), self);
  g_signal_connect_swapped (self->player, "updated", G_CALLBACK (on_updated), self);
  g_signal_connect_swapped (self->player, "failed", G_CALLBACK (on_failed), self);
}

LmpWindow *
lmp_window_new (GtkApplication *application, GSettings *settings)
{
  LmpWindow *self = g_object_new (LMP_TYPE_WINDOW, "application", application, NULL);
  g_autofree char *device = g_settings_get_string (settings, "device");
  int width, height;

  self->settings = g_object_ref (settings);
  g_settings_get (settings, "window-size", "(ii)", &width, &height);
  gtk_window_set_default_size (GTK_WINDOW (self), MAX (width, -1), MAX (height, -1));
  g_object_set (self, "maximized", g_settings_get_boolean (settings, "window-maximized"), NULL);
  lmp_player_set_device (self->player, device);

  lmp_window_init_actions (self);
  lmp_window_init_opening (self);
  add_views (self);
  lmp_window_update_page (self);
  return self;
}

LmpPlayer *
lmp_window_get_player (LmpWindow *self)
{
  return self->player;
}

LmpPicture *
lmp_window_get_picture (LmpWindow *self)
{
  return self->picture;
}

GSettings *
lmp_window_get_settings (LmpWindow *self)
{
  return self->settings;
}

LmpView *
lmp_window_get_view (LmpWindow *self)
{
  return self->view;
}

void
lmp_window_show_view (LmpWindow *self, const char *name)
{
  GtkWidget *view = adw_view_stack_get_child_by_name (self->view_stack, name);

  if (view != NULL)
    adw_view_stack_set_visible_child (self->view_stack, view);
}

void
lmp_window_show_error (LmpWindow *self, const GError *error)
{
  if (!is_destroyed (self) && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    show_message (self->error_bar, self->error_label, error->message);
}

void
lmp_window_clear_error (LmpWindow *self)
{
  if (!is_destroyed (self))
    show_message (self->error_bar, self->error_label, NULL);
}

void
lmp_window_toast (LmpWindow *self, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_autofree char *text = g_strdup_vprintf (format, args);
  va_end (args);
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autofree char *markup = g_markup_escape_text (valid, -1);
  lmp_window_add_toast (self, adw_toast_new (markup));
}

static void
on_toast_dismissed (LmpWindow *self, AdwToast *toast)
{
  if (self->toast == toast)
    g_clear_object (&self->toast);
}

/* A new message replaces the last, so that none is shown late. */
void
lmp_window_add_toast (LmpWindow *self, AdwToast *toast)
{
  if (is_destroyed (self)) {
    g_object_unref (toast);
    return;
  }
  if (self->toast != NULL)
    adw_toast_dismiss (self->toast);
  g_set_object (&self->toast, toast);
  g_signal_connect_object (toast, "dismissed", G_CALLBACK (on_toast_dismissed), self,
                           G_CONNECT_SWAPPED);
  adw_toast_overlay_add_toast (self->toasts, toast);
}
