#include "ui/tune/page.h"

#include <glib/gi18n.h>

typedef struct {
  LmpWorkbench *workbench; /* the view's */
  int showing;
} LmpTunePagePrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (LmpTunePage, lmp_tune_page, ADW_TYPE_BIN)

static void
on_changed (LmpTunePage *self)
{
  LmpTunePagePrivate *priv = lmp_tune_page_get_instance_private (self);
  LmpTunePageClass *class = LMP_TUNE_PAGE_GET_CLASS (self);

  priv->showing++;
  if (class->changed != NULL)
    class->changed (self, lmp_workbench_get_question (priv->workbench));
  priv->showing--;
}

static void
on_answered (LmpTunePage *self)
{
  LmpTunePagePrivate *priv = lmp_tune_page_get_instance_private (self);
  LmpTunePageClass *class = LMP_TUNE_PAGE_GET_CLASS (self);

  priv->showing++;
  if (class->answered != NULL)
    class->answered (self, lmp_workbench_get_answer (priv->workbench));
  priv->showing--;
}

static void
lmp_tune_page_class_init (LmpTunePageClass *class)
{
}

static void
lmp_tune_page_init (LmpTunePage *self)
{
}

void
lmp_tune_page_attach (LmpTunePage *self, LmpWorkbench *workbench)
{
  LmpTunePagePrivate *priv = lmp_tune_page_get_instance_private (self);
  LmpTunePageClass *class = LMP_TUNE_PAGE_GET_CLASS (self);

  priv->workbench = workbench;
  if (class->actions != NULL)
    g_action_map_add_action_entries (lmp_view_get_actions (lmp_tune_page_get_view (self)),
                                     class->actions, -1, self);
  g_signal_connect_object (workbench, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (workbench, "answered", G_CALLBACK (on_answered), self,
                           G_CONNECT_SWAPPED);
  if (class->source_changed != NULL)
    g_signal_connect_object (lmp_view_get_player (lmp_tune_page_get_view (self)), "source-changed",
                             G_CALLBACK (class->source_changed), self,
                             G_CONNECT_SWAPPED | G_CONNECT_AFTER);

  priv->showing++;
  if (class->attached != NULL)
    class->attached (self, workbench);
  priv->showing--;
  on_changed (self);
  on_answered (self);
}

LmpWorkbench *
lmp_tune_page_get_workbench (gpointer page)
{
  LmpTunePagePrivate *priv = lmp_tune_page_get_instance_private (page);

  return priv->workbench;
}

LmpView *
lmp_tune_page_get_view (gpointer page)
{
  return lmp_workbench_get_view (lmp_tune_page_get_workbench (page));
}

gboolean
lmp_tune_page_is_listening (gpointer page)
{
  LmpTunePagePrivate *priv = lmp_tune_page_get_instance_private (page);

  return priv->workbench != NULL && priv->showing == 0;
}

void
lmp_tune_page_copy (gpointer page, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  gdk_clipboard_set_text (gtk_widget_get_clipboard (page), valid);
  lmp_window_toast (lmp_view_get_window (lmp_tune_page_get_view (page)), "%s", _ ("Copied"));
}

void
lmp_label_printf (GtkLabel *label, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_autofree char *text = g_strdup_vprintf (format, args);
  va_end (args);
  gtk_label_set_text (label, text);
}

void
lmp_grid_printf (GtkGrid *grid, int column, int row, const char *format, ...)
{
  GtkWidget *cell = gtk_grid_get_child_at (grid, column, row);
  va_list args;

  va_start (args, format);
  g_autofree char *text = g_strdup_vprintf (format, args);
  va_end (args);
  if (cell == NULL) {
    cell = g_object_new (GTK_TYPE_LABEL, "xalign", column == 0 ? 0.0 : 1.0, "hexpand", column == 0,
                         NULL);
    gtk_grid_attach (grid, cell, column, row, 1, 1);
  }
  gtk_label_set_text (GTK_LABEL (cell), text);
}

void
lmp_grid_truncate (GtkGrid *grid, int first)
{
  while (gtk_grid_get_child_at (grid, 0, first) != NULL)
    gtk_grid_remove_row (grid, first);
}
