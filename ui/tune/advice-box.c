#include "ui/tune/advice-box.h"

#include <glib/gi18n.h>

#include "core/jobs/tuning/advice.h"
#include "core/jobs/worker.h"
#include "ui/shell/text.h"

typedef enum {
  STATE_NO_MISS,
  STATE_PLAYING,
  STATE_TRYING,
  STATE_CANCELLED,
  STATE_FAILED,
  STATE_ADVISED,
  STATE_APPLIED,
} State;

struct _LmpAdviceBox {
  LmpTunePage parent_instance;

  GtkWidget *content, *trial_spinner, *remedies;
  GtkLabel *trial_label;
  GtkButton *trial_button;

  State state;
  GCancellable *running; /* one search at a time; a cancelled one is waited for */
  LmpMiss *miss;         /* nullable; the next three are about it */
  LmpAdvice *advice;
  GError *error;
  gboolean cancelled;

  /* The last remedy that was applied, which can be undone until something else changes. */
  LmpAttempt before, after;
  char *applied_title;
};

G_DEFINE_FINAL_TYPE (LmpAdviceBox, lmp_advice_box, LMP_TYPE_TUNE_PAGE)

typedef struct {
  char *device;
  LmpMiss *miss;
  LmpAdvice *advice;
} Job;

static void refresh (LmpAdviceBox *self);

static void
free_job (gpointer data)
{
  g_autofree Job *job = data;

  g_free (job->device);
  lmp_miss_free (job->miss);
  g_clear_pointer (&job->advice, lmp_advice_free);
}

static gboolean
seek (gpointer data, LmpProgressFunc progress, gpointer progress_data, GCancellable *cancellable,
      GError **error)
{
  Job *job = data;
  g_autoptr (LmpQueue) queue = lmp_queue_open (job->device, LMP_QUEUE_DEFAULT, error);

  if (queue != NULL)
    job->advice = lmp_advice_seek (queue, job->miss, cancellable, error);
  return job->advice != NULL;
}

static char *
describe_outcome (const LmpRemedy *remedy)
{
  int hits = remedy->hit.neighbors, extra = remedy->extra;
  g_autofree char *found =
      lmp_setting_is_network (remedy->attempt.setting)
          ? g_strdup_printf (_ ("Found with a score of %.2f"), remedy->hit.score)
          : g_strdup_printf (ngettext ("Found with %d hit", "Found with %d hits", hits), hits);

  if (extra > 0)
    /* Translators: %s is such as “Found with 12 hits”. */
    return g_strdup_printf (
        ngettext ("%s; %d more object elsewhere", "%s; %d more objects elsewhere", extra), found,
        extra);
  if (extra < 0)
    /* Translators: %s is such as “Found with 12 hits”. */
    return g_strdup_printf (
        ngettext ("%s; %d object fewer elsewhere", "%s; %d objects fewer elsewhere", -extra), found,
        -extra);
  return g_steal_pointer (&found);
}

static void
add_label (GtkWidget *box, const char *text, const char *const *classes)
{
  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE,
                                "wrap-mode", PANGO_WRAP_WORD_CHAR, "css-classes", classes, NULL));
}

static void
add_button (LmpAdviceBox *self, const LmpRemedy *remedy, int index)
{
  GtkWidget *button = gtk_button_new (), *lines = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  g_autofree char *outcome = describe_outcome (remedy);

  add_label (lines, remedy->title, (const char *[]){ NULL });
  add_label (lines, outcome, (const char *[]){ "caption", "dim-label", NULL });
  gtk_button_set_child (GTK_BUTTON (button), lines);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "i", index);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "tune.remedy");
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  remedy->title, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, outcome, -1);
  gtk_box_append (GTK_BOX (self->remedies), button);
}

static void
on_sought (GObject *unused, GAsyncResult *result, gpointer box)
{
  g_autoptr (LmpAdviceBox) self = box;
  g_autoptr (GCancellable) cancellable = g_steal_pointer (&self->running);
  Job *job = lmp_worker_get_data (result);

  if (!g_cancellable_is_cancelled (cancellable) && lmp_worker_finish (result, &self->error)) {
    self->advice = g_steal_pointer (&job->advice);
    for (guint i = 0; i < self->advice->remedies->len; i++)
      add_button (self, self->advice->remedies->pdata[i], i);
  }
  refresh (self);
  if (g_application_get_default () != NULL)
    g_application_release (g_application_get_default ());
}

static void
start (LmpAdviceBox *self, const LmpAnswer *answer)
{
  LmpPlayer *player = lmp_view_get_player (lmp_tune_page_get_view (self));
  Job *job = g_new (Job, 1);

  *job = (Job){ g_strdup (lmp_player_get_device (player)), lmp_miss_new (answer) };
  self->running = g_cancellable_new ();
  /* The program must not end under a running kernel. */
  if (g_application_get_default () != NULL)
    g_application_hold (g_application_get_default ());
  lmp_worker_run (seek, job, free_job, self->running, NULL, on_sought, g_object_ref (self));
}

static void
forget_miss (LmpAdviceBox *self)
{
  g_cancellable_cancel (self->running);
  g_clear_pointer (&self->miss, lmp_miss_free);
  g_clear_pointer (&self->advice, lmp_advice_free);
  g_clear_error (&self->error);
  self->cancelled = FALSE;
}

static void
forget_applied (LmpAdviceBox *self)
{
  lmp_attempt_clear (&self->before);
  lmp_attempt_clear (&self->after);
  g_clear_pointer (&self->applied_title, g_free);
}

static gboolean
asks_for (const LmpQuestion *question, const LmpAttempt *attempt)
{
  g_auto (LmpAttempt) asked = lmp_attempt_from_question (question);

  return lmp_attempt_equal (&asked, attempt);
}

/* Drops what no longer fits the question, and starts a search if one is due. */
static State
follow (LmpAdviceBox *self, LmpWorkbench *workbench)
{
  const LmpQuestion *question = lmp_workbench_get_question (workbench);
  const LmpAnswer *answer = lmp_workbench_get_answer (workbench);
  g_autoptr (LmpMiss) miss = answer != NULL ? lmp_miss_new (answer) : NULL;

  if (self->applied_title != NULL && !asks_for (question, &self->after))
    forget_applied (self);
  if (self->miss != NULL && (miss == NULL || miss->frame != self->miss->frame ||
                             !asks_for (question, &self->miss->attempt)))
    forget_miss (self);

  gboolean is_current = miss != NULL && asks_for (question, &miss->attempt);
  if (self->applied_title != NULL && !is_current)
    return STATE_APPLIED;
  if (miss == NULL)
    return STATE_NO_MISS;
  if (lmp_workbench_is_playing (workbench)) {
    forget_miss (self);
    return STATE_PLAYING;
  }
  /* The next answer is likely a miss too, and the page should not jump meanwhile. */
  if (!is_current)
    return self->cancelled ? STATE_CANCELLED : STATE_TRYING;
  if (self->miss == NULL)
    self->miss = g_steal_pointer (&miss);
  if (self->advice != NULL)
    return STATE_ADVISED;
  if (self->error != NULL || self->cancelled)
    return self->cancelled ? STATE_CANCELLED : STATE_FAILED;
  if (self->running == NULL)
    start (self, answer);
  return STATE_TRYING;
}

static char *
describe_state (LmpAdviceBox *self)
{
  switch (self->state) {
  case STATE_PLAYING:
    return g_strdup (_ ("Pause to have remedies tried."));
  case STATE_TRYING:
    return g_strdup (_ ("Trying remedies…"));
  case STATE_CANCELLED:
    return g_strdup (_ ("The search for a remedy was cancelled."));
  case STATE_FAILED:
    return lmp_input_fit (self->error->message, LMP_MESSAGE_LENGTH);
  case STATE_ADVISED:
    return self->advice->remedies->len == 0
               ? lmp_advice_describe_failure (self->advice)
               : g_strdup (ngettext (
                     "This was tried, and finds it:", "These were tried, and each finds it:",
                     self->advice->remedies->len));
  case STATE_APPLIED:
    /* Translators: %s is a remedy, such as “Equalise the picture”. */
    return g_strdup_printf (_ ("Applied: %s"), self->applied_title);
  default:
    return g_strdup ("");
  }
}

static void
refresh (LmpAdviceBox *self)
{
  static const char *const button_labels[] = {
    [STATE_TRYING] = N_ ("Cancel"),
    [STATE_CANCELLED] = N_ ("Try Again"),
    [STATE_FAILED] = N_ ("Try Again"),
    [STATE_APPLIED] = N_ ("Undo"),
  };
  LmpWorkbench *workbench = lmp_tune_page_get_workbench (self);

  if (workbench == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self))) {
    g_cancellable_cancel (self->running);
    return;
  }
  self->state = follow (self, workbench);

  g_autofree char *text = describe_state (self);
  const char *label = button_labels[self->state];
  gtk_label_set_text (self->trial_label, text);
  if (label != NULL)
    gtk_button_set_label (self->trial_button, _ (label));
  gtk_widget_set_visible (GTK_WIDGET (self->trial_button), label != NULL);
  gtk_widget_set_visible (self->trial_spinner, self->state == STATE_TRYING);
  gtk_widget_set_visible (self->content, self->state != STATE_NO_MISS);
  while (self->advice == NULL && gtk_widget_get_first_child (self->remedies) != NULL)
    gtk_box_remove (GTK_BOX (self->remedies), gtk_widget_get_first_child (self->remedies));
}

static void
on_clicked (LmpAdviceBox *self)
{
  if (self->state == STATE_APPLIED) {
    g_auto (LmpAttempt) before = lmp_attempt_copy (&self->before);

    lmp_workbench_apply (lmp_tune_page_get_workbench (self), &before);
  } else {
    g_cancellable_cancel (self->running);
    g_clear_error (&self->error);
    self->cancelled = self->state == STATE_TRYING;
    refresh (self);
  }
}

static void
apply (GSimpleAction *action, GVariant *number, gpointer page)
{
  LmpAdviceBox *self = page;
  guint index = g_variant_get_int32 (number);
  gboolean has_focus = gtk_widget_get_focus_child (self->remedies) != NULL;

  if (!gtk_widget_get_mapped (page) || self->advice == NULL || index >= self->advice->remedies->len)
    return;

  const LmpRemedy *remedy = self->advice->remedies->pdata[index];
  forget_applied (self);
  self->before = lmp_attempt_copy (&self->miss->attempt);
  self->after = lmp_attempt_copy (&remedy->attempt);
  self->applied_title = g_strdup (remedy->title);
  lmp_workbench_apply (lmp_tune_page_get_workbench (self), &self->after);
  if (has_focus)
    gtk_widget_grab_focus (GTK_WIDGET (self->trial_button));
}

static void
show_answer (LmpTunePage *page, const LmpAnswer *answer)
{
  refresh (LMP_ADVICE_BOX (page));
}

/* It may be out of sight, and must not hold on to the old source's frame. */
static void
source_changed (LmpTunePage *page)
{
  forget_miss (LMP_ADVICE_BOX (page));
  refresh (LMP_ADVICE_BOX (page));
}

static void
attached (LmpTunePage *page, LmpWorkbench *workbench)
{
  g_signal_connect_object (lmp_view_get_player (lmp_tune_page_get_view (page)), "status-changed",
                           G_CALLBACK (refresh), page, G_CONNECT_SWAPPED);
}

static void
lmp_advice_box_dispose (GObject *object)
{
  forget_miss (LMP_ADVICE_BOX (object));
  forget_applied (LMP_ADVICE_BOX (object));
  G_OBJECT_CLASS (lmp_advice_box_parent_class)->dispose (object);
}

static void
lmp_advice_box_class_init (LmpAdviceBoxClass *class)
{
  static const GActionEntry actions[] = { { "remedy", apply, "i" }, { NULL } };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  LmpTunePageClass *page_class = LMP_TUNE_PAGE_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = lmp_advice_box_dispose;
  page_class->actions = actions;
  page_class->attached = attached;
  page_class->source_changed = source_changed;
  page_class->answered = show_answer;

  gtk_widget_class_set_template_from_resource (widget_class, LMP_TUNE_RESOURCE ("advice-box.ui"));
  gtk_widget_class_bind_template_child (widget_class, LmpAdviceBox, content);
  gtk_widget_class_bind_template_child (widget_class, LmpAdviceBox, trial_spinner);
  gtk_widget_class_bind_template_child (widget_class, LmpAdviceBox, trial_label);
  gtk_widget_class_bind_template_child (widget_class, LmpAdviceBox, trial_button);
  gtk_widget_class_bind_template_child (widget_class, LmpAdviceBox, remedies);
  gtk_widget_class_bind_template_callback (widget_class, refresh);
  gtk_widget_class_bind_template_callback (widget_class, on_clicked);
}

static void
lmp_advice_box_init (LmpAdviceBox *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
