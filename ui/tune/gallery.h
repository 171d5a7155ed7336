/* Examples of a training, as the small grey windows that they are. */
#pragma once

#include "core/detect/train/trainer.h"
#include "ui/tune/figure.h"

#define LMP_TYPE_GALLERY (lmp_gallery_get_type ())
G_DECLARE_FINAL_TYPE (LmpGallery, lmp_gallery, LMP, GALLERY, LmpFigure)

/* It copies @samples, which are nullable. */
void lmp_gallery_set_samples (LmpGallery *self, const LmpSamples *samples);
/* Lets Left and Right step @stage. */
void lmp_gallery_set_adjustment (LmpGallery *self, GtkAdjustment *stage);
