/* How a frame lies in device memory. */
#ifndef LMP_IMAGE_LAYOUT_H
#define LMP_IMAGE_LAYOUT_H

#include "kernels/shared.h"

#define LMP_MAX_OCTAVES 7
/* Strides are multiples of this many pixels, and as many follow the last octave. What lies past a
 * row's width may be read, but means nothing. */
#define LMP_ROW_ALIGN 16

/* In pixels. Octave n averages squares of 2^n pixels; an odd last row or column is dropped. */
typedef struct {
  int32_t offset, width, height, stride;
} LmpOctave;

typedef struct {
  int32_t count;
  LmpOctave octaves[LMP_MAX_OCTAVES];
} LmpPyramid;

#define LMP_UPLOAD_GREY 0
#define LMP_UPLOAD_I420 1
#define LMP_UPLOAD_NV12 2
#define LMP_UPLOAD_RGB 3
#define LMP_UPLOAD_BGRX 4

#define LMP_MATRIX_BITS 14

/* The uploaded planes, in bytes, and the fixed-point matrix that takes YUV to RGB. */
typedef struct {
  int32_t format;
  int32_t offsets[3], strides[3];
  int32_t black, luma, red_v, green_u, green_v, blue_u;
} LmpUpload;

#endif
