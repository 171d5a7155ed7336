/* What the window offers while nothing is open. */
#pragma once

#include <adwaita.h>

#define LMP_TYPE_START_PAGE (lmp_start_page_get_type ())
G_DECLARE_FINAL_TYPE (LmpStartPage, lmp_start_page, LMP, START_PAGE, AdwBin)

/* @cameras is a list of LmpCamera. */
void lmp_start_page_set_cameras (LmpStartPage *self, GListModel *cameras);
