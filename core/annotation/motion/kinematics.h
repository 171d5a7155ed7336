/* A track's position, velocity, acceleration and angle against true time, in the user's units.
 *
 * There is a point for each box that was tracked or placed. Interpolated boxes are not measurements
 * and give none. A stretch ends wherever frames are left out, unless they are interpolated between
 * two hand-placed boxes. Nothing is ever taken from one stretch into another.
 *
 * Each point's smooth value and derivatives are those of a parabola, fitted by least squares to the
 * window of points around it (Savitzky and Golay's method, on the true times). At the end of a
 * stretch the window moves inwards, so a constant acceleration is exact there too. */
#pragma once

#include "core/annotation/motion/units.h"

typedef enum {
  LMP_COORDINATE_X,
  LMP_COORDINATE_Y,
  LMP_COORDINATE_ANGLE, /* degrees clockwise, counting whole turns */
  LMP_N_COORDINATES
} LmpCoordinate;

/* A number is NAN where it is not known: the angle of a track that does not turn, or a derivative
 * in too short a stretch. */
typedef struct {
  gint64 frame;
  double time;
  gboolean starts_stretch, is_doubtful;
  double measured[LMP_N_COORDINATES];
  double smooth[LMP_N_COORDINATES][3]; /* the value, and its first and second derivatives */
} LmpMotionPoint;

typedef struct {
  LmpUnits units;
  int window; /* the odd number of points in use */
  gboolean has_angle;
  LmpMotionPoint *points; /* by frame */
  guint count;
} LmpKinematics;

/* By the calibration of @annotation, to which it keeps no reference. */
LmpKinematics *lmp_kinematics_new (const LmpAnnotation *annotation, const LmpTrack *track);
void lmp_kinematics_free (LmpKinematics *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpKinematics, lmp_kinematics_free)

/* The index of the first point on or after @frame; the count if there is none. */
guint lmp_kinematics_find (const LmpKinematics *self, gint64 frame);

/* Seconds from frame 0 as they passed before the camera: by the true rate if there is one, and
 * otherwise by the frame's timestamp. */
double lmp_annotation_get_true_time (const LmpAnnotation *self, gint64 frame);
