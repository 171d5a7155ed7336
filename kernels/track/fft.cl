/* Fourier transforms of 48 points, as 3 times 16 by the prime-factor algorithm, which needs no
 * twiddle factors between the two. A CPU does eight lines at once, a GPU one in each work-item. */
#include "kernels/track/features.cl"

#ifdef FORM_CPU
typedef float8 Lanes;
#define LANES 8
#else
typedef float Lanes;
#define LANES 1
#endif

typedef struct {
  Lanes re, im;
} Complex;

INLINE Complex
plus (Complex a, Complex b)
{
  return (Complex){ a.re + b.re, a.im + b.im };
}

INLINE Complex
minus (Complex a, Complex b)
{
  return (Complex){ a.re - b.re, a.im - b.im };
}

/* @a times (@c - i @s). */
INLINE Complex
turn (Complex a, float c, float s)
{
  return (Complex){ a.re * c + a.im * s, a.im * c - a.re * s };
}

INLINE void
dft4 (Complex *a, Complex *b, Complex *c, Complex *d)
{
  Complex even = plus (*a, *c), odd = plus (*b, *d), first = minus (*a, *c);
  Complex second = { b->im - d->im, d->re - b->re };

  *a = plus (even, odd);
  *b = plus (first, second);
  *c = minus (even, odd);
  *d = minus (first, second);
}

/* Leaves frequency k in @v[4 * (k % 4) + k / 4]. */
INLINE void
dft16 (Complex *v)
{
#pragma unroll
  for (int i = 0; i < 4; i++)
    dft4 (v + i, v + i + 4, v + i + 8, v + i + 12);
  v[5] = turn (v[5], COS_22, SIN_22);
  v[6] = turn (v[6], ROOT_HALF, ROOT_HALF);
  v[7] = turn (v[7], SIN_22, COS_22);
  v[9] = turn (v[9], ROOT_HALF, ROOT_HALF);
  v[10] = (Complex){ v[10].im, -v[10].re };
  v[11] = turn (v[11], -ROOT_HALF, ROOT_HALF);
  v[13] = turn (v[13], SIN_22, COS_22);
  v[14] = turn (v[14], -ROOT_HALF, ROOT_HALF);
  v[15] = turn (v[15], -COS_22, -SIN_22);
#pragma unroll
  for (int i = 0; i < 16; i += 4)
    dft4 (v + i, v + i + 1, v + i + 2, v + i + 3);
}

/* In place, on points @stride floats apart. Swapping @re and @im gives 48 times the inverse. */
__attribute__ ((noinline)) void
fft_line (global float *re, global float *im, int stride)
{
  global Lanes *real = (global Lanes *) re, *imaginary = (global Lanes *) im;
  Complex v[3][16];

  stride /= LANES;
#pragma unroll
  for (int i = 0; i < 3; i++) {
#pragma unroll
    for (int j = 0; j < 16; j++) {
      int at = (16 * i + 3 * j) % 48 * stride;
      v[i][j] = (Complex){ real[at], imaginary[at] };
    }
    dft16 (v[i]);
  }
#pragma unroll
  for (int k = 0; k < 16; k++) {
    int j = 4 * (k % 4) + k / 4;
    Complex sum = plus (v[1][j], v[2][j]), difference = minus (v[1][j], v[2][j]);
    Complex middle = { v[0][j].re - 0.5f * sum.re, v[0][j].im - 0.5f * sum.im };
    Complex side = { 0.8660254f * difference.im, -0.8660254f * difference.re };
    Complex out[3] = { plus (v[0][j], sum), plus (middle, side), minus (middle, side) };

#pragma unroll
    for (int i = 0; i < 3; i++) {
      int at = (16 * i + 33 * k) % 48 * stride;
      real[at] = out[i].re;
      imaginary[at] = out[i].im;
    }
  }
}

/* Both ways through one half of an LmpSpectrum, unscaled. */
void
fft_channels (global float *values, bool inverse)
{
  const int per_line = 8 / LANES;

  for (int pass = 0; pass < 2; pass++) {
    int along = pass == 0 ? 16 : 16 * LMP_GRID, between = pass == 0 ? 16 * LMP_GRID : 16;

    GROUP_SYNC ();
    GROUP_FOR (i, LMP_GRID * per_line) {
      global float *line = values + i / per_line * between + i % per_line;
      fft_line (line + (inverse ? 8 : 0), line + (inverse ? 0 : 8), along);
    }
  }
  GROUP_SYNC ();
}

/* Down each column of one complex plane, unscaled. */
void
fft_columns (global float *re, global float *im)
{
  GROUP_SYNC ();
  GROUP_FOR (i, LMP_GRID / LANES)
    fft_line (re + i * LANES, im + i * LANES, LMP_GRID);
  GROUP_SYNC ();
}

/* The signed frequency of index @k. */
int
frequency (int k)
{
  return k < LMP_GRID / 2 ? k : k - LMP_GRID;
}
