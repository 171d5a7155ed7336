#include "app/cli/detection/find-flags.h"

#include <glib/gi18n.h>

#include "app/cli/values.h"

GOptionEntry *
lmp_find_flags_list (LmpFindFlags *self, const GOptionEntry *others)
{
  const GOptionEntry own[] = {
    { "find", 0, 0, G_OPTION_ARG_FILENAME, &self->classes,
      N_ ("Find these with a network: face, person, car, dog and more"), N_ ("CLASS,...") },
    { "model", 0, 0, G_OPTION_ARG_FILENAME, &self->model,
      N_ ("Use your own network: an ONNX file of YOLOX or Ultralytics"), N_ ("FILE") },
    { "min-score", 0, 0, G_OPTION_ARG_FILENAME, &self->min_score,
      N_ ("How sure a network must be, from 0.01 to 1"), N_ ("SCORE") },
    { "detail", 0, 0, G_OPTION_ARG_FILENAME, &self->detail,
      N_ ("Above 1, a network finds smaller objects; below, it is faster (0.25 to 4)"),
      N_ ("FACTOR") },
  };
  g_autofree GOptionEntry *rest = lmp_scan_flags_list (&self->scan, others);
  GArray *all = g_array_new (TRUE, FALSE, sizeof (GOptionEntry));

  g_array_append_vals (all, own, G_N_ELEMENTS (own));
  for (const GOptionEntry *entry = rest; entry->long_name != NULL; entry++)
    g_array_append_vals (all, entry, 1);
  return (GOptionEntry *) g_array_free (all, FALSE);
}

static gboolean
check_combination (const LmpFindFlags *self, GError **error)
{
  const char *for_network = self->model != NULL       ? "--model"
                            : self->min_score != NULL ? "--min-score"
                            : self->detail != NULL    ? "--detail"
                                                      : NULL;
  const char *for_cascade = lmp_scan_flags_name_cascade_flag (&self->scan);

  if (self->scan.cascade_name != NULL) {
    if (for_network != NULL)
      return lmp_cli_usage_error (error, _ ("%s is for networks, and does not go with --cascade"),
                                  for_network);
    if (self->classes != NULL && strchr (self->classes, ',') != NULL)
      return lmp_cli_usage_error (error, _ ("A cascade finds one class: give --find one name"));
    return TRUE;
  }
  if (self->classes == NULL && self->model == NULL)
    return lmp_cli_usage_error (
        error, _ ("Choose a class, as in --find face, or a cascade, as in --cascade "
                  "frontalface_default"));
  return for_cascade == NULL || lmp_cli_usage_error (error, _ ("%s needs --cascade"), for_cascade);
}

gboolean
lmp_find_flags_apply (LmpFindFlags *self, const LmpFindSettings *defaults, GError **error)
{
  LmpFindSettings *settings = &self->settings;

  *settings = self->classes != NULL ? lmp_find_settings_for_classes (self->classes)
                                    : lmp_find_settings_default ();
  settings->model_path = g_strdup (self->model);
  if (defaults != NULL) {
    settings->least_score = defaults->least_score;
    settings->detail = defaults->detail;
  }
  if (!lmp_cli_parse_real ("--min-score", self->min_score, &settings->least_score, error) ||
      !lmp_cli_parse_real ("--detail", self->detail, &settings->detail, error) ||
      !lmp_scan_flags_apply (&self->scan, defaults != NULL ? &defaults->scan : &settings->scan,
                             error) ||
      !check_combination (self, error))
    return FALSE;

  settings->scan = self->scan.options;
  if (settings->scan.mask != NULL)
    lmp_frame_ref (settings->scan.mask);
  if (self->scan.cascade != NULL) {
    settings->cascade = lmp_cascade_ref (self->scan.cascade);
    /* --min-neighbors alone decides what a cascade reports. */
    settings->least_score = LMP_MIN_LEAST_SCORE;
  }
  return (lmp_find_settings_check (settings, error) || lmp_cli_blame_usage (error)) &&
         lmp_find_settings_check_installed (settings, error);
}

void
lmp_find_flags_protect (const LmpFindFlags *self, LmpGuard *guard)
{
  lmp_scan_flags_protect (&self->scan, guard);
  lmp_guard_add_input (guard, self->model);
}

void
lmp_find_flags_clear (LmpFindFlags *self)
{
  lmp_find_settings_clear (&self->settings);
  lmp_scan_flags_clear (&self->scan);
}
