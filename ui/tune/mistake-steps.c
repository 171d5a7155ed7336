#include "ui/tune/mistake-steps.h"

#include <glib/gi18n.h>
#include <math.h>

#include "ui/tune/truth-layer.h"
#include "ui/tune/truth-source.h"

#define SAME_OVERLAP 0.99
#define NEAR_OVERLAP 0.3

struct _LmpMistakeSteps {
  LmpTunePage parent_instance;

  GtkLabel *misses_label, *false_hits_label, *mistake_label;
  GtkWidget *explain_button;

  char *video;
  /* By outcome. */
  GArray *mistakes[LMP_KINDS_OF_MISTAKE]; /* NULL without a measurement */
  gint64 totals[LMP_KINDS_OF_MISTAKE];    /* which may be more than were kept */
  int places[LMP_KINDS_OF_MISTAKE];       /* -1 before the first step */
  LmpOutcome kind;                        /* of the last step */
};

G_DEFINE_FINAL_TYPE (LmpMistakeSteps, lmp_mistake_steps, LMP_TYPE_TUNE_PAGE)

static const char *const action_names[] = {
  [LMP_OUTCOME_MISSED] = "miss",
  [LMP_OUTCOME_FALSE] = "false-hit",
};

static LmpPlayer *
get_player (LmpMistakeSteps *self)
{
  return lmp_view_get_player (lmp_tune_page_get_view (self));
}

/* The last step's, or NULL. */
static const LmpJudgedBox *
get_mistake (LmpMistakeSteps *self)
{
  int place = self->places[self->kind];

  return place >= 0 ? &g_array_index (self->mistakes[self->kind], LmpJudgedBox, place) : NULL;
}

static LmpBox
place_on_picture (const LmpJudgedBox *mistake, const LmpQuestion *question, const LmpFrame *frame)
{
  return lmp_alteration_move_box (&(LmpAlteration){ 0 }, &question->alteration, frame,
                                  &mistake->box);
}

/* The answer, if it is about the last step's mistake. */
static const LmpAnswer *
find_answer (LmpMistakeSteps *self)
{
  const LmpAnswer *answer = lmp_workbench_get_answer (lmp_tune_page_get_workbench (self));
  const LmpJudgedBox *mistake = get_mistake (self);

  if (answer == NULL || mistake == NULL || answer->asked.update->frame->number != mistake->frame)
    return NULL;

  LmpBox box = place_on_picture (mistake, &answer->asked, answer->asked.update->frame);
  return lmp_box_overlap (&box, &answer->asked.query) > SAME_OVERLAP ? answer : NULL;
}

static char *
describe_place (LmpMistakeSteps *self, LmpOutcome kind)
{
  gboolean is_miss = kind == LMP_OUTCOME_MISSED;
  long long total = self->totals[kind];

  if (self->places[kind] >= 0)
    return g_strdup_printf (is_miss ? _ ("Miss %d of %lld") : _ ("False hit %d of %lld"),
                            self->places[kind] + 1, total);
  return g_strdup_printf (is_miss ? ngettext ("%lld miss", "%lld misses", total)
                                  : ngettext ("%lld false hit", "%lld false hits", total),
                          total);
}

/* The diagnosis is looser than the score, so it would call a near miss found. */
static char *
describe_cause (LmpOutcome kind, const LmpAnswer *answer)
{
  double most = answer->diagnosis.overlap;

  if (kind == LMP_OUTCOME_FALSE && most > LMP_RIGHT_OVERLAP)
    return g_strdup (_ ("It fits no true box, or another hit fits better"));
  if (kind == LMP_OUTCOME_MISSED && most > NEAR_OVERLAP && most <= LMP_RIGHT_OVERLAP)
    return g_strdup_printf (_ ("A hit overlaps it by only %.0f%%"), floor (100 * most));
  return lmp_diagnosis_get_title (&answer->diagnosis);
}

static void
show_answer (LmpTunePage *page, const LmpAnswer *unused)
{
  LmpMistakeSteps *self = LMP_MISTAKE_STEPS (page);
  const LmpAnswer *answer = find_answer (self);
  g_autofree char *cause = answer != NULL ? describe_cause (self->kind, answer) : NULL;

  if (cause == NULL && self->video != NULL &&
      !lmp_truth_video_is_open (lmp_tune_page_get_view (self), self->video))
    cause = g_strdup (_ ("A step opens the truth’s video"));
  gtk_label_set_text (self->mistake_label, cause != NULL ? cause : "");
  gtk_widget_set_sensitive (self->explain_button, answer != NULL);
}

static void
show_places (LmpMistakeSteps *self)
{
  GtkLabel *labels[] = {
    [LMP_OUTCOME_MISSED] = self->misses_label,
    [LMP_OUTCOME_FALSE] = self->false_hits_label,
  };

  for (LmpOutcome kind = 0; kind < LMP_KINDS_OF_MISTAKE; kind++) {
    g_autofree char *text = describe_place (self, kind);

    gtk_label_set_text (labels[kind], text);
    lmp_view_enable_action (lmp_tune_page_get_view (self), action_names[kind],
                            self->totals[kind] > 0);
  }
  gtk_widget_set_visible (GTK_WIDGET (self), self->mistakes[0] != NULL);
  show_answer (LMP_TUNE_PAGE (self), NULL);
}

static void
go_to_mistake (LmpMistakeSteps *self)
{
  LmpWorkbench *workbench = lmp_tune_page_get_workbench (self);
  LmpSession *session = lmp_player_get_session (get_player (self));
  const LmpUpdate *update = lmp_player_get_update (get_player (self));
  const LmpJudgedBox *mistake = get_mistake (self);

  if (mistake == NULL)
    return;

  LmpBox box = update != NULL ? place_on_picture (mistake, lmp_workbench_get_question (workbench),
                                                  update->frame)
                              : mistake->box;
  lmp_session_pause (session);
  if (lmp_session_get_position (session) != mistake->frame)
    lmp_session_seek (session, mistake->frame);
  lmp_workbench_set_query (workbench, &box);
}

static void
on_video_opened (GObject *window, GAsyncResult *result, gpointer steps)
{
  g_autoptr (LmpMistakeSteps) self = steps;
  g_autoptr (GError) error = NULL;

  if (lmp_window_open_video_finish (LMP_WINDOW (window), result, &error))
    go_to_mistake (self);
  else if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    lmp_window_show_error (LMP_WINDOW (window), error);
}

static void
step (GSimpleAction *action, GVariant *direction, gpointer steps)
{
  LmpMistakeSteps *self = steps;
  LmpView *view = lmp_tune_page_get_view (self);
  gboolean is_miss = g_str_equal (g_action_get_name (G_ACTION (action)), action_names[0]);
  LmpOutcome kind = is_miss ? LMP_OUTCOME_MISSED : LMP_OUTCOME_FALSE;
  int count = (int) self->mistakes[kind]->len, *place = &self->places[kind];

  /* The lesson's picture is no frame of the video. */
  if (lmp_window_get_still (lmp_view_get_window (view)) != NULL)
    return;
  self->kind = kind;
  *place = (g_variant_get_int32 (direction) > 0 ? *place + 1 : MAX (*place, 0) + count - 1) % count;
  show_places (self);
  if (lmp_truth_video_is_open (view, self->video))
    go_to_mistake (self);
  else
    lmp_window_open_video (lmp_view_get_window (view), self->video, NULL, on_video_opened,
                           g_object_ref (self));
}

static void
explain (GtkWidget *self)
{
  gtk_widget_activate_action (self, "tune.page", "s", "see");
}

void
lmp_mistake_steps_draw (LmpMistakeSteps *self, const LmpCanvas *canvas)
{
  const LmpAnswer *answer = find_answer (self);

  if (answer == NULL)
    return;

  g_autofree char *label = describe_place (self, self->kind);
  lmp_tune_draw_mistake (
      canvas, &(LmpJudgedBox){ .box = answer->asked.query, .outcome = self->kind }, label);
}

void
lmp_mistake_steps_set_video (LmpMistakeSteps *self, const char *path)
{
  g_free (self->video);
  self->video = g_strdup (path);
}

void
lmp_mistake_steps_set_point (LmpMistakeSteps *self, const LmpSweepPoint *point)
{
  const LmpTally tally = point != NULL ? point->tally : (LmpTally){ 0 };

  if (point != NULL && point->mistakes[0] == self->mistakes[0])
    return;
  for (LmpOutcome kind = 0; kind < LMP_KINDS_OF_MISTAKE; kind++) {
    g_clear_pointer (&self->mistakes[kind], g_array_unref);
    self->mistakes[kind] = point != NULL ? g_array_ref (point->mistakes[kind]) : NULL;
    self->places[kind] = -1;
  }
  self->totals[LMP_OUTCOME_MISSED] = tally.present - tally.right;
  self->totals[LMP_OUTCOME_FALSE] = tally.reported - tally.right;
  show_places (self);
}

static void
attached (LmpTunePage *page, LmpWorkbench *workbench)
{
  lmp_mistake_steps_set_point (LMP_MISTAKE_STEPS (page), NULL);
}

static void
lmp_mistake_steps_finalize (GObject *object)
{
  LmpMistakeSteps *self = LMP_MISTAKE_STEPS (object);

  g_free (self->video);
  for (LmpOutcome kind = 0; kind < LMP_KINDS_OF_MISTAKE; kind++)
    g_clear_pointer (&self->mistakes[kind], g_array_unref);
  G_OBJECT_CLASS (lmp_mistake_steps_parent_class)->finalize (object);
}

static void
lmp_mistake_steps_class_init (LmpMistakeStepsClass *class)
{
  static const GActionEntry actions[] = { { "miss", step, "i" },
                                          { "false-hit", step, "i" },
                                          { NULL } };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  LmpTunePageClass *page_class = LMP_TUNE_PAGE_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = lmp_mistake_steps_finalize;
  page_class->actions = actions;
  page_class->attached = attached;
  page_class->answered = show_answer;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               LMP_TUNE_RESOURCE ("mistake-steps.ui"));
  gtk_widget_class_bind_template_child (widget_class, LmpMistakeSteps, misses_label);
  gtk_widget_class_bind_template_child (widget_class, LmpMistakeSteps, false_hits_label);
  gtk_widget_class_bind_template_child (widget_class, LmpMistakeSteps, mistake_label);
  gtk_widget_class_bind_template_child (widget_class, LmpMistakeSteps, explain_button);
  gtk_widget_class_bind_template_callback (widget_class, explain);
}

static void
lmp_mistake_steps_init (LmpMistakeSteps *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
