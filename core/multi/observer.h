/* One frame's work on the device for many objects: it looks for a cut, runs the detector, and
 * compares what that finds with the known objects. It belongs to its queue's thread. */
#pragma once

#include "core/detect/find-settings.h"
#include "core/multi/linker.h"

typedef struct LmpObserver LmpObserver;

/* A sure detection is well above the least that @settings would report, and the detector is asked
 * for weaker ones too. It fails
 * as lmp_object_finder_new() does. */
LmpObserver *lmp_observer_new (LmpQueue *queue, const LmpFindSettings *settings, GError **error);
void lmp_observer_free (LmpObserver *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpObserver, lmp_observer_free)

/* Compiles the kernels. */
gboolean lmp_observer_warm_up (LmpObserver *self, GError **error);
/* Takes @linker to @frame, with lmp_linker_begin() and lmp_linker_match(). */
gboolean lmp_observer_link (LmpObserver *self, LmpFrame *frame, LmpLinker *linker, GError **error);
/* Makes the next frame begin a shot, whatever it shows. */
void lmp_observer_expect_cut (LmpObserver *self);
/* Those of the detections on that frame. */
const LmpSignature *lmp_observer_get_signatures (const LmpObserver *self);
/* An interned string. */
const char *lmp_observer_get_class_name (const LmpObserver *self, int class);
/* An LmpDetectedBox for each detection of the last frame, best first. */
const GArray *lmp_observer_get_detections (const LmpObserver *self);
