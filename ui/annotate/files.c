#include "ui/annotate/files.h"

#include <glib/gi18n.h>

#include "core/annotation/project/lookup.h"
#include "core/annotation/project/project.h"
#include "core/annotation/project/unnamed.h"
#include "core/base/error.h"
#include "core/jobs/annotation/footage.h"
#include "core/jobs/worker.h"
#include "ui/shell/chooser.h"
#include "ui/shell/recent.h"
#include "ui/shell/text.h"

#define FILES_KEY "lmp-files"
#define MOST_RECENT 200 /* files among which a video's project is looked for */

struct _LmpFiles {
  GObject parent;

  LmpEditor *editor;    /* NULL once the view has gone */
  LmpDocument *waiting; /* a project whose video is being opened or looked for */
};

G_DEFINE_FINAL_TYPE (LmpFiles, lmp_files, G_TYPE_OBJECT)

/* Work on a file for a thread: the fields that it needs, and those that it fills in. */
typedef struct FileJob FileJob;
struct FileJob {
  void (*work) (FileJob *job);
  void (*done) (LmpFiles *self, FileJob *job); /* not called if the view has gone */
  char *path;
  LmpClip *clip;
  char *version; /* an earlier one, to put back */
  GStrv recent;
  LmpVideo *video;
  LmpFiles *owner;
  LmpDocument *current; /* the editor's when it set out */
  LmpDocument *document;
  GError *error;
};

static void
free_job (gpointer data)
{
  FileJob *job = data;

  g_free (job->path);
  g_free (job->version);
  g_strfreev (job->recent);
  g_clear_pointer (&job->video, lmp_video_free);
  g_clear_pointer (&job->clip, lmp_clip_unref);
  g_object_unref (job->owner);
  g_clear_object (&job->current);
  g_clear_object (&job->document);
  g_clear_error (&job->error);
  g_free (job);
}

static gboolean
run_job (gpointer job, LmpProgressFunc progress, gpointer progress_data, GCancellable *cancellable,
         GError **error)
{
  ((FileJob *) job)->work (job);
  return TRUE;
}

static LmpWindow *
get_window (LmpFiles *self)
{
  return lmp_editor_get_window (self->editor);
}

/* After a project could not be opened. An open video always has a document. */
static void
give_up (LmpFiles *self)
{
  g_clear_object (&self->waiting);
  if (self->editor != NULL && lmp_editor_get_document (self->editor) == NULL)
    lmp_files_source_changed (self);
}

static void
on_job_done (GObject *unused, GAsyncResult *result, gpointer data)
{
  FileJob *job = data;

  if (job->owner->editor != NULL && (job->error == NULL || job->document != NULL))
    job->done (job->owner, job);
  else if (job->version != NULL)
    give_up (job->owner);
  if (job->owner->editor != NULL && job->error != NULL)
    lmp_window_show_error (get_window (job->owner), job->error);
  g_application_release (g_application_get_default ());
}

static void
send (LmpFiles *self, FileJob fields)
{
  FileJob *job = g_memdup2 (&fields, sizeof fields);

  job->owner = g_object_ref (self);
  g_set_object (&job->current, lmp_editor_get_document (self->editor));
  g_application_hold (g_application_get_default ());
  lmp_worker_run (run_job, job, free_job, NULL, NULL, on_job_done, job);
}

static void
offer_project (LmpFiles *self, const char *path)
{
  g_autofree char *name = lmp_text_for_file (path);
  g_autofree char *title = g_markup_printf_escaped (_ ("This video has a project, “%s”"), name);
  AdwToast *toast = adw_toast_new (title);

  adw_toast_set_button_label (toast, _ ("_Open Project"));
  adw_toast_set_action_name (toast, "win.open-path");
  adw_toast_set_action_target_value (toast, g_variant_new_bytestring (path));
  adw_toast_set_timeout (toast, 2 * adw_toast_get_timeout (toast));
  lmp_editor_add_toast (self->editor, toast);
}

static void
offer_fresh_start (LmpFiles *self)
{
  AdwToast *toast = adw_toast_new (_ ("Your unnamed tracks are back"));

  adw_toast_set_button_label (toast, _ ("Start _Afresh"));
  adw_toast_set_action_name (toast, "annotate.delete-all");
  lmp_editor_add_toast (self->editor, toast);
}

/* Opening a project */

static void open_video (LmpFiles *self, const char *path);

static void
on_video_chosen (gpointer view, const char *path)
{
  open_video (g_object_get_data (view, FILES_KEY), path);
}

static void
on_locate_response (LmpFiles *self, const char *response)
{
  gboolean is_folder = g_str_equal (response, "folder");
  LmpChoice choice = { is_folder ? GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER
                                 : GTK_FILE_CHOOSER_ACTION_OPEN,
                       _ ("Locate the Project’s Video") };

  if (self->editor != NULL && !g_str_equal (response, "cancel"))
    lmp_choose_file (lmp_editor_get_view (self->editor), &choice, on_video_chosen);
  else
    give_up (self);
}

static const LmpClip *
get_clip (LmpDocument *document)
{
  return lmp_annotation_get_clip (lmp_document_get_annotation (document));
}

static void
ask_for_video (LmpFiles *self, const GError *cause)
{
  g_autofree char *text = lmp_input_fit (cause->message, LMP_MESSAGE_LENGTH);
  GtkWidget *widget =
      adw_message_dialog_new (GTK_WINDOW (get_window (self)), _ ("Where Is the Video?"), NULL);
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (widget);

  adw_message_dialog_format_body (
      dialog, _ ("%s\n\nThe tracks are safe. Show Limpet the video that they belong to."), text);
  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "folder",
                                    _ ("Locate _Pictures…"), "file", _ ("Locate _Video…"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "file", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "file");
  adw_message_dialog_set_close_response (dialog, "cancel");
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_locate_response), self,
                           G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

/* @clip is the document's own, matched with the open video. */
static void
install (LmpFiles *self, LmpDocument *document, const LmpClip *clip)
{
  const LmpClip *own = get_clip (document);
  g_autofree char *doubt = lmp_clip_describe_doubt (own, clip->path);

  if (doubt != NULL)
    lmp_window_show_error (get_window (self), &(GError){ LMP_ERROR, LMP_ERROR_INVALID, doubt });
  lmp_document_set_clip (document, clip,
                         g_strcmp0 (clip->path, own->path) != 0 || own->unfinished ||
                             own->thumbnails->len == 0);
  lmp_editor_set_document (self->editor, document);
  if (lmp_document_get_path (document) != NULL)
    lmp_recent_add (lmp_document_get_path (document));
}

static void
on_video_opened (GObject *window, GAsyncResult *result, gpointer data)
{
  g_autoptr (LmpFiles) self = data;
  g_autoptr (GError) error = NULL;

  if (self->editor == NULL || self->waiting == NULL)
    return;
  if (lmp_window_open_video_finish (LMP_WINDOW (window), result, &error)) {
    install (self, self->waiting,
             lmp_player_get_clip (lmp_window_get_player (LMP_WINDOW (window))));
    lmp_window_show_view (LMP_WINDOW (window), "annotate");
    g_clear_object (&self->waiting);
  } else if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
    ask_for_video (self, error);
  }
}

static void
open_video (LmpFiles *self, const char *path)
{
  if (self->waiting != NULL)
    lmp_window_open_video (get_window (self), path, get_clip (self->waiting), on_video_opened,
                           g_object_ref (self));
}

static void
open_project (FileJob *job)
{
  job->document = lmp_document_open (job->path, &job->error);
}

static void
on_project_opened (LmpFiles *self, FileJob *job)
{
  const char *video = get_clip (job->document)->path;

  g_set_object (&self->waiting, job->document);
  open_video (self, video != NULL ? video : "");
}

void
lmp_files_open_file (LmpFiles *self, const char *path)
{
  LmpDocument *document = lmp_editor_get_document (self->editor);
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);

  g_clear_object (&self->waiting);
  if (document != NULL && g_strcmp0 (lmp_document_get_path (document), absolute) == 0)
    lmp_window_show_view (get_window (self), "annotate");
  else
    send (self, (FileJob){ open_project, on_project_opened, g_strdup (path) });
}

/* Earlier work */

/* The project is opened again even if nothing could be put back. */
static void
restore_project (FileJob *job)
{
  gboolean restored = lmp_project_restore (job->path, job->version, NULL, &job->error);

  job->document = lmp_document_open (job->path, restored ? &job->error : NULL);
}

static void
on_restored (LmpFiles *self, FileJob *job)
{
  const LmpClip *shown = lmp_player_get_clip (lmp_window_get_player (get_window (self)));
  const LmpClip *own = get_clip (job->document);

  if (shown != NULL && own->stamp != NULL && g_strcmp0 (own->stamp, shown->stamp) == 0)
    install (self, job->document, own);
  else
    on_project_opened (self, job);
  if (job->error == NULL)
    lmp_window_toast (get_window (self), _ ("The earlier version is back"));
}

static void
on_saved_to_restore (GObject *document, GAsyncResult *result, gpointer data)
{
  g_autofree FileJob *job = data;
  g_autoptr (LmpFiles) self = job->owner;
  g_autofree char *version = job->version;
  g_autoptr (GError) error = NULL;

  if (self->editor == NULL || lmp_editor_get_document (self->editor) != LMP_DOCUMENT (document))
    return;
  if (!lmp_document_save_finish (LMP_DOCUMENT (document), result, &error)) {
    lmp_window_show_error (get_window (self), error);
    return;
  }
  char *path = lmp_document_dup_file (LMP_DOCUMENT (document));
  lmp_editor_set_document (self->editor, NULL);
  send (self,
        (FileJob){ restore_project, on_restored, path, .version = g_steal_pointer (&version) });
}

/* What the project holds now becomes a version in its turn, so all of it is saved first. */
static void
restore (GSimpleAction *action, GVariant *version, gpointer files)
{
  LmpDocument *document = lmp_editor_get_document (LMP_FILES (files)->editor);

  if (document == NULL)
    return;
  FileJob job = { .version = g_variant_dup_bytestring (version, NULL),
                  .owner = g_object_ref (files) };
  lmp_document_save (document, NULL, on_saved_to_restore, g_memdup2 (&job, sizeof job));
}

static void
find_any_unnamed (FileJob *job)
{
  job->path = lmp_unnamed_find (NULL);
  job->clip = job->path != NULL ? lmp_project_peek (job->path, NULL, NULL) : NULL;
}

static void
offer_unnamed (LmpFiles *self, FileJob *job)
{
  if (job->clip == NULL)
    return;

  g_autofree char *name = lmp_clip_get_title (job->clip);
  g_autofree char *title = g_strdup_printf (_ ("Unnamed tracks on “%s”"), name);
  lmp_window_offer_work (get_window (self), title, job->path);
}

static void
look_for_unnamed (LmpFiles *self)
{
  lmp_window_offer_work (get_window (self), NULL, NULL);
  send (self, (FileJob){ find_any_unnamed, offer_unnamed });
}

static void
find_work_on_video (FileJob *job)
{
  g_autofree char *unnamed = lmp_unnamed_find (job->clip->path);
  g_autoptr (LmpDocument) document =
      unnamed != NULL ? lmp_document_open (unnamed, &job->error) : NULL;

  job->path = lmp_project_look_up (job->clip->path, (const char *const *) job->recent);

  /* Another video may have taken the place of the one that the work is on. */
  g_clear_pointer (&job->clip, lmp_clip_unref);
  if (document != NULL &&
      (job->clip = lmp_clip_match_video (get_clip (document), job->video, NULL, NULL)) != NULL)
    job->document = g_steal_pointer (&document);
}

static void
take_up_work (LmpFiles *self, FileJob *job)
{
  gboolean has_tracks =
      job->document != NULL &&
      lmp_annotation_count_tracks (lmp_document_get_annotation (job->document)) > 0;

  if (job->current != lmp_editor_get_document (self->editor) ||
      lmp_document_get_undo (job->current) != NULL)
    return;
  if (job->document != NULL)
    install (self, job->document, job->clip);
  if (job->path != NULL)
    offer_project (self, job->path);
  else if (has_tracks)
    offer_fresh_start (self);
}

void
lmp_files_source_changed (LmpFiles *self)
{
  LmpPlayer *player = lmp_window_get_player (get_window (self));
  const LmpClip *clip = lmp_player_get_clip (player);
  g_autoptr (LmpDocument) document = clip != NULL ? lmp_document_new (clip) : NULL;

  lmp_editor_set_document (self->editor, document);
  if (clip != NULL)
    send (self, (FileJob){ find_work_on_video, take_up_work, .clip = lmp_clip_ref (clip),
                           .recent = lmp_recent_list (MOST_RECENT),
                           .video = lmp_video_copy (lmp_player_get_video (player)) });
  else
    look_for_unnamed (self);
}

LmpFiles *
lmp_files_new (LmpEditor *editor)
{
  static const GActionEntry entries[] = { { "restore", restore, "ay" } };
  LmpFiles *self = g_object_new (LMP_TYPE_FILES, NULL);
  LmpView *view = lmp_editor_get_view (editor);

  self->editor = editor;
  g_object_set_data (G_OBJECT (view), FILES_KEY, self);
  g_action_map_add_action_entries (lmp_view_get_actions (view), entries, G_N_ELEMENTS (entries),
                                   self);
  look_for_unnamed (self);
  return self;
}

static void
lmp_files_dispose (GObject *object)
{
  LMP_FILES (object)->editor = NULL;
  g_clear_object (&LMP_FILES (object)->waiting);
  G_OBJECT_CLASS (lmp_files_parent_class)->dispose (object);
}

static void
lmp_files_class_init (LmpFilesClass *class)
{
  G_OBJECT_CLASS (class)->dispose = lmp_files_dispose;
}

static void
lmp_files_init (LmpFiles *self)
{
}
