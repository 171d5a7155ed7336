/* The choice of what to find automatically, which Track and Annotate both offer.
 *
 * A choice is a string: "" for nothing, "tuned" for the detector that was set in Tune, "faces",
 * "classes:" and a list with commas, or "file:" and a stock cascade's name or a detector's path. */
#pragma once

#include "core/jobs/tuning/setting.h"
#include "ui/shell/view.h"

/* Called with the widget that was attached. */
typedef void (*LmpFindChosenFunc) (gpointer widget, const char *choice);

/* Gives @button its menu, and @view the actions NAME.find and NAME.find-file. With @is_lasting, the
 * menu also offers to find nothing, and the first action has the choice as its state, for @chosen
 * to set. */
void lmp_find_menu_attach (GtkMenuButton *button, LmpView *view, gboolean is_lasting,
                           LmpFindChosenFunc chosen, gpointer widget);

/* The choice of a @detector's name or path, or if that is NULL, of @classes. Free it. */
char *lmp_find_choice_new (const char *detector, const char *classes);
/* A few words for a label. Free them with g_free(). */
char *lmp_find_choice_get_title (const char *choice);
/* The detector for a @choice other than nothing, not yet loaded. It has the options that were set
 * in Tune, if they were set for this detector. */
LmpSetting *lmp_find_choice_get_setting (const char *choice, GSettings *settings);
