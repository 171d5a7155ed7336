#include "ui/shell/chooser.h"

#include <glib/gi18n.h>

#include "core/base/input.h"

#define DIALOG_KEY "lmp-chooser"

static void
on_response (GtkNativeDialog *dialog, int response, gpointer widget)
{
  LmpChosenFunc chosen = g_object_get_data (G_OBJECT (dialog), "chosen");
  g_autoptr (GFile) file = NULL;

  if (response == GTK_RESPONSE_ACCEPT)
    file = gtk_file_chooser_get_file (GTK_FILE_CHOOSER (dialog));
  g_object_set_data (widget, DIALOG_KEY, NULL);
  if (file != NULL && gtk_widget_get_root (widget) != NULL) {
    /* A place with no local path goes by its URI, so that the error names it. */
    g_autofree char *path =
        g_file_peek_path (file) != NULL ? g_file_get_path (file) : g_file_get_uri (file);
    chosen (widget, path);
  }
}

static void
add_filter (GtkFileChooser *chooser, const char *name, const char *patterns)
{
  g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();
  g_auto (GStrv) words = g_strsplit (patterns, " ", 0);

  gtk_file_filter_set_name (filter, name);
  for (char **word = words; *word != NULL; word++) {
    if (strchr (*word, '/') != NULL)
      gtk_file_filter_add_mime_type (filter, *word);
    else
      gtk_file_filter_add_pattern (filter, *word);
  }
  gtk_file_chooser_add_filter (chooser, filter);
}

void
lmp_choose_file (gpointer widget, const LmpChoice *choice, LmpChosenFunc chosen)
{
  GtkFileChooserNative *dialog = gtk_file_chooser_native_new (
      choice->title, GTK_WINDOW (gtk_widget_get_root (widget)), choice->action, NULL, NULL);

  if (choice->folder != NULL) {
    g_autoptr (GFile) folder = g_file_new_for_path (choice->folder);
    gtk_file_chooser_set_current_folder (GTK_FILE_CHOOSER (dialog), folder, NULL);
  }
  if (choice->name != NULL)
    gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (dialog), choice->name);
  if (choice->filter_name != NULL) {
    add_filter (GTK_FILE_CHOOSER (dialog), choice->filter_name, choice->patterns);
    add_filter (GTK_FILE_CHOOSER (dialog), _ ("All Files"), "*");
  }

  /* GTK does not keep a native dialog alive, so the widget does. */
  g_object_set_data_full (widget, DIALOG_KEY, dialog, g_object_unref);
  g_object_set_data (G_OBJECT (dialog), "chosen", chosen);
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_response), widget, 0);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (dialog), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (dialog));
}

char *
lmp_choice_complete (const char *chosen, const char *suffix, GError **error)
{
  if (lmp_name_has_suffix (chosen, suffix))
    return g_strdup (chosen);

  g_autofree char *path = g_strconcat (chosen, suffix, NULL);
  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    return g_steal_pointer (&path);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
               _ ("%s: This file exists; choose it to replace it"), path);
  return NULL;
}
