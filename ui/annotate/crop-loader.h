/* Cuts boxes out of the video in the background, one frame at a time, and keeps the latest.
 *
 * Signals:
 *   loaded ()  one more is there */
#pragma once

#include "core/jobs/annotation/crops.h"
#include "ui/annotate/editor.h"

#define LMP_TYPE_CROP_LOADER (lmp_crop_loader_get_type ())
G_DECLARE_FINAL_TYPE (LmpCropLoader, lmp_crop_loader, LMP, CROP_LOADER, GObject)

LmpCropLoader *lmp_crop_loader_new (LmpEditor *editor);
/* Loads those of @crops, of LmpCrop, that it lacks, and no longer what was wanted before. */
void lmp_crop_loader_want (LmpCropLoader *self, GArray *crops);
/* The square picture that lmp_portrait_crop() makes of @mark's hull, or NULL while there is none.
 */
GdkTexture *lmp_crop_loader_get (LmpCropLoader *self, const LmpMark *mark);
