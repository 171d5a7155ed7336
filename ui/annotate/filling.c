#include "ui/annotate/filling.h"

#include <glib/gi18n.h>

#include "core/annotation/edit.h"
#include "core/annotation/interpolated.h"
#include "core/jobs/annotation/anchors.h"
#include "core/jobs/annotation/fill-queue.h"
#include "ui/annotate/next-box.h"
#include "ui/annotate/saving.h"

#define SWITCH_KEY "fill-between-boxes"
/* A job waits this long after a box has changed, since a nudge seldom comes alone. */
#define DELAY_MS 300

/* It lives until its thread has ended. */
typedef struct {
  LmpFilling *owner; /* NULL once it is not waited for */
  GCancellable *cancellable;
  LmpAnnotation *annotation;
  LmpVideo *video;
  LmpFillRequest request;
  LmpFill *fill;
} Job;

struct _LmpFilling {
  GtkBox parent;

  GtkWidget *fill_status;
  GtkProgressBar *fill_progress;
  LmpNextBox *next_box;

  LmpEditor *editor;
  LmpFillQueue *queue; /* NULL without a document */
  Job *job;
  guint timer;
  GtkWidget *waiting_dialog;
  void (*awaited) (LmpEditor *editor); /* what the dialog holds up, unless it is @leaving */
  GTask *leaving;                      /* the answer to whether the project may be closed */
};

G_DEFINE_FINAL_TYPE (LmpFilling, lmp_filling, GTK_TYPE_BOX)

/* The jobs */

static void
free_job (gpointer data)
{
  Job *job = data;

  g_object_unref (job->cancellable);
  lmp_annotation_free (job->annotation);
  lmp_video_free (job->video);
  g_array_unref ((GArray *) job->request.stretches);
  g_clear_pointer (&job->fill, lmp_fill_free);
  g_free (job);
}

static gboolean
run (gpointer data, LmpProgressFunc progress, gpointer progress_data, GCancellable *cancellable,
     GError **error)
{
  Job *job = data;

  job->fill = lmp_fill_run (job->annotation, job->video, &job->request, progress, progress_data,
                            cancellable, error);
  return job->fill != NULL;
}

static void
on_progress (gint64 done, gint64 total, gpointer data)
{
  const Job *job = data;

  gtk_progress_bar_set_fraction (job->owner->fill_progress, (double) done / MAX (total, 1));
}

static void
show_status (LmpFilling *self)
{
  guint count = self->queue != NULL ? lmp_fill_queue_count (self->queue) : 0;
  g_autofree char *text =
      g_strdup_printf (ngettext ("Filling %u stretch", "Filling %u stretches", count), count);

  gtk_widget_set_visible (self->fill_status, count > 0);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->fill_progress), text);
  if (self->job == NULL)
    gtk_progress_bar_set_fraction (self->fill_progress, 0);
  lmp_view_enable_action (lmp_editor_get_view (self->editor), "stop-filling", count > 0);
  if (self->waiting_dialog != NULL && count == 0)
    adw_message_dialog_response (ADW_MESSAGE_DIALOG (self->waiting_dialog), "go-on");
  else if (self->waiting_dialog != NULL)
    adw_message_dialog_set_heading (ADW_MESSAGE_DIALOG (self->waiting_dialog), text);
}

static void
write_fill (gconstpointer fill, LmpAnnotation *annotation)
{
  lmp_fill_apply (fill, annotation);
}

/* What the dialog has held up does not happen. */
static void
close_dialog (LmpFilling *self)
{
  GtkWidget *dialog = g_steal_pointer (&self->waiting_dialog);
  g_autoptr (GTask) leaving = g_steal_pointer (&self->leaving);

  if (dialog != NULL) {
    g_signal_handlers_disconnect_by_data (dialog, self);
    gtk_window_destroy (GTK_WINDOW (dialog));
    g_object_unref (dialog);
  }
  if (leaving != NULL)
    g_task_return_boolean (leaving, FALSE);
}

static void advance (LmpFilling *self);

static void
on_ended (GObject *unused, GAsyncResult *result, gpointer data)
{
  const Job *job = data;
  LmpFilling *self = job->owner;
  g_autoptr (GError) error = NULL;

  g_application_release (g_application_get_default ());
  if (self == NULL)
    return;
  self->job = NULL;
  if (lmp_worker_finish (result, &error)) {
    lmp_fill_queue_deliver (self->queue, write_fill, job->fill);
  } else if (!g_cancellable_is_cancelled (job->cancellable)) {
    close_dialog (self);
    lmp_fill_queue_clear (self->queue);
    lmp_window_show_error (lmp_editor_get_window (self->editor), error);
  }
  advance (self);
}

static void
start_job (LmpFilling *self, GArray *stretches)
{
  LmpPlayer *player = lmp_view_get_player (lmp_editor_get_view (self->editor));

  self->job = g_new (Job, 1);
  *self->job = (Job){
    self,
    g_cancellable_new (),
    lmp_annotation_copy (lmp_editor_get_annotation (self->editor)),
    lmp_video_copy (lmp_player_get_video (player)),
    { stretches, *lmp_player_get_settings (player),
      g_intern_string (lmp_player_get_device (player)) },
  };
  g_application_hold (g_application_get_default ());
  lmp_worker_run (run, self->job, free_job, self->job->cancellable, on_progress, on_ended,
                  self->job);
}

/* Starts the next job, or ends one that edits have made useless. */
static void
advance (LmpFilling *self)
{
  show_status (self);
  if (self->job != NULL && !lmp_fill_queue_wants_taken (self->queue))
    g_cancellable_cancel (self->job->cancellable);
  if (self->job != NULL || self->timer != 0)
    return;

  GArray *stretches = lmp_fill_queue_take (self->queue);
  if (stretches != NULL)
    start_job (self, stretches);
}

static void
on_timer (gpointer data)
{
  LmpFilling *self = data;

  self->timer = 0;
  advance (self);
}

static void
abandon_job (LmpFilling *self)
{
  g_clear_handle_id (&self->timer, g_source_remove);
  if (self->job == NULL)
    return;
  g_cancellable_cancel (self->job->cancellable);
  g_steal_pointer (&self->job)->owner = NULL;
}

/* Keeps the stretches that are done, and forgets the rest. */
static void
stop_filling (LmpFilling *self)
{
  if (self->queue == NULL || lmp_fill_queue_count (self->queue) == 0)
    return;
  close_dialog (self);
  abandon_job (self);
  lmp_fill_queue_clear (self->queue);
  show_status (self);
}

/* Waiting */

static void
on_response (LmpFilling *self, const char *response)
{
  gboolean goes_on = g_str_equal (response, "go-on");
  GTask *leaving = goes_on ? g_steal_pointer (&self->leaving) : NULL;

  close_dialog (self);
  if (leaving != NULL) {
    stop_filling (self);
    lmp_saving_confirm_leave (self->editor, leaving);
  } else if (goes_on) {
    self->awaited (self->editor);
  }
}

static void
present_dialog (LmpFilling *self, const char *body)
{
  self->waiting_dialog = g_object_ref (
      adw_message_dialog_new (GTK_WINDOW (lmp_editor_get_window (self->editor)), NULL, body));
  adw_message_dialog_add_responses (ADW_MESSAGE_DIALOG (self->waiting_dialog), "close",
                                    _ ("_Cancel"), "go-on", _ ("_Do Not Wait"), NULL);
  g_signal_connect_swapped (self->waiting_dialog, "response", G_CALLBACK (on_response), self);
  show_status (self);
  gtk_window_present (GTK_WINDOW (self->waiting_dialog));
}

void
lmp_filling_await (LmpFilling *self, void (*then) (LmpEditor *editor))
{
  if (lmp_fill_queue_count (self->queue) == 0) {
    then (self->editor);
    return;
  }
  close_dialog (self);
  self->awaited = then;
  present_dialog (self, _ ("Some boxes are not final yet. This goes on by itself when they are."));
}

void
lmp_filling_confirm_leave (LmpFilling *self, GTask *answer)
{
  if (self->queue == NULL || lmp_fill_queue_count (self->queue) == 0) {
    lmp_saving_confirm_leave (self->editor, answer);
    return;
  }
  close_dialog (self);
  self->leaving = answer;
  present_dialog (self, _ ("The project closes when filling is done. If you do not wait, press "
                           "Shift+F later to fill the rest."));
}

/* What asks for a fill */

static void
ask (LmpFilling *self, const GArray *stretches)
{
  gint64 first, last;

  lmp_editor_get_range (self->editor, &first, &last);
  lmp_fill_queue_add (self->queue, stretches, first, last);
  g_clear_handle_id (&self->timer, g_source_remove);
  self->timer = g_timeout_add_once (DELAY_MS, on_timer, self);
  advance (self);
}

static GSettings *
get_settings (LmpFilling *self)
{
  return lmp_window_get_settings (lmp_editor_get_window (self->editor));
}

static void
on_placed (LmpFilling *self, guint id)
{
  const LmpAnnotation *annotation = lmp_editor_get_annotation (self->editor);
  gint64 frame = lmp_editor_get_frame (self->editor);

  if (!g_settings_get_boolean (get_settings (self), SWITCH_KEY) ||
      lmp_annotation_find_track (annotation, id) == NULL)
    return;
  if (lmp_anchor_beside (lmp_document_edit (lmp_editor_get_document (self->editor), NULL), id,
                         frame))
    lmp_editor_commit (self->editor);

  g_autoptr (GArray) stretches = lmp_fill_list_stretches (annotation, id, frame, frame);
  ask (self, stretches);
}

/* The selected track's stretch around the frame on show. */
static gboolean
find_stretch (LmpFilling *self, LmpFillStretch *stretch)
{
  const LmpTrack *track = lmp_editor_get_track (self->editor);

  stretch->id = lmp_editor_get_selected (self->editor);
  return track != NULL && lmp_track_get_keys_around (track, lmp_editor_get_frame (self->editor),
                                                     &stretch->before, &stretch->after);
}

/* To fill one stretch by name takes back the choice to interpolate it. */
static void
release (LmpAnnotation *annotation, const GArray *stretches)
{
  for (guint i = 0; i < stretches->len; i++) {
    const LmpFillStretch *stretch = &g_array_index (stretches, LmpFillStretch, i);

    lmp_annotation_keep_interpolated (annotation, stretch->id, stretch->before + 1,
                                      stretch->after - 1, FALSE);
  }
}

/* Starts a step of undo, which the boxes join as they are found. */
static void
fill_in_step (LmpFilling *self, guint id, gint64 first, gint64 last)
{
  g_autoptr (GArray) stretches =
      lmp_fill_list_stretches (lmp_editor_get_annotation (self->editor), id, first, last);

  if (stretches->len == 0) {
    lmp_window_toast (
        lmp_editor_get_window (self->editor),
        _ ("Nothing to fill: a track needs two hand-placed boxes with frames between"));
    return;
  }
  LmpAnnotation *annotation = lmp_editor_edit (self->editor, C_ ("step of undo", "Filling"), 0);
  if (id != 0)
    release (annotation, stretches);
  lmp_editor_commit (self->editor);
  ask (self, stretches);
}

/* Whether the selected track is unsure on the frame on show, between boxes that are sure. */
static gboolean
is_in_gap (LmpFilling *self)
{
  const LmpTrack *track = lmp_editor_get_track (self->editor);
  LmpMark mark = lmp_editor_get_mark (self->editor);

  return track != NULL && mark.kind != LMP_MARK_PLACED && mark.kind != LMP_MARK_TRACKED &&
         lmp_anchor_find (track, mark.frame, -1) != NULL &&
         lmp_anchor_find (track, mark.frame, 1) != NULL;
}

static void
fill_gap (LmpFilling *self)
{
  guint id = lmp_editor_get_selected (self->editor);
  gint64 frame = lmp_editor_get_frame (self->editor);
  LmpAnnotation *annotation = lmp_editor_edit (self->editor, C_ ("step of undo", "Filling"), id);

  lmp_anchor_around (annotation, id, frame);

  g_autoptr (GArray) stretches = lmp_fill_list_stretches (annotation, id, frame, frame);
  release (annotation, stretches);
  lmp_editor_commit (self->editor);
  ask (self, stretches);
}

static void
fill (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LmpFilling *self = data;
  LmpFillStretch stretch;
  gboolean has_ends = find_stretch (self, &stretch);

  if (is_in_gap (self) && (!has_ends || lmp_editor_get_mark (self->editor).kind == LMP_MARK_ABSENT))
    fill_gap (self);
  else if (has_ends)
    fill_in_step (self, stretch.id, stretch.before + 1, stretch.before + 1);
}

static void
fill_all (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gint64 first, last;

  lmp_editor_get_range (LMP_FILLING (self)->editor, &first, &last);
  fill_in_step (self, 0, first, last);
}

static void
stop (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  stop_filling (self);
}

static void
on_switched (LmpFilling *self)
{
  if (!g_settings_get_boolean (get_settings (self), SWITCH_KEY))
    stop_filling (self);
}

/* Following the editor */

static void
forget (LmpFilling *self)
{
  close_dialog (self);
  abandon_job (self);
  g_clear_pointer (&self->queue, lmp_fill_queue_free);
}

static gboolean
is_locked (gpointer editor, guint id)
{
  return lmp_editor_is_locked (editor, id);
}

static void
on_changed (LmpFilling *self)
{
  LmpView *view = lmp_editor_get_view (self->editor);
  LmpDocument *document = lmp_editor_get_document (self->editor);
  const LmpAnnotation *annotation = lmp_editor_get_annotation (self->editor);
  LmpFillStretch stretch;

  if (document != NULL && self->queue == NULL) {
    self->queue = lmp_fill_queue_new (document, is_locked, self->editor);
    show_status (self);
  }
  /* An undo can wake a stretch, or make the running job useless. */
  if (document != NULL && self->timer == 0 && !lmp_fill_queue_is_empty (self->queue))
    self->timer = g_timeout_add_once (DELAY_MS, on_timer, self);
  lmp_view_enable_action (view, "fill",
                          (find_stretch (self, &stretch) || is_in_gap (self)) &&
                              !is_locked (self->editor, stretch.id));
  lmp_view_enable_action (view, "fill-all",
                          annotation != NULL && lmp_annotation_count_tracks (annotation) > 0);
}

void
lmp_filling_set_editor (LmpFilling *self, LmpEditor *editor)
{
  static const GActionEntry entries[] = {
    { "fill", fill },
    { "fill-all", fill_all },
    { "stop-filling", stop },
  };
  GActionMap *actions = lmp_view_get_actions (lmp_editor_get_view (editor));

  self->editor = editor;
  lmp_next_box_set_editor (self->next_box, editor);

  g_autoptr (GAction) switching = g_settings_create_action (get_settings (self), SWITCH_KEY);
  g_action_map_add_action_entries (actions, entries, G_N_ELEMENTS (entries), self);
  g_action_map_add_action (actions, switching);
  g_signal_connect_object (switching, "notify::state", G_CALLBACK (on_switched), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (editor, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (editor, "replacing", G_CALLBACK (forget), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (editor, "placed", G_CALLBACK (on_placed), self, G_CONNECT_SWAPPED);
}

static void
lmp_filling_dispose (GObject *object)
{
  forget (LMP_FILLING (object));
  G_OBJECT_CLASS (lmp_filling_parent_class)->dispose (object);
}

static void
lmp_filling_class_init (LmpFillingClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = lmp_filling_dispose;
  g_type_ensure (LMP_TYPE_NEXT_BOX);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/limpet/Limpet/annotate/filling.ui");
  gtk_widget_class_bind_template_child (widget_class, LmpFilling, fill_status);
  gtk_widget_class_bind_template_child (widget_class, LmpFilling, fill_progress);
  gtk_widget_class_bind_template_child (widget_class, LmpFilling, next_box);
}

static void
lmp_filling_init (LmpFilling *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
