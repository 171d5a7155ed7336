#include "ui/annotate/importing.h"

#include <glib/gi18n.h>

#include "core/annotation/edit.h"
#include "core/annotation/project/project.h"
#include "core/jobs/annotation/import.h"
#include "core/jobs/worker.h"
#include "ui/annotate/notes.h"
#include "ui/annotate/numbering-dialog.h"
#include "ui/shell/chooser.h"

#define EDITOR_KEY "lmp-editor"

typedef struct {
  LmpEditor *editor;     /* weak */
  LmpDocument *document; /* the editor's when it began */
  char *path;
  LmpClip *clip;
  LmpVideo *video;
  LmpNumbering numbering;
  LmpImport *import;
} Job;

static Job *
make_job (LmpEditor *editor, const char *path)
{
  Job *job = g_new (Job, 1);
  LmpView *view = LMP_VIEW (lmp_editor_get_view (editor));

  *job = (Job){ NULL, g_object_ref (lmp_editor_get_document (editor)), g_strdup (path),
                lmp_clip_ref (lmp_annotation_get_clip (lmp_editor_get_annotation (editor))),
                lmp_video_copy (lmp_player_get_video (lmp_view_get_player (view))) };
  g_set_weak_pointer (&job->editor, editor);
  return job;
}

static gboolean
is_current (const Job *job)
{
  return job->editor != NULL && lmp_editor_get_document (job->editor) == job->document;
}

static void
free_job (gpointer data)
{
  Job *job = data;

  g_clear_weak_pointer (&job->editor);
  g_object_unref (job->document);
  g_free (job->path);
  lmp_clip_unref (job->clip);
  lmp_video_free (job->video);
  g_clear_pointer (&job->import, lmp_import_free);
  g_free (job);
}

static gboolean
read_boxes (gpointer data, LmpProgressFunc progress, gpointer progress_data,
            GCancellable *cancellable, GError **error)
{
  Job *job = data;

  job->import =
      lmp_import_run (job->path, NULL, &job->numbering, job->clip, job->video, cancellable, error);
  return job->import != NULL;
}

static void start (Job *job);

static void
on_numbered (const LmpNumbering *numbering, gpointer data)
{
  const Job *earlier = data;

  if (!is_current (earlier))
    return;
  Job *job = make_job (earlier->editor, earlier->path);
  job->numbering = *numbering;
  start (job);
}

static void
on_read (GObject *unused, GAsyncResult *result, gpointer data)
{
  const Job *job = data;
  g_autoptr (GError) error = NULL;

  g_application_release (g_application_get_default ());
  if (!is_current (job))
    return;
  if (!lmp_worker_finish (result, &error)) {
    if (g_error_matches (error, LMP_IMPORT_ERROR, LMP_IMPORT_ERROR_NUMBERING))
      lmp_numbering_dialog_show (lmp_editor_get_window (job->editor), error->message, on_numbered,
                                 make_job (job->editor, job->path), free_job);
    else
      lmp_window_show_error (lmp_editor_get_window (job->editor), error);
    return;
  }

  guint count = lmp_annotation_count_tracks (job->import->annotation);
  g_autofree char *outcome =
      g_strdup_printf (ngettext ("Imported %u track", "Imported %u tracks", count), count);
  LmpWindow *window = lmp_editor_get_window (job->editor);

  lmp_window_clear_error (window);
  lmp_annotation_append (lmp_editor_edit (job->editor, C_ ("step of undo", "Import"), 0),
                         job->import->annotation);
  lmp_editor_commit (job->editor);
  g_ptr_array_extend (job->import->left_out, job->import->dropped, (GCopyFunc) (GCallback) g_strdup,
                      NULL);
  lmp_notes_show (window, outcome, job->import->left_out);
}

static void
start (Job *job)
{
  g_application_hold (g_application_get_default ());
  lmp_worker_run (read_boxes, job, free_job, NULL, NULL, on_read, job);
}

static void
on_chosen (gpointer view, const char *path)
{
  LmpEditor *editor = g_object_get_data (view, EDITOR_KEY);

  if (lmp_editor_get_document (editor) != NULL)
    start (make_job (editor, path));
}

void
lmp_importing_start (LmpEditor *editor, gboolean folder)
{
  const LmpClip *clip = lmp_annotation_get_clip (lmp_editor_get_annotation (editor));
  g_autofree char *beside = g_path_get_dirname (clip->path);
  LmpChoice choice = {
    folder ? GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER : GTK_FILE_CHOOSER_ACTION_OPEN,
    folder ? _ ("Import Dataset Folder") : _ ("Import Boxes"),
    NULL,
    folder ? NULL : _ ("Boxes and Datasets"),
    "*.txt *.csv *.tsv *.xml *.json *.jsonl *.yaml *.yml *.dat *.zip *" LMP_PROJECT_SUFFIX,
    .folder = beside
  };

  g_object_set_data (G_OBJECT (lmp_editor_get_view (editor)), EDITOR_KEY, editor);
  lmp_choose_file (lmp_editor_get_view (editor), &choice, on_chosen);
}
