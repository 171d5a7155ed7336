/* What the lesson says and shows, step by step. */
#pragma once

#include "ui/tune/overlay.h"

/* Fields left zero give the plain picture, the whole cascade and no box in question. */
typedef struct {
  const char *title, *text; /* marked with N_() */
  const char *page;         /* of the side panel */
  const char *figure;       /* the id of the one to show large, in place of the panel; or NULL */
  LmpLayers layers;
  gboolean asks_about_face;
  const char *actions[3]; /* detailed names without "tune.", to activate in turn */
} LmpLessonStep;

int lmp_lesson_count_steps (void);
const LmpLessonStep *lmp_lesson_get_step (int index);
