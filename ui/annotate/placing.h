/* Stores the boxes that the user places, as one step of undo that their fill joins. */
#pragma once

#include "ui/annotate/editor.h"

/* Makes the box and the angle of @mark the selected track's hand-placed box on the frame on show.
 * With @joining it may join the last step, as lmp_editor_edit_on() does. */
void lmp_placing_correct (LmpEditor *editor, const LmpMark *mark, gboolean joining);

typedef struct {
  guint id;
  LmpMark mark;
} LmpCorrection;

/* The same for @count tracks, none of which is locked. */
void lmp_placing_correct_many (LmpEditor *editor, const LmpCorrection *corrections, guint count,
                               gboolean joining);
