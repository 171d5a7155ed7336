/* Leads through the likely mistakes, above a strip of crops of the selected track. It is hidden,
 * and nothing is ranked or read, until the user asks for it.
 *
 * It adds the actions annotate.review (on or off), review-step (int direction) and reviewed. */
#pragma once

#include "ui/annotate/editor.h"

#define LMP_TYPE_REVIEW_BAR (lmp_review_bar_get_type ())
G_DECLARE_FINAL_TYPE (LmpReviewBar, lmp_review_bar, LMP, REVIEW_BAR, GtkBox)

void lmp_review_bar_set_editor (LmpReviewBar *self, LmpEditor *editor);
