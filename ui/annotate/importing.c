#include "ui/annotate/importing.h"

#include <glib/gi18n.h>

#include "core/annotation/edit.h"
#include "core/annotation/formats/import.h"
#include "core/annotation/project.h"
#include "core/jobs/worker.h"
#include "ui/shell/chooser.h"

#define EDITOR_KEY "lmp-editor"

typedef struct {
  LmpEditor *editor;     /* weak */
  LmpDocument *document; /* the editor's when it began */
  char *path;
  LmpClip *clip;
  LmpAnnotation *boxes;
} Job;

static void
free_job (gpointer data)
{
  Job *job = data;

  g_clear_weak_pointer (&job->editor);
  g_object_unref (job->document);
  g_free (job->path);
  lmp_clip_unref (job->clip);
  g_clear_pointer (&job->boxes, lmp_annotation_free);
  g_free (job);
}

static gboolean
read_boxes (gpointer data, LmpProgressFunc progress, gpointer progress_data,
            GCancellable *cancellable, GError **error)
{
  Job *job = data;

  job->boxes = lmp_import (job->path, NULL, job->clip, NULL, error);
  return job->boxes != NULL;
}

static void
on_read (GObject *unused, GAsyncResult *result, gpointer data)
{
  const Job *job = data;
  g_autoptr (GError) error = NULL;

  g_application_release (g_application_get_default ());
  if (job->editor == NULL || lmp_editor_get_document (job->editor) != job->document)
    return;
  if (!lmp_worker_finish (result, &error)) {
    lmp_window_show_error (lmp_editor_get_window (job->editor), error);
    return;
  }

  guint count = lmp_annotation_count_tracks (job->boxes);
  lmp_annotation_append (lmp_editor_edit (job->editor, C_ ("step of undo", "Import"), 0),
                         job->boxes);
  lmp_editor_commit (job->editor);
  lmp_window_toast (lmp_editor_get_window (job->editor),
                    ngettext ("Imported %u track", "Imported %u tracks", count), count);
}

static void
on_chosen (gpointer view, const char *path)
{
  LmpEditor *editor = g_object_get_data (view, EDITOR_KEY);
  LmpDocument *document = lmp_editor_get_document (editor);

  if (document == NULL)
    return;

  Job *job = g_new (Job, 1);
  *job = (Job){ NULL, g_object_ref (document), g_strdup (path),
                lmp_clip_ref (lmp_annotation_get_clip (lmp_editor_get_annotation (editor))) };
  g_set_weak_pointer (&job->editor, editor);
  g_application_hold (g_application_get_default ());
  lmp_worker_run (read_boxes, job, free_job, NULL, NULL, on_read, job);
}

void
lmp_importing_start (LmpEditor *editor)
{
  const LmpClip *clip = lmp_annotation_get_clip (lmp_editor_get_annotation (editor));
  g_autofree char *folder = g_path_get_dirname (clip->path);
  LmpChoice choice = { GTK_FILE_CHOOSER_ACTION_OPEN,
                       _ ("Import Boxes"),
                       NULL,
                       _ ("MOT, CVAT, CSV and Plain Boxes"),
                       "*.txt *.csv *.tsv *.xml *" LMP_PROJECT_SUFFIX,
                       .folder = folder };

  g_object_set_data (G_OBJECT (lmp_editor_get_view (editor)), EDITOR_KEY, editor);
  lmp_choose_file (lmp_editor_get_view (editor), &choice, on_chosen);
}
