/* A crop for each track, with a tick that says whether it is hidden. A click on the crop goes to
 * the frame that it is from. */
#pragma once

#include "ui/annotate/editor.h"

#define LMP_TYPE_PEOPLE (lmp_people_get_type ())
G_DECLARE_FINAL_TYPE (LmpPeople, lmp_people, LMP, PEOPLE, AdwBin)

void lmp_people_set_editor (LmpPeople *self, LmpEditor *editor);
/* Follows the editor's annotation, which must exist. FALSE if no track has changed since the last
 * call, which is quick to tell. */
gboolean lmp_people_update (LmpPeople *self);
