/* Adds, renames, orders and removes classes, and lists their attributes. Changes take effect at
 * once. */
#pragma once

#include "ui/annotate/editor.h"

void lmp_classes_dialog_present (LmpEditor *editor);
