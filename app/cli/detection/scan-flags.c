#include "app/cli/detection/scan-flags.h"

#include <glib/gi18n.h>

#include "app/cli/cli.h"
#include "app/cli/values.h"
#include "core/detect/cascade-file.h"
#include "core/media/picture.h"

GOptionEntry *
lmp_scan_flags_list (LmpScanFlags *self, const GOptionEntry *others)
{
  const GOptionEntry own[] = {
    { "cascade", 0, 0, G_OPTION_ARG_FILENAME, &self->cascade_name,
      N_ ("A stock cascade, such as frontalface_default, or a file"), N_ ("CASCADE") },
    { "scale-factor", 0, 0, G_OPTION_ARG_FILENAME, &self->scale_factor,
      N_ ("How much each size of window exceeds the one before (default: 1.1)"), N_ ("FACTOR") },
    { "min-neighbors", 0, 0, G_OPTION_ARG_FILENAME, &self->min_neighbors,
      N_ ("An object needs more hits than this (default: 3)"), "N" },
    { "raw", 0, 0, G_OPTION_ARG_NONE, &self->raw,
      N_ ("Leave the hits ungrouped, as --min-neighbors 0 does") },
    { "group-tolerance", 0, 0, G_OPTION_ARG_FILENAME, &self->tolerance,
      N_ ("How far an object’s hits may differ, from 0 to 1 (default: 0.2)"), N_ ("SHARE") },
    { "min-size", 0, 0, G_OPTION_ARG_FILENAME, &self->min_size, N_ ("The smallest window"), "WxH" },
    { "max-size", 0, 0, G_OPTION_ARG_FILENAME, &self->max_size, N_ ("The largest window"), "WxH" },
    { "scaling", 0, 0, G_OPTION_ARG_FILENAME, &self->scaling,
      N_ ("sample (the default) or area to shrink the picture; features to enlarge those"),
      N_ ("METHOD") },
    { "step", 0, 0, G_OPTION_ARG_FILENAME, &self->step,
      N_ ("Judge a window at every Nth pixel of the cascade (default: as OpenCV)"), "N" },
    { "region", 0, 0, G_OPTION_ARG_FILENAME, &self->region, N_ ("Scan only this part"), "X,Y,W,H" },
    { "mask", 0, 0, G_OPTION_ARG_FILENAME, &self->mask,
      N_ ("Leave out windows whose centre is black in this picture"), N_ ("FILE") },
    { "largest", 0, 0, G_OPTION_ARG_NONE, &self->largest, N_ ("Stop at the largest object") },
  };
  GArray *all = g_array_new (TRUE, FALSE, sizeof (GOptionEntry));

  g_array_append_vals (all, own, G_N_ELEMENTS (own));
  for (; others->long_name != NULL; others++)
    g_array_append_vals (all, others, 1);
  return (GOptionEntry *) g_array_free (all, FALSE);
}

static gboolean
parse_options (const LmpScanFlags *self, LmpDetectOptions *options, GError **error)
{
  int scaling = options->scaling;

  if (!lmp_cli_parse_real ("--scale-factor", self->scale_factor, &options->scale_factor, error) ||
      !lmp_cli_parse_whole ("--min-neighbors", self->min_neighbors, &options->min_neighbors,
                            error) ||
      !lmp_cli_parse_real ("--group-tolerance", self->tolerance, &options->tolerance, error) ||
      !lmp_cli_parse_size ("--min-size", self->min_size, &options->min_width, &options->min_height,
                           error) ||
      !lmp_cli_parse_size ("--max-size", self->max_size, &options->max_width, &options->max_height,
                           error) ||
      !lmp_cli_parse_choice ("--scaling", self->scaling, lmp_scaling_names, &scaling, error) ||
      !lmp_cli_parse_whole ("--step", self->step, &options->step, error) ||
      !lmp_cli_parse_box ("--region", self->region, &options->region, error))
    return FALSE;
  if (self->raw && self->min_neighbors != NULL && options->min_neighbors > 0)
    return lmp_cli_usage_error (error, _ ("--raw hits have no neighbours: drop --min-neighbors"));
  if (self->raw)
    options->min_neighbors = 0;
  options->scaling = scaling;
  options->largest_only = self->largest;
  return lmp_detect_options_check (options, error) || lmp_cli_blame_usage (error);
}

const char *
lmp_scan_flags_name_cascade_flag (const LmpScanFlags *self)
{
  return self->scale_factor != NULL    ? "--scale-factor"
         : self->min_neighbors != NULL ? "--min-neighbors"
         : self->raw                   ? "--raw"
         : self->tolerance != NULL     ? "--group-tolerance"
         : self->scaling != NULL       ? "--scaling"
         : self->step != NULL          ? "--step"
                                       : NULL;
}

gboolean
lmp_scan_flags_apply (LmpScanFlags *self, const LmpDetectOptions *defaults, GError **error)
{
  self->options = *defaults;
  self->options.mask = NULL;
  if (!parse_options (self, &self->options, error))
    return FALSE;
  if (self->cascade_name != NULL) {
    self->cascade = lmp_cascade_load (self->cascade_name, error);
    if (self->cascade == NULL)
      return FALSE;
  }
  if (self->mask != NULL)
    self->options.mask = lmp_picture_load (self->mask, error);
  return self->mask == NULL || self->options.mask != NULL;
}

void
lmp_scan_flags_protect (const LmpScanFlags *self, LmpGuard *guard)
{
  g_autofree char *cascade =
      self->cascade_name != NULL ? lmp_cascade_find (self->cascade_name, NULL) : NULL;

  lmp_guard_add_input (guard, cascade);
  lmp_guard_add_input (guard, self->mask);
}

void
lmp_scan_flags_clear (LmpScanFlags *self)
{
  g_clear_pointer (&self->cascade, lmp_cascade_unref);
  g_clear_pointer (&self->options.mask, lmp_frame_unref);
}
