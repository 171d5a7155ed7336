#include "ui/shell/toolkit.h"

#include <adwaita.h>

#define NARROWEST_HEADING 100
#define FOLLOWS_FOCUS_KEY "lmp-follows-focus"

static void
allow_scrolling (GtkWidget *button, gboolean allowed)
{
  GtkWidget *viewport = gtk_widget_get_ancestor (button, GTK_TYPE_VIEWPORT);

  if (viewport == NULL)
    return;
  if (!allowed && gtk_viewport_get_scroll_to_focus (GTK_VIEWPORT (viewport)))
    g_object_set_data (G_OBJECT (viewport), FOLLOWS_FOCUS_KEY, viewport);
  if (g_object_get_data (G_OBJECT (viewport), FOLLOWS_FOCUS_KEY) != NULL)
    gtk_viewport_set_scroll_to_focus (GTK_VIEWPORT (viewport), allowed);
}

/* @is_closed is a boolean in a pointer. */
static gboolean
on_shown_or_hidden (GSignalInvocationHint *hint, guint n_values, const GValue *values,
                    gpointer is_closed)
{
  GtkWidget *widget = g_value_get_object (&values[0]);
  GtkWidget *button = GTK_IS_POPOVER (widget) ? gtk_widget_get_parent (widget) : NULL;

  if (button == NULL)
    return TRUE;
  if (gtk_widget_get_tooltip_text (button) != NULL)
    gtk_widget_set_has_tooltip (button, GPOINTER_TO_INT (is_closed));
  allow_scrolling (button, GPOINTER_TO_INT (is_closed));
  return TRUE;
}

/* Of the heading's two labels, the large one is shown only if it fits on a line. So letting it wrap
 * changes nothing that is seen. */
static void
let_heading_shrink (GtkWidget *dialog)
{
  GObject *bin = gtk_widget_get_template_child (dialog, ADW_TYPE_MESSAGE_DIALOG, "heading_bin");
  GObject *large = gtk_widget_get_template_child (dialog, ADW_TYPE_MESSAGE_DIALOG, "heading_label");

  if (bin == NULL || large == NULL)
    return;
  g_object_set (bin, "width-request", NARROWEST_HEADING, NULL);
  g_object_set (large, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);
}

static void
on_windows_changed (GListModel *windows, guint position, guint removed, guint added)
{
  for (guint i = position; i < position + added; i++) {
    g_autoptr (GtkWidget) window = g_list_model_get_item (windows, i);

    if (ADW_IS_MESSAGE_DIALOG (window))
      let_heading_shrink (window);
  }
}

void
lmp_toolkit_mend (void)
{
  g_autoptr (GTypeClass) class = g_type_class_ref (GTK_TYPE_WIDGET);

  g_signal_add_emission_hook (g_signal_lookup ("map", G_TYPE_FROM_CLASS (class)), 0,
                              on_shown_or_hidden, GINT_TO_POINTER (FALSE), NULL);
  g_signal_add_emission_hook (g_signal_lookup ("unmap", G_TYPE_FROM_CLASS (class)), 0,
                              on_shown_or_hidden, GINT_TO_POINTER (TRUE), NULL);
  g_signal_connect (gtk_window_get_toplevels (), "items-changed", G_CALLBACK (on_windows_changed),
                    NULL);
}
