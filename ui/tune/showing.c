#include "ui/tune/showing.h"

#include <glib/gi18n.h>

#include "ui/tune/slides.h"

#define SHOWING_KEY "lmp-showing"
#define MOST_TEXTS 4

/* The view holds it. */
typedef struct {
  LmpView *view;
  LmpLargeFigure *large;
  GtkWidget *texts[MOST_TEXTS + 1];
} Showing;

static LmpWindow *
get_window (const Showing *self)
{
  return lmp_view_get_window (self->view);
}

static LmpFigure *
find_focused (const Showing *self)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (get_window (self)));

  if (focus == NULL)
    return NULL;
  if (gtk_widget_is_ancestor (focus, GTK_WIDGET (self->large)))
    return lmp_large_figure_get (self->large);
  return (LmpFigure *) gtk_widget_get_ancestor (focus, LMP_TYPE_FIGURE);
}

static void
enlarge (GSimpleAction *action, GVariant *parameter, gpointer showing)
{
  const Showing *self = showing;
  LmpFigure *figure = find_focused (self);

  lmp_large_figure_set (self->large, figure != lmp_large_figure_get (self->large) ? figure : NULL);
}

static void
close_large (GSimpleAction *action, GVariant *parameter, gpointer showing)
{
  const Showing *self = showing;

  lmp_large_figure_set (self->large, NULL);
  gtk_widget_grab_focus (GTK_WIDGET (lmp_view_get_picture (self->view)));
}

static void
save_large (GSimpleAction *action, GVariant *parameter, gpointer showing)
{
  const Showing *self = showing;

  lmp_slides_offer_figure (get_window (self), lmp_large_figure_get (self->large));
}

/* With no figure in focus, it saves what is in the picture's place. */
static void
save_figure (GSimpleAction *action, GVariant *parameter, gpointer showing)
{
  const Showing *self = showing;
  LmpFigure *figure = find_focused (self);

  if (figure != NULL)
    lmp_slides_offer_figure (get_window (self), figure);
  else if (lmp_large_figure_is_alone (self->large))
    save_large (action, parameter, showing);
  else
    gtk_widget_activate_action (GTK_WIDGET (self->view), "win.save-picture", NULL);
}

static char *
gather_text (const Showing *self)
{
  GString *text = g_string_new (NULL);

  for (GtkWidget *const *each = self->texts; *each != NULL; each++) {
    gsize before = text->len;

    lmp_slides_gather_text (*each, text);
    if (text->len > before)
      g_string_append_c (text, '\n');
  }
  return g_strchomp (g_string_free (text, FALSE));
}

static void
copy_text (GSimpleAction *action, GVariant *parameter, gpointer showing)
{
  g_autofree char *text = gather_text (showing);

  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (get_window (showing))), text);
  lmp_window_toast (get_window (showing), "%s", _ ("Copied"));
}

static void
save_text (GSimpleAction *action, GVariant *parameter, gpointer showing)
{
  g_autofree char *text = gather_text (showing);

  lmp_slides_offer_text (get_window (showing), text);
}

static void
enable_actions (LmpView *view)
{
  const Showing *self = g_object_get_data (G_OBJECT (view), SHOWING_KEY);
  gboolean has_large = lmp_large_figure_get (self->large) != NULL;

  lmp_view_enable_action (view, "save-large", has_large);
  lmp_view_enable_action (view, "close-large", has_large);
}

void
lmp_showing_add_actions (LmpView *view, LmpLargeFigure *large, GtkWidget *const *texts)
{
  static const GActionEntry actions[] = {
    { "enlarge", enlarge },         { "close-large", close_large }, { "save-large", save_large },
    { "save-figure", save_figure }, { "copy-text", copy_text },     { "save-text", save_text },
  };
  Showing *self = g_new0 (Showing, 1);

  *self = (Showing){ view, large };
  for (int i = 0; i < MOST_TEXTS && texts[i] != NULL; i++)
    self->texts[i] = texts[i];
  g_object_set_data_full (G_OBJECT (view), SHOWING_KEY, self, g_free);
  g_action_map_add_action_entries (lmp_view_get_actions (view), actions, G_N_ELEMENTS (actions),
                                   self);
  g_signal_connect_object (large, "notify::visible", G_CALLBACK (enable_actions), view,
                           G_CONNECT_SWAPPED);
  enable_actions (view);
}
