#pragma once

#include "limpet-detector.h"
#include "limpet-frame.h"
#include "limpet-result.h"

G_BEGIN_DECLS

#define LIMPET_TYPE_TRACKER (limpet_tracker_get_type ())

/**
 * LimpetTracker:
 *
 * Follows objects from frame to frame, says when they are gone, and finds them again.
 *
 * A *target* is an object that you have given it, by a box or from a file. The tracker learns what
 * it looks like, and keeps it until you remove it. A *found object* comes from a detector, and is
 * dropped some time after it has gone. One tracker follows up to 256 of each.
 *
 * The same frames, calls, device and models give the same results, which are those of
 * `limpet-cli track`.
 */
G_DECLARE_FINAL_TYPE (LimpetTracker, limpet_tracker, LIMPET, TRACKER, GObject)

/**
 * limpet_tracker_new:
 * @device: (nullable): a number from `limpet-cli devices`, "gpu", "cpu", or part of a name. `NULL`
 *   takes the one that `LIMPET_DEVICE` names, or else the best.
 * @error: set if there is no such device that works, or no driver
 *
 * Makes a tracker with no targets. It uses the tracking network if that model is installed.
 *
 * The first time that a GPU is used on a machine, a child process checks it, which takes some
 * seconds. One that fails gives way to the next that @device allows, with one g_message() in the
 * log domain "Limpet".
 *
 * Returns: (transfer full): the tracker, or `NULL` on error
 */
LimpetTracker *limpet_tracker_new (const char *device, GError **error);

/**
 * limpet_tracker_warm_up:
 * @self: a tracker
 * @error: set if the device fails
 *
 * Compiles now what the first frames would otherwise wait for. It changes no result.
 *
 * That takes some seconds the first time on a machine, so call it before a camera starts.
 *
 * Returns: whether it succeeded
 */
gboolean limpet_tracker_warm_up (LimpetTracker *self, GError **error);

/**
 * limpet_tracker_set_turning:
 * @self: a tracker
 * @turning: whether boxes turn with their objects; at first they stay upright
 * @error: set if the device has failed
 *
 * Chooses whether the targets that are added, corrected or loaded from now on have an angle.
 *
 * It counts from the box that you give, and does not wrap. Found objects always stay upright.
 *
 * Returns: whether it succeeded
 */
gboolean limpet_tracker_set_turning (LimpetTracker *self, gboolean turning, GError **error);

/**
 * limpet_tracker_update:
 * @self: a tracker
 * @frame: the next frame, whose size and format may differ from the last one's
 * @error: set if the device fails
 *
 * Follows every object into @frame, which becomes the current frame.
 *
 * Returns: whether it succeeded; losing a target is no failure
 */
gboolean limpet_tracker_update (LimpetTracker *self, LimpetFrame *frame, GError **error);

/**
 * limpet_tracker_jump:
 * @self: a tracker
 * @frame: a frame that does not follow the last, as after a seek
 * @error: set if the device fails
 *
 * Makes @frame the current frame, in place of [method@Limpet.Tracker.update].
 *
 * Every target is lost until it is found again or corrected, and finding starts afresh.
 *
 * Returns: whether it succeeded
 */
gboolean limpet_tracker_jump (LimpetTracker *self, LimpetFrame *frame, GError **error);

/**
 * limpet_tracker_add:
 * @self: a tracker that has a current frame
 * @x: the box's left edge, in pixels
 * @y: its top edge
 * @width: its width
 * @height: its height
 * @error: set if there is no frame yet, the box is not finite, less than 4×4 pixels of it are in
 *   the frame, or there are too many targets
 *
 * Starts a target from a box on the current frame. What lies outside the frame is cut off.
 *
 * Returns: the target's id, or 0 on error
 */
guint limpet_tracker_add (LimpetTracker *self, double x, double y, double width, double height,
                          GError **error);

/**
 * limpet_tracker_correct:
 * @self: a tracker that has a current frame
 * @id: a target, or a found object, which then becomes a target
 * @x: the box's left edge, in pixels
 * @y: its top edge
 * @width: its width
 * @height: its height
 * @error: set for an unknown id, and as by [method@Limpet.Tracker.add]
 *
 * Says where an object really is on the current frame. The tracker never forgets that look.
 *
 * Returns: whether it succeeded
 */
gboolean limpet_tracker_correct (LimpetTracker *self, guint id, double x, double y, double width,
                                 double height, GError **error);

/**
 * limpet_tracker_remove:
 * @self: a tracker
 * @id: a target or a found object
 * @error: set for an unknown id
 *
 * Stops following an object. It is not found again while it stays in sight.
 *
 * Returns: whether it succeeded
 */
gboolean limpet_tracker_remove (LimpetTracker *self, guint id, GError **error);

/**
 * limpet_tracker_find:
 * @self: a tracker
 * @detector: (nullable): what to find, or `NULL` to stop. Its present options are copied, and the
 *   tracker runs them on its own device.
 * @error: set if a model is missing or damaged, after which nothing is found, or the device fails
 *
 * Follows every object that a detector finds, from the current frame on, or else from the first.
 *
 * The objects that were found so far are dropped, and targets stay. A target claims the detections
 * of its own object, so add your boxes first.
 *
 * Returns: whether it succeeded
 */
gboolean limpet_tracker_find (LimpetTracker *self, LimpetDetector *detector, GError **error);

/**
 * limpet_tracker_get_results:
 * @self: a tracker
 *
 * Tells where each target and each found object is on the current frame.
 *
 * Returns: (transfer container) (element-type LimpetResult): the results, in the order of their
 *   ids. They are freed with the array.
 */
GPtrArray *limpet_tracker_get_results (LimpetTracker *self);

/**
 * limpet_tracker_get_detections:
 * @self: a tracker
 *
 * Tells all that the tracker's detector has seen on the current frame, at no further cost.
 *
 * An object is among the results only once it is confirmed. These include its first detection, and
 * weak ones down to 0.4 times the minimum score or the minimum neighbours. They suit a job in which
 * a miss costs more than a false alarm, such as hiding faces.
 *
 * Returns: (transfer container) (element-type LimpetResult): the detections, best first; none
 *   unless the tracker is finding. They are freed with the array.
 */
GPtrArray *limpet_tracker_get_detections (LimpetTracker *self);

/**
 * limpet_tracker_save_target:
 * @self: a tracker
 * @id: a target, or a found object that is in sight, which then becomes a target
 * @path: (type filename): the file to write, by custom NAME.target
 * @error: set for an unknown id, if @path cannot be written, or if it holds a video, a picture or
 *   a project
 *
 * Saves all that has been learned of a target, as `limpet-cli track --save-target` does.
 *
 * The file appears whole or not at all.
 *
 * Returns: whether it succeeded
 */
gboolean limpet_tracker_save_target (LimpetTracker *self, guint id, const char *path,
                                     GError **error);

/**
 * limpet_tracker_load_target:
 * @self: a tracker, which needs no current frame
 * @path: (type filename): a target file
 * @error: set if the file cannot be read or is damaged, or there are too many targets
 *
 * Adds a saved target. It is lost until the tracker finds it, anywhere in a later frame.
 *
 * Returns: the target's id, or 0 on error
 */
guint limpet_tracker_load_target (LimpetTracker *self, const char *path, GError **error);

G_END_DECLS
