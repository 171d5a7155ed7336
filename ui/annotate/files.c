#include "ui/annotate/files.h"

#include <glib/gi18n.h>

#include "core/annotation/project.h"
#include "core/annotation/unnamed.h"
#include "core/jobs/annotation/footage.h"
#include "core/jobs/worker.h"
#include "ui/annotate/saving.h"
#include "ui/shell/chooser.h"
#include "ui/shell/recent.h"
#include "ui/shell/text.h"

#define FILES_KEY "lmp-files"

struct _LmpFiles {
  GObject parent;

  LmpEditor *editor;    /* NULL once the view has gone */
  LmpDocument *waiting; /* a project whose video is being opened or looked for */
};

G_DEFINE_FINAL_TYPE (LmpFiles, lmp_files, G_TYPE_OBJECT)

/* Work on a file for a thread: the fields that it needs, and those that it fills in. */
typedef struct Errand Errand;
struct Errand {
  void (*work) (Errand *errand);
  void (*done) (LmpFiles *self, Errand *errand); /* not called if the view has gone */
  char *path;
  LmpClip *clip;

  LmpFiles *owner;
  LmpDocument *current; /* the editor's when it set out */
  LmpDocument *document;
  GError *error;
};

static void
free_errand (gpointer data)
{
  Errand *errand = data;

  g_free (errand->path);
  g_clear_pointer (&errand->clip, lmp_clip_unref);
  g_object_unref (errand->owner);
  g_clear_object (&errand->current);
  g_clear_object (&errand->document);
  g_clear_error (&errand->error);
  g_free (errand);
}

static gboolean
run_errand (gpointer errand, LmpProgressFunc progress, gpointer progress_data,
            GCancellable *cancellable, GError **error)
{
  ((Errand *) errand)->work (errand);
  return TRUE;
}

static LmpWindow *
get_window (LmpFiles *self)
{
  return lmp_editor_get_window (self->editor);
}

static void
on_errand_done (GObject *unused, GAsyncResult *result, gpointer data)
{
  Errand *errand = data;

  if (errand->owner->editor != NULL && errand->error != NULL)
    lmp_window_show_error (get_window (errand->owner), errand->error);
  else if (errand->owner->editor != NULL)
    errand->done (errand->owner, errand);
  g_application_release (g_application_get_default ());
}

static void
send (LmpFiles *self, Errand fields)
{
  Errand *errand = g_memdup2 (&fields, sizeof fields);

  errand->owner = g_object_ref (self);
  g_set_object (&errand->current, lmp_editor_get_document (self->editor));
  g_application_hold (g_application_get_default ());
  lmp_worker_run (run_errand, errand, free_errand, NULL, NULL, on_errand_done, errand);
}

static void
offer (LmpFiles *self, const char *markup, const char *button, const char *action, const char *path)
{
  AdwToast *toast = adw_toast_new (markup);

  adw_toast_set_button_label (toast, button);
  adw_toast_set_action_name (toast, action);
  adw_toast_set_action_target_value (toast, g_variant_new_bytestring (path));
  adw_toast_set_timeout (toast, 2 * adw_toast_get_timeout (toast));
  lmp_window_add_toast (get_window (self), toast);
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
    g_clear_object (&self->waiting);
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

static void
install (LmpFiles *self, LmpDocument *document, LmpVideo *video)
{
  g_autoptr (LmpClip) clip = lmp_clip_new_for_video (video);

  if (g_strcmp0 (clip->path, get_clip (document)->path) != 0 ||
      clip->frames != get_clip (document)->frames)
    lmp_document_set_clip (document, clip);
  lmp_editor_set_document (self->editor, document);
  lmp_window_show_view (get_window (self), "annotate");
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
  LmpVideo *video = lmp_player_get_video (lmp_window_get_player (LMP_WINDOW (window)));
  if (lmp_window_open_video_finish (LMP_WINDOW (window), result, &error) &&
      lmp_clip_check_video (get_clip (self->waiting), video, &error)) {
    install (self, self->waiting, video);
    g_clear_object (&self->waiting);
  } else if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
    ask_for_video (self, error);
  }
}

static void
open_video (LmpFiles *self, const char *path)
{
  lmp_window_open_video (get_window (self), path, on_video_opened, g_object_ref (self));
}

static void
open_project (Errand *errand)
{
  errand->document = lmp_document_open (errand->path, &errand->error);
}

static void
on_project_opened (LmpFiles *self, Errand *errand)
{
  const char *video = get_clip (errand->document)->path;

  g_set_object (&self->waiting, errand->document);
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
    send (self, (Errand){ open_project, on_project_opened, g_strdup (path) });
}

/* Earlier work */

static void
find_any_unnamed (Errand *errand)
{
  errand->path = lmp_unnamed_find (NULL);
  errand->clip = errand->path != NULL ? lmp_project_peek (errand->path, NULL) : NULL;
}

static void
offer_unnamed (LmpFiles *self, Errand *errand)
{
  if (errand->clip == NULL || lmp_editor_get_document (self->editor) != NULL)
    return;

  g_autofree char *title = lmp_clip_get_title (errand->clip);
  g_autofree char *markup = g_markup_printf_escaped (_ ("You have unnamed tracks on “%s”"), title);
  offer (self, markup, _ ("_Resume"), "annotate.resume", errand->path);
}

static void
resume (GSimpleAction *action, GVariant *path, gpointer self)
{
  lmp_files_open_file (self, g_variant_get_bytestring (path));
}

static void
find_work_on_video (Errand *errand)
{
  g_autofree char *unnamed = lmp_unnamed_find (errand->clip->path);
  g_autofree char *beside = lmp_saving_suggest_path (errand->clip);

  if (unnamed != NULL)
    errand->document = lmp_document_open (unnamed, &errand->error);
  if (g_file_test (beside, G_FILE_TEST_IS_REGULAR))
    errand->path = g_steal_pointer (&beside);
}

static void
take_up_work (LmpFiles *self, Errand *errand)
{
  LmpVideo *video = lmp_player_get_video (lmp_window_get_player (get_window (self)));

  if (errand->current != lmp_editor_get_document (self->editor) ||
      lmp_document_get_undo (errand->current) != NULL)
    return;
  if (errand->document != NULL && lmp_clip_check_video (get_clip (errand->document), video, NULL)) {
    install (self, errand->document, video);
    lmp_window_toast (get_window (self), _ ("Your unnamed tracks are back"));
  } else if (errand->path != NULL) {
    offer (self, _ ("This video has a project"), _ ("_Open Project"), "win.open-path",
           errand->path);
  }
}

void
lmp_files_source_changed (LmpFiles *self)
{
  LmpVideo *video = lmp_player_get_video (lmp_window_get_player (get_window (self)));
  g_autoptr (LmpClip) clip = video != NULL ? lmp_clip_new_for_video (video) : NULL;
  g_autoptr (LmpDocument) document = clip != NULL ? lmp_document_new (clip) : NULL;

  lmp_editor_set_document (self->editor, document);
  if (clip != NULL)
    send (self, (Errand){ find_work_on_video, take_up_work, .clip = g_steal_pointer (&clip) });
}

LmpFiles *
lmp_files_new (LmpEditor *editor)
{
  static const GActionEntry entry = { "resume", resume, "ay" };
  LmpFiles *self = g_object_new (LMP_TYPE_FILES, NULL);
  LmpView *view = lmp_editor_get_view (editor);

  self->editor = editor;
  g_object_set_data (G_OBJECT (view), FILES_KEY, self);
  g_action_map_add_action_entries (lmp_view_get_actions (view), &entry, 1, self);
  send (self, (Errand){ find_any_unnamed, offer_unnamed });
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
