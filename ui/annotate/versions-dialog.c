#include "ui/annotate/versions-dialog.h"

#include <glib/gi18n.h>

#include "core/annotation/project/versions.h"

G_DECLARE_FINAL_TYPE (LmpVersionsDialog, lmp_versions_dialog, LMP, VERSIONS_DIALOG, AdwWindow)

struct _LmpVersionsDialog {
  AdwWindow parent;

  GtkStack *stack;
  GtkListBox *list;
  LmpView *view;
};

G_DEFINE_FINAL_TYPE (LmpVersionsDialog, lmp_versions_dialog, ADW_TYPE_WINDOW)

static void
on_restore (GtkButton *button, LmpVersionsDialog *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self->view), "annotate.restore", "^ay",
                              g_object_get_data (G_OBJECT (button), "version"));
  gtk_window_destroy (GTK_WINDOW (self));
}

static char *
describe_contents (const LmpContents *contents)
{
  g_autofree char *tracks = g_strdup_printf (
      ngettext ("%lld track", "%lld tracks", contents->tracks), (long long) contents->tracks);
  g_autofree char *boxes = g_strdup_printf (ngettext ("%lld box", "%lld boxes", contents->boxes),
                                            (long long) contents->boxes);

  /* Translators: as in "3 tracks, 500 boxes, 12 placed by hand". */
  return g_strdup_printf (_ ("%s, %s, %lld placed by hand"), tracks, boxes,
                          (long long) contents->placed);
}

static void
add_row (LmpVersionsDialog *self, const LmpVersion *version)
{
  g_autoptr (GDateTime) saved = g_date_time_new_from_unix_local (version->saved);
  g_autofree char *title = saved != NULL ? g_date_time_format (saved, "%x, %X") : NULL;
  g_autofree char *subtitle = describe_contents (&version->contents);
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", title != NULL ? title : "",
                                 "subtitle", subtitle, NULL);
  GtkWidget *button = gtk_button_new_with_label (_ ("Restore"));

  gtk_widget_set_valign (button, GTK_ALIGN_CENTER);
  g_object_set_data_full (G_OBJECT (button), "version", g_strdup (version->path), g_free);
  g_signal_connect (button, "clicked", G_CALLBACK (on_restore), self);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), button);
  gtk_list_box_append (self->list, row);
}

static void
lmp_versions_dialog_class_init (LmpVersionsDialogClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/limpet/Limpet/annotate/versions-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, LmpVersionsDialog, stack);
  gtk_widget_class_bind_template_child (widget_class, LmpVersionsDialog, list);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
lmp_versions_dialog_init (LmpVersionsDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
lmp_versions_dialog_present (LmpEditor *editor)
{
  LmpVersionsDialog *self = g_object_new (lmp_versions_dialog_get_type (), "transient-for",
                                          lmp_editor_get_window (editor), NULL);
  g_autofree char *file = lmp_document_dup_file (lmp_editor_get_document (editor));
  g_autoptr (GArray) versions = file != NULL ? lmp_versions_list (file) : NULL;
  guint count = versions != NULL ? versions->len : 0;

  self->view = lmp_editor_get_view (editor);
  for (guint i = 0; i < count; i++)
    add_row (self, &g_array_index (versions, LmpVersion, i));
  gtk_stack_set_visible_child_name (self->stack, count > 0 ? "versions" : "none");
  gtk_window_present (GTK_WINDOW (self));
}
