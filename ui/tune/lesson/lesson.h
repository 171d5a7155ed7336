/* The guided lesson, and the bar that holds its text, which is visible while it runs. It works on a
 * still picture with the default face cascade. The source stays open behind that, and all that the
 * lesson changes in the view comes back when it ends.
 *
 * Actions: tune.lesson begins it; tune.lesson-back, tune.lesson-next, tune.lesson-end. */
#pragma once

#include "ui/tune/large-figure.h"
#include "ui/tune/see-page.h"

#define LMP_TYPE_LESSON (lmp_lesson_get_type ())
G_DECLARE_FINAL_TYPE (LmpLesson, lmp_lesson, LMP, LESSON, LmpTunePage)

/* The parts of the view that the steps set up. */
typedef struct {
  GtkStack *pages;
  LmpSeePage *see_page;
  LmpLargeFigure *large_figure;
} LmpLessonParts;

void lmp_lesson_set_parts (LmpLesson *self, const LmpLessonParts *parts);
gboolean lmp_lesson_is_running (LmpLesson *self);
/* For the view to call when it is left, and when the source has changed. */
void lmp_lesson_stop (LmpLesson *self);
