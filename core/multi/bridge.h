/* Has the full tracker follow the objects on which the detector fails, within a budget of work. It
 * has a tracker of its own, and belongs to its queue's thread. */
#pragma once

#include "core/multi/linker.h"
#include "core/track/tracker.h"

typedef struct LmpBridge LmpBridge;

LmpBridge *lmp_bridge_new (LmpQueue *queue, const LmpTrackerSettings *settings);
void lmp_bridge_free (LmpBridge *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpBridge, lmp_bridge_free)

/* Call it on every frame, between lmp_linker_match() and lmp_linker_end(). */
gboolean lmp_bridge_step (LmpBridge *self, LmpFrame *frame, LmpLinker *linker, GError **error);
