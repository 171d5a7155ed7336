#include "ui/annotate/classes-dialog.h"

#include <glib/gi18n.h>

#include "core/annotation/attribute.h"
#include "ui/annotate/attribute-dialog.h"

G_DECLARE_FINAL_TYPE (LmpClassesDialog, lmp_classes_dialog, LMP, CLASSES_DIALOG, AdwWindow)

struct _LmpClassesDialog {
  AdwWindow parent;

  GtkListBox *list;
  GtkEditable *new_entry;
  GtkWidget *refusal_label;
  LmpEditor *editor;
};

G_DEFINE_FINAL_TYPE (LmpClassesDialog, lmp_classes_dialog, ADW_TYPE_WINDOW)

static void
on_renamed (LmpClassesDialog *self, GtkEditable *entry)
{
  GtkWidget *row = gtk_widget_get_ancestor (GTK_WIDGET (entry), GTK_TYPE_LIST_BOX_ROW);
  int index = gtk_list_box_row_get_index (GTK_LIST_BOX_ROW (row));
  g_autoptr (LmpAnnotation) trial = lmp_annotation_copy (lmp_editor_get_annotation (self->editor));
  const char *name = gtk_editable_get_text (entry);
  gboolean allowed = lmp_annotation_rename_class (trial, index, name);

  gtk_widget_set_visible (self->refusal_label, !allowed);
  if (!allowed) {
    gtk_label_set_text (GTK_LABEL (self->refusal_label),
                        _ ("A class needs a name that no other has. It keeps its last one."));
    gtk_widget_add_css_class (GTK_WIDGET (entry), "error");
    return;
  }
  gtk_widget_remove_css_class (GTK_WIDGET (entry), "error");
  lmp_annotation_rename_class (lmp_editor_edit_on (self->editor, _ ("Rename Class"), 0), index,
                               name);
  lmp_editor_commit (self->editor);
}

/* Without a @target it is disabled. */
static void
add_button (GtkBox *row, const char *icon, const char *tooltip, const char *action,
            GVariant *target)
{
  GtkWidget *button = gtk_button_new_from_icon_name (icon);

  gtk_widget_set_tooltip_text (button, tooltip);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, tooltip,
                                  -1);
  gtk_widget_set_sensitive (button, target != NULL);
  if (target != NULL) {
    gtk_actionable_set_action_target_value (GTK_ACTIONABLE (button), target);
    gtk_actionable_set_action_name (GTK_ACTIONABLE (button), action);
  }
  gtk_box_append (row, button);
}

static GVariant *
aim (guint index, gboolean possible)
{
  return possible ? g_variant_new_uint32 (index) : NULL;
}

static char *
describe_attribute (const LmpAttribute *attribute)
{
  static const char *const types[] = {
    [LMP_ATTRIBUTE_FLAG] = N_ ("yes or no"),
    [LMP_ATTRIBUTE_NUMBER] = N_ ("number"),
    [LMP_ATTRIBUTE_TEXT] = N_ ("text"),
  };
  g_autofree char *type = attribute->type == LMP_ATTRIBUTE_CHOICE
                              ? g_strjoinv (" / ", (char **) attribute->values)
                              : g_strdup (_ (types[attribute->type]));

  return attribute->changes ? g_strdup_printf (_ ("%s (changing): %s"), attribute->name, type)
                            : g_strdup_printf (_ ("%s: %s"), attribute->name, type);
}

static GtkWidget *
make_attribute_line (const LmpAnnotation *annotation, guint class_index, guint index)
{
  g_autofree char *text =
      describe_attribute (lmp_annotation_get_attribute (annotation, class_index, index));
  GtkBox *line = g_object_new (GTK_TYPE_BOX, "css-classes",
                               (const char *[]){ "toolbar", "attribute", NULL }, NULL);

  gtk_box_append (line,
                  g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0F, "hexpand", TRUE,
                                "ellipsize", PANGO_ELLIPSIZE_END, "single-line-mode", TRUE, NULL));
  add_button (line, "document-edit-symbolic", _ ("Edit Attribute"), "classes.edit-attribute",
              g_variant_new ("(ui)", class_index, index));
  add_button (line, "list-remove-symbolic", _ ("Remove Attribute"), "classes.remove-attribute",
              g_variant_new ("(uu)", class_index, index));
  return GTK_WIDGET (line);
}

static GtkWidget *
make_class_line (LmpClassesDialog *self, const char *name, guint index, guint count)
{
  GtkBox *box =
      g_object_new (GTK_TYPE_BOX, "css-classes", (const char *[]){ "toolbar", NULL }, NULL);
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "text", name, "hexpand", TRUE, NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (entry), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Class Name"), -1);
  g_signal_connect_swapped (entry, "changed", G_CALLBACK (on_renamed), self);
  gtk_box_append (box, entry);
  add_button (box, "go-up-symbolic", _ ("Move Up"), "classes.raise", aim (index, index > 0));
  add_button (box, "go-down-symbolic", _ ("Move Down"), "classes.lower",
              aim (index, index + 1 < count));
  add_button (box, "list-add-symbolic", _ ("Add Attribute"), "classes.edit-attribute",
              g_variant_new ("(ui)", index, -1));
  add_button (box, "user-trash-symbolic", _ ("Remove; Its Tracks Go to the First Class"),
              "classes.remove", aim (index, count > 1));
  return GTK_WIDGET (box);
}

static GtkWidget *
make_row (LmpClassesDialog *self, const LmpAnnotation *annotation, guint index)
{
  GtkBox *lines = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));

  gtk_box_append (lines, make_class_line (self, lmp_annotation_get_class (annotation, index), index,
                                          lmp_annotation_count_classes (annotation)));
  for (guint i = 0; i < lmp_annotation_count_attributes (annotation, index); i++)
    gtk_box_append (lines, make_attribute_line (annotation, index, i));
  return g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", lines, "activatable", FALSE, "focusable",
                       FALSE, NULL);
}

static void
fill (LmpClassesDialog *self)
{
  const LmpAnnotation *annotation = lmp_editor_get_annotation (self->editor);
  guint count = lmp_annotation_count_classes (annotation);

  gtk_widget_grab_focus (GTK_WIDGET (self->new_entry));
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (self->list, 0)) != NULL;)
    gtk_list_box_remove (self->list, GTK_WIDGET (row));
  for (guint i = 0; i < count; i++)
    gtk_list_box_append (self->list, make_row (self, annotation, i));
  gtk_widget_set_visible (GTK_WIDGET (self->list), count > 0);
  gtk_widget_hide (self->refusal_label);
}

static void
commit (LmpClassesDialog *self)
{
  lmp_editor_commit (self->editor);
  fill (self);
}

/* The focus goes with the class, so that the same key moves it further. */
static void
move_class (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LmpClassesDialog *self = LMP_CLASSES_DIALOG (widget);
  gboolean up = g_str_equal (action, "classes.raise");
  guint from = g_variant_get_uint32 (parameter), to = up ? from - 1 : from + 1;

  lmp_annotation_move_class (lmp_editor_edit (self->editor, _ ("Move Class"), 0), from, to);
  commit (self);

  GtkWidget *lines = gtk_list_box_row_get_child (gtk_list_box_get_row_at_index (self->list, to));
  GtkWidget *entry = gtk_widget_get_first_child (gtk_widget_get_first_child (lines));
  GtkWidget *up_button = gtk_widget_get_next_sibling (entry);
  if (!gtk_widget_grab_focus (up ? up_button : gtk_widget_get_next_sibling (up_button)))
    gtk_entry_grab_focus_without_selecting (GTK_ENTRY (entry));
}

/* Whether a track of this class is locked. If so, the user is told. */
static gboolean
refuse_locked (LmpClassesDialog *self, guint class_index)
{
  const LmpAnnotation *annotation = lmp_editor_get_annotation (self->editor);

  for (guint i = 0; i < lmp_annotation_count_tracks (annotation); i++) {
    const LmpTrack *track = lmp_annotation_get_track (annotation, i);
    if (track->class_index != class_index || !lmp_editor_is_locked (self->editor, track->id))
      continue;

    g_autofree char *name = lmp_editor_describe (self->editor, track->id);
    g_autofree char *text = g_strdup_printf (_ ("“%s” is locked"), name);
    gtk_label_set_text (GTK_LABEL (self->refusal_label), text);
    gtk_widget_show (self->refusal_label);
    return TRUE;
  }
  return FALSE;
}

static void
remove_class (GtkWidget *widget, const char *action, GVariant *index)
{
  LmpClassesDialog *self = LMP_CLASSES_DIALOG (widget);

  if (refuse_locked (self, g_variant_get_uint32 (index)))
    return;
  lmp_annotation_remove_class (lmp_editor_edit (self->editor, _ ("Remove Class"), 0),
                               g_variant_get_uint32 (index));
  commit (self);
}

static void
edit_attribute (GtkWidget *widget, const char *action, GVariant *place)
{
  LmpClassesDialog *self = LMP_CLASSES_DIALOG (widget);
  guint class_index;
  int index;

  g_variant_get (place, "(ui)", &class_index, &index);
  if (index >= 0 && refuse_locked (self, class_index))
    return;
  g_signal_connect_object (
      lmp_attribute_dialog_present (self->editor, GTK_WINDOW (self), class_index, index), "saved",
      G_CALLBACK (fill), self, G_CONNECT_SWAPPED);
}

static void
remove_attribute (GtkWidget *widget, const char *action, GVariant *place)
{
  LmpClassesDialog *self = LMP_CLASSES_DIALOG (widget);
  guint class_index, index;

  g_variant_get (place, "(uu)", &class_index, &index);
  if (refuse_locked (self, class_index))
    return;
  lmp_annotation_remove_attribute (lmp_editor_edit (self->editor, _ ("Remove Attribute"), 0),
                                   class_index, index);
  commit (self);
}

/* Also on closing, so that a name that was typed is not lost. */
static gboolean
add_class (LmpClassesDialog *self)
{
  g_autofree char *name = g_strstrip (g_strdup (gtk_editable_get_text (self->new_entry)));

  gtk_editable_set_text (self->new_entry, "");
  if (*name != '\0' &&
      lmp_annotation_find_class (lmp_editor_get_annotation (self->editor), name) < 0) {
    lmp_annotation_add_class (lmp_editor_edit (self->editor, _ ("Add Class"), 0), name);
    commit (self);
  }
  return GDK_EVENT_PROPAGATE;
}

static void
lmp_classes_dialog_class_init (LmpClassesDialogClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/limpet/Limpet/annotate/classes-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, LmpClassesDialog, list);
  gtk_widget_class_bind_template_child (widget_class, LmpClassesDialog, new_entry);
  gtk_widget_class_bind_template_child (widget_class, LmpClassesDialog, refusal_label);
  gtk_widget_class_bind_template_callback (widget_class, add_class);
  gtk_widget_class_install_action (widget_class, "classes.raise", "u", move_class);
  gtk_widget_class_install_action (widget_class, "classes.lower", "u", move_class);
  gtk_widget_class_install_action (widget_class, "classes.remove", "u", remove_class);
  gtk_widget_class_install_action (widget_class, "classes.edit-attribute", "(ui)", edit_attribute);
  gtk_widget_class_install_action (widget_class, "classes.remove-attribute", "(uu)",
                                   remove_attribute);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
lmp_classes_dialog_init (LmpClassesDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
lmp_classes_dialog_present (LmpEditor *editor)
{
  LmpClassesDialog *self = g_object_new (lmp_classes_dialog_get_type (), "transient-for",
                                         lmp_editor_get_window (editor), NULL);

  self->editor = editor;
  g_signal_connect_object (editor, "replacing", G_CALLBACK (gtk_window_destroy), self,
                           G_CONNECT_SWAPPED);
  fill (self);
  gtk_window_present (GTK_WINDOW (self));
}
