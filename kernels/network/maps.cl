/* Reads and writes feature maps. A Run is the neighbouring channels that one lane works on: a
 * vector on a CPU, and a single one on a GPU, where neighbouring lanes then read neighbouring
 * floats. */
#include "kernels/group.cl"
#include "kernels/network/layer.h"
#include "kernels/runs.cl"

/* For a loop whose count is a constant once its function is inlined. Given a plain "unroll", PoCL
 * unrolls it in part before that, and its sums then stay in memory. */
#ifdef FORM_CPU
#define UNROLLED _Pragma ("clang loop unroll(full)")
#else
#define UNROLLED _Pragma ("unroll")
#endif

/* A load may reach past a pixel's last channel; the arena leaves room for that. A store never does:
 * of @value it writes at most @count channels. */
#ifdef FORM_CPU
#define RUN 8
typedef float8 Run;
#define LOAD(pointer) UNALIGNED (global const, float8, pointer)

INLINE void
store_run (global float *to, Run value, int count)
{
  if (count >= RUN) {
    UNALIGNED (global, float8, to) = value;
    return;
  }
  if (count & 4) {
    UNALIGNED (global, float4, to) = value.lo;
    value.lo = value.hi;
    to += 4;
  }
  if (count & 2) {
    UNALIGNED (global, float2, to) = value.s01;
    value.s0 = value.s2;
    to += 2;
  }
  if (count & 1)
    *to = value.s0;
}
#else
#define RUN 1
typedef float Run;
#define LOAD(pointer) (*(pointer))

INLINE void
store_run (global float *to, Run value, int count)
{
  *to = value;
}
#endif

/* Where this task's item starts. Tasks count the items in their second dimension. */
INLINE int
item_start (LmpMapView map)
{
  return map.offset + TASK (1) * map.item_stride;
}

INLINE bool
is_inside (int index, int size)
{
  return (uint) index < (uint) size;
}

/* Unlike max() and min(), which must mind NaN, these are one instruction on a CPU. */
INLINE Run
larger (Run a, Run b)
{
  return a > b ? a : b;
}

INLINE Run
smaller (Run a, Run b)
{
  return a < b ? a : b;
}
