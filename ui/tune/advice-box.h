/* While it is in sight and the box in question is a miss, this tries remedies in the background,
 * and has a button for each that works. Its action tune.remedy applies one, counted from 0. */
#pragma once

#include "ui/tune/page.h"

#define LMP_TYPE_ADVICE_BOX (lmp_advice_box_get_type ())
G_DECLARE_FINAL_TYPE (LmpAdviceBox, lmp_advice_box, LMP, ADVICE_BOX, LmpTunePage)
