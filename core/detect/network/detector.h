/* Finds objects with one network. The device scales the frame, runs the network, and keeps the
 * cells that score well enough, so only those are read back. It belongs to its queue's thread. */
#pragma once

#include "core/detect/network/levels.h"
#include "core/detect/object.h"

typedef struct LmpNetworkDetector LmpNetworkDetector;

/* Takes over @model. It wants no class yet. */
LmpNetworkDetector *lmp_network_detector_new (LmpQueue *queue, LmpDetectorModel *model);
void lmp_network_detector_free (LmpNetworkDetector *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpNetworkDetector, lmp_network_detector_free)

const LmpDetectorModel *lmp_network_detector_get_model (const LmpNetworkDetector *self);
/* Before the first run: has it report the model's class @index under the number @class. FALSE if
 * that is wanted already. */
gboolean lmp_network_detector_want (LmpNetworkDetector *self, int index, int class);

/* Makes a network for each level of @survey, unless that was the last one too. A run does so
 * itself. */
gboolean lmp_network_detector_plan (LmpNetworkDetector *self, const LmpSurvey *survey,
                                    GError **error);
/* Appends what it finds to @objects, as LmpObject clipped to the survey's region. It waits. */
gboolean lmp_network_detector_run (LmpNetworkDetector *self, const LmpImage *image,
                                   const LmpSurvey *survey, double least_score, GArray *objects,
                                   GError **error);
