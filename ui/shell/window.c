/* The window's layout: which page it shows, and what is on it. */
#include <glib/gi18n.h>

#include "ui/shell/open-menu.h"
#include "ui/shell/text.h"
#include "ui/shell/window-private.h"

G_DEFINE_FINAL_TYPE (LmpWindow, lmp_window, ADW_TYPE_APPLICATION_WINDOW)

static guint page_updated_signal;

static char *
describe_source (LmpWindow *self)
{
  LmpVideo *video = lmp_player_get_video (self->player);
  LmpSource *source = lmp_player_get_source (self->player);

  if (video != NULL)
    return lmp_text_for_file (lmp_video_get_path (video));
  if (self->camera != NULL)
    return lmp_input_fit (lmp_camera_get_name (self->camera), LMP_NAME_LENGTH);
  return source != NULL ? lmp_input_fit (source->title, LMP_NAME_LENGTH) : NULL;
}

void
lmp_window_update_page (LmpWindow *self)
{
  const LmpSessionStatus *status = lmp_player_get_status (self->player);
  g_autofree char *name = self->still == NULL ? describe_source (self) : NULL;
  const char *page = name != NULL ? "picture" : self->opening != NULL ? "opening" : "start";

  if (self->still != NULL) {
    page = "picture";
  } else if (status != NULL && status->input == LMP_INPUT_FAILED) {
    g_autofree char *text = lmp_input_fit (status->input_error->message, LMP_MESSAGE_LENGTH);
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
  gtk_widget_set_visible (self->waiting,
                          self->still == NULL && lmp_player_get_update (self->player) == NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->playback_bar), self->still == NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->opening_spinner), has_picture && self->opening != NULL);
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (self->name_label)), name != NULL);
  gtk_label_set_text (self->name_label, name != NULL ? name : "");
  gtk_window_set_title (GTK_WINDOW (self), name != NULL ? name : g_get_application_name ());
  g_signal_emit (self, page_updated_signal, 0);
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
  LmpSource *source = lmp_player_get_source (self->player);
  gboolean is_camera = source != NULL && source->kind == LMP_SOURCE_CAMERA;
  gboolean mirrored = is_camera && g_settings_get_boolean (self->settings, "mirror-cameras");

  g_clear_object (&self->camera);
  if (is_camera)
    self->camera = find_camera (self, source->location);
  lmp_picture_set_frame (self->picture, NULL, NULL);
  lmp_picture_zoom_to_fit (self->picture);
  g_object_set (self->picture, "mirrored", mirrored, NULL);
  gtk_widget_grab_focus (GTK_WIDGET (self->picture));
}

static void
on_updated (LmpWindow *self, LmpUpdate *update)
{
  gtk_widget_hide (self->waiting);
  if (self->still == NULL)
    lmp_picture_set_frame (self->picture, update->frame, update->picture);
}

static void
on_zoomed (LmpWindow *self)
{
  gtk_widget_set_visible (self->zoom_button, lmp_picture_get_viewport (self->picture)->zoom > 1);
}

static void
on_subtitle_changed (GtkLabel *label)
{
  gtk_widget_set_visible (GTK_WIDGET (label), *gtk_label_get_text (label) != '\0');
}

/* The views go first, while all that they may reach for is still there. */
static void
remove_views (LmpWindow *self)
{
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
  if (!self->destroyed) {
    self->destroyed = TRUE;
    g_signal_handlers_disconnect_by_data (self->player, self);
    remove_views (self);
  }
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
  g_clear_object (&self->presented_style);
  g_clear_pointer (&self->still, lmp_update_unref);
  g_ptr_array_unref (self->views);
  G_OBJECT_CLASS (lmp_window_parent_class)->finalize (object);
}

static void
lmp_window_class_init (LmpWindowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = lmp_window_dispose;
  G_OBJECT_CLASS (class)->finalize = lmp_window_finalize;

  page_updated_signal = g_signal_new ("page-updated", LMP_TYPE_WINDOW, G_SIGNAL_RUN_LAST, 0, NULL,
                                      NULL, NULL, G_TYPE_NONE, 0);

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
  gtk_widget_class_bind_template_child (widget_class, LmpWindow, menu_button);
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
  gtk_widget_class_bind_template_callback (widget_class, on_zoomed);
  gtk_widget_class_bind_template_callback (widget_class, on_subtitle_changed);
}

static void
lmp_window_init (LmpWindow *self)
{
  self->player = lmp_player_new ();
  self->cameras = lmp_camera_list_new ();
  self->views = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));

  g_autoptr (GMenuModel) open_menu = lmp_open_menu_new (self->cameras);
  adw_split_button_set_menu_model (self->open_button, open_menu);
  /* libadwaita 1.2 gives the arrow no name. */
  gtk_accessible_update_property (
      GTK_ACCESSIBLE (gtk_widget_get_last_child (GTK_WIDGET (self->open_button))),
      GTK_ACCESSIBLE_PROPERTY_LABEL, adw_split_button_get_dropdown_tooltip (self->open_button), -1);
  lmp_start_page_set_cameras (self->start_page, self->cameras);
  lmp_playback_bar_set_player (self->playback_bar, self->player);

  g_signal_connect_swapped (self->player, "source-changed", G_CALLBACK (on_source_changed), self);
  g_signal_connect_swapped (self->player, "status-changed", G_CALLBACK (on_status_changed), self);
  g_signal_connect_swapped (self->player, "updated", G_CALLBACK (on_updated), self);
}

void
lmp_window_offer_work (LmpWindow *self, const char *title, const char *path)
{
  lmp_start_page_offer_work (self->start_page, title, path);
}

void
lmp_window_set_still (LmpWindow *self, LmpUpdate *still)
{
  const LmpUpdate *shown = still != NULL ? still : lmp_player_get_update (self->player);

  g_clear_pointer (&self->still, lmp_update_unref);
  self->still = still != NULL ? lmp_update_ref (still) : NULL;
  lmp_picture_set_frame (self->picture, shown != NULL ? shown->frame : NULL,
                         shown != NULL ? shown->picture : NULL);
  lmp_picture_zoom_to_fit (self->picture);
  lmp_window_update_page (self);
}

LmpUpdate *
lmp_window_get_still (LmpWindow *self)
{
  return self->still;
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
