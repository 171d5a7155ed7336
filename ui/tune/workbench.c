#include "ui/shell/tuned.h"
#include "ui/tune/workbench-private.h"

G_DEFINE_FINAL_TYPE (LmpWorkbench, lmp_workbench, G_TYPE_OBJECT)

static guint changed_signal, answered_signal;

static void
on_answered (LmpWorkbench *self, const LmpAnswer *answer)
{
  self->answer = answer;
  g_signal_emit (self, answered_signal, 0);
}

void
lmp_question_clear_settings (LmpQuestion *question)
{
  for (int i = 0; i < LMP_COMPARED; i++)
    g_clear_pointer (&question->settings[i], lmp_setting_unref);
}

LmpQuestion
lmp_question_make_plain (LmpSetting *setting)
{
  return (LmpQuestion){ .settings = { setting },
                        .stage = -1,
                        .inside.level = -1,
                        .smooth = lmp_smooth_options_default () };
}

void
lmp_workbench_drop_lab (LmpWorkbench *self)
{
  if (self->lab != NULL) {
    lmp_lab_cancel (self->lab);
    g_signal_handlers_disconnect_by_data (self->lab, self);
  }
  g_clear_object (&self->lab);
  self->answer = NULL;
}

void
lmp_workbench_stop_loading (LmpWorkbench *self)
{
  g_cancellable_cancel (self->loading);
  g_clear_object (&self->loading);
}

LmpUpdate *
lmp_workbench_get_update (LmpWorkbench *self)
{
  LmpUpdate *still = lmp_window_get_still (lmp_workbench_get_window (self));

  return still != NULL ? still : lmp_player_get_update (lmp_view_get_player (self->view));
}

gboolean
lmp_workbench_is_playing (LmpWorkbench *self)
{
  const LmpSessionStatus *status = lmp_player_get_status (lmp_view_get_player (self->view));

  return lmp_window_get_still (lmp_workbench_get_window (self)) == NULL && status != NULL &&
         status->playing;
}

void
lmp_workbench_follow (LmpWorkbench *self)
{
  LmpPlayer *player = lmp_view_get_player (self->view);
  LmpQuestion question = self->question;

  question.update = lmp_workbench_get_update (self);
  if (self->active && !self->cancelled && question.update != NULL &&
      lmp_setting_is_loaded (question.settings[0])) {
    if (self->lab == NULL) {
      self->lab = lmp_lab_new (lmp_player_get_device (player));
      g_signal_connect_swapped (self->lab, "answered", G_CALLBACK (on_answered), self);
    }
    lmp_lab_ask (self->lab, &question);
  }
  g_signal_emit (self, answered_signal, 0);
}

static void
put_what_if (LmpWorkbench *self)
{
  const LmpUpdate *update = lmp_workbench_get_update (self);
  LmpAlteration alteration = self->must_be_plain ? (LmpAlteration){ 0 } : self->alteration;
  LmpQuestion *question = &self->question;

  if (update != NULL)
    question->query = lmp_alteration_move_box (&question->alteration, &alteration, update->frame,
                                               &question->query);
  question->alteration = alteration;
  for (int i = 0; i < LMP_COMPARED; i++)
    question->stop_after[i] = self->must_be_plain ? 0 : self->stop_after[i];
}

void
lmp_workbench_note_change (LmpWorkbench *self)
{
  put_what_if (self);
  self->cancelled = FALSE;
  g_signal_emit (self, changed_signal, 0);
  lmp_workbench_follow (self);
}

/* Merely looking at the view, which loads its first setting, does not count as tuning. */
static void
store (LmpWorkbench *self, const LmpSetting *setting)
{
  g_autoptr (GVariant) before =
      g_variant_ref_sink (lmp_setting_to_variant (lmp_workbench_get_setting (self)));
  g_autoptr (GVariant) after = g_variant_ref_sink (lmp_setting_to_variant (setting));

  if (self->aside.settings[0] == NULL && !g_variant_equal (before, after))
    lmp_tuned_set (lmp_window_get_settings (lmp_workbench_get_window (self)), setting);
}

static void
adopt (LmpWorkbench *self, LmpSetting *setting)
{
  if (!lmp_setting_same_detector (setting, self->question.settings[0])) {
    self->question.stage = -1;
    self->question.tree = 0;
  }
  store (self, setting);
  lmp_setting_unref (self->question.settings[0]);
  self->question.settings[0] = setting;
  lmp_workbench_note_change (self);
}

void
lmp_workbench_set_active (LmpWorkbench *self, gboolean active)
{
  LmpSetting *setting = lmp_workbench_get_setting (self);

  if (self->active == active)
    return;
  self->active = active;
  if (active && !lmp_setting_is_loaded (setting) && self->loading == NULL)
    lmp_workbench_load (self, lmp_setting_copy (setting));
  if (!active && self->lab != NULL)
    lmp_lab_cancel (self->lab);
  lmp_workbench_follow (self);
}

void
lmp_workbench_reset (LmpWorkbench *self)
{
  LmpDetectOptions options = lmp_workbench_get_setting (self)->options;

  lmp_workbench_drop_lab (self);
  self->question.inside.level = -1;
  g_clear_pointer (&self->question.settings[1], lmp_setting_unref);
  self->question.query = options.region = (LmpBox){ 0 };
  self->alteration = (LmpAlteration){ 0 };
  self->stop_after[0] = self->stop_after[1] = 0;
  lmp_workbench_set_options (self, &options);
}

void
lmp_workbench_set_options (LmpWorkbench *self, const LmpDetectOptions *options)
{
  LmpSetting *setting = lmp_setting_copy (lmp_workbench_get_setting (self));
  LmpFrame *mask = setting->options.mask;

  setting->options = *options;
  setting->options.mask = mask;
  lmp_setting_fit_sizes (setting);
  adopt (self, setting);
}

void
lmp_workbench_set_network_options (LmpWorkbench *self, double least_score, double detail)
{
  LmpSetting *setting = lmp_setting_copy (lmp_workbench_get_setting (self));

  setting->least_score = least_score;
  setting->detail = detail;
  adopt (self, setting);
}

static void
load_in_thread (GTask *task, gpointer unused, gpointer setting, GCancellable *cancellable)
{
  GError *error = NULL;

  if (lmp_setting_load (setting, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

#define KEEP_IF_CHANGED(field)                                                                     \
  if (now->field != before->field)                                                                 \
  loaded->field = now->field

/* What the user has changed while a setting was loading holds for that one too. */
static void
keep_changes (LmpDetectOptions *loaded, const LmpDetectOptions *before, const LmpDetectOptions *now)
{
  KEEP_IF_CHANGED (scale_factor);
  KEEP_IF_CHANGED (min_width);
  KEEP_IF_CHANGED (max_width);
  KEEP_IF_CHANGED (scaling);
  KEEP_IF_CHANGED (step);
  KEEP_IF_CHANGED (largest_only);
  KEEP_IF_CHANGED (min_neighbors);
  KEEP_IF_CHANGED (tolerance);
  if (!lmp_box_equal (&now->region, &before->region))
    loaded->region = now->region;
}

static void
on_loaded (GObject *unused, GAsyncResult *result, gpointer workbench)
{
  LmpWorkbench *self = workbench;
  g_autoptr (GError) error = NULL;

  /* Once cancelled, the workbench may be gone. */
  if (g_cancellable_is_cancelled (g_task_get_cancellable (G_TASK (result))))
    return;
  g_clear_object (&self->loading);
  if (g_task_propagate_boolean (G_TASK (result), &error)) {
    LmpSetting *setting = g_task_get_task_data (G_TASK (result));

    keep_changes (&setting->options, &self->before_loading,
                  &lmp_workbench_get_setting (self)->options);
    lmp_setting_fit_sizes (setting);
    if (!lmp_setting_same_detector (setting, lmp_workbench_get_setting (self)))
      self->stop_after[0] = 0;
    adopt (self, lmp_setting_ref (setting));
  } else {
    lmp_window_show_error (lmp_workbench_get_window (self), error);
    lmp_workbench_note_change (self);
  }
}

void
lmp_workbench_load (LmpWorkbench *self, LmpSetting *setting)
{
  lmp_workbench_stop_loading (self);
  self->loading = g_cancellable_new ();
  self->before_loading = lmp_workbench_get_setting (self)->options;

  g_autoptr (GTask) task = g_task_new (NULL, self->loading, on_loaded, self);
  g_task_set_task_data (task, setting, (GDestroyNotify) lmp_setting_unref);
  g_task_run_in_thread (task, load_in_thread);
  g_signal_emit (self, answered_signal, 0);
}

void
lmp_workbench_load_cascade (LmpWorkbench *self, const char *name)
{
  LmpSetting *setting = lmp_setting_copy (lmp_workbench_get_setting (self));

  lmp_setting_set_cascade (setting, name, NULL);
  lmp_workbench_load (self, setting);
}

void
lmp_workbench_load_network (LmpWorkbench *self, const char *classes, const char *model_path)
{
  LmpSetting *setting = lmp_setting_copy (lmp_workbench_get_setting (self));

  lmp_setting_set_network (setting, classes, model_path);
  lmp_workbench_load (self, setting);
}

void
lmp_workbench_set_comparing (LmpWorkbench *self, gboolean comparing)
{
  LmpSetting **settings = self->question.settings;

  g_clear_pointer (&settings[1], lmp_setting_unref);
  if (comparing && lmp_setting_is_loaded (settings[0]))
    settings[1] = lmp_setting_ref (settings[0]);
  self->stop_after[1] = settings[1] != NULL ? self->stop_after[0] : 0;
  lmp_workbench_note_change (self);
}

void
lmp_workbench_swap (LmpWorkbench *self)
{
  LmpSetting **settings = self->question.settings, *other = settings[1];
  int stages = self->stop_after[1];

  if (other == NULL)
    return;
  settings[1] = lmp_setting_ref (settings[0]);
  self->stop_after[1] = self->stop_after[0];
  self->stop_after[0] = stages;
  adopt (self, other);
}

void
lmp_workbench_apply (LmpWorkbench *self, const LmpAttempt *attempt)
{
  lmp_workbench_stop_loading (self);
  self->alteration = self->question.alteration = attempt->alteration;
  self->stop_after[0] = attempt->stop_after;
  self->question.query = attempt->box;
  self->question.stage = -1;
  self->question.tree = 0;
  adopt (self, lmp_setting_ref (attempt->setting));
}

void
lmp_workbench_set_query (LmpWorkbench *self, const LmpBox *box)
{
  self->question.query = *box;
  self->question.inside.level = -1;
  lmp_workbench_set_tree (self, -1, 0);
}

void
lmp_workbench_set_tree (LmpWorkbench *self, int stage, int tree)
{
  self->question.stage = stage;
  self->question.tree = tree;
  self->question.inside.place = self->question.inside.rect = 0;
  lmp_workbench_note_change (self);
}

void
lmp_workbench_set_inside (LmpWorkbench *self, const LmpInsideQuestion *inside)
{
  self->question.inside = *inside;
  lmp_workbench_note_change (self);
}

int
lmp_workbench_get_level (LmpWorkbench *self)
{
  const LmpAnswer *answer = self->answer;
  int asked = self->question.inside.level;

  if (answer == NULL || lmp_inside_get_level (&answer->inside) == NULL)
    return asked;
  return asked < 0 || asked == answer->question.inside.level ? answer->inside.level : asked;
}

void
lmp_workbench_set_level (LmpWorkbench *self, int level)
{
  self->question.inside.level = level;
  lmp_workbench_note_change (self);
}

void
lmp_workbench_set_heat (LmpWorkbench *self, gboolean wanted)
{
  self->question.heat = wanted;
  lmp_workbench_note_change (self);
}

void
lmp_workbench_set_smoothing (LmpWorkbench *self, LmpSmoothing smoothing,
                             const LmpSmoothOptions *options)
{
  self->question.smoothing = smoothing;
  self->question.smooth = *options;
  lmp_workbench_note_change (self);
}

const LmpAnswer *
lmp_workbench_get_answer (LmpWorkbench *self)
{
  const LmpUpdate *update = lmp_workbench_get_update (self);

  if (!self->active || self->cancelled || self->answer == NULL || self->answer->error != NULL ||
      update == NULL)
    return NULL;
  if (self->answer->asked.update->frame != update->frame && !lmp_workbench_is_playing (self))
    return NULL;
  return self->answer;
}

const GError *
lmp_workbench_get_error (LmpWorkbench *self)
{
  return self->answer != NULL ? self->answer->error : NULL;
}

gboolean
lmp_workbench_is_busy (LmpWorkbench *self)
{
  return self->loading != NULL || (self->lab != NULL && lmp_lab_is_busy (self->lab));
}

void
lmp_workbench_cancel (LmpWorkbench *self)
{
  self->cancelled = TRUE;
  if (self->lab != NULL)
    lmp_lab_cancel (self->lab);
  g_signal_emit (self, answered_signal, 0);
}

gboolean
lmp_workbench_is_cancelled (LmpWorkbench *self)
{
  return self->cancelled;
}

const LmpQuestion *
lmp_workbench_get_question (LmpWorkbench *self)
{
  return &self->question;
}

LmpSetting *
lmp_workbench_get_setting (LmpWorkbench *self)
{
  return self->question.settings[0];
}

LmpView *
lmp_workbench_get_view (LmpWorkbench *self)
{
  return self->view;
}

LmpWindow *
lmp_workbench_get_window (LmpWorkbench *self)
{
  return lmp_view_get_window (self->view);
}

static void
lmp_workbench_dispose (GObject *object)
{
  LmpWorkbench *self = LMP_WORKBENCH (object);

  lmp_workbench_stop_loading (self);
  lmp_workbench_drop_lab (self);
  lmp_question_clear_settings (&self->question);
  lmp_question_clear_settings (&self->aside);
  G_OBJECT_CLASS (lmp_workbench_parent_class)->dispose (object);
}

static void
lmp_workbench_class_init (LmpWorkbenchClass *class)
{
  G_OBJECT_CLASS (class)->dispose = lmp_workbench_dispose;
  changed_signal = g_signal_new ("changed", LMP_TYPE_WORKBENCH, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  answered_signal = g_signal_new ("answered", LMP_TYPE_WORKBENCH, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
}

static void
lmp_workbench_init (LmpWorkbench *self)
{
}

LmpWorkbench *
lmp_workbench_new (LmpView *view)
{
  LmpWorkbench *self = g_object_new (LMP_TYPE_WORKBENCH, NULL);
  LmpSetting *tuned = lmp_tuned_get (lmp_window_get_settings (lmp_view_get_window (view)));

  self->view = view;
  self->question =
      lmp_question_make_plain (tuned != NULL ? tuned : lmp_setting_new (LMP_FIRST_CASCADE));
  return self;
}
