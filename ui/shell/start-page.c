#include "ui/shell/start-page.h"

#include "core/media/live/camera.h"
#include "ui/shell/recent.h"
#include "ui/shell/text.h"

#define MAX_RECENT 3

struct _LmpStartPage {
  AdwBin parent_instance;

  GtkListBox *camera_list, *recent_list;
  GtkWidget *recent_group;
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

  while ((old = gtk_list_box_get_row_at_index (self->recent_list, 0)) != NULL)
    gtk_list_box_remove (self->recent_list, GTK_WIDGET (old));
  for (char **path = paths; *path != NULL; path++) {
    g_autofree char *name = g_filename_display_basename (*path);
    g_autofree char *place = g_filename_display_name (*path);
    GtkWidget *row = create_row (name, "document-open-recent-symbolic", "win.open-path",
                                 g_variant_new_bytestring (*path));
    gtk_widget_set_tooltip_text (row, place);
    gtk_list_box_append (self->recent_list, row);
  }
  gtk_widget_set_visible (self->recent_group, paths[0] != NULL);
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
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_object (gtk_recent_manager_get_default (), "changed", G_CALLBACK (list_recent),
                           self, G_CONNECT_SWAPPED);
  list_recent (self);
}

void
lmp_start_page_set_cameras (LmpStartPage *self, GListModel *cameras)
{
  gtk_list_box_bind_model (self->camera_list, cameras, create_camera_row, NULL, NULL);
}
