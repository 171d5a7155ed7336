#include "ui/annotate/notes.h"

#include <glib/gi18n.h>

#include "ui/shell/text.h"

#define MOST_UNSCROLLED 4
#define HEIGHT 320
#define WIDTH 440
#define OFFER_SECONDS 10
#define FOLDER_KEY "lmp-folder"

static AdwMessageDialog *
make_dialog (LmpWindow *window, const char *outcome, const GPtrArray *notes)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < notes->len; i++) {
    g_autofree char *line = lmp_input_fit (notes->pdata[i], LMP_MESSAGE_LENGTH);

    g_string_append_printf (text, "%s%s", i > 0 ? "\n\n" : "", line);
  }
  GtkWidget *dialog = adw_message_dialog_new (GTK_WINDOW (window), outcome, NULL);
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "name", "notes_label", "label", text->str, "wrap", TRUE,
                    "wrap-mode", PANGO_WRAP_WORD_CHAR, "xalign", 0.0, "yalign", 0.0, NULL);

  GtkWidget *child =
      notes->len <= MOST_UNSCROLLED
          ? label
          : g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", label, "hscrollbar-policy",
                          GTK_POLICY_NEVER, "height-request", HEIGHT, NULL);

  gtk_widget_set_size_request (label, WIDTH, -1);
  adw_message_dialog_set_extra_child (ADW_MESSAGE_DIALOG (dialog), child);
  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (dialog), "close", _ ("_Close"));
  adw_message_dialog_set_default_response (ADW_MESSAGE_DIALOG (dialog), "close");
  return ADW_MESSAGE_DIALOG (dialog);
}

void
lmp_notes_show (LmpWindow *window, const char *outcome, const GPtrArray *notes)
{
  if (notes->len == 0)
    lmp_window_toast (window, "%s", outcome);
  else
    gtk_window_present (GTK_WINDOW (make_dialog (window, outcome, notes)));
}

static GtkWidget *
make_line (const char *text, const char *style)
{
  return g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize",
                       PANGO_ELLIPSIZE_MIDDLE, "css-classes", (const char *[]){ style, NULL },
                       NULL);
}

static AdwToast *
make_toast (const char *outcome, const char *counts, const char *folder)
{
  GtkBox *lines = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                                GTK_ALIGN_CENTER, "margin-start", 6, "margin-end", 6, NULL);

  gtk_box_append (lines, make_line (outcome, "heading"));
  if (counts != NULL)
    gtk_box_append (lines, make_line (counts, "caption"));
  return g_object_new (ADW_TYPE_TOAST, "custom-title", lines, "button-label", _ ("Open _Folder"),
                       "action-name", "win.show-folder", "action-target",
                       g_variant_new_bytestring (folder), "timeout", OFFER_SECONDS, NULL);
}

static void
on_folder_wanted (GObject *dialog, const char *response, GtkWidget *window)
{
  gtk_widget_activate_action (window, "win.show-folder", "^ay",
                              g_object_get_data (dialog, FOLDER_KEY));
}

void
lmp_notes_show_written (LmpWindow *window, const char *path, const char *counts,
                        const GPtrArray *notes)
{
  g_autofree char *name = lmp_text_for_file (path);
  g_autofree char *outcome = g_strdup_printf (_ ("“%s” is ready"), name);
  g_autofree char *folder =
      g_file_test (path, G_FILE_TEST_IS_DIR) ? g_strdup (path) : g_path_get_dirname (path);

  if (notes->len == 0) {
    lmp_window_add_toast (window, make_toast (outcome, counts, folder));
    return;
  }

  AdwMessageDialog *dialog = make_dialog (window, outcome, notes);
  adw_message_dialog_set_body (dialog, counts != NULL ? counts : "");
  adw_message_dialog_add_response (dialog, "folder", _ ("Open _Folder"));
  g_object_set_data_full (G_OBJECT (dialog), FOLDER_KEY, g_steal_pointer (&folder), g_free);
  g_signal_connect_object (dialog, "response::folder", G_CALLBACK (on_folder_wanted), window, 0);
  gtk_window_present (GTK_WINDOW (dialog));
}
