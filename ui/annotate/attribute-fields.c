#include "ui/annotate/attribute-fields.h"

#include <glib/gi18n.h>

#include "core/annotation/attribute.h"
#include "ui/annotate/name-list.h"

typedef struct {
  LmpAttributeFields *owner;
  const LmpAttribute *attribute;
  GtkLabel *label;
  GtkWidget *control;
} Field;

struct _LmpAttributeFields {
  GtkGrid parent;

  LmpEditor *editor;
  GPtrArray *fields;
  LmpAnnotation *source; /* a copy, which holds the attributes of the fields */
  gboolean updating;     /* the controls are following the editor, not the user */

  /* The field last changed, with the track and frame, and the value that followed then. */
  const Field *typed;
  guint typed_id;
  gint64 typed_frame, next_frame;
  char *next_value;
};

G_DEFINE_FINAL_TYPE (LmpAttributeFields, lmp_attribute_fields, GTK_TYPE_GRID)

/* Changing values */

static const char *
get_value (const Field *field, gint64 frame)
{
  LmpEditor *editor = field->owner->editor;

  return lmp_annotation_get_value (lmp_editor_get_annotation (editor),
                                   lmp_editor_get_track (editor), field->attribute->name, frame);
}

static void
begin_step (const Field *field)
{
  LmpAttributeFields *self = field->owner;

  lmp_editor_seal (self->editor);
  self->next_frame = lmp_track_find_value_change (lmp_editor_get_track (self->editor),
                                                  field->attribute->name, self->typed_frame, 1);
  g_free (self->next_value);
  self->next_value = self->next_frame >= 0 ? g_strdup (get_value (field, self->next_frame)) : NULL;
}

static void
set_value (const Field *field, const char *value, gboolean typing)
{
  LmpAttributeFields *self = field->owner;
  const char *label = _ ("Change Attribute"), *name = field->attribute->name;
  gboolean goes_on = typing && self->typed == field && lmp_editor_can_join (self->editor, label);

  self->typed = field;
  self->typed_id = lmp_editor_get_selected (self->editor);
  self->typed_frame = lmp_editor_get_frame (self->editor);
  /* Also for a half-typed value such as "-", or the next key would join another field's step. */
  if (!goes_on)
    begin_step (field);
  if (!lmp_attribute_accepts (field->attribute, value))
    return;

  LmpAnnotation *annotation = lmp_editor_edit_on (self->editor, label, 0);
  lmp_annotation_set_value (annotation, self->typed_id, name, self->typed_frame, value);
  /* A half-typed value may have equalled the next, and so have run into its frames. */
  if (self->next_value != NULL)
    lmp_annotation_set_value (annotation, self->typed_id, name, self->next_frame, self->next_value);
  lmp_editor_commit (self->editor);
}

static void
on_chosen (const Field *field)
{
  guint position = gtk_drop_down_get_selected (GTK_DROP_DOWN (field->control));

  if (!field->owner->updating && position != GTK_INVALID_LIST_POSITION)
    set_value (field, field->attribute->values[position], FALSE);
}

static void
on_toggled (const Field *field)
{
  if (!field->owner->updating)
    set_value (field,
               gtk_check_button_get_active (GTK_CHECK_BUTTON (field->control)) ? "true" : "false",
               FALSE);
}

/* A number may be typed with a decimal comma. */
static char *
read_entry (const Field *field)
{
  char *text = g_strdup (gtk_editable_get_text (GTK_EDITABLE (field->control)));

  return field->attribute->type == LMP_ATTRIBUTE_NUMBER ? g_strstrip (g_strdelimit (text, ",", '.'))
                                                        : text;
}

static void
on_typed (const Field *field)
{
  g_autofree char *value = read_entry (field);

  if (lmp_attribute_accepts (field->attribute, value))
    gtk_widget_remove_css_class (field->control, "error");
  else
    gtk_widget_add_css_class (field->control, "error");
  if (!field->owner->updating)
    set_value (field, value, TRUE);
}

static void show_field (const Field *field);

static void
on_left (const Field *field)
{
  LmpAttributeFields *self = field->owner;
  g_autofree char *value = read_entry (field);

  if (self->updating || self->typed != field)
    return;
  self->typed = NULL;
  if (!lmp_attribute_accepts (field->attribute, value))
    lmp_window_toast (lmp_editor_get_window (self->editor),
                      field->attribute->type == LMP_ATTRIBUTE_NUMBER
                          ? _ ("“%s” needs a number, and keeps the last one")
                          : _ ("“%s” cannot hold that much text, and keeps the last"),
                      field->attribute->name);
  self->updating = TRUE;
  show_field (field);
  self->updating = FALSE;
}

static void
on_activate (const Field *field)
{
  gtk_widget_grab_focus (
      GTK_WIDGET (lmp_view_get_picture (lmp_editor_get_view (field->owner->editor))));
}

/* Building */

static GtkWidget *
make_entry (Field *field)
{
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "width-chars", 1, "max-width-chars", 1, NULL);
  GtkEventController *focus = gtk_event_controller_focus_new ();

  g_signal_connect_swapped (entry, "changed", G_CALLBACK (on_typed), field);
  g_signal_connect_swapped (entry, "activate", G_CALLBACK (on_activate), field);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (on_left), field);
  gtk_widget_add_controller (entry, focus);
  return entry;
}

static GtkWidget *
make_control (Field *field)
{
  GtkWidget *control;

  if (field->attribute->type == LMP_ATTRIBUTE_CHOICE) {
    g_autoptr (GtkListItemFactory) factory = lmp_name_list_new_factory ();

    control = gtk_drop_down_new_from_strings (field->attribute->values);
    gtk_drop_down_set_factory (GTK_DROP_DOWN (control), factory);
    g_signal_connect_swapped (control, "notify::selected", G_CALLBACK (on_chosen), field);
  } else if (field->attribute->type == LMP_ATTRIBUTE_FLAG) {
    control = g_object_new (GTK_TYPE_CHECK_BUTTON, "focus-on-click", FALSE, NULL);
    g_signal_connect_swapped (control, "toggled", G_CALLBACK (on_toggled), field);
  } else {
    control = make_entry (field);
  }
  return control;
}

static void
add_field (LmpAttributeFields *self, const LmpAttribute *attribute)
{
  Field *field = g_new (Field, 1);
  int row = self->fields->len;

  *field = (Field){ self, attribute };
  field->label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0F, "hexpand", TRUE, "ellipsize",
                               PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 1, NULL);
  field->control = make_control (field);
  gtk_widget_set_tooltip_text (GTK_WIDGET (field->label), attribute->name);
  gtk_widget_set_tooltip_text (field->control, attribute->changes
                                                   ? _ ("Holds From This Frame to Its Next Change")
                                                   : _ ("Holds for the Whole Track"));
  gtk_accessible_update_property (GTK_ACCESSIBLE (field->control), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  attribute->name, -1);
  gtk_grid_attach (GTK_GRID (self), GTK_WIDGET (field->label), 0, row, 1, 1);
  gtk_grid_attach (GTK_GRID (self), field->control, 1, row, 1, 1);
  g_ptr_array_add (self->fields, field);
}

static void
clear (LmpAttributeFields *self)
{
  for (guint row = self->fields->len; row-- > 0;)
    gtk_grid_remove_row (GTK_GRID (self), row);
  g_ptr_array_set_size (self->fields, 0);
  g_clear_pointer (&self->source, lmp_annotation_free);
  self->typed = NULL;
}

/* Copies of an annotation share each attribute until it changes. */
static gboolean
has_fields_for (LmpAttributeFields *self, const LmpAnnotation *annotation, guint class_index)
{
  guint count = lmp_annotation_count_attributes (annotation, class_index);

  for (guint i = 0; i < MIN (count, self->fields->len); i++) {
    const Field *field = self->fields->pdata[i];

    if (field->attribute != lmp_annotation_get_attribute (annotation, class_index, i))
      return FALSE;
  }
  return count == self->fields->len;
}

/* Following the editor */

/* What is being typed stays, even while it is no value yet. */
static void
show_text (const Field *field, const char *value)
{
  LmpAttributeFields *self = field->owner;
  g_autofree char *typed = read_entry (field);
  gboolean is_typing = self->typed == field &&
                       self->typed_id == lmp_editor_get_selected (self->editor) &&
                       self->typed_frame == lmp_editor_get_frame (self->editor);

  if (!g_str_equal (typed, value) &&
      (!is_typing || lmp_attribute_accepts (field->attribute, typed)))
    gtk_editable_set_text (GTK_EDITABLE (field->control), value);
}

/* A value that changes along the track says since when it has held. */
static void
show_label (const Field *field, gint64 frame)
{
  const char *name = field->attribute->name;
  gint64 since = lmp_track_find_value_change (lmp_editor_get_track (field->owner->editor), name,
                                              frame + 1, -1);
  g_autofree char *text =
      since > 0 ? g_strdup_printf (_ ("%s (from %lld)"), name, (long long) since) : g_strdup (name);

  if (!g_str_equal (text, gtk_label_get_text (field->label)))
    gtk_label_set_text (field->label, text);
}

static void
show_field (const Field *field)
{
  gint64 frame = lmp_editor_get_frame (field->owner->editor);
  const char *value = get_value (field, frame);

  show_label (field, frame);
  if (field->attribute->type == LMP_ATTRIBUTE_CHOICE) {
    for (guint i = 0; field->attribute->values[i] != NULL; i++) {
      if (g_str_equal (field->attribute->values[i], value))
        gtk_drop_down_set_selected (GTK_DROP_DOWN (field->control), i);
    }
  } else if (field->attribute->type == LMP_ATTRIBUTE_FLAG) {
    gtk_check_button_set_active (GTK_CHECK_BUTTON (field->control), g_str_equal (value, "true"));
  } else {
    show_text (field, value);
  }
}

static void
on_changed (LmpAttributeFields *self)
{
  const LmpAnnotation *annotation = lmp_editor_get_annotation (self->editor);
  const LmpTrack *track = lmp_editor_get_track (self->editor);

  self->updating = TRUE;
  if (track == NULL) {
    clear (self);
  } else if (!has_fields_for (self, annotation, track->class_index)) {
    clear (self);
    self->source = lmp_annotation_copy (annotation);
    for (guint i = 0; i < lmp_annotation_count_attributes (annotation, track->class_index); i++)
      add_field (self, lmp_annotation_get_attribute (self->source, track->class_index, i));
  }
  for (guint i = 0; i < self->fields->len; i++)
    show_field (self->fields->pdata[i]);
  gtk_widget_set_visible (GTK_WIDGET (self), self->fields->len > 0);
  gtk_widget_set_sensitive (GTK_WIDGET (self),
                            track != NULL && !lmp_editor_is_locked (self->editor, track->id));
  self->updating = FALSE;
}

void
lmp_attribute_fields_set_editor (LmpAttributeFields *self, LmpEditor *editor)
{
  self->editor = editor;
  g_signal_connect_object (editor, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
}

static void
lmp_attribute_fields_dispose (GObject *object)
{
  LmpAttributeFields *self = LMP_ATTRIBUTE_FIELDS (object);

  self->updating = TRUE;
  clear (self);
  G_OBJECT_CLASS (lmp_attribute_fields_parent_class)->dispose (object);
}

static void
lmp_attribute_fields_finalize (GObject *object)
{
  g_ptr_array_unref (LMP_ATTRIBUTE_FIELDS (object)->fields);
  g_free (LMP_ATTRIBUTE_FIELDS (object)->next_value);
  G_OBJECT_CLASS (lmp_attribute_fields_parent_class)->finalize (object);
}

static void
lmp_attribute_fields_class_init (LmpAttributeFieldsClass *class)
{
  G_OBJECT_CLASS (class)->dispose = lmp_attribute_fields_dispose;
  G_OBJECT_CLASS (class)->finalize = lmp_attribute_fields_finalize;
}

static void
lmp_attribute_fields_init (LmpAttributeFields *self)
{
  self->fields = g_ptr_array_new_with_free_func (g_free);
  g_object_set (self, "row-spacing", 6, "column-spacing", 6, "column-homogeneous", TRUE, NULL);
}
