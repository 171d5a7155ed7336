/* The controls that turn, dim, blur and equalise the picture, and stop the cascade at a stage.
 *
 * Its actions are tune.turn (degrees), tune.dim (per cent), tune.blur (pixels), tune.equalise
 * (boolean) and tune.stop-after (stages, or 0 for all), which set a value; tune.turn-by and
 * tune.stop-later, which step one; tune.back-to-normal; and tune.what-if, whose state is whether
 * the controls are unfolded. */
#pragma once

#include "ui/tune/page.h"

#define LMP_TYPE_WHAT_IF (lmp_what_if_get_type ())
G_DECLARE_FINAL_TYPE (LmpWhatIf, lmp_what_if, LMP, WHAT_IF, LmpTunePage)

/* Says how @side of @question differs from the plain picture under the whole cascade. NULL if it
 * does not; otherwise free it with g_free(). */
char *lmp_what_if_describe (const LmpQuestion *question, int side);
