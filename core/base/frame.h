/* One upright picture in host memory, in the decoder's own layout. Counted references; once
 * shared it never changes, so any thread may read it. */
#pragma once

#include <glib.h>

#define LMP_MAX_FRAME_SIDE 16384

typedef enum {
  LMP_PIXELS_GREY, /* one byte a pixel, taken as it is */
  LMP_PIXELS_I420, /* planes of Y, U and V, the last two halved both ways (rounding up) */
  LMP_PIXELS_NV12, /* the same with U and V interleaved in one plane */
  LMP_PIXELS_RGB,  /* bytes R, G, B */
  LMP_PIXELS_BGRX, /* bytes B, G, R and one unused: cairo's RGB24 */
} LmpPixelFormat;

typedef struct {
  LmpPixelFormat format;
  int width, height;
  guint8 *planes[3];
  int strides[3]; /* bytes from row to row */

  /* For I420 and NV12: the luma weights of red and blue, and whether Y spans 0..255. */
  double kr, kb;
  gboolean full_range;

  double pixel_aspect; /* a pixel's width over its height, when shown */
  gint64 number;       /* from 0, in presentation order */
  double time;         /* seconds from frame 0 */
  gint64 arrival;      /* g_get_monotonic_time() when a live frame came in, else 0 */

  gpointer owner; /* keeps the planes alive */
  GDestroyNotify free_owner;
} LmpFrame;

/* A frame with zeroed planes of its own, without padding; BT.601 and square pixels. */
LmpFrame *lmp_frame_new (LmpPixelFormat format, int width, int height);
/* A frame with the fields of @fields. It takes over the owner. */
LmpFrame *lmp_frame_wrap (const LmpFrame *fields);
LmpFrame *lmp_frame_ref (LmpFrame *self);
void lmp_frame_unref (LmpFrame *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpFrame, lmp_frame_unref)

/* Whether a frame of this size is within the limit. The error names it, and @subject (nullable). */
gboolean lmp_frame_check_size (const char *subject, int width, int height, GError **error);

/* Takes a frame's YUV to RGB, in numbers with LMP_YUV_BITS bits after the point. */
#define LMP_YUV_BITS 14
typedef struct {
  int black, luma, red_v, green_u, green_v, blue_u;
} LmpYuvMatrix;

LmpYuvMatrix lmp_frame_get_matrix (const LmpFrame *self);

int lmp_frame_count_planes (const LmpFrame *self);
/* The bytes from the start of a plane to the end of its last pixel. */
gsize lmp_frame_get_plane_size (const LmpFrame *self, int plane);
