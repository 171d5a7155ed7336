#include "app/cli/tracking/follow-flags.h"

#include <glib/gi18n.h>

#include "core/detect/cascade-file.h"
#include "core/jobs/faces/faces.h"

GOptionEntry *
lmp_follow_flags_list (LmpFollowFlags *self, const GOptionEntry *others)
{
  const GOptionEntry own[] = {
    { "target", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->targets,
      N_ ("Find and track a saved target; repeat for more"), N_ ("FILE") },
    { "auto-start", 0, 0, G_OPTION_ARG_NONE, &self->auto_start,
      N_ ("Follow every face, or every object of --cascade") },
  };
  g_autoptr (GArray) rest = g_array_new (TRUE, FALSE, sizeof (GOptionEntry));

  g_array_append_vals (rest, own, G_N_ELEMENTS (own));
  for (; others->long_name != NULL; others++)
    g_array_append_vals (rest, others, 1);

  GOptionEntry *all = lmp_find_flags_list (&self->detector, (GOptionEntry *) rest->data);
  for (GOptionEntry *entry = all; entry->long_name != NULL; entry++)
    if (entry->arg_data == &self->detector.scan.cascade_name)
      entry->description = N_ ("A cascade, by name or file, that finds lost targets again, and new "
                               "ones with --auto-start; or none (default: auto, for faces)");
  return all;
}

/* Whether --auto-start, with no detector named, finds faces with the network. */
static gboolean
prefers_network (const LmpFindFlags *flags, gboolean avoids_network)
{
  g_auto (LmpFindSettings) faces = lmp_find_settings_for_classes (LMP_FACE_CLASS);

  if (flags->min_score != NULL || flags->detail != NULL)
    return TRUE;
  return lmp_scan_flags_name_cascade_flag (&flags->scan) == NULL && !avoids_network &&
         lmp_find_settings_check_installed (&faces, NULL);
}

static gboolean
has_detector_options (const LmpFindFlags *flags)
{
  const LmpScanFlags *scan = &flags->scan;

  return flags->min_score != NULL || flags->detail != NULL || scan->min_size != NULL ||
         scan->max_size != NULL || scan->region != NULL || scan->mask != NULL || scan->largest ||
         lmp_scan_flags_name_cascade_flag (scan) != NULL;
}

/* A cascade that is named helps the drawn targets, and is the detector if there is one. */
gboolean
lmp_follow_flags_apply (LmpFollowFlags *self, gboolean avoids_network, GError **error)
{
  LmpFindFlags *flags = &self->detector;
  gboolean names_classes = flags->classes != NULL || flags->model != NULL;
  gboolean finds = names_classes || self->auto_start;
  gboolean none = g_strcmp0 (flags->scan.cascade_name, "none") == 0;

  if (none || g_strcmp0 (flags->scan.cascade_name, "auto") == 0)
    flags->scan.cascade_name = NULL;
  if (!finds && has_detector_options (flags))
    return lmp_cli_usage_error (error, _ ("A detector’s flags need --find or --auto-start"));
  if (finds && !names_classes && flags->scan.cascade_name == NULL) {
    if (none)
      return lmp_cli_usage_error (error, _ ("--auto-start needs a cascade"));
    flags->classes = LMP_FACE_CLASS;
    flags->scan.cascade_name = prefers_network (flags, avoids_network) ? NULL : LMP_FACE_CASCADE;
  }
  if ((finds || flags->scan.cascade_name != NULL) && !lmp_find_flags_apply (flags, NULL, error))
    return FALSE;

  self->find = finds ? &flags->settings : NULL;
  self->names_classes = names_classes;
  self->stock_cascade = flags->settings.cascade;
  self->stock_use = self->stock_cascade != NULL ? LMP_STOCK_HELP
                    : none                      ? LMP_STOCK_NONE
                                                : LMP_STOCK_AUTO;
  return TRUE;
}

void
lmp_follow_flags_clear (LmpFollowFlags *self)
{
  lmp_find_flags_clear (&self->detector);
}
