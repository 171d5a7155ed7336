/* A target as the sections of a target file: one for the target itself, and one for each cue that
 * has a model of it. Sections with other tags are passed over. */
#pragma once

#include "core/track/cues.h"
#include "core/track/target-file.h"

#define LMP_TARGET_TAG "TRGT"

typedef struct {
  LmpPose pose;
  float cells_w, cells_h, aspect;
  gint32 frame_width, frame_height;
  LmpMask mask;
} LmpSavedTarget;

/* NULL if the device fails. */
GArray *lmp_saved_take (const LmpCues *cues, const LmpTarget *target, GError **error);
/* Whether the kernels may trust @sections: every number is in the range that tracking keeps it in.
 */
gboolean lmp_saved_is_sound (const GArray *sections);
/* Gives a new @target the models in the sound @sections. It is then lost until it is found. */
gboolean lmp_saved_restore (LmpCues *cues, LmpTarget *target, const GArray *sections,
                            GError **error);
