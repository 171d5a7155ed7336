#include "app/cli/tracking/mask-flags.h"

#include <glib/gi18n.h>

#include "app/cli/cli.h"
#include "app/cli/values.h"
#include "core/media/write/encoder.h"

GOptionEntry
lmp_mask_flags_output_entry (LmpMaskFlags *self)
{
  return (GOptionEntry){ "output",
                         'o',
                         0,
                         G_OPTION_ARG_FILENAME,
                         &self->output,
                         N_ ("Write to VIDEO, which ends in .mp4, .mov, .mkv or .webm"),
                         N_ ("VIDEO") };
}

GOptionEntry
lmp_mask_flags_strength_entry (LmpMaskFlags *self)
{
  return (GOptionEntry){ "strength",
                         0,
                         0,
                         G_OPTION_ARG_FILENAME,
                         &self->strength,
                         N_ ("How coarsely to blur or pixelate, from 1 to 5 (default: 3)"),
                         "N" };
}

GOptionEntry
lmp_mask_flags_padding_entry (LmpMaskFlags *self)
{
  return (GOptionEntry){ "padding",
                         0,
                         0,
                         G_OPTION_ARG_FILENAME,
                         &self->padding,
                         N_ ("Widen masks on each side by this share of the box (default: 0.15)"),
                         N_ ("SHARE") };
}

GOptionEntry
lmp_mask_flags_ellipse_entry (LmpMaskFlags *self)
{
  return (GOptionEntry){ "ellipse",
                         0,
                         0,
                         G_OPTION_ARG_NONE,
                         &self->ellipse,
                         N_ ("Make each mask an ellipse round its box") };
}

static gboolean
parse_effect (const char *text, gboolean masks_only, LmpEffect *effect, GError **error)
{
  const char *names[LMP_N_EFFECTS + 1] = { NULL };
  LmpEffect effects[LMP_N_EFFECTS];
  int count = 0, index = -1;

  for (LmpEffect each = 0; each < LMP_N_EFFECTS; each++) {
    if (!masks_only || lmp_effect_is_mask (each)) {
      names[count] = lmp_effect_get_name (each);
      effects[count++] = each;
    }
  }
  if (!lmp_cli_parse_choice ("--effect", text, names, &index, error))
    return FALSE;
  if (index >= 0)
    *effect = effects[index];
  return TRUE;
}

gboolean
lmp_mask_flags_read (const LmpMaskFlags *self, gboolean masks_only, LmpRenderOptions *options,
                     GError **error)
{
  options->path = self->output;
  options->ellipse = self->ellipse;
  if (!parse_effect (self->effect, masks_only, &options->effect, error) ||
      !lmp_cli_parse_count ("--strength", self->strength, &options->strength, error) ||
      !lmp_cli_parse_real ("--padding", self->padding, &options->padding, error))
    return FALSE;
  if (options->strength > LMP_MAX_STRENGTH)
    return lmp_cli_usage_error (error, _ ("--strength takes a number from 1 to %d"),
                                LMP_MAX_STRENGTH);
  if (options->padding < 0 || options->padding > LMP_MAX_PADDING)
    return lmp_cli_usage_error (error, _ ("--padding takes a share from 0 to %d"), LMP_MAX_PADDING);
  if (options->path == NULL)
    return lmp_cli_usage_error (error, _ ("Name the new video with -o"));
  return lmp_encoder_check_path (options->path, error) || lmp_cli_blame_usage (error);
}
