/* A network that detects objects, with all that is needed to feed it and to read its outputs. It
 * knows no device. */
#pragma once

#include "core/network/network.h"

/* Networks of one family lay out their outputs alike, and expect the same input. */
typedef enum {
  LMP_FAMILY_YUNET,
  LMP_FAMILY_YOLOX,
} LmpFamily;

/* The sizes of input that suit a network, in its own pixels. */
typedef struct {
  int least_area, most_area; /* a smaller frame is enlarged, and a larger one shrunk */
  int reach;                 /* the side of the largest object that it finds well */
} LmpInputRange;

typedef struct {
  char *name; /* for messages: of the model, or of its file */
  LmpGraph *graph;
  LmpFamily family;
  GStrv classes; /* in the order of its outputs */
  LmpInputRange range;
  LmpCropOptions crop;
} LmpDetectorModel;

void lmp_detector_model_free (LmpDetectorModel *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpDetectorModel, lmp_detector_model_free)

/* The index of the class called @name, or -1 with an error that lists the classes. */
int lmp_detector_model_find_class (const LmpDetectorModel *self, const char *name, GError **error);

/* The index of @name in @classes, or -1. Failing an exact match, case does not matter, and a hyphen
 * or an underscore may stand for a space. */
int lmp_classes_find (const char *const *classes, const char *name);
