#include "ui/shell/start-page.h"

#include <glib/gi18n.h>

#include "core/media/live/camera.h"
#include "ui/shell/recent.h"
#include "ui/shell/text.h"

#define MAX_RECENT 3

struct _LmpStartPage {
  AdwBin parent_instance;

  GtkListBox *camera_list, *recent_list;
  GtkWidget *recent_group;
  GtkWidget *work_row; /* NULL if there is no unnamed work */
  gboolean is_stale;   /* the recent files have changed since they were listed */
};

G_DEFINE_FINAL_TYPE (LmpStartPage, lmp_start_page, ADW_TYPE_BIN)

static GtkWidget *
create_row (const char *title, const char *icon_name, const char *action, GVariant *target)
{
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "title-lines", 1,
                                 "icon-name", icon_name, "activatable", TRUE, "action-target",
                                 target, "action-name", action, NULL);
  g_autofree char *line = lmp_input_fit (title, LMP_NAME_LENGTH);

  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (row), line);
  return row;
}

static GtkWidget *
create_camera_row (gpointer camera, gpointer unused)
{
  return create_row (lmp_camera_get_name (camera), "camera-web-symbolic", "win.open-camera",
                     g_variant_new_string (lmp_camera_get_id (camera)));
}

static void
list_recent (LmpStartPage *self)
{
  g_auto (GStrv) paths = lmp_recent_list (MAX_RECENT);
  GtkListBoxRow *old;

  self->is_stale = FALSE;
  while ((old = gtk_list_box_get_row_at_index (self->recent_list, self->work_row != NULL)) != NULL)
    gtk_list_box_remove (self->recent_list, GTK_WIDGET (old));
  for (char **path = paths; *path != NULL; path++) {
    g_autofree char *name = g_filename_display_basename (*path);
    g_autofree char *place = g_filename_display_name (*path);
    GtkWidget *row = create_row (name, "document-open-recent-symbolic", "win.open-path",
                                 g_variant_new_bytestring (*path));
    gtk_widget_set_tooltip_text (row, place);
    gtk_list_box_append (self->recent_list, row);
  }
  gtk_widget_set_visible (self->recent_group, paths[0] != NULL || self->work_row != NULL);
}

/* A row that is replaced under the pointer would lose its click. */
static void
on_recent_changed (LmpStartPage *self)
{
  self->is_stale = TRUE;
  if (!(gtk_widget_get_state_flags (GTK_WIDGET (self->recent_list)) & GTK_STATE_FLAG_PRELIGHT))
    list_recent (self);
}

static gboolean
on_idle (gpointer page)
{
  if (gtk_widget_get_mapped (page) && LMP_START_PAGE (page)->is_stale)
    on_recent_changed (page);
  return G_SOURCE_REMOVE;
}

/* Later, since GTK may still be walking through the row that the pointer has left. */
static void
catch_up (LmpStartPage *self)
{
  if (self->is_stale)
    g_idle_add_full (G_PRIORITY_HIGH_IDLE, on_idle, g_object_ref (self), g_object_unref);
}

void
lmp_start_page_offer_work (LmpStartPage *self, const char *title, const char *path)
{
  if (self->work_row != NULL)
    gtk_list_box_remove (self->recent_list, g_steal_pointer (&self->work_row));
  if (path != NULL) {
    self->work_row = create_row (title, "document-edit-symbolic", "win.open-path",
                                 g_variant_new_bytestring (path));
    adw_action_row_add_suffix (ADW_ACTION_ROW (self->work_row), gtk_label_new (_ ("Resume")));
    gtk_list_box_prepend (self->recent_list, self->work_row);
  }
  gtk_widget_set_visible (self->recent_group,
                          gtk_list_box_get_row_at_index (self->recent_list, 0) != NULL);
}

static void
lmp_start_page_class_init (LmpStartPageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/limpet/Limpet/shell/start-page.ui");
  gtk_widget_class_bind_template_child (widget_class, LmpStartPage, camera_list);
  gtk_widget_class_bind_template_child (widget_class, LmpStartPage, recent_list);
  gtk_widget_class_bind_template_child (widget_class, LmpStartPage, recent_group);
}

static void
lmp_start_page_init (LmpStartPage *self)
{
  GtkEventController *motion = gtk_event_controller_motion_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (catch_up), self);
  gtk_widget_add_controller (GTK_WIDGET (self->recent_list), motion);
  g_signal_connect (self, "map", G_CALLBACK (catch_up), NULL);
  g_signal_connect_object (gtk_recent_manager_get_default (), "changed",
                           G_CALLBACK (on_recent_changed), self, G_CONNECT_SWAPPED);
  list_recent (self);
}

void
lmp_start_page_set_cameras (LmpStartPage *self, GListModel *cameras)
{
  gtk_list_box_bind_model (self->camera_list, cameras, create_camera_row, NULL, NULL);
}
