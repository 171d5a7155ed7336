/* Precision, recall and time against a project, for one setting or a sweep of them. */
#pragma once

#include "ui/tune/page.h"

#define LMP_TYPE_MEASURE_PAGE (lmp_measure_page_get_type ())
G_DECLARE_FINAL_TYPE (LmpMeasurePage, lmp_measure_page, LMP, MEASURE_PAGE, LmpTunePage)
