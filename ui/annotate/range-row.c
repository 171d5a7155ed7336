#include "ui/annotate/range-row.h"

#include <glib/gi18n.h>

struct _LmpRangeRow {
  AdwActionRow parent;

  GtkSwitch *range_switch;
  LmpPart part;
};

G_DEFINE_FINAL_TYPE (LmpRangeRow, lmp_range_row, ADW_TYPE_ACTION_ROW)

void
lmp_range_row_set_up (LmpRangeRow *self, LmpEditor *editor)
{
  gint64 first, last, all = lmp_annotation_get_clip (lmp_editor_get_annotation (editor))->frames;
  gboolean is_part = lmp_editor_get_range (editor, &first, &last);

  self->part = (LmpPart){ first, last - first + 1 };

  g_autofree char *title =
      g_strdup_printf (_ ("Only Frames %lld to %lld"), (long long) first, (long long) last);
  g_autofree char *subtitle =
      g_strdup_printf (_ ("The in and out points leave out %lld of the %lld frames"),
                       (long long) (all - self->part.frames), (long long) all);
  g_object_set (self, "title", title, "subtitle", subtitle, "visible", is_part, NULL);
  gtk_switch_set_active (self->range_switch, is_part);
}

LmpPart
lmp_range_row_get_part (LmpRangeRow *self)
{
  return gtk_switch_get_active (self->range_switch) ? self->part : (LmpPart){ 0 };
}

GtkSwitch *
lmp_range_row_get_switch (LmpRangeRow *self)
{
  return self->range_switch;
}

static void
lmp_range_row_class_init (LmpRangeRowClass *class)
{
}

static void
lmp_range_row_init (LmpRangeRow *self)
{
  AdwActionRow *row = ADW_ACTION_ROW (self);
  GtkWidget *icon = gtk_image_new_from_icon_name ("dialog-warning-symbolic");

  self->range_switch = g_object_new (GTK_TYPE_SWITCH, "valign", GTK_ALIGN_CENTER, NULL);
  adw_action_row_add_suffix (row, GTK_WIDGET (self->range_switch));
  adw_action_row_set_activatable_widget (row, GTK_WIDGET (self->range_switch));
  gtk_widget_add_css_class (icon, "warning");
  adw_action_row_add_prefix (row, icon);
  g_object_bind_property (self->range_switch, "active", icon, "visible", G_BINDING_SYNC_CREATE);
}
