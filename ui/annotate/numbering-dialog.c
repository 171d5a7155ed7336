#include "ui/annotate/numbering-dialog.h"

#include <glib/gi18n.h>

#include "core/base/input.h"
#include "ui/shell/text.h"

#define QUESTION_KEY "lmp-question"
#define SPACING 12
#define WIDTH 400
#define LABEL_CHARS 18
#define EVERY_DECIMALS 2
#define MOST_APART 100000

typedef struct {
  GtkSpinButton *first, *every;
  LmpNumberedFunc numbered;
  gpointer data;
  GDestroyNotify destroy;
} Question;

static void
free_question (gpointer data)
{
  Question *self = data;

  self->destroy (self->data);
  g_free (self);
}

static void
on_import (AdwMessageDialog *dialog, const char *response, gpointer data)
{
  const Question *self = data;

  gtk_spin_button_update (self->first);
  gtk_spin_button_update (self->every);
  self->numbered (&(LmpNumbering){ TRUE, gtk_spin_button_get_value_as_int (self->first),
                                   gtk_spin_button_get_value (self->every) },
                  self->data);
}

static GtkSpinButton *
add_row (GtkGrid *grid, int row, const char *title, double least, double most)
{
  GtkWidget *spin = gtk_spin_button_new_with_range (least, most, 1);
  /* A fixed width gives the grid one height; GTK 4.18 warns if it shrinks as the dialog widens. */
  GtkWidget *label = g_object_new (
      GTK_TYPE_LABEL, "label", title, "use-underline", TRUE, "mnemonic-widget", spin, "xalign", 0.0,
      "wrap", TRUE, "width-chars", LABEL_CHARS, "max-width-chars", LABEL_CHARS, NULL);

  gtk_widget_set_hexpand (spin, TRUE);

  gtk_widget_set_valign (spin, GTK_ALIGN_CENTER);
  gtk_accessible_update_relation (GTK_ACCESSIBLE (spin), GTK_ACCESSIBLE_RELATION_LABELLED_BY, label,
                                  NULL, -1);
  gtk_grid_attach (grid, label, 0, row, 1, 1);
  gtk_grid_attach (grid, spin, 1, row, 1, 1);
  return GTK_SPIN_BUTTON (spin);
}

void
lmp_numbering_dialog_show (LmpWindow *window, const char *cause, LmpNumberedFunc numbered,
                           gpointer data, GDestroyNotify destroy)
{
  g_autofree char *body = lmp_input_fit (cause, LMP_MESSAGE_LENGTH);
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (
      adw_message_dialog_new (GTK_WINDOW (window), _ ("Which Frames Are These Pictures?"), body));
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "row-spacing", SPACING, "column-spacing", SPACING,
                                "width-request", WIDTH, NULL);
  Question *self = g_new (Question, 1);

  *self = (Question){ .numbered = numbered, .data = data, .destroy = destroy };
  self->first = add_row (grid, 0, _ ("_Number of the video’s first frame"), 0, G_MAXINT32);
  self->every = add_row (grid, 1, _ ("_Frames from one number to the next"), 1, MOST_APART);
  gtk_spin_button_set_digits (self->every, EVERY_DECIMALS);
  g_object_set_data_full (G_OBJECT (dialog), QUESTION_KEY, self, free_question);

  adw_message_dialog_set_extra_child (dialog, GTK_WIDGET (grid));
  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "import", _ ("_Import"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "import", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "import");
  adw_message_dialog_set_close_response (dialog, "cancel");
  g_signal_connect (dialog, "response::import", G_CALLBACK (on_import), self);
  gtk_window_present (GTK_WINDOW (dialog));
}
