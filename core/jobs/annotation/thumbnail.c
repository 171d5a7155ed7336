#include "core/jobs/annotation/thumbnail.h"

#include <math.h>

#include "core/media/convert.h"

#define SIDE LMP_THUMBNAIL_SIDE
#define CELLS (SIDE * SIDE)

/* A copy's tones may be stretched and shifted this far, as by a wrong range or another tone curve.
 */
#define MOST_GAIN 1.4
#define MOST_OFFSET 24
/* In levels of 255: what compression does to the mean of a large cell, and more to one of a single
 * pixel. The latter falls with the cell's side. */
#define NOISE 3
#define PIXEL_NOISE 70
/* Heavy compression disturbs every cell, and something that has moved only some. So a cell may
 * differ by a further multiple of the median difference, up to a limit. */
#define SPREAD 7
#define MOST_SPREAD 22
/* Taking BT.601 for BT.709 changes a cell's brightness by up to this share of its saturation. */
#define MATRIX_ERROR 0.13
/* So many cells may differ. Someone who stands elsewhere changes more than these. */
#define OUTLIERS 2

LmpThumbnail
lmp_thumbnail_take (LmpFrame *frame, gint64 number)
{
  g_autoptr (LmpFrame) bgrx = lmp_frame_to_bgrx (frame);
  g_autoptr (LmpFrame) cells =
      lmp_frame_average (bgrx, &(LmpBox){ 0, 0, frame->width, frame->height }, SIDE, SIDE);
  LmpThumbnail thumbnail = { number };

  for (int i = 0; i < CELLS; i++) {
    for (int channel = 0; channel < 3; channel++)
      thumbnail.cells[i][channel] = cells->planes[0][4 * i + 2 - channel];
  }
  return thumbnail;
}

typedef struct {
  double levels[CELLS], mean, deviation;
} Brightness;

static Brightness
measure (const LmpThumbnail *thumbnail)
{
  Brightness result = { 0 };
  double squares = 0;

  for (int i = 0; i < CELLS; i++) {
    const guint8 *rgb = thumbnail->cells[i];

    result.levels[i] = 0.299 * rgb[0] + 0.587 * rgb[1] + 0.114 * rgb[2];
    result.mean += result.levels[i] / CELLS;
    squares += result.levels[i] * result.levels[i] / CELLS;
  }
  result.deviation = sqrt (fmax (squares - result.mean * result.mean, 1));
  return result;
}

static int
get_saturation (const guint8 *rgb)
{
  return MAX (rgb[0], MAX (rgb[1], rgb[2])) - MIN (rgb[0], MIN (rgb[1], rgb[2]));
}

static int
compare_downwards (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a < *(const double *) b) - (*(const double *) a > *(const double *) b);
}

double
lmp_thumbnail_compare (const LmpThumbnail *a, const LmpThumbnail *b, gint64 pixels)
{
  Brightness first = measure (a), second = measure (b);
  double gain = CLAMP (first.deviation / second.deviation, 1 / MOST_GAIN, MOST_GAIN);
  double offset = CLAMP (first.mean - second.mean, -MOST_OFFSET, MOST_OFFSET);
  double noise = NOISE + PIXEL_NOISE / sqrt (fmax ((double) pixels / CELLS, 1));
  double differences[CELLS], sorted[CELLS];

  for (int i = 0; i < CELLS; i++) {
    double expected = second.mean + offset + gain * (second.levels[i] - second.mean);

    sorted[i] = differences[i] = fabs (first.levels[i] - expected);
  }
  qsort (sorted, CELLS, sizeof *sorted, compare_downwards);
  noise += fmin (SPREAD * sorted[CELLS / 2], MOST_SPREAD);

  for (int i = 0; i < CELLS; i++)
    differences[i] /=
        noise + MATRIX_ERROR * MAX (get_saturation (a->cells[i]), get_saturation (b->cells[i]));
  qsort (differences, CELLS, sizeof *differences, compare_downwards);
  return differences[OUTLIERS];
}
