#include "ui/annotate/notes.h"

#include <glib/gi18n.h>

#include "ui/shell/text.h"

#define MOST_UNSCROLLED 4
#define HEIGHT 320
#define WIDTH 440

void
lmp_notes_show (LmpWindow *window, const char *outcome, const GPtrArray *notes)
{
  g_autoptr (GString) text = g_string_new (NULL);

  if (notes->len == 0) {
    lmp_window_toast (window, "%s", outcome);
    return;
  }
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
  gtk_window_present (GTK_WINDOW (dialog));
}
