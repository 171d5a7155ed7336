#include "ui/annotate/job-dialog.h"

#include <glib/gi18n.h>

#include "ui/annotate/notes.h"
#include "ui/shell/text.h"

enum {
  PROP_FORM = 1
};

typedef struct {
  GtkStack *stack;
  AdwBin *form_bin;
  GtkButton *start_button;
  GtkProgressBar *progress;
  GtkLabel *error_label;

  LmpAnnotation *annotation;
  char *project; /* its path, or NULL */
  char *path;    /* that is being written */
  char *counts;
  GPtrArray *notes;
  GCancellable *cancellable;
} LmpJobDialogPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (LmpJobDialog, lmp_job_dialog, ADW_TYPE_WINDOW)

/* Shows the form, with the @error if there is one, or else the progress. */
static void
show_page (LmpJobDialog *self, gboolean running, const GError *error)
{
  LmpJobDialogPrivate *priv = lmp_job_dialog_get_instance_private (self);
  g_autofree char *text = lmp_input_fit (error != NULL ? error->message : "", LMP_MESSAGE_LENGTH);

  gtk_stack_set_visible_child_name (priv->stack, running ? "running" : "form");
  gtk_widget_set_sensitive (GTK_WIDGET (priv->start_button), !running);
  gtk_progress_bar_set_fraction (priv->progress, 0);
  gtk_label_set_text (priv->error_label, text);
  gtk_widget_set_visible (GTK_WIDGET (priv->error_label), error != NULL);
}

static void
on_progress (gint64 done, gint64 total, gpointer self)
{
  LmpJobDialogPrivate *priv = lmp_job_dialog_get_instance_private (self);

  if (total > 0)
    gtk_progress_bar_set_fraction (priv->progress, (double) done / total);
}

static void
on_ended (GObject *unused, GAsyncResult *result, gpointer self)
{
  LmpJobDialogPrivate *priv = lmp_job_dialog_get_instance_private (self);
  g_autoptr (GError) error = NULL;

  g_application_release (g_application_get_default ());
  if (g_cancellable_is_cancelled (priv->cancellable))
    return;
  if (lmp_worker_finish (result, &error)) {
    LmpWindow *window = LMP_WINDOW (gtk_window_get_transient_for (self));

    if (LMP_JOB_DIALOG_GET_CLASS (self)->conclude != NULL)
      LMP_JOB_DIALOG_GET_CLASS (self)->conclude (self);
    gtk_window_destroy (self);
    lmp_notes_show_written (window, priv->path, priv->counts, priv->notes);
  } else {
    show_page (self, FALSE, error);
  }
}

static void
on_chosen (gpointer self, const char *path)
{
  LmpJobDialogPrivate *priv = lmp_job_dialog_get_instance_private (self);
  g_autoptr (GError) error = NULL;
  g_autoptr (LmpGuard) guard = lmp_guard_new ();

  g_free (priv->path);
  priv->path = g_strdup (path);
  g_ptr_array_set_size (priv->notes, 0);
  lmp_guard_add_input (guard, priv->project);
  lmp_guard_add_input (guard, lmp_annotation_get_clip (priv->annotation)->path);
  gboolean allowed = lmp_guard_check (
      guard, path, LMP_JOB_DIALOG_GET_CLASS (self)->prepare (self, priv->path), &error);
  show_page (self, allowed, error);
  if (!allowed)
    return;
  g_application_hold (g_application_get_default ());
  lmp_worker_run (LMP_JOB_DIALOG_GET_CLASS (self)->run, g_object_ref (self), g_object_unref,
                  priv->cancellable, on_progress, on_ended, self);
}

static void
on_start (LmpJobDialog *self)
{
  LmpJobDialogPrivate *priv = lmp_job_dialog_get_instance_private (self);
  const LmpClip *clip = lmp_annotation_get_clip (priv->annotation);
  gboolean is_folder = FALSE;
  g_autofree char *ending = LMP_JOB_DIALOG_GET_CLASS (self)->suggest_ending (self, &is_folder);
  g_autofree char *title = lmp_clip_get_title (clip);
  g_autofree char *name = g_strconcat (title, ending, NULL);
  g_autofree char *folder = g_path_get_dirname (priv->project != NULL ? priv->project : clip->path);
  LmpChoice choice = { is_folder ? GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER
                                 : GTK_FILE_CHOOSER_ACTION_SAVE,
                       gtk_window_get_title (GTK_WINDOW (self)), is_folder ? NULL : name,
                       .folder = folder };

  lmp_choose_file (self, &choice, on_chosen);
}

gpointer
lmp_job_dialog_new (GType type, LmpEditor *editor)
{
  LmpJobDialog *self = g_object_new (type, "transient-for", lmp_editor_get_window (editor), NULL);
  LmpJobDialogPrivate *priv = lmp_job_dialog_get_instance_private (self);

  priv->annotation = lmp_annotation_copy (lmp_editor_get_annotation (editor));
  priv->project = g_strdup (lmp_document_get_path (lmp_editor_get_document (editor)));
  gtk_button_set_label (priv->start_button, _ (LMP_JOB_DIALOG_GET_CLASS (self)->verb));
  gtk_window_set_focus (GTK_WINDOW (self), GTK_WIDGET (priv->start_button));
  return self;
}

const LmpAnnotation *
lmp_job_dialog_get_annotation (gpointer self)
{
  LmpJobDialogPrivate *priv = lmp_job_dialog_get_instance_private (self);

  return priv->annotation;
}

GPtrArray *
lmp_job_dialog_get_notes (gpointer self)
{
  LmpJobDialogPrivate *priv = lmp_job_dialog_get_instance_private (self);

  return priv->notes;
}

void
lmp_job_dialog_set_counts (gpointer self, char *counts)
{
  LmpJobDialogPrivate *priv = lmp_job_dialog_get_instance_private (self);

  g_free (priv->counts);
  priv->counts = counts;
}

void
lmp_job_dialog_count_video (gpointer self, guint tracks, gint64 frames)
{
  g_autofree char *first = g_strdup_printf (ngettext ("%u track", "%u tracks", tracks), tracks);
  g_autofree char *second =
      g_strdup_printf (ngettext ("%lld frame", "%lld frames", frames), (long long) frames);

  lmp_job_dialog_set_counts (self, g_strjoin (", ", first, second, NULL));
}

guint
lmp_job_dialog_offer_selected (LmpEditor *editor, AdwActionRow *row)
{
  guint id = lmp_editor_get_selected (editor);

  gtk_widget_set_visible (GTK_WIDGET (row), id != 0);
  if (id != 0) {
    g_autofree char *name = lmp_editor_describe (editor, id);
    g_autofree char *title = g_markup_printf_escaped (_ ("Only “%s”"), name);
    adw_preferences_row_set_title (ADW_PREFERENCES_ROW (row), title);
  }
  return id;
}

static void
lmp_job_dialog_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  LmpJobDialogPrivate *priv = lmp_job_dialog_get_instance_private (LMP_JOB_DIALOG (object));

  adw_bin_set_child (priv->form_bin, g_value_get_object (value));
}

/* The job holds a reference, so this comes long before dispose. */
static void
lmp_job_dialog_unrealize (GtkWidget *widget)
{
  LmpJobDialogPrivate *priv = lmp_job_dialog_get_instance_private (LMP_JOB_DIALOG (widget));

  g_cancellable_cancel (priv->cancellable);
  GTK_WIDGET_CLASS (lmp_job_dialog_parent_class)->unrealize (widget);
}

static void
lmp_job_dialog_finalize (GObject *object)
{
  LmpJobDialogPrivate *priv = lmp_job_dialog_get_instance_private (LMP_JOB_DIALOG (object));

  lmp_annotation_free (priv->annotation);
  g_object_unref (priv->cancellable);
  g_ptr_array_unref (priv->notes);
  g_free (priv->counts);
  g_free (priv->project);
  g_free (priv->path);
  G_OBJECT_CLASS (lmp_job_dialog_parent_class)->finalize (object);
}

static void
lmp_job_dialog_class_init (LmpJobDialogClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS (class);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  object_class->set_property = lmp_job_dialog_set_property;
  object_class->finalize = lmp_job_dialog_finalize;
  widget_class->unrealize = lmp_job_dialog_unrealize;
  g_object_class_install_property (object_class, PROP_FORM,
                                   g_param_spec_object ("form", NULL, NULL, GTK_TYPE_WIDGET,
                                                        G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS));
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/limpet/Limpet/annotate/job-dialog.ui");
  gtk_widget_class_bind_template_child_private (widget_class, LmpJobDialog, stack);
  gtk_widget_class_bind_template_child_private (widget_class, LmpJobDialog, form_bin);
  gtk_widget_class_bind_template_child_private (widget_class, LmpJobDialog, start_button);
  gtk_widget_class_bind_template_child_private (widget_class, LmpJobDialog, progress);
  gtk_widget_class_bind_template_child_private (widget_class, LmpJobDialog, error_label);
  gtk_widget_class_bind_template_callback (widget_class, on_start);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
lmp_job_dialog_init (LmpJobDialog *self)
{
  LmpJobDialogPrivate *priv = lmp_job_dialog_get_instance_private (self);

  priv->cancellable = g_cancellable_new ();
  priv->notes = g_ptr_array_new_with_free_func (g_free);
  gtk_widget_init_template (GTK_WIDGET (self));
}
