/* What the window offers while nothing is open. */
#pragma once

#include <adwaita.h>

#define LMP_TYPE_START_PAGE (lmp_start_page_get_type ())
G_DECLARE_FINAL_TYPE (LmpStartPage, lmp_start_page, LMP, START_PAGE, AdwBin)

/* Puts unnamed work, which is kept at @path, before the recent files. NULL takes it away. */
void lmp_start_page_offer_work (LmpStartPage *self, const char *title, const char *path);
/* @cameras is a list of LmpCamera. */
void lmp_start_page_set_cameras (LmpStartPage *self, GListModel *cameras);
