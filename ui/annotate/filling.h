/* Fills the stretches between hand-placed boxes in the background. The widget is the switch for it,
 * with the progress.
 *
 * It adds the actions annotate.fill, fill-all, stop-filling and fill-between-boxes. */
#pragma once

#include "ui/annotate/editor.h"

#define LMP_TYPE_FILLING (lmp_filling_get_type ())
G_DECLARE_FINAL_TYPE (LmpFilling, lmp_filling, LMP, FILLING, GtkBox)

void lmp_filling_set_editor (LmpFilling *self, LmpEditor *editor);
/* Calls @then once nothing is left to fill, so that no output has half-done boxes unasked. Until
 * then a dialog lets the user go on at once, or give up. */
void lmp_filling_await (LmpFilling *self, void (*then) (LmpEditor *editor));
/* The same wait before the project is closed. It then hands @answer to
 * lmp_saving_confirm_leave(), or returns FALSE on it if the user gives up. */
void lmp_filling_confirm_leave (LmpFilling *self, GTask *answer);
