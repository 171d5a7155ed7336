#include "ui/annotate/object-row.h"

#define DOT_RADIUS 4.5

struct _LmpObjectRow {
  GtkBox parent;

  GtkDrawingArea *dot;
  GtkLabel *object_name, *object_class;
  GtkToggleButton *solo_toggle, *lock_toggle, *hide_toggle;

  LmpEditor *editor;
  guint id;
  gboolean has_box; /* on the frame on show */
};

G_DEFINE_FINAL_TYPE (LmpObjectRow, lmp_object_row, GTK_TYPE_BOX)

/* A ring, while the track has no box on this frame. */
static void
draw_dot (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer row)
{
  const LmpObjectRow *self = row;

  gdk_cairo_set_source_rgba (cr, lmp_colour_for_id (self->id));
  cairo_arc (cr, width / 2.0, height / 2.0, DOT_RADIUS - 0.5, 0, 2 * G_PI);
  if (self->has_box)
    cairo_fill_preserve (cr);
  cairo_stroke (cr);
}

/* A switch also changes when it follows its track, and then the two agree. */
static void
on_toggled (LmpObjectRow *self, GtkToggleButton *toggle)
{
  LmpTrackFlag flag = toggle == self->solo_toggle   ? LMP_FLAG_SOLO
                      : toggle == self->lock_toggle ? LMP_FLAG_LOCKED
                                                    : LMP_FLAG_HIDDEN;
  gboolean on = gtk_toggle_button_get_active (toggle);

  if (on == lmp_editor_has_flag (self->editor, flag, self->id))
    return;

  g_autoptr (GArray) ids = lmp_editor_list_selected (self->editor);
  if (!lmp_editor_is_selected (self->editor, self->id))
    g_array_append_val (g_array_set_size (ids, 0), self->id);
  lmp_editor_set_flag (self->editor, flag, ids, on);
}

static void
show_flag (LmpObjectRow *self, GtkToggleButton *toggle, LmpTrackFlag flag, const char *off_icon,
           const char *on_icon)
{
  gboolean on = lmp_editor_has_flag (self->editor, flag, self->id);

  if (on != gtk_toggle_button_get_active (toggle))
    gtk_toggle_button_set_active (toggle, on);
  if (g_strcmp0 (gtk_button_get_icon_name (GTK_BUTTON (toggle)), on ? on_icon : off_icon) != 0)
    gtk_button_set_icon_name (GTK_BUTTON (toggle), on ? on_icon : off_icon);
}

static void
show_text (GtkLabel *label, const char *text)
{
  if (!g_str_equal (gtk_label_get_text (label), text))
    gtk_label_set_text (label, text);
}

static void
show_selected (GtkWidget *row, gboolean selected)
{
  if (selected == ((gtk_widget_get_state_flags (row) & GTK_STATE_FLAG_SELECTED) != 0))
    return;
  if (selected)
    gtk_widget_set_state_flags (row, GTK_STATE_FLAG_SELECTED, FALSE);
  else
    gtk_widget_unset_state_flags (row, GTK_STATE_FLAG_SELECTED);
  gtk_accessible_update_state (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_STATE_SELECTED, selected, -1);
}

void
lmp_object_row_show (LmpObjectRow *self, const LmpTrack *track)
{
  const LmpAnnotation *annotation = lmp_editor_get_annotation (self->editor);
  g_autofree char *name = lmp_annotation_describe_track (annotation, track);
  LmpMark mark = lmp_track_get (track, lmp_editor_get_frame (self->editor));

  if (self->id != track->id || self->has_box != lmp_mark_has_box (&mark))
    gtk_widget_queue_draw (GTK_WIDGET (self->dot));
  self->id = track->id;
  self->has_box = lmp_mark_has_box (&mark);
  show_text (self->object_name, name);
  /* An unnamed track is called after its class. */
  show_text (self->object_class,
             *track->name != '\0' ? lmp_annotation_get_class (annotation, track->class_index) : "");
  gtk_widget_set_sensitive (GTK_WIDGET (self->object_name),
                            !lmp_editor_is_hidden (self->editor, track->id));
  show_flag (self, self->solo_toggle, LMP_FLAG_SOLO, "non-starred-symbolic", "starred-symbolic");
  show_flag (self, self->lock_toggle, LMP_FLAG_LOCKED, "changes-allow-symbolic",
             "changes-prevent-symbolic");
  show_flag (self, self->hide_toggle, LMP_FLAG_HIDDEN, "view-reveal-symbolic",
             "view-conceal-symbolic");
  show_selected (GTK_WIDGET (self), lmp_editor_is_selected (self->editor, track->id));
}

GtkWidget *
lmp_object_row_new (LmpEditor *editor)
{
  LmpObjectRow *self = g_object_new (LMP_TYPE_OBJECT_ROW, NULL);

  self->editor = editor;
  return GTK_WIDGET (self);
}

static void
lmp_object_row_class_init (LmpObjectRowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_LIST_ITEM);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/limpet/Limpet/annotate/object-row.ui");
  gtk_widget_class_bind_template_child (widget_class, LmpObjectRow, dot);
  gtk_widget_class_bind_template_child (widget_class, LmpObjectRow, object_name);
  gtk_widget_class_bind_template_child (widget_class, LmpObjectRow, object_class);
  gtk_widget_class_bind_template_child (widget_class, LmpObjectRow, solo_toggle);
  gtk_widget_class_bind_template_child (widget_class, LmpObjectRow, lock_toggle);
  gtk_widget_class_bind_template_child (widget_class, LmpObjectRow, hide_toggle);
  gtk_widget_class_bind_template_callback (widget_class, on_toggled);
}

static void
lmp_object_row_init (LmpObjectRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drawing_area_set_draw_func (self->dot, draw_dot, self, NULL);
}
