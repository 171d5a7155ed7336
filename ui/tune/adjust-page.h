/* A control for each of the detector's options. */
#pragma once

#include "ui/tune/page.h"

#define LMP_TYPE_ADJUST_PAGE (lmp_adjust_page_get_type ())
G_DECLARE_FINAL_TYPE (LmpAdjustPage, lmp_adjust_page, LMP, ADJUST_PAGE, LmpTunePage)

/* Whether the next box drawn on the picture is the search region. */
gboolean lmp_adjust_page_wants_region (LmpAdjustPage *self);
void lmp_adjust_page_set_region (LmpAdjustPage *self, const LmpBox *box);
