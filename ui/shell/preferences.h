/* The preferences window. */
#pragma once

#include "ui/shell/window.h"

#define LMP_TYPE_PREFERENCES (lmp_preferences_get_type ())
G_DECLARE_FINAL_TYPE (LmpPreferences, lmp_preferences, LMP, PREFERENCES, AdwPreferencesWindow)

void lmp_preferences_present (LmpWindow *window);

/* The folder for recordings and snapshots: the user's choice, or else the desktop's @usual one. */
char *lmp_preferences_get_capture_folder (GSettings *settings, GUserDirectory usual);
