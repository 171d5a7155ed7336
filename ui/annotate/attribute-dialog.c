#include "ui/annotate/attribute-dialog.h"

#include <glib/gi18n.h>

#include "core/annotation/attribute.h"
#include "core/base/input.h"

G_DECLARE_FINAL_TYPE (LmpAttributeDialog, lmp_attribute_dialog, LMP, ATTRIBUTE_DIALOG, AdwWindow)

struct _LmpAttributeDialog {
  AdwWindow parent;

  GtkEditable *attribute_name_entry, *default_entry;
  GtkDropDown *type_list; /* in the order of LmpAttributeType */
  GtkTextBuffer *choices;
  GtkWidget *choices_group;
  GtkCheckButton *default_check, *changes_check;
  GtkLabel *problem_label;

  LmpEditor *editor;
  guint class_index;
  int index;
};

static guint saved_signal;

G_DEFINE_FINAL_TYPE (LmpAttributeDialog, lmp_attribute_dialog, ADW_TYPE_WINDOW)

static LmpAttributeType
get_type (LmpAttributeDialog *self)
{
  return gtk_drop_down_get_selected (self->type_list);
}

/* The attribute as it was, or NULL. */
static const LmpAttribute *
get_original (LmpAttributeDialog *self)
{
  return self->index < 0 ? NULL
                         : lmp_annotation_get_attribute (lmp_editor_get_annotation (self->editor),
                                                         self->class_index, self->index);
}

static void
on_type_chosen (LmpAttributeDialog *self)
{
  gtk_widget_set_visible (self->choices_group, get_type (self) == LMP_ATTRIBUTE_CHOICE);
  gtk_widget_set_visible (GTK_WIDGET (self->default_check), get_type (self) == LMP_ATTRIBUTE_FLAG);
}

/* A choice on each line. An empty line is none, unless an import has brought an empty choice. */
static GStrv
read_choices (LmpAttributeDialog *self)
{
  const LmpAttribute *original = get_original (self);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autofree char *text = NULL;

  g_object_get (self->choices, "text", &text, NULL);

  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  for (char **line = lines; *line != NULL; line++) {
    if ((original != NULL && g_strv_contains (original->values, *line)) ||
        *g_strstrip (*line) != '\0')
      g_strv_builder_add (builder, *line);
  }
  return g_strv_builder_end (builder);
}

static char *
read_default (LmpAttributeDialog *self)
{
  if (get_type (self) == LMP_ATTRIBUTE_FLAG)
    return g_strdup (gtk_check_button_get_active (self->default_check) ? "true" : "false");

  char *text = g_strdup (gtk_editable_get_text (self->default_entry));
  if (get_type (self) == LMP_ATTRIBUTE_NUMBER)
    g_strdelimit (text, ",", '.');
  return get_type (self) == LMP_ATTRIBUTE_TEXT ? text : g_strstrip (text);
}

/* Why @attribute cannot be stored, or NULL. */
static const char *
check (LmpAttributeDialog *self, const LmpAttribute *attribute)
{
  const LmpAnnotation *annotation = lmp_editor_get_annotation (self->editor);
  int holder = lmp_annotation_find_attribute (annotation, self->class_index, attribute->name);
  gboolean is_choice = attribute->type == LMP_ATTRIBUTE_CHOICE;

  if (*attribute->name == '\0')
    return _ ("An attribute needs a name.");
  if (holder >= 0 && holder != self->index)
    return _ ("This class has an attribute of that name already.");
  if (is_choice && attribute->values[0] == NULL)
    return _ ("Give at least one choice.");
  if (*attribute->default_value == '\0' ||
      lmp_attribute_accepts (attribute, attribute->default_value))
    return NULL;
  if (attribute->type == LMP_ATTRIBUTE_TEXT)
    return _ ("The default is too long.");
  return is_choice ? _ ("The default must be one of the choices.")
                   : _ ("The default must be a number.");
}

static gboolean
store (LmpAttributeDialog *self, LmpAnnotation *annotation, const LmpAttribute *attribute)
{
  return self->index < 0 ? lmp_annotation_add_attribute (annotation, self->class_index, attribute)
                         : lmp_annotation_change_attribute (annotation, self->class_index,
                                                            self->index, attribute);
}

static void
confirm (LmpAttributeDialog *self)
{
  /* It keeps the original alive while the document changes. */
  g_autoptr (LmpAnnotation) before = lmp_annotation_copy (lmp_editor_get_annotation (self->editor));
  g_autoptr (LmpAnnotation) trial = lmp_annotation_copy (before);
  const LmpAttribute *original = get_original (self);
  g_autofree char *name = lmp_input_make_line (gtk_editable_get_text (self->attribute_name_entry));
  g_autofree char *default_value = read_default (self);
  g_auto (GStrv) choices = read_choices (self);
  LmpAttribute attribute = original != NULL && original->type == get_type (self)
                               ? *original
                               : (LmpAttribute){ .type = get_type (self) };

  attribute.name = name;
  attribute.changes = gtk_check_button_get_active (self->changes_check);
  attribute.default_value = default_value;
  if (attribute.type == LMP_ATTRIBUTE_CHOICE)
    attribute.values = (const char *const *) choices;

  const char *problem = check (self, &attribute);
  if (problem == NULL && !store (self, trial, &attribute))
    problem = _ ("This class has too many attributes or choices.");
  if (problem != NULL) {
    gtk_label_set_text (self->problem_label, problem);
    gtk_widget_show (GTK_WIDGET (self->problem_label));
    return;
  }
  store (self,
         lmp_editor_edit (self->editor,
                          original == NULL ? _ ("Add Attribute") : _ ("Edit Attribute"), 0),
         &attribute);
  lmp_editor_commit (self->editor);
  g_signal_emit (self, saved_signal, 0);
  gtk_window_destroy (GTK_WINDOW (self));
}

static void
show_original (LmpAttributeDialog *self, const LmpAttribute *original)
{
  g_autofree char *choices = g_strjoinv ("\n", (char **) original->values);

  gtk_editable_set_text (self->attribute_name_entry, original->name);
  gtk_drop_down_set_selected (self->type_list, original->type);
  gtk_check_button_set_active (self->changes_check, original->changes);
  if (original->type == LMP_ATTRIBUTE_CHOICE)
    gtk_text_buffer_set_text (self->choices, choices, -1);
  if (original->type == LMP_ATTRIBUTE_FLAG)
    gtk_check_button_set_active (self->default_check,
                                 g_str_equal (original->default_value, "true"));
  else
    gtk_editable_set_text (self->default_entry, original->default_value);
}

static void
lmp_attribute_dialog_class_init (LmpAttributeDialogClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  saved_signal = g_signal_new ("saved", G_TYPE_FROM_CLASS (class), G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                               NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/limpet/Limpet/annotate/attribute-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, LmpAttributeDialog, attribute_name_entry);
  gtk_widget_class_bind_template_child (widget_class, LmpAttributeDialog, default_entry);
  gtk_widget_class_bind_template_child (widget_class, LmpAttributeDialog, type_list);
  gtk_widget_class_bind_template_child (widget_class, LmpAttributeDialog, choices);
  gtk_widget_class_bind_template_child (widget_class, LmpAttributeDialog, choices_group);
  gtk_widget_class_bind_template_child (widget_class, LmpAttributeDialog, default_check);
  gtk_widget_class_bind_template_child (widget_class, LmpAttributeDialog, changes_check);
  gtk_widget_class_bind_template_child (widget_class, LmpAttributeDialog, problem_label);
  gtk_widget_class_bind_template_callback (widget_class, on_type_chosen);
  gtk_widget_class_bind_template_callback (widget_class, confirm);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
lmp_attribute_dialog_init (LmpAttributeDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWindow *
lmp_attribute_dialog_present (LmpEditor *editor, GtkWindow *parent, guint class_index, int index)
{
  LmpAttributeDialog *self =
      g_object_new (lmp_attribute_dialog_get_type (), "transient-for", parent, "title",
                    index < 0 ? _ ("Add Attribute") : _ ("Edit Attribute"), NULL);

  self->editor = editor;
  self->class_index = class_index;
  self->index = index;
  if (index >= 0)
    show_original (self, get_original (self));
  gtk_window_present (GTK_WINDOW (self));
  gtk_widget_grab_focus (GTK_WIDGET (self->attribute_name_entry));
  return GTK_WINDOW (self);
}
