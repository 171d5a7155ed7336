#include "ui/annotate/saving.h"

#include <glib/gi18n.h>

#include "core/annotation/project/project.h"
#include "ui/shell/chooser.h"
#include "ui/shell/recent.h"
#include "ui/shell/text.h"

#define SAVING_KEY "lmp-saving"

/* The view holds it. */
typedef struct {
  LmpEditor *editor;
  gboolean is_in_trouble; /* a failure to save is on show */
} Saving;

static void
on_saved (GObject *document, GAsyncResult *result, gpointer data)
{
  g_autoptr (LmpView) view = data;
  g_autoptr (GError) error = NULL;

  if (gtk_widget_get_root (GTK_WIDGET (view)) == NULL)
    return;
  if (!lmp_document_save_finish (LMP_DOCUMENT (document), result, &error)) {
    lmp_window_show_error (lmp_view_get_window (view), error);
    return;
  }
  lmp_recent_add (lmp_document_get_path (LMP_DOCUMENT (document)));
  lmp_window_toast (lmp_view_get_window (view), _ ("Saved. Changes are saved as you work."));
}

static void
on_name_chosen (gpointer view, const char *chosen)
{
  const Saving *self = g_object_get_data (view, SAVING_KEY);
  LmpDocument *document = lmp_editor_get_document (self->editor);
  g_autoptr (GError) error = NULL;
  g_autofree char *path = lmp_choice_complete (chosen, LMP_PROJECT_SUFFIX, &error);

  if (path == NULL)
    lmp_window_show_error (lmp_view_get_window (view), error);
  else if (document != NULL &&
           (g_strcmp0 (path, lmp_document_get_path (document)) == 0 ||
            lmp_window_allow_output (lmp_view_get_window (view), path, LMP_WRITES_PROJECT)))
    lmp_document_save (document, path, on_saved, g_object_ref (view));
}

static void
save_as (GSimpleAction *action, GVariant *parameter, gpointer editor)
{
  const char *current = lmp_document_get_path (lmp_editor_get_document (editor));
  g_autofree char *usual =
      lmp_project_locate (lmp_annotation_get_clip (lmp_editor_get_annotation (editor))->path);
  g_autofree char *name = g_filename_display_basename (current != NULL ? current : usual);
  g_autofree char *folder = g_path_get_dirname (current != NULL ? current : usual);
  LmpChoice choice = { GTK_FILE_CHOOSER_ACTION_SAVE, _ ("Save Project"), name, _ ("Projects"),
                       "*" LMP_PROJECT_SUFFIX,       .folder = folder };

  lmp_choose_file (lmp_editor_get_view (editor), &choice, on_name_chosen);
}

static void
save (GSimpleAction *action, GVariant *parameter, gpointer editor)
{
  LmpDocument *document = lmp_editor_get_document (editor);
  const char *path = lmp_document_get_path (document);

  if (path == NULL)
    save_as (action, parameter, editor);
  else
    lmp_document_save (document, path, on_saved, g_object_ref (lmp_editor_get_view (editor)));
}

static void
on_leave_response (GTask *answer, const char *response)
{
  g_task_return_boolean (answer, g_str_equal (response, "discard"));
}

/* Unnamed work is kept and comes back, so only work that cannot be saved needs a question. */
static void
on_saved_to_leave (GObject *document, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) answer = data;
  g_autoptr (GError) error = NULL;
  GtkRoot *window = gtk_widget_get_root (g_task_get_source_object (answer));

  if (lmp_document_save_finish (LMP_DOCUMENT (document), result, &error) && window != NULL) {
    /* The user can work on during a slow save. */
    const Saving *self = g_object_get_data (g_task_get_source_object (answer), SAVING_KEY);
    lmp_saving_confirm_leave (self->editor, g_object_ref (answer));
    return;
  }
  if (window == NULL) {
    g_task_return_boolean (answer, TRUE);
    return;
  }

  g_autofree char *text = lmp_input_fit (error->message, LMP_MESSAGE_LENGTH);
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (
      adw_message_dialog_new (GTK_WINDOW (window), _ ("Discard the Latest Changes?"), NULL));
  adw_message_dialog_format_body (
      dialog, _ ("%s\n\nTo keep them, go back and save the project somewhere else."), text);
  adw_message_dialog_add_responses (dialog, "cancel", _ ("Go _Back"), "discard", _ ("_Discard"),
                                    NULL);
  adw_message_dialog_set_response_appearance (dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_close_response (dialog, "cancel");
  g_object_set_data_full (G_OBJECT (dialog), "answer", g_object_ref (answer), g_object_unref);
  g_signal_connect_swapped (dialog, "response", G_CALLBACK (on_leave_response), answer);
  gtk_window_present (GTK_WINDOW (dialog));
}

void
lmp_saving_confirm_leave (LmpEditor *editor, GTask *answer)
{
  LmpDocument *document = lmp_editor_get_document (editor);

  if (document != NULL && !lmp_document_is_saved (document)) {
    lmp_document_save (document, NULL, on_saved_to_leave, answer);
  } else {
    g_task_return_boolean (answer, TRUE);
    g_object_unref (answer);
  }
}

static void
on_changed (LmpEditor *editor, Saving *self)
{
  LmpDocument *document = lmp_editor_get_document (editor);
  const GError *trouble = document != NULL ? lmp_document_get_error (document) : NULL;

  lmp_view_enable_action (lmp_editor_get_view (editor), "save", document != NULL);
  lmp_view_enable_action (lmp_editor_get_view (editor), "save-as", document != NULL);
  if (trouble != NULL && !self->is_in_trouble) {
    g_autoptr (GError) error =
        g_error_new (trouble->domain, trouble->code,
                     _ ("Your work is not being saved. Limpet keeps trying; or use Save As. %s"),
                     trouble->message);
    lmp_window_show_error (lmp_editor_get_window (editor), error);
  } else if (trouble == NULL && self->is_in_trouble) {
    lmp_window_clear_error (lmp_editor_get_window (editor));
  }
  self->is_in_trouble = trouble != NULL;
}

void
lmp_saving_add (LmpEditor *editor)
{
  static const GActionEntry entries[] = { { "save", save }, { "save-as", save_as } };
  LmpView *view = lmp_editor_get_view (editor);
  Saving *self = g_new0 (Saving, 1);

  self->editor = editor;
  g_object_set_data_full (G_OBJECT (view), SAVING_KEY, self, g_free);
  g_action_map_add_action_entries (lmp_view_get_actions (view), entries, G_N_ELEMENTS (entries),
                                   editor);
  g_signal_connect (editor, "changed", G_CALLBACK (on_changed), self);
}
