#include "ui/tune/inside/panel.h"

#include <math.h>

#include "ui/tune/feature.h"
#include "ui/tune/inside/figures.h"

/* In the order of the list in the template. */
typedef enum {
  WINDOW,
  VALUE,
  VOTES,
  INTEGRAL,
  PYRAMID,
  SLIDE,
  TOPICS
} Topic;

static const char *const topic_names[TOPICS] = { "window",   "value",   "votes",
                                                 "integral", "pyramid", "slide" };
static const int speeds[] = { 2, 10, 100, 1000, 10000 };
#define FIRST_SPEED 2

struct _LmpInsidePanel {
  LmpTunePage parent_instance;

  GtkDropDown *topic, *slide_speed;
  GtkStack *inside_figures;
  GtkLabel *inside_label;
  GtkWidget *feature_choice, *rect_box, *test_box, *level_choice, *speed_box, *slide_buttons;
  GtkButton *slide_button;
  GtkAdjustment *stage, *tree, *place, *rect, *level;

  LmpSliding *slide;
  GBinding *caption;
};

G_DEFINE_FINAL_TYPE (LmpInsidePanel, lmp_inside_panel, LMP_TYPE_TUNE_PAGE)

static gpointer
get_figure (LmpInsidePanel *self, Topic topic)
{
  return gtk_stack_get_child_by_name (self->inside_figures, topic_names[topic]);
}

gboolean
lmp_inside_panel_shows_feature (LmpInsidePanel *self)
{
  for (Topic topic = 0; topic < PYRAMID; topic++)
    if (lmp_figure_is_shown (get_figure (self, topic)))
      return TRUE;
  return FALSE;
}

LmpSliding *
lmp_inside_panel_get_slide (LmpInsidePanel *self)
{
  return lmp_figure_is_shown (get_figure (self, SLIDE)) ? self->slide : NULL;
}

/* The controls, which count from 1 */

static int
get_index (GtkAdjustment *adjustment)
{
  return lround (gtk_adjustment_get_value (adjustment)) - 1;
}

static void
show_index (GtkAdjustment *adjustment, int index, int count)
{
  gtk_adjustment_set_upper (adjustment, count);
  gtk_adjustment_set_value (adjustment, index + 1);
}

static void
on_tree_changed (LmpInsidePanel *self, GtkAdjustment *changed)
{
  if (lmp_tune_page_is_listening (self))
    lmp_workbench_set_tree (lmp_tune_page_get_workbench (self), get_index (self->stage),
                            changed == self->stage ? 0 : get_index (self->tree));
}

static void
on_part_changed (LmpInsidePanel *self)
{
  if (!lmp_tune_page_is_listening (self))
    return;

  LmpWorkbench *workbench = lmp_tune_page_get_workbench (self);
  LmpInsideQuestion question = lmp_workbench_get_question (workbench)->inside;
  question.place = get_index (self->place);
  question.rect = get_index (self->rect);
  lmp_workbench_set_inside (workbench, &question);
}

static void
on_level_changed (LmpInsidePanel *self)
{
  if (lmp_tune_page_is_listening (self))
    lmp_workbench_set_level (lmp_tune_page_get_workbench (self), get_index (self->level));
}

static void
on_speed_changed (LmpInsidePanel *self)
{
  guint index = gtk_drop_down_get_selected (self->slide_speed);

  if (self->slide != NULL && index < G_N_ELEMENTS (speeds))
    g_object_set (self->slide, "speed", (double) speeds[index], NULL);
}

static void
show_controls (LmpInsidePanel *self)
{
  Topic topic = gtk_drop_down_get_selected (self->topic);
  const LmpCascade *cascade =
      lmp_workbench_get_setting (lmp_tune_page_get_workbench (self))->cascade;

  gtk_widget_set_visible (self->feature_choice, topic < PYRAMID);
  gtk_widget_set_visible (self->rect_box, topic == INTEGRAL);
  gtk_widget_set_visible (self->test_box, cascade != NULL && cascade->n_trees < cascade->n_nodes);
  gtk_widget_set_visible (self->level_choice, topic >= PYRAMID);
  gtk_widget_set_visible (self->speed_box, topic == SLIDE);
  gtk_widget_set_visible (self->slide_buttons, topic == SLIDE);
}

static void
on_topic_changed (LmpInsidePanel *self)
{
  Topic topic = gtk_drop_down_get_selected (self->topic);

  if (self->slide == NULL || topic >= TOPICS)
    return;
  if (self->caption != NULL)
    g_binding_unbind (self->caption);
  self->caption = g_object_bind_property (get_figure (self, topic), "caption", self->inside_label,
                                          "label", G_BINDING_SYNC_CREATE);
  gtk_stack_set_visible_child (self->inside_figures, get_figure (self, topic));
  show_controls (self);
  lmp_view_redraw (lmp_tune_page_get_view (self));
}

/* The answer's choice, unless the user has moved on since. */
static void
show_answer (LmpTunePage *page, const LmpAnswer *answer)
{
  LmpInsidePanel *self = LMP_INSIDE_PANEL (page);
  LmpWorkbench *workbench = lmp_tune_page_get_workbench (self);
  const LmpQuestion *asked = lmp_workbench_get_question (workbench);

  if (answer == NULL || lmp_setting_is_network (answer->question.settings[0]))
    return;

  LmpChosenFeature chosen = lmp_chosen_feature_get (answer);
  int n_stages = chosen.cascade->n_stages;
  int stage = asked->stage < 0 ? chosen.stage : MIN (asked->stage, n_stages - 1);

  show_index (self->stage, stage, n_stages);
  show_index (self->tree, asked->tree, lmp_stage_count_trees (chosen.cascade, stage));
  show_index (self->place, asked->inside.place, chosen.n_nodes);
  show_index (self->rect, asked->inside.rect, chosen.feature.n_rects);
  if (lmp_inside_get_level (&answer->inside) != NULL)
    show_index (self->level, lmp_workbench_get_level (workbench), answer->inside.levels->len);
}

static void
show_question (LmpTunePage *page, const LmpQuestion *question)
{
  static const char *const actions[] = { "explain",   "explain-step", "slide",
                                         "slide-hit", "slide-step",   "slide-rewind" };
  gboolean is_cascade = !lmp_setting_is_network (question->settings[0]);

  show_controls (LMP_INSIDE_PANEL (page));
  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    lmp_view_enable_action (lmp_tune_page_get_view (page), actions[i], is_cascade);
  if (!is_cascade)
    g_object_set (LMP_INSIDE_PANEL (page)->slide, "playing", FALSE, NULL);
}

/* The sliding window */

static void
on_playing_changed (LmpInsidePanel *self)
{
  GActionMap *actions = lmp_view_get_actions (lmp_tune_page_get_view (self));
  gboolean playing;

  g_object_get (self->slide, "playing", &playing, NULL);
  gtk_button_set_icon_name (self->slide_button, playing ? "media-playback-pause-symbolic"
                                                        : "media-playback-start-symbolic");
  g_simple_action_set_state (G_SIMPLE_ACTION (g_action_map_lookup_action (actions, "slide")),
                             g_variant_new_boolean (playing));
}

static void
on_slide_shown (LmpSliding *slide, GParamSpec *pspec, LmpFigure *figure)
{
  if (!lmp_figure_is_shown (figure))
    g_object_set (slide, "playing", FALSE, NULL);
}

/* Actions */

static void
show_topic (LmpInsidePanel *self, Topic topic)
{
  gtk_drop_down_set_selected (self->topic, topic);
  g_action_group_activate_action (
      G_ACTION_GROUP (lmp_view_get_actions (lmp_tune_page_get_view (self))), "page",
      g_variant_new_string ("see"));
}

static void
explain (GSimpleAction *action, GVariant *name, gpointer panel)
{
  for (Topic topic = 0; topic < TOPICS; topic++)
    if (g_str_equal (g_variant_get_string (name, NULL), topic_names[topic]))
      show_topic (panel, topic);
}

/* From another page, it first shows the figure that is chosen. */
static void
step_topic (GSimpleAction *action, GVariant *steps, gpointer panel)
{
  int topic = gtk_drop_down_get_selected (LMP_INSIDE_PANEL (panel)->topic);

  if (lmp_figure_is_shown (get_figure (panel, topic)))
    topic += g_variant_get_int32 (steps) % TOPICS + TOPICS;
  show_topic (panel, topic % TOPICS);
}

static void
choose_stage (GSimpleAction *action, GVariant *number, gpointer panel)
{
  lmp_workbench_set_tree (lmp_tune_page_get_workbench (panel),
                          MAX (g_variant_get_int32 (number), 0) - 1, 0);
}

static void
choose_level (GSimpleAction *action, GVariant *number, gpointer panel)
{
  lmp_workbench_set_level (lmp_tune_page_get_workbench (panel),
                           MAX (g_variant_get_int32 (number), 0) - 1);
}

static void
step_feature (GSimpleAction *action, GVariant *steps, gpointer panel)
{
  GtkAdjustment *tree = LMP_INSIDE_PANEL (panel)->tree;

  gtk_adjustment_set_value (tree, gtk_adjustment_get_value (tree) + g_variant_get_int32 (steps));
}

static LmpSliding *
show_slide (LmpInsidePanel *self)
{
  if (!lmp_figure_is_shown (get_figure (self, SLIDE)))
    show_topic (self, SLIDE);
  return self->slide;
}

static void
play_slide (GSimpleAction *action, GVariant *state, gpointer panel)
{
  gboolean playing = g_variant_get_boolean (state);

  g_object_set (playing ? show_slide (panel) : LMP_INSIDE_PANEL (panel)->slide, "playing", playing,
                NULL);
}

static void
step_slide (GSimpleAction *action, GVariant *windows, gpointer panel)
{
  lmp_sliding_step (show_slide (panel), g_variant_get_int32 (windows));
}

static void
seek_hit (GSimpleAction *action, GVariant *parameter, gpointer panel)
{
  lmp_sliding_seek_hit (show_slide (panel));
}

static void
rewind_slide (GSimpleAction *action, GVariant *parameter, gpointer panel)
{
  lmp_sliding_rewind (show_slide (panel));
}

static void
attached (LmpTunePage *page, LmpWorkbench *workbench)
{
  LmpInsidePanel *self = LMP_INSIDE_PANEL (page);

  self->slide = lmp_sliding_new (workbench);
  lmp_sliding_figure_set_slide (get_figure (self, SLIDE), self->slide);
  for (Topic topic = 0; topic < TOPICS; topic++)
    lmp_inside_figure_attach (get_figure (self, topic), workbench);
  g_signal_connect_object (self->slide, "moved", G_CALLBACK (lmp_view_redraw),
                           lmp_workbench_get_view (workbench), G_CONNECT_SWAPPED);
  g_signal_connect_object (self->slide, "notify::playing", G_CALLBACK (on_playing_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (get_figure (self, SLIDE), "notify::shown", G_CALLBACK (on_slide_shown),
                           self->slide, G_CONNECT_SWAPPED);
  on_speed_changed (self);
  on_topic_changed (self);
}

static void
lmp_inside_panel_dispose (GObject *object)
{
  g_clear_object (&LMP_INSIDE_PANEL (object)->slide);
  G_OBJECT_CLASS (lmp_inside_panel_parent_class)->dispose (object);
}

static void
lmp_inside_panel_class_init (LmpInsidePanelClass *class)
{
  static const GActionEntry actions[] = {
    { "explain", explain, "s" },       { "explain-step", step_topic, "i" },
    { "stage", choose_stage, "i" },    { "level", choose_level, "i" },
    { "feature", step_feature, "i" },  { "slide", NULL, NULL, "false", play_slide },
    { "slide-step", step_slide, "i" }, { "slide-hit", seek_hit },
    { "slide-rewind", rewind_slide },  { NULL },
  };
  const GType figures[] = { LMP_TYPE_WINDOW_FIGURE,  LMP_TYPE_VALUE_FIGURE,
                            LMP_TYPE_VOTES_FIGURE,   LMP_TYPE_INTEGRAL_FIGURE,
                            LMP_TYPE_PYRAMID_FIGURE, LMP_TYPE_SLIDING_FIGURE };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  LmpTunePageClass *page_class = LMP_TUNE_PAGE_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = lmp_inside_panel_dispose;
  page_class->actions = actions;
  page_class->attached = attached;
  page_class->changed = show_question;
  page_class->answered = show_answer;

  for (guint i = 0; i < G_N_ELEMENTS (figures); i++)
    g_type_ensure (figures[i]);
  gtk_widget_class_set_template_from_resource (widget_class, LMP_TUNE_RESOURCE ("inside/panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, LmpInsidePanel, topic);
  gtk_widget_class_bind_template_child (widget_class, LmpInsidePanel, slide_speed);
  gtk_widget_class_bind_template_child (widget_class, LmpInsidePanel, inside_figures);
  gtk_widget_class_bind_template_child (widget_class, LmpInsidePanel, inside_label);
  gtk_widget_class_bind_template_child (widget_class, LmpInsidePanel, feature_choice);
  gtk_widget_class_bind_template_child (widget_class, LmpInsidePanel, rect_box);
  gtk_widget_class_bind_template_child (widget_class, LmpInsidePanel, test_box);
  gtk_widget_class_bind_template_child (widget_class, LmpInsidePanel, level_choice);
  gtk_widget_class_bind_template_child (widget_class, LmpInsidePanel, speed_box);
  gtk_widget_class_bind_template_child (widget_class, LmpInsidePanel, slide_buttons);
  gtk_widget_class_bind_template_child (widget_class, LmpInsidePanel, slide_button);
  gtk_widget_class_bind_template_child (widget_class, LmpInsidePanel, stage);
  gtk_widget_class_bind_template_child (widget_class, LmpInsidePanel, tree);
  gtk_widget_class_bind_template_child (widget_class, LmpInsidePanel, place);
  gtk_widget_class_bind_template_child (widget_class, LmpInsidePanel, rect);
  gtk_widget_class_bind_template_child (widget_class, LmpInsidePanel, level);
  gtk_widget_class_bind_template_callback (widget_class, on_topic_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_tree_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_part_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_level_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_speed_changed);
}

static void
lmp_inside_panel_init (LmpInsidePanel *self)
{
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);

  gtk_widget_init_template (GTK_WIDGET (self));
  for (guint i = 0; i < G_N_ELEMENTS (speeds); i++)
    gtk_string_list_take (names, g_strdup_printf ("%'d", speeds[i]));
  gtk_drop_down_set_model (self->slide_speed, G_LIST_MODEL (names));
  gtk_drop_down_set_selected (self->slide_speed, FIRST_SPEED);
}
