/* A network that detects objects, with all that is needed to feed it and to read its outputs. It
 * knows no device. Safe to call from any thread. */
#pragma once

#include "core/detect/network/heads.h"

/* The sizes of input that suit a network, in its own pixels. */
typedef struct {
  int least_area, most_area; /* a smaller frame is enlarged, and a larger one shrunk */
  int reach;                 /* the side of the largest object that it finds well */
} LmpInputRange;

typedef struct {
  char *name; /* for messages: of the model, or of its file */
  LmpGraph *graph;
  LmpLayout layout;
  GStrv classes; /* in the order of its outputs */
  LmpInputRange range;
  LmpCropOptions crop;
} LmpDetectorModel;

/* Both read ONNX. Errors name the file, or @name. */
LmpDetectorModel *lmp_detector_model_load (const char *path, GError **error);
LmpDetectorModel *lmp_detector_model_parse (const char *name, GBytes *contents, GError **error);
void lmp_detector_model_free (LmpDetectorModel *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpDetectorModel, lmp_detector_model_free)

/* The index of the class called @name, or -1 with an error that lists the classes. */
int lmp_detector_model_find_class (const LmpDetectorModel *self, const char *name, GError **error);
