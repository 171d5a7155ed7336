#include "ui/annotate/render-dialog.h"

#include <glib/gi18n.h>

#include "core/jobs/annotation/footage.h"
#include "core/jobs/tracking/render/render.h"
#include "ui/annotate/job-dialog.h"
#include "ui/annotate/range-row.h"

/* The effect, the padding and the bridge. A second render must hide what the first did. */
#define SETTINGS_KEY "last-render"

G_DECLARE_FINAL_TYPE (LmpRenderDialog, lmp_render_dialog, LMP, RENDER_DIALOG, LmpJobDialog)

struct _LmpRenderDialog {
  LmpJobDialog parent;

  AdwComboRow *effect_row;
  GtkStringList *effects;
  LmpRangeRow *range_row;
  AdwActionRow *selected_row;
  GtkWidget *padding_row, *bridge_row, *uncovered_box;
  GtkSwitch *selected_switch;
  GtkSpinButton *padding_spin, *bridge_spin;
  GtkLabel *uncovered_label;

  GSettings *settings;
  guint selected;
  LmpRenderOptions options;
};

G_DEFINE_FINAL_TYPE (LmpRenderDialog, lmp_render_dialog, LMP_TYPE_JOB_DIALOG)

static LmpRenderOptions
read_form (LmpRenderDialog *self)
{
  LmpRenderOptions options = lmp_render_options_default ();

  options.effect = adw_combo_row_get_selected (self->effect_row);
  options.part = lmp_range_row_get_part (self->range_row);
  if (gtk_switch_get_active (self->selected_switch) || options.effect == LMP_EFFECT_FOLLOW)
    options.track = self->selected;
  options.padding = gtk_spin_button_get_value (self->padding_spin) / 100;
  options.bridge = gtk_spin_button_get_value (self->bridge_spin);
  return options;
}

/* A line for each track that has such frames. */
static char *
describe_uncovered (const LmpAnnotation *annotation, const GArray *uncovered)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < uncovered->len; i++) {
    const LmpUncovered *each = &g_array_index (uncovered, LmpUncovered, i);
    const LmpTrack *track = lmp_annotation_find_track (annotation, each->id);

    if (i == 0 || each[-1].id != each->id) {
      g_autofree char *name = track != NULL ? lmp_annotation_describe_track (annotation, track)
                                            : g_strdup (_ ("Not annotated"));
      g_string_append_printf (text, "%s%s: ", i > 0 ? "\n" : "", name);
    } else {
      g_string_append (text, ", ");
    }
    g_string_append_printf (text, "%" G_GINT64_FORMAT, each->first);
    if (each->last > each->first)
      g_string_append_printf (text, "–%" G_GINT64_FORMAT, each->last);
  }
  return g_string_free (text, FALSE);
}

static void
on_form_changed (LmpRenderDialog *self)
{
  const LmpAnnotation *annotation = lmp_job_dialog_get_annotation (self);
  LmpRenderOptions options = read_form (self);
  gboolean masks = lmp_effect_is_mask (options.effect);
  g_autoptr (GArray) uncovered = lmp_render_list_uncovered (annotation, &options);
  g_autofree char *text = describe_uncovered (annotation, uncovered);

  gtk_widget_set_sensitive (self->padding_row, masks);
  gtk_widget_set_sensitive (self->bridge_row, masks);
  gtk_label_set_text (self->uncovered_label, text);
  gtk_widget_set_visible (self->uncovered_box, uncovered->len > 0);
}

static void
on_effect_changed (LmpRenderDialog *self)
{
  gboolean follows = read_form (self).effect == LMP_EFFECT_FOLLOW;

  gtk_widget_set_sensitive (GTK_WIDGET (self->selected_row), !follows);
  gtk_switch_set_active (self->selected_switch, follows);
  on_form_changed (self);
}

static char *
suggest_ending (LmpJobDialog *dialog, gboolean *is_folder)
{
  return g_strconcat ("-", lmp_effect_get_name (read_form (LMP_RENDER_DIALOG (dialog)).effect),
                      ".mp4", NULL);
}

static LmpOutputKind
prepare (LmpJobDialog *dialog, const char *path)
{
  LmpRenderDialog *self = LMP_RENDER_DIALOG (dialog);

  self->options = read_form (self);
  self->options.path = path;
  g_settings_set (self->settings, SETTINGS_KEY, "(sdd)", lmp_effect_get_name (self->options.effect),
                  self->options.padding, self->options.bridge);
  return LMP_WRITES_VIDEO;
}

static gboolean
run (gpointer dialog, LmpProgressFunc progress, gpointer progress_data, GCancellable *cancellable,
     GError **error)
{
  g_autoptr (LmpAnnotation) annotation =
      lmp_annotation_copy (lmp_job_dialog_get_annotation (dialog));
  GPtrArray *notes = lmp_job_dialog_get_notes (dialog);
  g_autoptr (LmpVideo) video =
      lmp_annotation_open_video (annotation, NULL, notes, cancellable, error);

  return video != NULL && lmp_render_run (annotation, video, &LMP_RENDER_DIALOG (dialog)->options,
                                          notes, progress, progress_data, cancellable, error);
}

static void
conclude (LmpJobDialog *dialog)
{
  const LmpRenderOptions *options = &LMP_RENDER_DIALOG (dialog)->options;
  const LmpAnnotation *annotation = lmp_job_dialog_get_annotation (dialog);
  const LmpPart *part = &options->part;
  gint64 last = lmp_part_get_last (part, lmp_annotation_get_clip (annotation)->frames);
  guint tracks = 0;

  for (guint i = 0; i < lmp_annotation_count_tracks (annotation); i++) {
    const LmpTrack *track = lmp_annotation_get_track (annotation, i);
    gint64 from, to;

    if (options->track == track->id ||
        (options->track == 0 && !(track->left_visible && lmp_effect_is_mask (options->effect))))
      tracks += lmp_track_get_span (track, &from, &to) && from <= last && to >= part->first;
  }
  lmp_job_dialog_count_video (dialog,
                              options->effect == LMP_EFFECT_FOLLOW ? MIN (tracks, 1) : tracks,
                              last - part->first + 1);
}

static void
lmp_render_dialog_class_init (LmpRenderDialogClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  LmpJobDialogClass *job_class = LMP_JOB_DIALOG_CLASS (class);

  job_class->verb = N_ ("_Render…");
  job_class->suggest_ending = suggest_ending;
  job_class->prepare = prepare;
  job_class->run = run;
  job_class->conclude = conclude;
  g_type_ensure (LMP_TYPE_RANGE_ROW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/limpet/Limpet/annotate/render-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, LmpRenderDialog, effect_row);
  gtk_widget_class_bind_template_child (widget_class, LmpRenderDialog, effects);
  gtk_widget_class_bind_template_child (widget_class, LmpRenderDialog, range_row);
  gtk_widget_class_bind_template_child (widget_class, LmpRenderDialog, selected_row);
  gtk_widget_class_bind_template_child (widget_class, LmpRenderDialog, padding_row);
  gtk_widget_class_bind_template_child (widget_class, LmpRenderDialog, bridge_row);
  gtk_widget_class_bind_template_child (widget_class, LmpRenderDialog, uncovered_box);
  gtk_widget_class_bind_template_child (widget_class, LmpRenderDialog, selected_switch);
  gtk_widget_class_bind_template_child (widget_class, LmpRenderDialog, padding_spin);
  gtk_widget_class_bind_template_child (widget_class, LmpRenderDialog, bridge_spin);
  gtk_widget_class_bind_template_child (widget_class, LmpRenderDialog, uncovered_label);
}

static void
lmp_render_dialog_init (LmpRenderDialog *self)
{

  gtk_widget_init_template (GTK_WIDGET (self));
  for (LmpEffect effect = 0; effect < LMP_N_EFFECTS; effect++)
    gtk_string_list_append (self->effects, lmp_effect_get_label (effect));
}

static void
fill_form (LmpRenderDialog *self)
{
  LmpRenderOptions last = lmp_render_options_default ();
  g_autofree char *name = NULL;
  double padding, bridge;

  g_settings_get (self->settings, SETTINGS_KEY, "(sdd)", &name, &padding, &bridge);
  for (LmpEffect effect = 0; effect < LMP_N_EFFECTS; effect++) {
    if (g_str_equal (name, lmp_effect_get_name (effect)))
      last = (LmpRenderOptions){ .effect = effect, .padding = padding, .bridge = bridge };
  }
  adw_combo_row_set_selected (self->effect_row, last.effect);
  gtk_spin_button_set_value (self->padding_spin, 100 * last.padding);
  gtk_spin_button_set_value (self->bridge_spin, last.bridge);
}

void
lmp_render_dialog_present (LmpEditor *editor)
{
  LmpRenderDialog *self = lmp_job_dialog_new (lmp_render_dialog_get_type (), editor);

  self->settings = lmp_window_get_settings (lmp_editor_get_window (editor));
  self->selected = lmp_job_dialog_offer_selected (editor, self->selected_row);
  lmp_range_row_set_up (self->range_row, editor);
  fill_form (self);
  g_signal_connect_object (self->effect_row, "notify::selected", G_CALLBACK (on_effect_changed),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->selected_switch, "notify::active", G_CALLBACK (on_form_changed),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (lmp_range_row_get_switch (self->range_row), "notify::active",
                           G_CALLBACK (on_form_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->bridge_spin, "value-changed", G_CALLBACK (on_form_changed), self,
                           G_CONNECT_SWAPPED);
  on_effect_changed (self);
  gtk_window_present (GTK_WINDOW (self));
}
