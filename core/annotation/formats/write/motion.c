/* Each track's position, velocity, acceleration and angle as CSV, one track after another. */
#include <math.h>

#include "core/annotation/formats/write/writer.h"
#include "core/annotation/motion/fit.h"

#define PIXEL_DIGITS 4 /* of a pixel's length */
#define TIME_DECIMALS 6
#define ANGLE_DECIMALS 2
#define MOST_DECIMALS 9
#define QUICK_RATE 1e3 /* above it, times get every decimal */
#define LARGEST 1e18

static void
append_cell (GString *text, double value, int decimals)
{
  g_string_append_c (text, ',');
  if (fabs (value) < LARGEST)
    lmp_append_number (text, value, MIN (decimals, MOST_DECIMALS));
}

static gboolean
write_track (LmpExport *export, guint index, GError **error)
{
  const LmpTrack *track = lmp_annotation_get_track (export->annotation, index);
  g_autoptr (LmpKinematics) kinematics = lmp_kinematics_new (export->annotation, track);
  int decimals = lmp_count_decimals (kinematics->units.per_pixel, PIXEL_DIGITS);
  gboolean is_quick =
      lmp_annotation_get_calibration (export->annotation)->capture_rate > QUICK_RATE;
  GString *text = export->text;

  for (guint i = 0; i < kinematics->count; i++) {
    const LmpMotionPoint *point = &kinematics->points[i];

    lmp_append_number (text, point->frame, 0);
    append_cell (text, point->time, is_quick ? MOST_DECIMALS : TIME_DECIMALS);
    append_cell (text, track->id, 0);
    append_cell (text, point->measured[LMP_COORDINATE_X], decimals);
    append_cell (text, point->measured[LMP_COORDINATE_Y], decimals);
    for (guint order = 1; order <= 2; order++) {
      append_cell (text, point->smooth[LMP_COORDINATE_X][order], decimals);
      append_cell (text, point->smooth[LMP_COORDINATE_Y][order], decimals);
    }
    append_cell (text, point->measured[LMP_COORDINATE_ANGLE], ANGLE_DECIMALS);
    g_string_append_c (text, '\n');
    if (!lmp_export_step_in_track (export, index, point->frame, error))
      return FALSE;
  }
  return TRUE;
}

gboolean
lmp_write_motion (LmpExport *export, GError **error)
{
  g_string_append (export->text, "frame,time,id,x,y,vx,vy,ax,ay,angle\n");
  return lmp_export_each_track (export, write_track, error);
}
