/* What the files of the workbench share. */
#pragma once

#include "ui/tune/workbench.h"

struct _LmpWorkbench {
  GObject parent_instance;

  LmpView *view;
  LmpLab *lab;
  LmpQuestion question;
  const LmpAnswer *answer; /* the lab's */
  GCancellable *loading;
  LmpDetectOptions before_loading;
  gboolean active, cancelled;

  /* What the question has too, unless it must be plain. */
  LmpAlteration alteration;
  int stop_after[LMP_COMPARED];
  gboolean must_be_plain;

  LmpQuestion aside; /* the user's own during a lesson; otherwise it has no setting */
};

#define LMP_FIRST_CASCADE "frontalface_default"

/* It takes over @setting. */
LmpQuestion lmp_question_make_plain (LmpSetting *setting);
void lmp_question_clear_settings (LmpQuestion *question);

void lmp_workbench_drop_lab (LmpWorkbench *self);
void lmp_workbench_stop_loading (LmpWorkbench *self);
/* Tells the pages that the question has changed, and puts it to the lab. */
void lmp_workbench_note_change (LmpWorkbench *self);
