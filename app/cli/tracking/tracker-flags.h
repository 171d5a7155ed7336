/* --without and --set, for every command that tracks. */
#pragma once

#include "core/track/settings.h"

/* As typed. */
typedef struct {
  GStrv without, settings;
} LmpTrackerFlags;

GOptionEntry lmp_tracker_flags_without_entry (LmpTrackerFlags *self);
GOptionEntry lmp_tracker_flags_set_entry (LmpTrackerFlags *self);
/* Sets @settings to the defaults, changed by the flags. An error is one of usage. */
gboolean lmp_tracker_flags_read (const LmpTrackerFlags *self, LmpTrackerSettings *settings,
                                 GError **error);
