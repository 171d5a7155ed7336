#pragma once

#include "limpet-frame.h"
#include "limpet-result.h"

G_BEGIN_DECLS

#define LIMPET_TYPE_DETECTOR (limpet_detector_get_type ())

/**
 * LimpetDetector:
 *
 * Finds objects in single frames, with networks or with a cascade.
 *
 * To follow them from frame to frame, give the detector to [method@Limpet.Tracker.find].
 */
G_DECLARE_FINAL_TYPE (LimpetDetector, limpet_detector, LIMPET, DETECTOR, GObject)

/**
 * limpet_detector_new:
 * @classes: what to find, with commas between: "face", or COCO's classes, such as "person,car"
 * @device: (nullable): as for [ctor@Limpet.Tracker.new]; it is opened at the first detection
 * @error: set for an unknown class, and to `LIMPET_ERROR_UNAVAILABLE` if a model is missing
 *
 * Makes a detector that runs networks.
 *
 * The models are those that `limpet-cli models get` has downloaded, unless `LIMPET_MODELS` names
 * another folder. The library itself downloads nothing.
 *
 * Returns: (transfer full): the detector, or `NULL` on error
 */
LimpetDetector *limpet_detector_new (const char *classes, const char *device, GError **error);

/**
 * limpet_detector_new_for_cascade:
 * @cascade: (type filename): the name of a stock cascade, such as "frontalface_default", or a file
 * @class_name: (nullable): what its results are called; "object" by default
 * @device: (nullable): as for [ctor@Limpet.Tracker.new]; it is opened at the first detection
 * @error: set if the cascade is missing or damaged
 *
 * Makes a detector that scans with a Haar or LBP cascade, and needs no model.
 *
 * It gives the rectangles of OpenCV's `detectMultiScale`. The score grows with the hits in a group:
 * 4 give 0.5, and 12 give 0.75.
 *
 * Returns: (transfer full): the detector, or `NULL` on error
 */
LimpetDetector *limpet_detector_new_for_cascade (const char *cascade, const char *class_name,
                                                 const char *device, GError **error);

/**
 * limpet_detector_set_network_options:
 * @self: a detector that runs networks
 * @min_score: how sure a network must be, from 0.01 to 1; at first 0.3
 * @detail: from 0.25 to 4, and at first 1. At 2, objects of half the size are found, for four times
 *   the work.
 * @error: set if a number is out of range, or the detector has a cascade
 *
 * Chooses how networks look. After an error, nothing has changed.
 *
 * Returns: whether it succeeded
 */
gboolean limpet_detector_set_network_options (LimpetDetector *self, double min_score, double detail,
                                              GError **error);

/**
 * limpet_detector_set_cascade_options:
 * @self: a detector that has a cascade
 * @scale_factor: the step from one size of window to the next, from 1.001; at first 1.1
 * @min_neighbors: an object needs more hits than this; at first 3
 * @error: set if a number is out of range, or the detector runs networks
 *
 * Chooses how a cascade scans. After an error, nothing has changed.
 *
 * Returns: whether it succeeded
 */
gboolean limpet_detector_set_cascade_options (LimpetDetector *self, double scale_factor,
                                              int min_neighbors, GError **error);

/**
 * limpet_detector_set_size_range:
 * @self: a detector
 * @min_side: the least width and height of an object, in pixels; at first 0
 * @max_side: the greatest, or 0 for no limit, as at first
 * @error: set if a size is negative, or the greatest is below the least
 *
 * Limits the size of what is found, which makes a cascade much faster.
 *
 * Returns: whether it succeeded
 */
gboolean limpet_detector_set_size_range (LimpetDetector *self, int min_side, int max_side,
                                         GError **error);

/**
 * limpet_detector_detect:
 * @self: a detector
 * @frame: the frame to search, of any size
 * @error: set if there is no such device, a model is damaged, or the device fails
 *
 * Finds the objects in a frame. The first call may compile for some seconds.
 *
 * Returns: (transfer container) (element-type LimpetResult): the detections, best first, or `NULL`
 *   on error. They are freed with the array.
 */
GPtrArray *limpet_detector_detect (LimpetDetector *self, LimpetFrame *frame, GError **error);

G_END_DECLS
