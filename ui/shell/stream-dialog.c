#include "ui/shell/stream-dialog.h"

static char *
get_typed (GtkEditable *entry)
{
  return g_strstrip (g_strdup (gtk_editable_get_text (entry)));
}

static void
on_changed (GtkEditable *entry, AdwMessageDialog *dialog)
{
  g_autofree char *text = get_typed (entry);

  adw_message_dialog_set_response_enabled (dialog, "open", *text != '\0');
}

static void
on_open (GtkWindow *dialog, const char *response, GtkEditable *entry)
{
  g_autofree char *text = get_typed (entry);
  g_autoptr (LmpSource) source = lmp_source_is_stream_uri (text) ? lmp_source_new_stream (text)
                                                                 : lmp_source_new_pipeline (text);

  lmp_window_open_source (g_object_get_data (G_OBJECT (dialog), "window"), source);
}

void
lmp_stream_dialog_present (LmpWindow *window)
{
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource ("/app/limpet/Limpet/shell/stream-dialog.ui");
  GObject *dialog = gtk_builder_get_object (builder, "stream_dialog");
  GObject *entry = gtk_builder_get_object (builder, "stream_entry");

  g_object_set_data (dialog, "window", window);
  g_signal_connect (entry, "changed", G_CALLBACK (on_changed), dialog);
  g_signal_connect (dialog, "response::open", G_CALLBACK (on_open), entry);
  gtk_window_set_transient_for (GTK_WINDOW (dialog), GTK_WINDOW (window));
  gtk_window_present (GTK_WINDOW (dialog));
  gtk_widget_grab_focus (GTK_WIDGET (entry));
}
