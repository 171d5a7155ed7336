/* The integral images of one grey window, on the host, to show how a rectangle is summed. */
#pragma once

#include "core/base/frame.h"

/* Whole pixels of a window. It is tilted as an LmpRect is. */
typedef struct {
  int x, y, w, h;
  gboolean tilted;
} LmpPixelRect;

/* The top left, top right, bottom left and bottom right; or, if tilted, the top, right, left and
 * bottom. The sum of the pixels is D - B - C + A. */
typedef enum {
  LMP_CORNER_A,
  LMP_CORNER_B,
  LMP_CORNER_C,
  LMP_CORNER_D,
  LMP_CORNERS
} LmpCornerName;

typedef struct {
  int x, y;
  gint64 value;
} LmpCorner;

/* Each image has a row and a column more than the pixels. Entry (x, y) of the upright one is the
 * sum of all pixels above and to the left of that corner. The tilted one sums the wedge that widens
 * upwards from the pixel (x - 1, y - 1). */
typedef struct {
  LmpFrame *pixels;
  guint32 *upright;
  guint32 *tilted; /* NULL unless it was asked for */
} LmpIntegral;

/* It takes a reference to @pixels, which are grey and at most LMP_MAX_SCALED_AREA. */
void lmp_integral_init (LmpIntegral *self, LmpFrame *pixels, gboolean with_tilted);
void lmp_integral_clear (LmpIntegral *self);

gint64 lmp_integral_get (const LmpIntegral *self, gboolean tilted, int x, int y);
/* The sum of @rect, from its four @corners, which may be NULL. */
gint64 lmp_integral_sum (const LmpIntegral *self, const LmpPixelRect *rect,
                         LmpCorner corners[LMP_CORNERS]);

int lmp_pixel_rect_count_rows (const LmpPixelRect *self);
int lmp_pixel_rect_count_pixels (const LmpPixelRect *self);
/* The columns that it covers in row @y of the window are those from @first to before @end. */
void lmp_pixel_rect_get_row (const LmpPixelRect *self, int y, int *first, int *end);
/* The sum of its @pixels, added one by one. */
gint64 lmp_pixel_rect_add_up (const LmpPixelRect *self, const LmpFrame *pixels);
