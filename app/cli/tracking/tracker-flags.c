#include "app/cli/tracking/tracker-flags.h"

#include <glib/gi18n.h>

#include "app/cli/cli.h"
#include "core/track/tracker.h"

GOptionEntry
lmp_tracker_flags_without_entry (LmpTrackerFlags *self)
{
  return (
      GOptionEntry){ "without",
                     0,
                     0,
                     G_OPTION_ARG_FILENAME_ARRAY,
                     &self->without,
                     N_ ("Leave out network, detector, ncc, mean-shift, filter, flow or motion"),
                     N_ ("PART") };
}

GOptionEntry
lmp_tracker_flags_set_entry (LmpTrackerFlags *self)
{
  return (GOptionEntry){ "set",
                         0,
                         0,
                         G_OPTION_ARG_FILENAME_ARRAY,
                         &self->settings,
                         N_ ("Set adaptation, caution, match, colour-weight or search-budget"),
                         N_ ("NAME=VALUE") };
}

gboolean
lmp_tracker_flags_read (const LmpTrackerFlags *self, LmpTrackerSettings *settings, GError **error)
{
  *settings = lmp_tracker_settings_default ();
  for (char **part = self->without; part != NULL && *part != NULL; part++) {
    if (!lmp_tracker_settings_leave_out (settings, *part, error))
      return lmp_cli_blame_usage (error);
  }
  for (char **text = self->settings; text != NULL && *text != NULL; text++) {
    if (!lmp_tracker_settings_parse (settings, *text, error))
      return lmp_cli_blame_usage (error);
  }
  return TRUE;
}
