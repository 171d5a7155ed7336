/* Limpet as a library. Include only this header, and link with `pkg-config limpet-1`.
 *
 *   g_autoptr (LimpetTracker) tracker = limpet_tracker_new (NULL, &error);
 *
 *   limpet_tracker_update (tracker, first_frame, &error);
 *   limpet_tracker_add (tracker, x, y, width, height, &error);
 *   limpet_tracker_update (tracker, next_frame, &error);
 *   g_autoptr (GPtrArray) results = limpet_tracker_get_results (tracker);
 *
 * The library needs no initialisation and no main loop. Its calls block, and any thread may make
 * them; those on one object take turns. */
#pragma once

#include "limpet-detector.h"
#include "limpet-enums.h"
#include "limpet-error.h"
#include "limpet-frame.h"
#include "limpet-result.h"
#include "limpet-tracker.h"
#include "limpet-video.h"
