#include "ui/annotate/faces/dialog.h"

#include <glib/gi18n.h>

#include "core/annotation/edit.h"
#include "core/jobs/annotation/footage.h"
#include "core/jobs/faces/faces.h"
#include "ui/annotate/job-dialog.h"

G_DECLARE_FINAL_TYPE (LmpFacesDialog, lmp_faces_dialog, LMP, FACES_DIALOG, LmpJobDialog)

struct _LmpFacesDialog {
  LmpJobDialog parent;

  GtkLabel *hiding_label;

  LmpEditor *editor;
  LmpRenderOptions masks;
  gboolean is_searched;
  char *device;
  LmpAnnotation *added; /* the tracks that the job has found */
};

G_DEFINE_FINAL_TYPE (LmpFacesDialog, lmp_faces_dialog, LMP_TYPE_JOB_DIALOG)

/* The job's steps take equal parts of its progress. */
typedef struct {
  LmpProgressFunc progress;
  gpointer progress_data;
  int done, count;
} Steps;

static void
report (gint64 done, gint64 total, gpointer data)
{
  const Steps *steps = data;

  steps->progress (steps->done * total + done, steps->count * total, steps->progress_data);
}

static char *
suggest_ending (LmpJobDialog *dialog, gboolean *is_folder)
{
  return g_strdup ("-hidden.mp4");
}

static LmpOutputKind
prepare (LmpJobDialog *dialog, const char *path)
{
  LMP_FACES_DIALOG (dialog)->masks.path = path;
  return LMP_WRITES_VIDEO;
}

/* Takes over @found, which is NULL if the search has failed. */
static gboolean
take_faces (LmpFacesDialog *self, LmpAnnotation *annotation, LmpAnnotation *found, Steps *steps)
{
  if (found == NULL)
    return FALSE;
  lmp_annotation_append (annotation, found);
  lmp_annotation_append (self->added, found);
  lmp_annotation_free (found);
  steps->done++;
  return TRUE;
}

static gboolean
run (gpointer dialog, LmpProgressFunc progress, gpointer progress_data, GCancellable *cancellable,
     GError **error)
{
  LmpFacesDialog *self = dialog;
  g_autoptr (LmpAnnotation) annotation = lmp_annotation_copy (lmp_job_dialog_get_annotation (self));
  GPtrArray *notes = lmp_job_dialog_get_notes (self);
  Steps steps = { progress, progress_data, .count = self->is_searched ? 2 : 3 };
  const LmpFaceJob job = { self->device, report, &steps, cancellable };
  g_autoptr (LmpVideo) video =
      lmp_annotation_open_video (annotation, NULL, notes, cancellable, error);

  lmp_faces_note_lack (notes);
  g_clear_pointer (&self->added, lmp_annotation_free);
  self->added = lmp_annotation_new (lmp_annotation_get_clip (annotation));
  return video != NULL &&
         (self->is_searched ||
          take_faces (self, annotation, lmp_faces_find (annotation, video, &job, error), &steps)) &&
         take_faces (self, annotation,
                     lmp_faces_rescan (annotation, video, &self->masks, &job, error), &steps) &&
         lmp_render_run (annotation, video, &self->masks, notes, report, &steps, cancellable,
                         error);
}

static void
conclude (LmpJobDialog *dialog)
{
  LmpFacesDialog *self = LMP_FACES_DIALOG (dialog);
  guint count = lmp_annotation_count_tracks (self->added);

  if (count == 0 || lmp_editor_get_document (self->editor) == NULL)
    return;
  lmp_annotation_append (lmp_editor_edit (self->editor, _ ("Find Faces"), 0), self->added);
  lmp_editor_commit (self->editor);
  g_ptr_array_add (
      lmp_job_dialog_get_notes (self),
      g_strdup_printf (ngettext ("%u more possible face was found, and is hidden too.",
                                 "%u more possible faces were found, and are hidden too.", count),
                       count));
}

static void
lmp_faces_dialog_finalize (GObject *object)
{
  g_clear_pointer (&LMP_FACES_DIALOG (object)->added, lmp_annotation_free);
  g_free (LMP_FACES_DIALOG (object)->device);
  G_OBJECT_CLASS (lmp_faces_dialog_parent_class)->finalize (object);
}

static void
lmp_faces_dialog_class_init (LmpFacesDialogClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  LmpJobDialogClass *job_class = LMP_JOB_DIALOG_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = lmp_faces_dialog_finalize;
  job_class->verb = N_ ("_Save…");
  job_class->suggest_ending = suggest_ending;
  job_class->prepare = prepare;
  job_class->run = run;
  job_class->conclude = conclude;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/limpet/Limpet/annotate/faces/dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, LmpFacesDialog, hiding_label);
}

static void
lmp_faces_dialog_init (LmpFacesDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
lmp_faces_dialog_present (LmpEditor *editor, const LmpRenderOptions *masks, gboolean is_searched)
{
  LmpFacesDialog *self = lmp_job_dialog_new (lmp_faces_dialog_get_type (), editor);
  g_autofree char *text = lmp_faces_summarize (lmp_editor_get_annotation (editor));

  self->editor = editor;
  self->masks = *masks;
  self->is_searched = is_searched;
  self->device =
      g_strdup (lmp_player_get_device (lmp_view_get_player (lmp_editor_get_view (editor))));
  gtk_label_set_text (self->hiding_label, text);
  gtk_window_present (GTK_WINDOW (self));
}
