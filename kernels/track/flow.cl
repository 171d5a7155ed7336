/* Forward-backward optical flow, as in TLD (Kalal et al. 2010). A grid of points in the last
 * frame's box is followed to this frame and back by Lucas-Kanade. Those that return are fitted with
 * one affine map. The filter has found the place already, so what is left is small. */
#include "kernels/track/mask.cl"
#include "kernels/track/sample.cl"

#define POINTS (LMP_FLOW_GRID * LMP_FLOW_GRID)
#define SPACING 4 /* between points, in pixels */
#define WINDOW 8
#define ITERATIONS 3
#define FLAT 150.0f /* a window with this little gradient in its weakest direction counts half */
#define ROUND_TRIP 0.6f /* so does a point that returns this many pixels off */
#define FITS 4

void
sample_grey (global const uint *colour, const LmpPyramid *pyramid, int octave, LmpPose pose,
             global float *fine, global float *coarse)
{
  const int runs = LMP_FLOW_SIDE / 8;
  Sampler sampler =
      make_sampler (pyramid, octave, pose, (float2) (pose.w, pose.h) / LMP_FLOW_BOX, LMP_FLOW_SIDE);

  GROUP_FOR (i, LMP_FLOW_SIDE * runs)
    RUN8 (global, fine, i) =
        convert_float8 (as_int8 (sample_run (colour, &sampler, i % runs * 8, i / runs) >> 24));
  GROUP_SYNC ();
  GROUP_FOR (i, LMP_FLOW_SIDE * runs / 4) {
    int run = i / (runs / 2) * 2 * runs + i % (runs / 2) * 2;
    float16 pairs = (float16) (RUN8 (global, fine, run) + RUN8 (global, fine, run + runs),
                               RUN8 (global, fine, run + 1) + RUN8 (global, fine, run + runs + 1));

    RUN8 (global, coarse, i) = (pairs.even + pairs.odd) / 4;
  }
  GROUP_SYNC ();
}

/* Refines @move, the way from the window around corner @at of @from to its place in @to. @texture
 * gets the smaller eigenvalue of the window's structure tensor. */
float2
follow_window (global const float *from, global const float *to, int side, int2 at, float2 move,
               float *texture)
{
  int2 corner = clamp (at - WINDOW / 2, (int2) 1, (int2) (side - WINDOW - 1));
  global const float *window = from + corner.y * side + corner.x;
  float8 dx[WINDOW], dy[WINDOW], xx = 0, xy = 0, yy = 0;

  for (int y = 0; y < WINDOW; y++) {
    global const float *row = window + y * side;

    dx[y] = (LOAD_RUN (global, float, 8, row + 1) - LOAD_RUN (global, float, 8, row - 1)) / 2;
    dy[y] = (LOAD_RUN (global, float, 8, row + side) - LOAD_RUN (global, float, 8, row - side)) / 2;
    xx += dx[y] * dx[y];
    xy += dx[y] * dy[y];
    yy += dy[y] * dy[y];
  }

  /* The addend holds a flat window still. */
  float a = sum8 (xx) + FLAT / 4, b = sum8 (xy), c = sum8 (yy) + FLAT / 4;
  *texture = max ((a + c) / 2 - sqrt ((a - c) * (a - c) / 4 + b * b) - FLAT / 4, 0.0f);

  for (int i = 0; i < ITERATIONS; i++) {
    float2 place = min (max (convert_float2 (corner) + move, 0.0f), side - WINDOW - 1.0f);
    int2 whole = convert_int2 (place);
    float2 part = place - convert_float2 (whole);
    float8 ex = 0, ey = 0, above = 0;

    for (int y = 0; y <= WINDOW; y++) {
      global const float *row = to + (whole.y + y) * side + whole.x;
      float8 left = LOAD_RUN (global, float, 8, row);
      float8 here = left + part.x * (LOAD_RUN (global, float, 8, row + 1) - left);

      if (y > 0) {
        float8 error =
            LOAD_RUN (global, float, 8, window + (y - 1) * side) - above - part.y * (here - above);

        ex += error * dx[y - 1];
        ey += error * dy[y - 1];
      }
      above = here;
    }

    float2 e = (float2) (sum8 (ex), sum8 (ey));
    float2 step = (float2) (c * e.x - b * e.y, a * e.y - b * e.x) / (a * c - b * b);
    move = place - convert_float2 (corner) + min (max (step, -2.0f), 2.0f);
  }
  return move;
}

/* From picture number @from to the other, coarse and then fine. */
float2
follow_point (global const LmpFlowPictures *pictures, int from, int2 at, float *texture)
{
  float2 move = follow_window (pictures->coarse[from], pictures->coarse[1 - from],
                               LMP_FLOW_SIDE / 2, at / 2, 0, texture);

  return follow_window (pictures->fine[from], pictures->fine[1 - from], LMP_FLOW_SIDE, at, 2 * move,
                        texture);
}

/* In pixels from the pictures' centre. */
INLINE float2
point_offset (int point)
{
  return SPACING *
         ((float2) (point % LMP_FLOW_GRID, point / LMP_FLOW_GRID) - (LMP_FLOW_GRID - 1) / 2.0f);
}

/* Least squares, with weights that fall ever faster for points that disagree. It starts from no
 * movement, since the background in the box is what moves when the pictures are on the target.
 * Each point holds its move, its weight, and what that weight would be at best. */
LmpFlow
fit_points (local const float4 *points, float2 size, local float4 *scratch)
{
  float2 shift = 0, per_x = 0, per_y = 0;
  float share = 0, tolerance = 3;

  for (int fit = 0; fit < FITS; fit++, tolerance *= 0.7f) {
    float4 places = 0, moves = 0, products = 0, squares = 0;

    GROUP_FOR (i, POINTS) {
      float2 p = point_offset (i), move = points[i].xy;
      float2 miss = (move - shift - per_x * p.x - per_y * p.y) / tolerance;
      float closeness = 1 / (1 + miss.x * miss.x + miss.y * miss.y);
      float weight = points[i].z * closeness * closeness;

      places += (float4) (weight * p, weight, points[i].w);
      moves.xy += weight * move;
      products += weight * (float4) (move * p.x, move * p.y);
      squares.xyz += weight * (float3) (p.x * p.x, p.x * p.y, p.y * p.y);
    }
    places = group_sum4 (places, scratch);
    moves = group_sum4 (moves, scratch);
    products = group_sum4 (products, scratch);
    squares = group_sum4 (squares, scratch);

    float2 centre = places.xy / (places.z + 1e-3f), mean = moves.xy / (places.z + 1e-3f);
    /* The addend keeps a few points in a line from deciding the shape. */
    float a = squares.x - places.x * centre.x + 50, b = squares.y - places.x * centre.y,
          c = squares.z - places.y * centre.y + 50;
    float2 with_x = products.xy - mean * places.x, with_y = products.zw - mean * places.y;

    per_x = (c * with_x - b * with_y) / (a * c - b * b);
    per_y = (a * with_y - b * with_x) / (a * c - b * b);
    shift = mean - per_x * centre.x - per_y * centre.y;
    share = places.z / (places.w + 1e-3f);
  }
  /* The pictures are stretched, and the longer side tells the turn better. */
  return (LmpFlow){ per_x.x, per_y.y,
                    (per_x.y - per_y.x) * size.x * size.y / (size.x * size.x + size.y * size.y),
                    share };
}

/* Tasks: regions. @all_pictures has room for each task. */
GROUP_KERNEL void
measure_flow (global const uint *colour_before, global const uint *colour, LmpPyramid pyramid,
              global const LmpRegion *regions, int first, global const LmpMask *masks,
              global LmpFlowPictures *all_pictures, global LmpMeasurement *measurements)
{
  local float4 scratch[GROUP_SIZE], points[POINTS];
  LmpRegion region = regions[first + TASK (0)];
  global LmpFlowPictures *pictures = all_pictures + TASK (0);
  LmpPose pose = measurements[region.measurement].pose;
  if (region.before.w == 0)
    return;

  int octave = choose_octave (&pyramid, (float2) (pose.w, pose.h) / LMP_FLOW_BOX);
  sample_grey (colour_before, &pyramid, octave, region.before, pictures->fine[0],
               pictures->coarse[0]);
  sample_grey (colour, &pyramid, octave, pose, pictures->fine[1], pictures->coarse[1]);

  GROUP_FOR (i, POINTS) {
    float2 offset = point_offset (i);
    int2 at = convert_int2 (offset) + LMP_FLOW_SIDE / 2;
    float texture, texture_there;
    float2 there = follow_point (pictures, 0, at, &texture);
    int2 arrival = convert_int2 (convert_float2 (at) + there + 0.5f);
    float2 miss = (there + follow_point (pictures, 1, arrival, &texture_there)) / ROUND_TRIP;
    float object = 0.2f + mask_at (masks[region.slot].shares, offset.x / LMP_FLOW_BOX,
                                   offset.y / LMP_FLOW_BOX);

    points[i] =
        (float4) (there,
                  object * texture / (texture + FLAT) / (1 + miss.x * miss.x + miss.y * miss.y),
                  object);
  }
  GROUP_SYNC ();

  LmpFlow flow = fit_points (points, (float2) (pose.w, pose.h), scratch);
  if (LANE == 0)
    measurements[region.measurement].flow = flow;
}
