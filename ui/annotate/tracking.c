#include "ui/annotate/tracking.h"

#include <glib/gi18n.h>

#include "core/annotation/second-pass.h"
#include "core/jobs/annotation/plan.h"

#define PAUSE_KEY "pause-in-doubt"

/* It lives until its job has ended. Once cancelled, it no longer looks at its owner. */
typedef struct {
  LmpTracking *owner;
  LmpRunPlan *plan;
  GCancellable *cancellable;
  guint selected;         /* when it began */
  const LmpStep *step;    /* the one that its results go into */
  gint64 reached;         /* the last frame with results */
  gint64 shown;           /* where it last put the picture; -1 once the user has taken over */
  LmpFinding first_doubt; /* its id is 0 while there has been none */
} Run;

struct _LmpTracking {
  GtkBox parent;

  GtkStack *stack;
  GtkProgressBar *progress;
  GtkLabel *scope_label;

  LmpEditor *editor;
  Run *run;
};

G_DEFINE_FINAL_TYPE (LmpTracking, lmp_tracking, GTK_TYPE_BOX)

static char *
describe_scope (LmpTracking *self, const GArray *ids)
{
  if (ids->len == 0 && lmp_editor_is_locked (self->editor, lmp_editor_get_selected (self->editor)))
    return g_strdup (_ ("This track is locked"));
  if (ids->len == 0)
    return g_strdup (_ ("Draw or select a box to track"));
  if (ids->len > 1)
    return g_strdup_printf (
        ngettext ("Follows %u box from here", "Follows %u boxes from here", ids->len), ids->len);

  g_autofree char *name = lmp_editor_describe (self->editor, g_array_index (ids, guint, 0));
  return g_strdup_printf (_ ("Follows “%s” from here"), name);
}

static gboolean
is_locked (gpointer editor, guint id)
{
  return lmp_editor_is_locked (editor, id);
}

static LmpRunLimits
get_limits (LmpTracking *self)
{
  LmpRunLimits limits = { .is_locked = is_locked, .user_data = self->editor };

  lmp_editor_get_range (self->editor, &limits.first, &limits.last);
  return limits;
}

static GArray *
choose_tracks (LmpTracking *self, int direction)
{
  LmpRunLimits limits = get_limits (self);

  return lmp_run_plan_choose_tracks (lmp_editor_get_annotation (self->editor),
                                     lmp_editor_get_frame (self->editor), direction,
                                     lmp_editor_get_selected (self->editor), &limits);
}

static void
update (LmpTracking *self)
{
  LmpView *view = lmp_editor_get_view (self->editor);
  gboolean idle = self->run == NULL && lmp_editor_get_annotation (self->editor) != NULL;
  g_autoptr (GArray) forwards = idle ? choose_tracks (self, 1) : NULL;
  g_autoptr (GArray) backwards = idle ? choose_tracks (self, -1) : NULL;

  lmp_view_enable_action (view, "track-forward", idle && forwards->len > 0);
  lmp_view_enable_action (view, "track-back", idle && backwards->len > 0);
  lmp_view_enable_action (view, "stop", self->run != NULL);
  gtk_stack_set_visible_child_name (self->stack, self->run != NULL ? "running" : "idle");
  if (idle) {
    g_autofree char *scope = describe_scope (self, forwards->len > 0 ? forwards : backwards);
    gtk_label_set_text (self->scope_label, scope);
  }
}

gboolean
lmp_tracking_stop (LmpTracking *self)
{
  if (self->run == NULL)
    return FALSE;
  g_cancellable_cancel (self->run->cancellable);
  self->run = NULL;
  update (self);
  return TRUE;
}

/* The picture keeps up with the run until the user goes elsewhere or takes hold of a box. */
static void
follow (Run *run, gboolean is_last)
{
  LmpEditor *editor = run->owner->editor;

  if (lmp_editor_get_position (editor) != run->shown || lmp_editor_is_held (editor) ||
      !lmp_view_is_current (lmp_editor_get_view (editor))) {
    run->shown = -1;
  } else if (is_last || lmp_editor_get_frame (editor) == run->shown) {
    run->shown = run->reached;
    lmp_editor_seek (editor, run->reached);
  }
}

static LmpAnnotation *
edit (Run *run)
{
  LmpEditor *editor = run->owner->editor;
  LmpDocument *document = lmp_editor_get_document (editor);
  LmpStep step = { C_ ("step of undo", "Tracking"), run->plan->frame, run->selected };
  gboolean goes_on = run->step != NULL && run->step == lmp_document_get_undo (document);
  LmpAnnotation *annotation = lmp_document_edit (document, goes_on ? NULL : &step);

  run->step = lmp_document_get_undo (document);
  lmp_editor_seal (editor);
  return annotation;
}

/* Returns the finding on which a track fell into doubt, if @pausing and one did. */
static const LmpFinding *
record (Run *run, const GArray *findings, gboolean pausing)
{
  LmpAnnotation *annotation = NULL;
  const LmpFinding *doubt = NULL;

  for (guint i = 0; i < findings->len; i++) {
    const LmpFinding *finding = &g_array_index (findings, LmpFinding, i);
    LmpLeg *leg = lmp_run_plan_find_leg (run->plan, finding);
    gboolean is_sure = finding->result.state == LMP_STATE_TRACKED;

    if (doubt != NULL && finding->frame != doubt->frame)
      break;
    if (leg == NULL)
      continue;
    if (annotation == NULL)
      annotation = edit (run);
    lmp_annotation_record_better (annotation, finding->frame, run->plan->direction,
                                  &finding->result);
    if (leg->is_sure && !is_sure && run->first_doubt.result.id == 0)
      run->first_doubt = *finding;
    if (leg->is_sure && !is_sure && pausing)
      doubt = finding;
    leg->is_sure = is_sure;
    run->reached = finding->frame;
  }
  if (annotation != NULL)
    lmp_editor_commit (run->owner->editor);
  return doubt;
}

static void
pause_at (Run *run, const LmpFinding *doubt)
{
  LmpEditor *editor = run->owner->editor;
  g_autofree char *name = lmp_editor_describe (editor, doubt->result.id);

  lmp_tracking_stop (run->owner);
  if (!lmp_editor_is_held (editor)) {
    lmp_editor_seek (editor, doubt->frame);
    lmp_editor_select (editor, doubt->result.id);
  }
  if (doubt->result.state == LMP_STATE_LOST)
    lmp_window_toast (lmp_editor_get_window (editor), _ ("Paused: “%s” is lost"), name);
  else
    lmp_window_toast (lmp_editor_get_window (editor), _ ("Paused: “%s” is in doubt"), name);
}

static void
on_found (const GArray *findings, gint64 done, gint64 total, gpointer data)
{
  Run *run = data;
  LmpTracking *self = run->owner;
  GSettings *settings = lmp_window_get_settings (lmp_editor_get_window (self->editor));
  g_autofree char *text =
      g_strdup_printf (_ ("Tracking: %lld of %lld frames"), (long long) done, (long long) total);
  const LmpFinding *doubt = record (run, findings, g_settings_get_boolean (settings, PAUSE_KEY));

  gtk_progress_bar_set_fraction (self->progress, (double) done / total);
  gtk_label_set_text (self->scope_label, text);
  if (doubt != NULL)
    pause_at (run, doubt);
  else
    follow (run, FALSE);
}

static void
conclude (Run *run)
{
  LmpEditor *editor = run->owner->editor;
  const LmpTrack *selected = lmp_editor_get_track (editor);
  const LmpFinding *doubt = &run->first_doubt;

  follow (run, TRUE);
  /* Jumps are to visit all that were tracked. */
  if (selected != NULL && selected->id == run->selected && run->plan->legs->len > 1)
    lmp_editor_suggest (editor, selected->id);
  if (doubt->result.id == 0)
    return;

  g_autofree char *title =
      g_strdup_printf (_ ("Tracking was first unsure on frame %lld"), (long long) doubt->frame);
  AdwToast *toast = adw_toast_new (title);
  adw_toast_set_button_label (toast, _ ("_Go There"));
  adw_toast_set_action_name (toast, "annotate.go-to");
  adw_toast_set_action_target (toast, "(xu)", doubt->frame, doubt->result.id);
  lmp_editor_add_toast (editor, toast);
}

static void
on_ended (GObject *unused, GAsyncResult *result, gpointer data)
{
  Run *run = data;
  g_autoptr (GError) error = NULL;

  if (!g_cancellable_is_cancelled (run->cancellable)) {
    if (lmp_range_track_finish (result, NULL, &error))
      conclude (run);
    else
      lmp_window_show_error (lmp_editor_get_window (run->owner->editor), error);
    lmp_tracking_stop (run->owner);
  }
  lmp_run_plan_free (run->plan);
  g_object_unref (run->cancellable);
  g_free (run);
  g_application_release (g_application_get_default ());
}

static void
start (LmpTracking *self, int direction)
{
  LmpEditor *editor = self->editor;
  LmpPlayer *player = lmp_view_get_player (lmp_editor_get_view (editor));
  gint64 frame = lmp_editor_get_frame (editor);
  guint selected = lmp_editor_get_selected (editor);
  LmpRunLimits limits = get_limits (self);
  LmpRunPlan *plan =
      lmp_run_plan_new (lmp_editor_get_annotation (editor), frame, direction, selected, &limits);

  if (plan == NULL) {
    lmp_window_toast (lmp_editor_get_window (editor),
                      _ ("The next boxes are hand-placed, and those are never overwritten"));
    return;
  }

  self->run = g_new (Run, 1);
  *self->run =
      (Run){ self, plan, g_cancellable_new (), selected, .reached = frame, .shown = frame };
  /* One undo takes back a correction together with what was tracked from it. */
  if (lmp_editor_can_join (editor, lmp_correction_label ()))
    self->run->step = lmp_document_get_undo (lmp_editor_get_document (editor));
  lmp_editor_seek (editor, frame);
  gtk_progress_bar_set_fraction (self->progress, 0);
  gtk_label_set_text (self->scope_label, _ ("Getting ready…"));
  update (self);

  g_application_hold (g_application_get_default ());
  lmp_range_track_async (lmp_player_get_video (player), &plan->request,
                         lmp_player_get_device (player), lmp_player_get_settings (player),
                         self->run->cancellable, on_found, on_ended, self->run);
}

static void
track_forward (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  start (self, 1);
}

static void
track_back (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  start (self, -1);
}

static void
stop (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  lmp_tracking_stop (self);
}

/* A track that the user takes in hand leaves the run. */
static void
on_editing (LmpTracking *self, guint id)
{
  if (self->run == NULL)
    return;
  lmp_run_plan_drop (self->run->plan, id);
  if (id == LMP_EVERY_TRACK || self->run->plan->legs->len == 0)
    lmp_tracking_stop (self);
}

void
lmp_tracking_set_editor (LmpTracking *self, LmpEditor *editor)
{
  static const GActionEntry entries[] = {
    { "track-forward", track_forward },
    { "track-back", track_back },
    { "stop", stop },
  };
  GActionMap *actions = lmp_view_get_actions (lmp_editor_get_view (editor));
  g_autoptr (GAction) pausing = g_settings_create_action (
      lmp_window_get_settings (lmp_editor_get_window (editor)), PAUSE_KEY);

  self->editor = editor;
  g_action_map_add_action_entries (actions, entries, G_N_ELEMENTS (entries), self);
  g_action_map_add_action (actions, pausing);
  g_signal_connect_object (editor, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (editor, "replacing", G_CALLBACK (lmp_tracking_stop), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (editor, "editing", G_CALLBACK (on_editing), self, G_CONNECT_SWAPPED);
}

static void
lmp_tracking_dispose (GObject *object)
{
  Run *run = g_steal_pointer (&LMP_TRACKING (object)->run);

  if (run != NULL)
    g_cancellable_cancel (run->cancellable);
  G_OBJECT_CLASS (lmp_tracking_parent_class)->dispose (object);
}

static void
lmp_tracking_class_init (LmpTrackingClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = lmp_tracking_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/limpet/Limpet/annotate/tracking.ui");
  gtk_widget_class_bind_template_child (widget_class, LmpTracking, stack);
  gtk_widget_class_bind_template_child (widget_class, LmpTracking, progress);
  gtk_widget_class_bind_template_child (widget_class, LmpTracking, scope_label);
}

static void
lmp_tracking_init (LmpTracking *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
