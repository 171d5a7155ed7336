/* The tracker's settings. */
#pragma once

#include "ui/tune/page.h"

#define LMP_TYPE_TRACKER_PAGE (lmp_tracker_page_get_type ())
G_DECLARE_FINAL_TYPE (LmpTrackerPage, lmp_tracker_page, LMP, TRACKER_PAGE, LmpTunePage)
