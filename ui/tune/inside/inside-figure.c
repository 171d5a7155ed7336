#include "ui/tune/inside/inside-figure.h"

#include <glib/gi18n.h>

typedef struct {
  LmpWorkbench *workbench; /* weak */
} LmpInsideFigurePrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (LmpInsideFigure, lmp_inside_figure, LMP_TYPE_FIGURE)

LmpWorkbench *
lmp_inside_figure_get_workbench (gpointer figure)
{
  LmpInsideFigurePrivate *priv = lmp_inside_figure_get_instance_private (figure);

  return priv->workbench;
}

static const LmpAnswer *
get_cascade_answer (LmpInsideFigure *self)
{
  LmpWorkbench *workbench = lmp_inside_figure_get_workbench (self);
  const LmpAnswer *answer = workbench != NULL ? lmp_workbench_get_answer (workbench) : NULL;

  return answer != NULL && !lmp_setting_is_network (answer->question.settings[0]) ? answer : NULL;
}

const LmpAnswer *
lmp_inside_figure_get_answer (gpointer figure)
{
  LmpInsideParts parts = LMP_INSIDE_FIGURE_GET_CLASS (figure)->parts;
  const LmpAnswer *answer = get_cascade_answer (figure);

  if (answer == NULL || (parts != 0 && lmp_inside_get_level (&answer->inside) == NULL) ||
      ((parts & LMP_INSIDE_MAP) && answer->inside.map == NULL))
    return NULL;
  return answer;
}

static char *
describe (LmpInsideFigure *self)
{
  const LmpAnswer *answer = lmp_inside_figure_get_answer (self);

  if (answer != NULL)
    return LMP_INSIDE_FIGURE_GET_CLASS (self)->describe (self, answer);
  answer = get_cascade_answer (self);
  return g_strdup (answer != NULL && answer->scans[0]->detection->windows == 0
                       ? _ ("No window fits in what is scanned.")
                       : "");
}

void
lmp_inside_figure_refresh (gpointer figure)
{
  if (!lmp_figure_is_shown (figure))
    return;

  g_autofree char *caption = describe (figure);
  g_object_set (figure, "caption", caption, NULL);
  lmp_figure_redraw (figure);
}

static void
on_shown (LmpInsideFigure *self)
{
  LmpInsideParts parts = LMP_INSIDE_FIGURE_GET_CLASS (self)->parts;
  LmpWorkbench *workbench = lmp_inside_figure_get_workbench (self);

  if (workbench != NULL && parts != 0) {
    LmpInsideQuestion question = lmp_workbench_get_question (workbench)->inside;

    question.parts = lmp_figure_is_shown (self) ? question.parts | parts : question.parts & ~parts;
    lmp_workbench_set_inside (workbench, &question);
  }
  lmp_inside_figure_refresh (self);
}

void
lmp_inside_figure_attach (LmpInsideFigure *self, LmpWorkbench *workbench)
{
  LmpInsideFigurePrivate *priv = lmp_inside_figure_get_instance_private (self);

  g_set_weak_pointer (&priv->workbench, workbench);
  g_signal_connect_object (workbench, "answered", G_CALLBACK (lmp_inside_figure_refresh), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect (self, "notify::shown", G_CALLBACK (on_shown), NULL);
}

static void
draw (LmpFigure *figure, LmpPlot *plot)
{
  const LmpAnswer *answer = lmp_inside_figure_get_answer (figure);

  if (answer != NULL)
    LMP_INSIDE_FIGURE_GET_CLASS (figure)->draw (LMP_INSIDE_FIGURE (figure), plot, answer);
}

static void
lmp_inside_figure_dispose (GObject *object)
{
  LmpInsideFigurePrivate *priv =
      lmp_inside_figure_get_instance_private (LMP_INSIDE_FIGURE (object));

  g_clear_weak_pointer (&priv->workbench);
  G_OBJECT_CLASS (lmp_inside_figure_parent_class)->dispose (object);
}

static void
lmp_inside_figure_class_init (LmpInsideFigureClass *class)
{
  G_OBJECT_CLASS (class)->dispose = lmp_inside_figure_dispose;
  LMP_FIGURE_CLASS (class)->draw = draw;
}

static void
lmp_inside_figure_init (LmpInsideFigure *self)
{
}
