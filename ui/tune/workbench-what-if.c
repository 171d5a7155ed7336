/* The workbench's changes to the picture, and where its cascades stop. */
#include "ui/tune/workbench-private.h"

void
lmp_workbench_set_alteration (LmpWorkbench *self, const LmpAlteration *alteration)
{
  const LmpUpdate *update = lmp_workbench_get_update (self);
  const LmpQuestion *question = &self->question;
  LmpAlteration next = *alteration;

  next.pivot_x = self->alteration.pivot_x;
  next.pivot_y = self->alteration.pivot_y;
  if (update != NULL && next.angle != self->alteration.angle) {
    const LmpFrame *frame = update->frame;
    LmpBox box = lmp_alteration_move_box (&question->alteration, &next, frame, &question->query);
    LmpBox whole = { 0, 0, frame->width, frame->height };

    /* Another pivot would make the picture jump, so a turn keeps its own while the box is in. */
    if (self->alteration.angle == 0 ||
        (box.w > 0 && !lmp_box_contains (&whole, lmp_box_centre_x (&box), lmp_box_centre_y (&box))))
      lmp_alteration_pivot_on (&next, &question->alteration, frame, &question->query);
  }
  self->alteration = next;
  lmp_workbench_note_change (self);
}

void
lmp_workbench_set_stop_after (LmpWorkbench *self, int stages)
{
  self->stop_after[0] = stages;
  lmp_workbench_note_change (self);
}

void
lmp_workbench_clear_what_if (LmpWorkbench *self)
{
  self->alteration = (LmpAlteration){ 0 };
  self->stop_after[0] = self->stop_after[1] = 0;
  lmp_workbench_note_change (self);
}

void
lmp_workbench_allow_what_if (LmpWorkbench *self, gboolean allowed)
{
  self->must_be_plain = !allowed;
  if (!lmp_alteration_is_none (&self->alteration) || self->stop_after[0] + self->stop_after[1] > 0)
    lmp_workbench_note_change (self);
}

gboolean
lmp_workbench_allows_what_if (LmpWorkbench *self)
{
  return !self->must_be_plain;
}
