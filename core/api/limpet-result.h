#pragma once

#include <glib-object.h>

G_BEGIN_DECLS

/**
 * LimpetState:
 * @LIMPET_STATE_TRACKED: the object is in its box
 * @LIMPET_STATE_DOUBTFUL: it is partly hidden or unlike itself, and the box is the best guess
 * @LIMPET_STATE_LOST: it is not in sight, and the box is where it was last seen
 *
 * How well an object is known on a frame.
 */
typedef enum {
  LIMPET_STATE_TRACKED,
  LIMPET_STATE_DOUBTFUL,
  LIMPET_STATE_LOST,
} LimpetState;

#define LIMPET_TYPE_RESULT (limpet_result_get_type ())

typedef struct _LimpetResult LimpetResult;

/**
 * LimpetResult:
 * @id: the object's number, from 1, which no other object of its tracker ever has; 0 for a
 *   detection
 * @state: how well the object is known; a detection is always tracked
 * @x: the box's left edge, in pixels; the first pixel reaches from 0 to 1
 * @y: its top edge
 * @width: its width
 * @height: its height
 * @angle: how far the box is turned about its centre, in degrees clockwise; 0 unless
 *   [method@Limpet.Tracker.set_turning] has asked for it
 * @confidence: from 0 to 1; for a detection, its score
 * @class_name: (nullable): what a detector has taken the object for, such as "face". The string
 *   lasts as long as the process.
 *
 * Where an object is on one frame. An upright box lies inside the frame.
 *
 * Only the library makes these, since a later version may add fields at the end.
 */
struct _LimpetResult {
  guint id;
  LimpetState state;
  double x;
  double y;
  double width;
  double height;
  double angle;
  double confidence;
  const char *class_name;
};

GType limpet_result_get_type (void);

/**
 * limpet_result_copy:
 * @self: a result
 *
 * Copies a result, so that it can outlive its array.
 *
 * Returns: (transfer full): the copy
 */
LimpetResult *limpet_result_copy (const LimpetResult *self);

/**
 * limpet_result_free: (skip)
 * @self: a copy of a result
 *
 * Frees what [method@Limpet.Result.copy] has made.
 */
void limpet_result_free (LimpetResult *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LimpetResult, limpet_result_free)

G_END_DECLS
