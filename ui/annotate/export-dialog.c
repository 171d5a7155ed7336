#include "ui/annotate/export-dialog.h"

#include <glib/gi18n.h>

#include "core/base/error.h"
#include "core/jobs/annotation/export.h"
#include "ui/annotate/job-dialog.h"
#include "ui/annotate/range-row.h"

#define FORMAT_KEY "export-format"

G_DECLARE_FINAL_TYPE (LmpExportDialog, lmp_export_dialog, LMP, EXPORT_DIALOG, LmpJobDialog)

struct _LmpExportDialog {
  LmpJobDialog parent;

  AdwComboRow *format_row;
  GtkStringList *formats;
  LmpRangeRow *range_row;
  AdwActionRow *selected_row;
  GtkWidget *pictures_row, *every_row, *validation_row;
  GtkSwitch *selected_switch, *pictures_switch;
  GtkSpinButton *every_spin, *validation_spin;

  GSettings *settings;
  guint selected;
  LmpExportOptions options;
  LmpExportCounts counts;
};

G_DEFINE_FINAL_TYPE (LmpExportDialog, lmp_export_dialog, LMP_TYPE_JOB_DIALOG)

static LmpExportOptions
read_form (LmpExportDialog *self)
{
  const LmpFormat *format = &lmp_formats[adw_combo_row_get_selected (self->format_row)];
  LmpExportOptions options = { format, .pictures = LMP_PICTURES_NO };

  options.part = lmp_range_row_get_part (self->range_row);
  if (gtk_switch_get_active (self->selected_switch) || (format->traits & LMP_FORMAT_ONE_TRACK))
    options.track = self->selected;
  if (gtk_switch_get_active (self->pictures_switch) && (format->traits & LMP_FORMAT_DATASET))
    options.pictures = LMP_PICTURES_YES;
  if (format->traits & LMP_FORMAT_SAMPLED) {
    options.every = gtk_spin_button_get_value_as_int (self->every_spin);
    options.validation = gtk_spin_button_get_value (self->validation_spin) / 100;
  }
  return options;
}

static void
on_format_changed (LmpExportDialog *self)
{
  LmpFormatTraits traits = read_form (self).format->traits;

  gtk_widget_set_sensitive (self->pictures_row, (traits & LMP_FORMAT_DATASET) != 0);
  gtk_widget_set_sensitive (self->every_row, (traits & LMP_FORMAT_SAMPLED) != 0);
  gtk_widget_set_sensitive (self->validation_row, (traits & LMP_FORMAT_SAMPLED) != 0);
  gtk_widget_set_sensitive (GTK_WIDGET (self->selected_row), (traits & LMP_FORMAT_ONE_TRACK) == 0);
  gtk_switch_set_active (self->selected_switch, (traits & LMP_FORMAT_ONE_TRACK) != 0);
  gtk_switch_set_active (self->pictures_switch, (traits & LMP_FORMAT_DOCUMENT) == 0);
}

static char *
suggest_ending (LmpJobDialog *dialog, gboolean *is_folder)
{
  LmpExportOptions options = read_form (LMP_EXPORT_DIALOG (dialog));
  const LmpFormat *format = options.format;

  *is_folder = lmp_export_options_need_folder (&options);
  if (*is_folder || g_str_equal (format->suffix + 1, format->name))
    return g_strdup (format->suffix);
  return g_strconcat ("-", format->name, format->suffix, NULL);
}

static LmpOutputKind
prepare (LmpJobDialog *dialog, const char *path)
{
  LmpExportDialog *self = LMP_EXPORT_DIALOG (dialog);

  self->options = read_form (self);
  self->options.path = path;
  self->options.counts = &self->counts;
  g_settings_set_string (self->settings, FORMAT_KEY, self->options.format->name);
  return lmp_export_get_output_kind (&self->options);
}

static gboolean
run (gpointer dialog, LmpProgressFunc progress, gpointer progress_data, GCancellable *cancellable,
     GError **error)
{
  const LmpExportOptions *options = &LMP_EXPORT_DIALOG (dialog)->options;
  const LmpAnnotation *annotation = lmp_job_dialog_get_annotation (dialog);

  if ((options->format->traits & LMP_FORMAT_ONE_TRACK) && options->track == 0 &&
      lmp_annotation_count_tracks (annotation) > 1) {
    g_set_error_literal (error, LMP_ERROR, LMP_ERROR_INVALID,
                         _ ("This format holds one track; select one before exporting"));
    return FALSE;
  }
  return lmp_export_run (annotation, options, lmp_job_dialog_get_notes (dialog), progress,
                         progress_data, cancellable, error);
}

static void
conclude (LmpJobDialog *dialog)
{
  lmp_job_dialog_set_counts (dialog,
                             lmp_export_counts_describe (&LMP_EXPORT_DIALOG (dialog)->counts));
}

static void
lmp_export_dialog_class_init (LmpExportDialogClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  LmpJobDialogClass *job_class = LMP_JOB_DIALOG_CLASS (class);

  job_class->verb = N_ ("_Export…");
  job_class->suggest_ending = suggest_ending;
  job_class->prepare = prepare;
  job_class->run = run;
  job_class->conclude = conclude;
  g_type_ensure (LMP_TYPE_RANGE_ROW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/limpet/Limpet/annotate/export-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, LmpExportDialog, format_row);
  gtk_widget_class_bind_template_child (widget_class, LmpExportDialog, formats);
  gtk_widget_class_bind_template_child (widget_class, LmpExportDialog, range_row);
  gtk_widget_class_bind_template_child (widget_class, LmpExportDialog, selected_row);
  gtk_widget_class_bind_template_child (widget_class, LmpExportDialog, pictures_row);
  gtk_widget_class_bind_template_child (widget_class, LmpExportDialog, every_row);
  gtk_widget_class_bind_template_child (widget_class, LmpExportDialog, validation_row);
  gtk_widget_class_bind_template_child (widget_class, LmpExportDialog, selected_switch);
  gtk_widget_class_bind_template_child (widget_class, LmpExportDialog, pictures_switch);
  gtk_widget_class_bind_template_child (widget_class, LmpExportDialog, every_spin);
  gtk_widget_class_bind_template_child (widget_class, LmpExportDialog, validation_spin);
}

static void
lmp_export_dialog_init (LmpExportDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  for (const LmpFormat *format = lmp_formats; format->name != NULL; format++)
    gtk_string_list_append (self->formats, _ (format->label));
}

void
lmp_export_dialog_present (LmpEditor *editor)
{
  lmp_export_dialog_present_as (editor, NULL);
}

void
lmp_export_dialog_present_as (LmpEditor *editor, const char *name)
{
  LmpExportDialog *self = lmp_job_dialog_new (lmp_export_dialog_get_type (), editor);

  self->settings = lmp_window_get_settings (lmp_editor_get_window (editor));
  self->selected = lmp_job_dialog_offer_selected (editor, self->selected_row);
  lmp_range_row_set_up (self->range_row, editor);

  g_autofree char *last_name = g_settings_get_string (self->settings, FORMAT_KEY);
  const LmpFormat *last = lmp_format_find (name != NULL ? name : last_name, NULL);
  adw_combo_row_set_selected (self->format_row, last != NULL ? last - lmp_formats : 0);
  g_signal_connect_object (self->format_row, "notify::selected", G_CALLBACK (on_format_changed),
                           self, G_CONNECT_SWAPPED);
  on_format_changed (self);
  gtk_window_present (GTK_WINDOW (self));
}
