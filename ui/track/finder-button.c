#include "ui/track/finder-button.h"

#include <glib/gi18n.h>

#include "core/detect/cascade-file.h"
#include "core/jobs/live/commands/settings.h"
#include "ui/shell/chooser.h"
#include "ui/shell/open-menu.h"
#include "ui/shell/text.h"
#include "ui/shell/window.h"

struct _LmpFinderButton {
  AdwBin parent_instance;

  LmpView *view;
  GCancellable *loading;

  GtkLabel *choice_label;
  GMenu *common_section, *stock_menu;
};

typedef struct {
  char *name; /* or path */
  LmpCascade *cascade;
} Load;

static const struct {
  const char *name, *title;
} common[] = {
  { "", N_ ("Nothing") },
  { "frontalface_default", N_ ("Faces") },
  { "profileface", N_ ("Faces in Profile") },
  { "upperbody", N_ ("Heads and Shoulders") },
  { "fullbody", N_ ("Whole People") },
  { "frontalcatface", N_ ("Cats’ Faces") },
};

G_DEFINE_FINAL_TYPE (LmpFinderButton, lmp_finder_button, ADW_TYPE_BIN)

static void
show_choice (LmpFinderButton *self, const char *name)
{
  GAction *action = g_action_map_lookup_action (lmp_view_get_actions (self->view), "find");
  g_autofree char *base = lmp_text_for_file (name);
  g_autofree char *state = g_filename_display_name (name);
  const char *title = base;

  for (guint i = 0; i < G_N_ELEMENTS (common); i++)
    if (g_str_equal (name, common[i].name))
      title = _ (common[i].title);
  gtk_label_set_text (self->choice_label, title);
  g_simple_action_set_state (G_SIMPLE_ACTION (action), g_variant_new_string (state));
}

static void
stop_loading (LmpFinderButton *self)
{
  g_cancellable_cancel (self->loading);
  g_clear_object (&self->loading);
}

static void
load_free (gpointer data)
{
  Load *load = data;

  g_free (load->name);
  g_clear_pointer (&load->cascade, lmp_cascade_unref);
  g_free (load);
}

static void
load_in_thread (GTask *task, gpointer unused, gpointer data, GCancellable *cancellable)
{
  Load *load = data;
  GError *error = NULL;

  load->cascade = lmp_cascade_load (load->name, &error);
  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_boolean (task, TRUE);
}

static void
on_loaded (GObject *unused, GAsyncResult *result, gpointer button)
{
  const Load *load = g_task_get_task_data (G_TASK (result));
  LmpFinderButton *self = button;
  g_autoptr (GError) error = NULL;

  if (g_task_propagate_boolean (G_TASK (result), &error)) {
    lmp_session_set_stock_cascade (lmp_player_get_session (lmp_view_get_player (self->view)),
                                   LMP_STOCK_HELP, load->cascade, TRUE);
    show_choice (self, load->name);
  } else if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
    lmp_window_show_error (lmp_view_get_window (self->view), error);
  }
}

static void
choose (gpointer button, const char *name)
{
  LmpFinderButton *self = button;
  LmpSession *session = lmp_player_get_session (lmp_view_get_player (self->view));

  stop_loading (self);
  if (session == NULL)
    return;
  if (*name == '\0') {
    lmp_session_set_stock_cascade (session, LMP_STOCK_AUTO, NULL, FALSE);
    show_choice (self, name);
    return;
  }

  self->loading = g_cancellable_new ();
  g_autoptr (GTask) task = g_task_new (NULL, self->loading, on_loaded, self);
  Load load = { g_strdup (name) };
  g_task_set_task_data (task, g_memdup2 (&load, sizeof load), load_free);
  g_task_run_in_thread (task, load_in_thread);
}

static void
change_find (GSimpleAction *action, GVariant *name, gpointer button)
{
  choose (button, g_variant_get_string (name, NULL));
}

static void
find_file (GSimpleAction *action, GVariant *parameter, gpointer button)
{
  LmpChoice choice = {
    .action = GTK_FILE_CHOOSER_ACTION_OPEN,
    .title = _ ("Open Cascade"),
    .filter_name = _ ("Cascades"),
    .patterns = "*.xml *.nvbin",
  };

  lmp_choose_file (button, &choice, choose);
}

static const GActionEntry actions[] = {
  { "find", NULL, "s", "''", change_find },
  { "find-file", find_file },
};

static void
reset (LmpFinderButton *self)
{
  stop_loading (self);
  show_choice (self, "");
}

/* The cascade goes with a tracker that fails. */
static void
on_status_changed (LmpFinderButton *self)
{
  const LmpSessionStatus *status = lmp_player_get_status (lmp_view_get_player (self->view));

  if (status != NULL && status->engine == LMP_ENGINE_FAILED)
    reset (self);
}

static void
lmp_finder_button_dispose (GObject *object)
{
  stop_loading (LMP_FINDER_BUTTON (object));
  G_OBJECT_CLASS (lmp_finder_button_parent_class)->dispose (object);
}

static void
lmp_finder_button_class_init (LmpFinderButtonClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = lmp_finder_button_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/limpet/Limpet/track/finder-button.ui");
  gtk_widget_class_bind_template_child (widget_class, LmpFinderButton, choice_label);
  gtk_widget_class_bind_template_child (widget_class, LmpFinderButton, common_section);
  gtk_widget_class_bind_template_child (widget_class, LmpFinderButton, stock_menu);
}

static void
lmp_finder_button_init (LmpFinderButton *self)
{
  g_auto (GStrv) stock = lmp_cascade_list_stock ();

  gtk_widget_init_template (GTK_WIDGET (self));
  for (guint i = 0; i < G_N_ELEMENTS (common); i++)
    lmp_menu_append_named (self->common_section, _ (common[i].title), "track.find",
                           g_variant_new_string (common[i].name));
  for (char **name = stock; *name != NULL; name++)
    lmp_menu_append_named (self->stock_menu, *name, "track.find", g_variant_new_string (*name));
}

void
lmp_finder_button_attach (LmpFinderButton *self, LmpView *view)
{
  self->view = view;
  g_action_map_add_action_entries (lmp_view_get_actions (view), actions, G_N_ELEMENTS (actions),
                                   self);
  g_signal_connect_object (lmp_view_get_player (view), "source-changed", G_CALLBACK (reset), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (lmp_view_get_player (view), "status-changed",
                           G_CALLBACK (on_status_changed), self, G_CONNECT_SWAPPED);
}
