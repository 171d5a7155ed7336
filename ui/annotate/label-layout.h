/* Finds each box's label a place that covers no other label, and as little of other boxes as can
 * be. Plain data and pure functions, in the widget's pixels. */
#pragma once

#include "core/base/box.h"

typedef enum {
  LMP_LABEL_NONE,
  LMP_LABEL_FULL,
  LMP_LABEL_SHORT,
} LmpLabelForm;

typedef struct {
  LmpLabelForm form;
  int slot; /* which of the places around the box */
} LmpLabelPlace;

typedef struct {
  LmpBox box;
  double width, short_width, height; /* a width of 0 asks for no label; its box is still avoided */
  gboolean is_urgent;                /* it is shown in full, whatever that covers */
  /* Where it was last time, so that it does not jump about; afterwards, where it is now. */
  LmpLabelPlace place;
  LmpBox area; /* the result, unless the form is LMP_LABEL_NONE */
} LmpLabel;

/* Places @count labels within @bounds. The urgent ones choose first, and then the others in turn.
 * One that has no room is shortened, or else left out. */
void lmp_labels_place (LmpLabel *labels, guint count, const LmpBox *bounds);
