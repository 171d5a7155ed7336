#include "ui/annotate/find-bar.h"

#include <glib/gi18n.h>

#include "core/jobs/annotation/find.h"
#include "ui/annotate/notes.h"
#include "ui/shell/find-menu.h"

/* It lives until its thread has ended. */
typedef struct {
  LmpFindBar *owner; /* NULL once its results are not wanted */
  GCancellable *cancellable;
  LmpVideo *video;
  LmpSetting *setting;
  LmpFindRequest request;
  LmpAnnotation *found;
  GPtrArray *notes;
} Job;

struct _LmpFindBar {
  AdwBin parent_instance;

  GtkStack *find_stack;
  GtkMenuButton *find_menu_button;
  GtkProgressBar *find_progress;

  LmpEditor *editor;
  Job *job;
};

G_DEFINE_FINAL_TYPE (LmpFindBar, lmp_find_bar, ADW_TYPE_BIN)

static void
free_job (gpointer data)
{
  Job *job = data;

  g_object_unref (job->cancellable);
  lmp_video_free (job->video);
  lmp_setting_unref (job->setting);
  lmp_annotation_free (job->found);
  g_ptr_array_unref (job->notes);
  g_free (job);
}

static void
update (LmpFindBar *self)
{
  LmpView *view = lmp_editor_get_view (self->editor);
  gboolean may_start = self->job == NULL && lmp_editor_get_document (self->editor) != NULL;

  gint64 first, last;
  g_autofree char *label =
      lmp_editor_get_range (self->editor, &first, &last)
          ? g_strdup_printf (_ ("Find in Frames %lld–%lld"), (long long) first, (long long) last)
          : g_strdup (_ ("Find Automatically"));

  if (g_strcmp0 (gtk_menu_button_get_label (self->find_menu_button), label) != 0)
    gtk_menu_button_set_label (self->find_menu_button, label);
  lmp_view_enable_action (view, "find", may_start);
  lmp_view_enable_action (view, "find-file", may_start);
  lmp_view_enable_action (view, "stop-finding", self->job != NULL);
  gtk_stack_set_visible_child_name (self->find_stack, self->job != NULL ? "running" : "idle");
}

static gboolean
run (gpointer data, LmpProgressFunc progress, gpointer progress_data, GCancellable *cancellable,
     GError **error)
{
  Job *job = data;
  if (!lmp_setting_load (job->setting, error))
    return FALSE;

  g_auto (LmpFindSettings) find = lmp_setting_to_find (job->setting);
  LmpFindRequest request = job->request;
  request.find = &find;
  return lmp_find_run (job->video, &request, job->found, job->notes, progress, progress_data,
                       cancellable, error);
}

static void
on_progress (gint64 done, gint64 total, gpointer data)
{
  const Job *job = data;
  g_autofree char *text =
      g_strdup_printf (_ ("Finding: %lld of %lld frames"), (long long) done, (long long) total);

  gtk_progress_bar_set_fraction (job->owner->find_progress, (double) done / total);
  gtk_progress_bar_set_text (job->owner->find_progress, text);
}

static void
add_tracks (LmpEditor *editor, const Job *job)
{
  LmpAnnotation *annotation = lmp_editor_edit (editor, C_ ("step of undo", "Finding"), 0);
  guint count = lmp_annotation_add_found (annotation, job->found);
  g_autofree char *outcome =
      g_strdup_printf (ngettext ("Found %u new track", "Found %u new tracks", count), count);

  lmp_editor_commit (editor);
  lmp_notes_show (lmp_editor_get_window (editor), outcome, job->notes);
}

static void
on_ended (GObject *unused, GAsyncResult *result, gpointer data)
{
  const Job *job = data;
  LmpFindBar *self = job->owner;
  g_autoptr (GError) error = NULL;

  g_application_release (g_application_get_default ());
  if (self == NULL)
    return;
  self->job = NULL;
  if (!lmp_worker_finish (result, &error))
    lmp_window_show_error (lmp_editor_get_window (self->editor), error);
  if (lmp_annotation_count_tracks (job->found) > 0)
    add_tracks (self->editor, job);
  else if (error == NULL)
    lmp_window_toast (lmp_editor_get_window (self->editor), _ ("Found nothing"));
  update (self);
}

static void
start (gpointer bar, const char *choice)
{
  LmpFindBar *self = bar;
  const LmpAnnotation *annotation = lmp_editor_get_annotation (self->editor);
  if (annotation == NULL || self->job != NULL)
    return;

  LmpWindow *window = lmp_editor_get_window (self->editor);
  LmpPlayer *player = lmp_window_get_player (window);
  const LmpClip *clip = lmp_annotation_get_clip (annotation);
  gint64 first, last;

  lmp_editor_get_range (self->editor, &first, &last);
  self->job = g_new (Job, 1);
  *self->job = (Job){
    self,
    g_cancellable_new (),
    lmp_video_copy (lmp_player_get_video (player)),
    lmp_find_choice_get_setting (choice, lmp_window_get_settings (window)),
    { first, last, NULL, *lmp_player_get_settings (player),
      g_intern_string (lmp_player_get_device (player)) },
    lmp_annotation_new (clip),
    g_ptr_array_new_with_free_func (g_free),
  };
  lmp_window_clear_error (window);
  gtk_progress_bar_set_fraction (self->find_progress, 0);
  gtk_progress_bar_set_text (self->find_progress, _ ("Getting ready…"));
  update (self);
  g_application_hold (g_application_get_default ());
  lmp_worker_run (run, self->job, free_job, self->job->cancellable, on_progress, on_ended,
                  self->job);
}

gboolean
lmp_find_bar_stop (LmpFindBar *self)
{
  if (self->job != NULL)
    g_cancellable_cancel (self->job->cancellable);
  return self->job != NULL;
}

static void
stop (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  lmp_find_bar_stop (self);
}

static void
abandon (LmpFindBar *self)
{
  if (lmp_find_bar_stop (self))
    g_steal_pointer (&self->job)->owner = NULL;
}

void
lmp_find_bar_set_editor (LmpFindBar *self, LmpEditor *editor)
{
  static const GActionEntry entries[] = { { "stop-finding", stop } };
  LmpView *view = lmp_editor_get_view (editor);

  self->editor = editor;
  lmp_find_menu_attach (self->find_menu_button, view, FALSE, start, self);
  g_action_map_add_action_entries (lmp_view_get_actions (view), entries, G_N_ELEMENTS (entries),
                                   self);
  g_signal_connect_object (editor, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (editor, "replacing", G_CALLBACK (abandon), self, G_CONNECT_SWAPPED);
}

static void
lmp_find_bar_dispose (GObject *object)
{
  abandon (LMP_FIND_BAR (object));
  G_OBJECT_CLASS (lmp_find_bar_parent_class)->dispose (object);
}

static void
lmp_find_bar_class_init (LmpFindBarClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = lmp_find_bar_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/limpet/Limpet/annotate/find-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, LmpFindBar, find_stack);
  gtk_widget_class_bind_template_child (widget_class, LmpFindBar, find_menu_button);
  gtk_widget_class_bind_template_child (widget_class, LmpFindBar, find_progress);
}

static void
lmp_find_bar_init (LmpFindBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
