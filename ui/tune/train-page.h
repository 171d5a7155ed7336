/* Trains a cascade, and shows each stage's rates. */
#pragma once

#include "ui/tune/page.h"

#define LMP_TYPE_TRAIN_PAGE (lmp_train_page_get_type ())
G_DECLARE_FINAL_TYPE (LmpTrainPage, lmp_train_page, LMP, TRAIN_PAGE, LmpTunePage)
