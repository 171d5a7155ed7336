#include "ui/annotate/placing.h"

/* Whoever turns a box wants its neighbours turned too, and not tracked as upright hulls. */
static void
put (LmpAnnotation *annotation, const LmpCorrection *correction, gint64 frame)
{
  guint id = correction->id;
  LmpMark earlier = lmp_track_get (lmp_annotation_find_track (annotation, id), frame);

  lmp_annotation_place_turned (annotation, id, frame, &correction->mark.box,
                               correction->mark.angle);
  if (correction->mark.angle != 0 && earlier.angle == 0)
    lmp_annotation_set_turns (annotation, id, TRUE);
}

void
lmp_placing_correct_many (LmpEditor *editor, const LmpCorrection *corrections, guint count,
                          gboolean joining)
{
  gint64 frame = lmp_editor_get_frame (editor);
  guint touched = count == 1 ? corrections->id : LMP_EVERY_TRACK;

  if (count == 0)
    return;
  lmp_editor_seek (editor, frame);

  LmpAnnotation *annotation = joining
                                  ? lmp_editor_edit_on (editor, lmp_correction_label (), touched)
                                  : lmp_editor_edit (editor, lmp_correction_label (), touched);
  for (guint i = 0; i < count; i++)
    put (annotation, &corrections[i], frame);
  lmp_editor_commit (editor);
  for (guint i = 0; i < count; i++)
    lmp_editor_tell_placed (editor, corrections[i].id);
}

void
lmp_placing_correct (LmpEditor *editor, const LmpMark *mark, gboolean joining)
{
  lmp_placing_correct_many (editor, &(LmpCorrection){ lmp_editor_get_selected (editor), *mark }, 1,
                            joining);
}
