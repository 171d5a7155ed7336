/* The Tune view: joins the workbench and its pages to the picture. */
#include <glib/gi18n.h>

#include "core/jobs/live/commands/targets.h"
#include "ui/tune/adjust-page.h"
#include "ui/tune/lesson/lesson.h"
#include "ui/tune/measure-page.h"
#include "ui/tune/query.h"
#include "ui/tune/results-bar.h"
#include "ui/tune/see-page.h"
#include "ui/tune/showing.h"
#include "ui/tune/tracker-page.h"
#include "ui/tune/train-page.h"

G_DECLARE_FINAL_TYPE (LmpTuneView, lmp_tune_view, LMP, TUNE_VIEW, LmpView)

struct _LmpTuneView {
  LmpView parent_instance;

  GtkStack *tune_pages;
  LmpAdjustPage *adjust_page;
  LmpSeePage *see_page;
  LmpMeasurePage *measure_page;
  LmpTunePage *train_page, *tracker_page, *results_bar;
  GtkWidget *companion;
  LmpPicture *kept_picture;
  LmpLargeFigure *large_figure;
  LmpLesson *lesson;

  LmpWorkbench *workbench;
  LmpBox drag;
  GBytes *substitute; /* the pixels that are shown in place of the player's */
};

G_DEFINE_FINAL_TYPE (LmpTuneView, lmp_tune_view, LMP_TYPE_VIEW)

static const LmpShortcut shortcuts[] = {
  { "n", "tune.hit(1)", N_ ("Next object; Shift, back") },
  { "<Shift>n", "tune.hit(-1)" },
  { "m", "tune.miss(1)", N_ ("Next miss; Shift, back") },
  { "<Shift>m", "tune.miss(-1)" },
  { "f", "tune.false-hit(1)", N_ ("Next false hit; Shift, back") },
  { "<Shift>f", "tune.false-hit(-1)" },
  { "<Shift>Right", NULL, N_ ("Move the box, with any arrow") },
  { "<Control>Right", NULL, N_ ("Resize it, with any arrow") },
  LMP_ARROW_SHORTCUTS ("<Shift>", "tune.move"),
  LMP_ARROW_SHORTCUTS ("<Control>", "tune.resize"),
  { "bracketright", "tune.feature(1)", N_ ("Next feature") },
  { "bracketleft", "tune.feature(-1)", N_ ("Previous feature") },
  { "i", "tune.explain-step(1)", N_ ("Next figure; Shift, back") },
  { "<Shift>i", "tune.explain-step(-1)" },
  { "w", "tune.slide", N_ ("Slide the window; Shift, step") },
  { "<Shift>w", "tune.slide-step(1)" },
  { "Delete", "tune.clear-query", N_ ("Remove the box in question") },
  { "t", "tune.turn-by(5)", N_ ("Turn the picture; Shift, back") },
  { "<Shift>t", "tune.turn-by(-5)" },
  { "e", "tune.stop-later(1)", N_ ("Stop a stage later; Shift, earlier") },
  { "<Shift>e", "tune.stop-later(-1)" },
  { "BackSpace", "tune.back-to-normal", N_ ("Back to normal") },
  { "x", "tune.swap", N_ ("Swap the compared settings") },
  { "<Control><Shift>c", "tune.copy-command", N_ ("Copy the setting as a command") },
  { "<Control>c", "tune.copy-text", N_ ("Copy the text on show") },
  { "Return", NULL, N_ ("Show the chart in focus large") },
  { "Escape", "tune.close-large" },
  { "<Control>p", "tune.save-figure", N_ ("Save that chart for slides") },
  { "Page_Up Page_Down", NULL, N_ ("Step through the lesson") },
  { NULL },
};

static gboolean
tunes_tracker (LmpTuneView *self)
{
  return g_strcmp0 (gtk_stack_get_visible_child_name (self->tune_pages), "tracker") == 0;
}

/* Measuring and training work on plain frames with the whole cascade, so their pages show those. */
static gboolean
shows_what_if (LmpTuneView *self)
{
  gpointer page = gtk_stack_get_visible_child (self->tune_pages);

  return page == self->adjust_page || page == self->see_page;
}

/* The plain picture must not flash up between two altered ones. */
static gboolean
awaits_altered_picture (LmpTuneView *self)
{
  return lmp_workbench_get_answer (self->workbench) == NULL &&
         lmp_workbench_is_busy (self->workbench) && lmp_view_is_current (LMP_VIEW (self)) &&
         !lmp_alteration_is_none (&lmp_workbench_get_question (self->workbench)->alteration);
}

/* Hits are drawn on the frame that they were found on, which may no longer be the player's. */
static GBytes *
choose_pixels (LmpTuneView *self, const LmpAnswer *answer)
{
  const LmpUpdate *current = lmp_workbench_get_update (self->workbench);

  if (answer == NULL)
    return NULL;
  if (answer->smoothed != NULL)
    return g_bytes_new_with_free_func (
        answer->smoothed->planes[0], lmp_frame_get_plane_size (answer->smoothed, 0),
        (GDestroyNotify) lmp_frame_unref, lmp_frame_ref (answer->smoothed));
  return answer->question.update->frame != current->frame
             ? g_bytes_ref (answer->question.update->picture)
             : NULL;
}

static gconstpointer
find_data (GBytes *bytes)
{
  return bytes != NULL ? g_bytes_get_data (bytes, NULL) : NULL;
}

/* A large figure takes the place of the picture with the kept setting, and the bar's room. */
static void
arrange (LmpTuneView *self)
{
  if (self->workbench == NULL)
    return;

  gboolean has_large = lmp_large_figure_get (self->large_figure) != NULL;
  gboolean compares = lmp_workbench_get_question (self->workbench)->settings[1] != NULL &&
                      !tunes_tracker (self) && !has_large;

  gtk_widget_set_visible (GTK_WIDGET (self->kept_picture), compares);
  gtk_widget_set_visible (self->companion, compares || has_large);
  g_object_set (self, "shows-picture", !lmp_large_figure_is_alone (self->large_figure), NULL);
  lmp_results_bar_set_brief (LMP_RESULTS_BAR (self->results_bar),
                             has_large || lmp_lesson_is_running (self->lesson));
}

static void
show_answer (LmpTuneView *self)
{
  const LmpAnswer *answer = lmp_workbench_get_answer (self->workbench);
  g_autoptr (GBytes) pixels = choose_pixels (self, answer);
  if (find_data (pixels) != find_data (self->substitute) && !awaits_altered_picture (self)) {
    const LmpFrame *frame = pixels != NULL ? answer->question.update->frame : NULL;
    g_autoptr (GdkTexture) texture =
        frame != NULL ? gdk_memory_texture_new (frame->width, frame->height,
                                                GDK_MEMORY_B8G8R8A8_PREMULTIPLIED, pixels,
                                                (gsize) 4 * frame->width)
                      : NULL;

    lmp_picture_set_substitute (lmp_view_get_picture (LMP_VIEW (self)), texture);
    lmp_picture_set_substitute (self->kept_picture, texture);
    g_clear_pointer (&self->substitute, g_bytes_unref);
    self->substitute = g_steal_pointer (&pixels);
  }
  arrange (self);
  gtk_widget_queue_draw (GTK_WIDGET (self->kept_picture));
  lmp_view_redraw (LMP_VIEW (self));
}

/* The stack hands the focus to a new page's first field, which would then take the shortcuts. */
static void
focus_picture (LmpTuneView *self)
{
  GtkWidget *field = gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (self)));

  if (GTK_IS_EDITABLE (field))
    gtk_editable_select_region (GTK_EDITABLE (field), 0, 0);
  gtk_widget_grab_focus (GTK_WIDGET (lmp_view_get_picture (LMP_VIEW (self))));
}

static void
on_page_changed (LmpTuneView *self)
{
  if (self->workbench == NULL)
    return;

  gpointer page = gtk_stack_get_visible_child (self->tune_pages);
  gboolean trains = page == self->measure_page || page == self->train_page;
  g_object_set (self, "manual-page", trains ? "training" : "tuning", NULL);
  if (tunes_tracker (self))
    lmp_large_figure_set (self->large_figure, NULL);
  if (gtk_widget_get_focus_child (GTK_WIDGET (self->tune_pages)) != NULL)
    focus_picture (self);
  gtk_widget_set_visible (GTK_WIDGET (self->results_bar), !tunes_tracker (self));
  lmp_workbench_allow_what_if (self->workbench, shows_what_if (self));
  lmp_workbench_set_active (self->workbench,
                            lmp_view_is_current (LMP_VIEW (self)) && !tunes_tracker (self));
  show_answer (self);
}

static LmpLayers
get_layers (LmpTuneView *self)
{
  return lmp_measure_page_filter_layers (self->measure_page,
                                         lmp_see_page_get_layers (self->see_page));
}

static void
draw_kept (LmpTuneView *self, const LmpCanvas *canvas)
{
  const LmpAnswer *answer = lmp_workbench_get_answer (self->workbench);

  if (answer != NULL)
    lmp_tune_draw_answer (canvas, answer, 1, get_layers (self));
  lmp_measure_page_draw (self->measure_page, canvas, 1);
}

static void
draw (LmpView *view, const LmpCanvas *canvas)
{
  LmpTuneView *self = LMP_TUNE_VIEW (view);
  const LmpAnswer *answer = lmp_workbench_get_answer (self->workbench);
  const LmpQuestion *question = lmp_workbench_get_question (self->workbench);
  const LmpUpdate *update = lmp_player_get_update (lmp_view_get_player (view));

  if (tunes_tracker (self) && update != NULL) {
    lmp_tune_draw_targets (canvas, update);
  } else if (answer != NULL) {
    lmp_see_page_draw (self->see_page, canvas, answer, get_layers (self));
  } else {
    lmp_tune_draw_region (canvas, &question->settings[0]->options.region);
    lmp_tune_draw_query (canvas, &question->query);
  }
  lmp_measure_page_draw (self->measure_page, canvas, 0);
  lmp_tune_draw_query (canvas, &self->drag);
}

static void
show_reason (LmpTuneView *self)
{
  gtk_stack_set_visible_child_name (self->tune_pages, "see");
}

static void
step_hit (GSimpleAction *action, GVariant *direction, gpointer view)
{
  if (lmp_query_step (LMP_TUNE_VIEW (view)->workbench, g_variant_get_int32 (direction)))
    show_reason (view);
}

static void
nudge (GSimpleAction *action, GVariant *steps, gpointer view)
{
  int dx, dy;

  if (tunes_tracker (view))
    return;
  g_variant_get (steps, "(ii)", &dx, &dy);
  lmp_query_nudge (LMP_TUNE_VIEW (view)->workbench, dx, dy,
                   g_str_equal (g_action_get_name (G_ACTION (action)), "resize"));
  show_reason (view);
}

static void
finish_drag (LmpTuneView *self, const LmpBox *box)
{
  LmpPlayer *player = lmp_view_get_player (LMP_VIEW (self));
  const LmpUpdate *update = lmp_player_get_update (player);

  if (box->w < 1 || box->h < 1 || update == NULL)
    return;
  if (tunes_tracker (self)) {
    lmp_session_place (lmp_player_get_session (player), update->frame, 0, box);
  } else if (lmp_adjust_page_wants_region (self->adjust_page)) {
    lmp_adjust_page_set_region (self->adjust_page, box);
  } else {
    lmp_workbench_set_query (self->workbench, box);
    show_reason (self);
  }
}

static void
pointer (LmpView *view, const LmpPointer *event)
{
  LmpTuneView *self = LMP_TUNE_VIEW (view);
  gboolean drags =
      event->phase == LMP_POINTER_DRAG_BEGIN || event->phase == LMP_POINTER_DRAG_UPDATE;

  if (event->phase == LMP_POINTER_HOVER || event->phase == LMP_POINTER_LEAVE)
    return;
  self->drag = drags ? event->box : (LmpBox){ 0 };
  if (event->phase == LMP_POINTER_CLICK && lmp_query_pick (self->workbench, event->x, event->y))
    show_reason (self);
  else if (event->phase == LMP_POINTER_DRAG_END)
    finish_drag (self, &event->box);
  lmp_view_redraw (view);
}

static void
updated (LmpView *view, LmpUpdate *update)
{
  if (!lmp_lesson_is_running (LMP_TUNE_VIEW (view)->lesson))
    lmp_workbench_follow (LMP_TUNE_VIEW (view)->workbench);
}

static void
source_changed (LmpView *view)
{
  lmp_lesson_stop (LMP_TUNE_VIEW (view)->lesson);
  lmp_workbench_reset (LMP_TUNE_VIEW (view)->workbench);
}

static void
enter (LmpView *view)
{
  LmpTuneView *self = LMP_TUNE_VIEW (view);

  lmp_picture_follow (self->kept_picture, lmp_view_get_picture (view));
  lmp_workbench_set_active (self->workbench, !tunes_tracker (self));
}

static void
leave (LmpView *view)
{
  lmp_workbench_set_active (LMP_TUNE_VIEW (view)->workbench, FALSE);
  lmp_lesson_stop (LMP_TUNE_VIEW (view)->lesson);
}

static void
lmp_tune_view_constructed (GObject *object)
{
  static const GActionEntry actions[] = { { "hit", step_hit, "i" },
                                          { "move", nudge, "(ii)" },
                                          { "resize", nudge, "(ii)" } };
  LmpTuneView *self = LMP_TUNE_VIEW (object);
  gpointer pages[] = { self->adjust_page,  self->see_page,    self->measure_page, self->train_page,
                       self->tracker_page, self->results_bar, self->lesson };
  GtkWidget *texts[] = { GTK_WIDGET (self->lesson), GTK_WIDGET (self->large_figure),
                         GTK_WIDGET (self->results_bar), GTK_WIDGET (self->tune_pages), NULL };
  g_autoptr (GPropertyAction) page_action =
      g_property_action_new ("page", self->tune_pages, "visible-child-name");

  G_OBJECT_CLASS (lmp_tune_view_parent_class)->constructed (object);
  self->workbench = lmp_workbench_new (LMP_VIEW (self));
  for (guint i = 0; i < G_N_ELEMENTS (pages); i++)
    lmp_tune_page_attach (pages[i], self->workbench);
  g_action_map_add_action (lmp_view_get_actions (LMP_VIEW (self)), G_ACTION (page_action));
  lmp_view_add_actions (LMP_VIEW (self), actions, G_N_ELEMENTS (actions));
  lmp_lesson_set_parts (self->lesson,
                        &(LmpLessonParts){ self->tune_pages, self->see_page, self->large_figure });
  lmp_showing_add_actions (LMP_VIEW (self), self->large_figure, texts);
  g_signal_connect_swapped (self->workbench, "answered", G_CALLBACK (show_answer), self);
}

static void
lmp_tune_view_dispose (GObject *object)
{
  LmpTuneView *self = LMP_TUNE_VIEW (object);

  /* The action holds the pages, whose jobs stop only when they go. */
  g_action_map_remove_action (lmp_view_get_actions (LMP_VIEW (self)), "page");
  if (self->workbench != NULL)
    lmp_large_figure_set (self->large_figure, NULL);
  g_clear_object (&self->workbench);
  g_clear_pointer (&self->substitute, g_bytes_unref);
  G_OBJECT_CLASS (lmp_tune_view_parent_class)->dispose (object);
}

static void
lmp_tune_view_class_init (LmpTuneViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  LmpViewClass *view_class = LMP_VIEW_CLASS (class);
  const GType parts[] = { LMP_TYPE_ADJUST_PAGE, LMP_TYPE_SEE_PAGE,     LMP_TYPE_MEASURE_PAGE,
                          LMP_TYPE_TRAIN_PAGE,  LMP_TYPE_TRACKER_PAGE, LMP_TYPE_RESULTS_BAR,
                          LMP_TYPE_PICTURE,     LMP_TYPE_LARGE_FIGURE, LMP_TYPE_LESSON };

  G_OBJECT_CLASS (class)->constructed = lmp_tune_view_constructed;
  G_OBJECT_CLASS (class)->dispose = lmp_tune_view_dispose;
  view_class->name = "tune";
  view_class->title = N_ ("Tune");
  view_class->icon_name = "emblem-system-symbolic";
  view_class->shortcuts = shortcuts;
  view_class->source_changed = source_changed;
  view_class->enter = enter;
  view_class->leave = leave;
  view_class->updated = updated;
  view_class->draw = draw;
  view_class->pointer = pointer;

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    g_type_ensure (parts[i]);
  gtk_widget_class_set_template_from_resource (widget_class, LMP_TUNE_RESOURCE ("view.ui"));
  gtk_widget_class_bind_template_child (widget_class, LmpTuneView, tune_pages);
  gtk_widget_class_bind_template_child (widget_class, LmpTuneView, adjust_page);
  gtk_widget_class_bind_template_child (widget_class, LmpTuneView, see_page);
  gtk_widget_class_bind_template_child (widget_class, LmpTuneView, measure_page);
  gtk_widget_class_bind_template_child (widget_class, LmpTuneView, train_page);
  gtk_widget_class_bind_template_child (widget_class, LmpTuneView, tracker_page);
  gtk_widget_class_bind_template_child (widget_class, LmpTuneView, results_bar);
  gtk_widget_class_bind_template_child (widget_class, LmpTuneView, kept_picture);
  gtk_widget_class_bind_template_child (widget_class, LmpTuneView, companion);
  gtk_widget_class_bind_template_child (widget_class, LmpTuneView, large_figure);
  gtk_widget_class_bind_template_child (widget_class, LmpTuneView, lesson);
  gtk_widget_class_bind_template_callback (widget_class, arrange);
  gtk_widget_class_bind_template_callback (widget_class, on_page_changed);
  gtk_widget_class_bind_template_callback (widget_class, draw_kept);
}

static void
lmp_tune_view_init (LmpTuneView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
