#include "ui/tune/lesson/lesson.h"

#include <glib/gi18n.h>

#include "core/jobs/tuning/hits.h"
#include "ui/tune/lesson/steps.h"
#include "ui/tune/lesson/still.h"

/* A group of fewer hits may well be no face. */
#define SURE_NEIGHBORS 10

/* How the user had the window. */
typedef struct {
  const char *view;
  GtkWidget *page;
  LmpLayers layers;
  gboolean has_panel, is_alone;
} Layout;

struct _LmpLesson {
  LmpTunePage parent_instance;

  GtkLabel *lesson_title, *lesson_text;
  GtkButton *next_button;

  LmpLessonParts parts;
  Layout before;
  int index;
  gboolean uses_own_picture;
  LmpSetting *setting; /* NULL until the first scan has found the face */
  LmpBox face;
};

G_DEFINE_FINAL_TYPE (LmpLesson, lmp_lesson, LMP_TYPE_TUNE_PAGE)

/* A presenter's remote control sends these, whichever control has the focus. */
static const LmpShortcut shortcuts[] = {
  { "Page_Up", "tune.lesson-back" },
  { "Page_Down", "tune.lesson-next" },
  { NULL },
};

static LmpWindow *
get_window (LmpLesson *self)
{
  return lmp_view_get_window (lmp_tune_page_get_view (self));
}

gboolean
lmp_lesson_is_running (LmpLesson *self)
{
  return gtk_widget_get_visible (GTK_WIDGET (self));
}

static void
show_panel (LmpLesson *self, gboolean shown)
{
  g_action_group_change_action_state (G_ACTION_GROUP (get_window (self)), "show-panel",
                                      g_variant_new_boolean (shown));
}

/* The other pages are about the source, which is out of sight. */
static void
show_other_pages (LmpLesson *self, gboolean shown)
{
  static const char *const names[] = { "measure", "train", "tracker" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++) {
    GtkWidget *page = gtk_stack_get_child_by_name (self->parts.pages, names[i]);

    gtk_stack_page_set_visible (gtk_stack_get_page (self->parts.pages, page), shown);
  }
}

static gpointer
find_by_id (GtkWidget *widget, const char *id)
{
  gpointer found = NULL;

  if (g_strcmp0 (gtk_buildable_get_buildable_id (GTK_BUILDABLE (widget)), id) == 0)
    return widget;
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = find_by_id (child, id);
  return found;
}

static void
activate (LmpLesson *self, const char *detailed_name)
{
  g_autofree char *name = NULL;
  g_autoptr (GVariant) target = NULL;

  g_action_parse_detailed_name (detailed_name, &name, &target, NULL);
  g_action_group_activate_action (
      G_ACTION_GROUP (lmp_view_get_actions (lmp_tune_page_get_view (self))), name, target);
}

/* Whatever the user has tried on the step before is undone. */
static void
set_up_step (LmpLesson *self)
{
  const LmpLessonStep *step = lmp_lesson_get_step (self->index);
  LmpWorkbench *workbench = lmp_tune_page_get_workbench (self);
  LmpWindow *window = get_window (self);

  lmp_large_figure_set (self->parts.large_figure, NULL);
  show_panel (self, FALSE);
  lmp_picture_zoom_to_fit (lmp_window_get_picture (window));
  lmp_workbench_start_afresh (workbench, self->setting);
  lmp_see_page_set_layers (self->parts.see_page, step->layers);
  if (step->asks_about_face)
    lmp_workbench_set_query (workbench, &self->face);
  gtk_stack_set_visible_child_name (self->parts.pages, step->page);
  if (step->figure != NULL)
    lmp_large_figure_set (self->parts.large_figure, find_by_id (GTK_WIDGET (window), step->figure));
  for (guint i = 0; i < G_N_ELEMENTS (step->actions) && step->actions[i] != NULL; i++)
    activate (self, step->actions[i]);
  show_panel (self, step->figure == NULL);
}

static void
enable_actions (LmpLesson *self)
{
  LmpView *view = lmp_tune_page_get_view (self);
  gboolean is_running = lmp_lesson_is_running (self);

  lmp_view_enable_action (view, "lesson-back", is_running && self->index > 0);
  lmp_view_enable_action (view, "lesson-next",
                          is_running && self->index < lmp_lesson_count_steps () - 1);
  lmp_view_enable_action (view, "lesson-end", is_running);
}

static void
go_to (LmpLesson *self, int index)
{
  const LmpLessonStep *step = lmp_lesson_get_step (index);
  LmpWorkbench *workbench = lmp_tune_page_get_workbench (self);
  gboolean is_last = index == lmp_lesson_count_steps () - 1;

  self->index = index;
  /* Translators: a step of the lesson, such as “2 of 9: The Pyramid”. */
  lmp_label_printf (self->lesson_title, _ ("%d of %d: %s"), index + 1, lmp_lesson_count_steps (),
                    _ (step->title));
  gtk_label_set_text (self->lesson_text, _ (step->text));
  gtk_button_set_label (self->next_button, is_last ? _ ("Finish") : _ ("Next"));
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self->next_button),
                                  is_last ? "tune.lesson-end" : "tune.lesson-next");
  enable_actions (self);
  if (self->setting != NULL)
    set_up_step (self);
  else if (!lmp_workbench_is_busy (workbench))
    lmp_workbench_start_afresh (workbench, NULL);
}

/* Takes over @still. */
static void
look_for_face (LmpLesson *self, LmpUpdate *still)
{
  lmp_window_set_still (get_window (self), still);
  lmp_update_unref (still);
  lmp_workbench_start_afresh (lmp_tune_page_get_workbench (self), NULL);
}

static const LmpHit *
find_surest (const GArray *hits)
{
  const LmpHit *surest = NULL;

  for (guint i = 0; i < hits->len; i++)
    if (surest == NULL || g_array_index (hits, LmpHit, i).neighbors > surest->neighbors)
      surest = &g_array_index (hits, LmpHit, i);
  return surest;
}

/* After the pages have taken the answer in, since they ignore their controls meanwhile. */
static void
on_answered (LmpLesson *self)
{
  const LmpAnswer *answer = lmp_workbench_get_answer (lmp_tune_page_get_workbench (self));

  if (!lmp_lesson_is_running (self) || self->setting != NULL || answer == NULL)
    return;

  const LmpHit *face = find_surest (answer->scans[0]->detection->hits);
  if (face != NULL && face->neighbors >= SURE_NEIGHBORS) {
    self->face = lmp_hit_get_box (face);
    self->setting = lmp_setting_ref (answer->asked.settings[0]);
    set_up_step (self);
  } else if (self->uses_own_picture) {
    self->uses_own_picture = FALSE;
    look_for_face (self, lmp_still_new_demo ());
    lmp_window_toast (get_window (self), "%s",
                      _ ("Your picture has no clear face, so the lesson uses its own"));
  }
}

/* A camera or a stream runs on, as it may be being recorded. */
static void
pause_source (LmpPlayer *player)
{
  const LmpSource *source = lmp_player_get_source (player);

  if (lmp_player_get_session (player) != NULL &&
      (source == NULL || source->kind == LMP_SOURCE_DEMO))
    lmp_session_pause (lmp_player_get_session (player));
}

static void
begin (GSimpleAction *action, GVariant *parameter, gpointer lesson)
{
  LmpLesson *self = lesson;
  LmpWindow *window = get_window (self);

  if (!lmp_lesson_is_running (self)) {
    g_autoptr (GVariant) panel =
        g_action_group_get_action_state (G_ACTION_GROUP (window), "show-panel");
    LmpUpdate *own = lmp_still_new_own (lmp_window_get_player (window));

    self->before =
        (Layout){ LMP_VIEW_GET_CLASS (lmp_window_get_current_view (window))->name,
                  gtk_stack_get_visible_child (self->parts.pages),
                  lmp_see_page_get_layers (self->parts.see_page), g_variant_get_boolean (panel) };
    g_object_get (self->parts.large_figure, "alone", &self->before.is_alone, NULL);
    g_object_set (self->parts.large_figure, "alone", FALSE, NULL);
    self->uses_own_picture = own != NULL;

    pause_source (lmp_window_get_player (window));
    gtk_stack_set_visible_child_name (self->parts.pages, "adjust");
    show_other_pages (self, FALSE);
    lmp_workbench_set_aside (lmp_tune_page_get_workbench (self));
    look_for_face (self, own != NULL ? own : lmp_still_new_demo ());
    gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
    lmp_window_show_view (window, "tune");
    show_panel (self, FALSE);
  }
  go_to (self, 0);
  gtk_widget_grab_focus (GTK_WIDGET (lmp_window_get_picture (window)));
}

void
lmp_lesson_stop (LmpLesson *self)
{
  if (!lmp_lesson_is_running (self))
    return;
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
  g_clear_pointer (&self->setting, lmp_setting_unref);
  enable_actions (self);

  lmp_large_figure_set (self->parts.large_figure, NULL);
  g_object_set (self->parts.large_figure, "alone", self->before.is_alone, NULL);
  lmp_see_page_set_layers (self->parts.see_page, self->before.layers);
  lmp_window_set_still (get_window (self), NULL);
  lmp_workbench_take_back (lmp_tune_page_get_workbench (self));
  show_other_pages (self, TRUE);
  gtk_stack_set_visible_child (self->parts.pages, self->before.page);
  show_panel (self, self->before.has_panel);
}

static void
end (GSimpleAction *action, GVariant *parameter, gpointer lesson)
{
  LmpLesson *self = lesson;

  lmp_window_show_view (get_window (self), self->before.view);
  lmp_lesson_stop (self);
  gtk_widget_grab_focus (GTK_WIDGET (lmp_window_get_picture (get_window (self))));
}

static void
back (GSimpleAction *action, GVariant *parameter, gpointer lesson)
{
  go_to (lesson, LMP_LESSON (lesson)->index - 1);
}

static void
next (GSimpleAction *action, GVariant *parameter, gpointer lesson)
{
  go_to (lesson, LMP_LESSON (lesson)->index + 1);
}

void
lmp_lesson_set_parts (LmpLesson *self, const LmpLessonParts *parts)
{
  self->parts = *parts;
}

static void
attached (LmpTunePage *page, LmpWorkbench *workbench)
{
  LmpWindow *window = lmp_workbench_get_window (workbench);

  g_signal_connect_object (workbench, "answered", G_CALLBACK (on_answered), page,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  lmp_shortcuts_add (GTK_WIDGET (window), shortcuts, lmp_shortcuts_no_popover, window);
  enable_actions (LMP_LESSON (page));
}

static void
lmp_lesson_dispose (GObject *object)
{
  g_clear_pointer (&LMP_LESSON (object)->setting, lmp_setting_unref);
  G_OBJECT_CLASS (lmp_lesson_parent_class)->dispose (object);
}

static void
lmp_lesson_class_init (LmpLessonClass *class)
{
  static const GActionEntry actions[] = {
    { "lesson", begin },
    { "lesson-back", back },
    { "lesson-next", next },
    { "lesson-end", end },
    { NULL },
  };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = lmp_lesson_dispose;
  LMP_TUNE_PAGE_CLASS (class)->actions = actions;
  LMP_TUNE_PAGE_CLASS (class)->attached = attached;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               LMP_TUNE_RESOURCE ("lesson/lesson.ui"));
  gtk_widget_class_bind_template_child (widget_class, LmpLesson, lesson_title);
  gtk_widget_class_bind_template_child (widget_class, LmpLesson, lesson_text);
  gtk_widget_class_bind_template_child (widget_class, LmpLesson, next_button);
}

static void
lmp_lesson_init (LmpLesson *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
