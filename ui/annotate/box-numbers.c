#include "ui/annotate/box-numbers.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/base/input.h"
#include "ui/annotate/placing.h"

static const struct {
  const char *caption, *name;
  gsize offset; /* in an LmpMark */
} fields[] = {
  { N_ ("X"), N_ ("Left Edge"), offsetof (LmpMark, box.x) },
  { N_ ("Y"), N_ ("Top Edge"), offsetof (LmpMark, box.y) },
  { N_ ("Width"), N_ ("Width"), offsetof (LmpMark, box.w) },
  { N_ ("Height"), N_ ("Height"), offsetof (LmpMark, box.h) },
  { N_ ("Angle"), N_ ("Angle in Degrees, Clockwise"), offsetof (LmpMark, angle) },
};

#define N_FIELDS G_N_ELEMENTS (fields)
#define NUMBER(mark, field) G_STRUCT_MEMBER (double, mark, fields[field].offset)

struct _LmpBoxNumbers {
  GtkGrid parent;

  GtkEditable *entries[N_FIELDS];
  LmpEditor *editor;
  guint id;      /* of the track on show */
  LmpMark shown; /* what is typed stays until this changes */
};

G_DEFINE_FINAL_TYPE (LmpBoxNumbers, lmp_box_numbers, GTK_TYPE_GRID)

static char *
format (const LmpMark *mark, guint field)
{
  double rounded = round (10 * NUMBER (mark, field)) / 10 + 0.0; /* never -0 */

  return lmp_mark_has_box (mark) ? g_strdup_printf ("%.8g", rounded) : g_strdup ("");
}

static void
show_field (LmpBoxNumbers *self, guint field)
{
  g_autofree char *text = format (&self->shown, field);

  if (!g_str_equal (text, gtk_editable_get_text (self->entries[field])))
    gtk_editable_set_text (self->entries[field], text);
}

static void
on_changed (LmpBoxNumbers *self)
{
  LmpMark mark = lmp_editor_get_mark (self->editor), earlier = self->shown;
  guint id = lmp_editor_get_selected (self->editor);
  gboolean is_other = id != self->id || mark.frame != earlier.frame ||
                      lmp_mark_has_box (&mark) != lmp_mark_has_box (&earlier);

  self->id = id;
  self->shown = mark;
  for (guint field = 0; field < N_FIELDS; field++) {
    if (is_other || NUMBER (&mark, field) != NUMBER (&earlier, field))
      show_field (self, field);
  }
  gtk_widget_set_sensitive (GTK_WIDGET (self),
                            lmp_mark_has_box (&mark) && !lmp_editor_is_locked (self->editor, id));
}

/* Either decimal mark will do, and so will a degree sign. */
static gboolean
parse (const char *text, double *number)
{
  g_autofree char *plain = g_strstrip (g_strdelimit (g_strdup (text), ",", '.'));
  char *end;

  *number = g_ascii_strtod (plain, &end);
  return end != plain && (*end == '\0' || g_str_equal (end, "°")) && isfinite (*number);
}

/* Why @mark cannot be stored, or NULL. */
static const char *
check (LmpBoxNumbers *self, const LmpMark *mark)
{
  const LmpClip *clip = lmp_annotation_get_clip (lmp_editor_get_annotation (self->editor));
  LmpBox hull = lmp_mark_get_hull (mark);
  LmpBox inside = lmp_box_clip (&hull, clip->width, clip->height);

  for (guint field = 0; field < N_FIELDS; field++) {
    if (fabs (NUMBER (mark, field)) > LMP_MAX_COORDINATE)
      return _ ("That number is too large");
  }
  if (mark->box.w <= 0 || mark->box.h <= 0)
    return _ ("A box needs a width and a height above 0");
  return inside.w > 0 && inside.h > 0 ? NULL : _ ("That would put the box outside the picture");
}

static void
apply_field (LmpBoxNumbers *self, guint field)
{
  const char *text = gtk_editable_get_text (self->entries[field]);
  g_autofree char *unchanged = format (&self->shown, field);
  LmpMark mark = self->shown;

  if (g_str_equal (text, unchanged))
    return;
  if (!parse (text, &NUMBER (&mark, field))) {
    g_autofree char *quoted = lmp_input_quote (text);
    lmp_window_toast (lmp_editor_get_window (self->editor), _ ("“%s” is not a number"), quoted);
  } else if (check (self, &mark) != NULL) {
    lmp_window_toast (lmp_editor_get_window (self->editor), "%s", check (self, &mark));
  } else {
    lmp_placing_correct (self->editor, &mark, FALSE);
  }
  show_field (self, field);
}

static void
apply (LmpBoxNumbers *self)
{
  for (guint field = 0; field < N_FIELDS && gtk_widget_get_mapped (GTK_WIDGET (self)) &&
                        gtk_widget_is_sensitive (GTK_WIDGET (self));
       field++)
    apply_field (self, field);
}

static void
on_activate (LmpBoxNumbers *self)
{
  apply (self);
  gtk_widget_grab_focus (GTK_WIDGET (lmp_view_get_picture (lmp_editor_get_view (self->editor))));
}

/* Escape drops what was typed, and goes on to leave the field. */
static gboolean
revert (GtkWidget *widget, GVariant *arguments, gpointer unused)
{
  for (guint field = 0; field < N_FIELDS; field++)
    show_field (LMP_BOX_NUMBERS (widget), field);
  return GDK_EVENT_PROPAGATE;
}

void
lmp_box_numbers_set_editor (LmpBoxNumbers *self, LmpEditor *editor)
{
  self->editor = editor;
  g_signal_connect_object (editor, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
}

static void
lmp_box_numbers_class_init (LmpBoxNumbersClass *class)
{
  gtk_widget_class_add_binding (GTK_WIDGET_CLASS (class), GDK_KEY_Escape, 0, revert, NULL);
}

static void
add_field (LmpBoxNumbers *self, guint field)
{
  GtkWidget *caption =
      g_object_new (GTK_TYPE_LABEL, "label", _ (fields[field].caption), "css-classes",
                    (const char *[]){ "caption", "dim-label", NULL }, NULL);
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "width-chars", 1, "max-width-chars", 1, "xalign",
                                   0.5F, "hexpand", TRUE, "input-purpose", GTK_INPUT_PURPOSE_NUMBER,
                                   "tooltip-text", _ (fields[field].name), NULL);
  GtkEventController *focus = gtk_event_controller_focus_new ();

  gtk_accessible_update_property (GTK_ACCESSIBLE (entry), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ (fields[field].name), -1);
  g_signal_connect_swapped (entry, "activate", G_CALLBACK (on_activate), self);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (apply), self);
  gtk_widget_add_controller (entry, focus);
  gtk_grid_attach (GTK_GRID (self), caption, field, 0, 1, 1);
  gtk_grid_attach (GTK_GRID (self), entry, field, 1, 1, 1);
  self->entries[field] = GTK_EDITABLE (entry);
}

static void
lmp_box_numbers_init (LmpBoxNumbers *self)
{
  g_object_set (self, "column-spacing", 3, "column-homogeneous", TRUE, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self), "numbers");
  for (guint field = 0; field < N_FIELDS; field++)
    add_field (self, field);
}
