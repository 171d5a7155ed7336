/* Under the picture: what the scan found, the windows left after each stage, and the times. */
#pragma once

#include "ui/tune/page.h"

#define LMP_TYPE_RESULTS_BAR (lmp_results_bar_get_type ())
G_DECLARE_FINAL_TYPE (LmpResultsBar, lmp_results_bar, LMP, RESULTS_BAR, LmpTunePage)

/* A brief bar has only its first line, and any failure. */
void lmp_results_bar_set_brief (LmpResultsBar *self, gboolean brief);
