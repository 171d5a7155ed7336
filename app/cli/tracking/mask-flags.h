/* The flags that `render` and `anonymize` share: the new video, and how its masks look. */
#pragma once

#include "core/jobs/tracking/render/render.h"

/* As typed. */
typedef struct {
  const char *output, *effect, *strength, *padding;
  gboolean ellipse;
} LmpMaskFlags;

GOptionEntry lmp_mask_flags_output_entry (LmpMaskFlags *self);
GOptionEntry lmp_mask_flags_strength_entry (LmpMaskFlags *self);
GOptionEntry lmp_mask_flags_padding_entry (LmpMaskFlags *self);
GOptionEntry lmp_mask_flags_ellipse_entry (LmpMaskFlags *self);

/* Changes @options where a flag was given. The output is required. With @masks_only, other effects
 * are wrong usage. */
gboolean lmp_mask_flags_read (const LmpMaskFlags *self, gboolean masks_only,
                              LmpRenderOptions *options, GError **error);
