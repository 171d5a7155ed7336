/* The workbench during a lesson, while the user's own question is put away. */
#include "ui/shell/tuned.h"
#include "ui/tune/workbench-private.h"

void
lmp_workbench_deliver (LmpWorkbench *self, LmpSetting *setting)
{
  if (self->aside.settings[0] == NULL) {
    lmp_workbench_load (self, setting);
    return;
  }
  lmp_tuned_set (lmp_window_get_settings (lmp_workbench_get_window (self)), setting);
  lmp_setting_unref (self->aside.settings[0]);
  self->aside.settings[0] = setting;
  self->aside.stage = -1;
  self->aside.tree = self->aside.stop_after[0] = 0;
}

/* Takes over the settings of @question. Which figures are on show has not changed. */
static void
replace_question (LmpWorkbench *self, LmpQuestion question)
{
  lmp_workbench_stop_loading (self);
  question.inside.parts = self->question.inside.parts;
  lmp_question_clear_settings (&self->question);
  self->question = question;
  self->alteration = question.alteration;
  memcpy (self->stop_after, question.stop_after, sizeof self->stop_after);
  lmp_workbench_note_change (self);
  if (self->active && !lmp_setting_is_loaded (question.settings[0]))
    lmp_workbench_load (self, lmp_setting_copy (question.settings[0]));
}

void
lmp_workbench_start_afresh (LmpWorkbench *self, LmpSetting *setting)
{
  replace_question (self, lmp_question_make_plain (setting != NULL
                                                       ? lmp_setting_ref (setting)
                                                       : lmp_setting_new (LMP_FIRST_CASCADE)));
}

void
lmp_workbench_set_aside (LmpWorkbench *self)
{
  lmp_workbench_drop_lab (self);
  self->aside = self->question;
  for (int i = 0; i < LMP_COMPARED && self->aside.settings[i] != NULL; i++)
    lmp_setting_ref (self->aside.settings[i]);
}

void
lmp_workbench_take_back (LmpWorkbench *self)
{
  LmpQuestion question = self->aside;

  lmp_workbench_drop_lab (self);
  self->aside = (LmpQuestion){ 0 };
  replace_question (self, question);
}
