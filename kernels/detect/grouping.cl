/* Groups hits as OpenCV's groupRectangles does. Only the device knows how many there are, so each
 * kernel's items share out whatever it finds. */
#include "kernels/detect/hits.h"
#include "kernels/image/smooth/sets.cl"

#define SHARE_OUT(i, first, end)                                                                   \
  for (int i = (first) + get_global_id (0); i < (end); i += get_global_size (0))

#define CELLS_AROUND 9

/* LMP_GROUP_SUMS_SIZE bytes. The sums are of x, y, w and h. */
typedef struct {
  uint low[4], high[4];
  int count;
  int best; /* a score, as order_score() gives it */
} GroupSums;

/* While the list overflows it is not worth grouping. */
int
count_hits (global const LmpHitCounts *counts, int capacity)
{
  return counts->raw <= capacity ? counts->raw : 0;
}

/* Maps the bits of floats to integers in the same order, and back. */
int
order_score (int bits)
{
  return bits < 0 ? bits ^ INT_MAX : bits;
}

/* Hits are filed by the octave of their width plus height, and within it by their corner, in cells
 * so wide that similar hits lie in neighbouring ones. */
int
octave_of (int size)
{
  return 31 - clz (max (size, 1));
}

int
find_bucket (int octave, int2 corner, int2 move, float tolerance, int buckets)
{
  uint2 cell = as_uint2 (corner / ((int) (tolerance * (1 << octave)) + 2) + move);

  return ((cell.x * 0x9e3779b1u + cell.y * 0x85ebca6bu + octave * 0xc2b2ae35u) >> 7) % buckets;
}

/* @heads and @next chain each bucket's hits, counted from 1. */
kernel void
file_hits (global LmpHitCounts *counts, int capacity, global const LmpHit *hits, float tolerance,
           global int *heads, global int *next, global int *parents, global GroupSums *sums)
{
  if (get_global_id (0) == 0)
    counts->groups = counts->results = 0;
  SHARE_OUT (i, 0, count_hits (counts, capacity))
  {
    LmpHit hit = hits[i];
    int bucket =
        find_bucket (octave_of (hit.w + hit.h), (int2) (hit.x, hit.y), 0, tolerance, capacity);

    next[i] = atomic_xchg (&heads[bucket], i + 1);
    parents[i] = i;
    sums[i] = (GroupSums){ .best = INT_MIN };
  }
}

bool
are_similar (LmpHit a, LmpHit b, global const LmpReach *reach)
{
  uint4 apart =
      abs ((int4) (a.x, a.y, a.x + a.w, a.y + a.h) - (int4) (b.x, b.y, b.x + b.w, b.y + b.h));

  return max (max (apart.x, apart.y), max (apart.z, apart.w)) <=
         reach[min (a.w, b.w) + min (a.h, b.h)].similar;
}

/* Joins each hit from @first to before @end with the similar ones that are smaller or earlier. */
kernel void
link_hits (global const LmpHitCounts *counts, int capacity, int first, int end,
           global const LmpHit *hits, float tolerance, global const LmpReach *reach,
           global const int *heads, global const int *next, global int *parents)
{
  SHARE_OUT (task, 0, (min (end, count_hits (counts, capacity)) - first) * CELLS_AROUND)
  {
    int i = first + task / CELLS_AROUND;
    int2 move = (int2) (task % 3, task % CELLS_AROUND / 3) - 1;
    LmpHit hit = hits[i];
    int size = hit.w + hit.h, set = i;

    for (int octave = octave_of (size / (1 + 2 * tolerance) - 1); octave <= octave_of (size);
         octave++) {
      int bucket = find_bucket (octave, (int2) (hit.x, hit.y), move, tolerance, capacity);

      for (int j = heads[bucket] - 1; j >= 0; j = next[j] - 1) {
        LmpHit other = hits[j];

        if (other.w + other.h + (j >= i) <= size && are_similar (hit, other, reach) &&
            get_parent (parents, j) != set)
          set = join_sets (parents, set, j);
      }
    }
  }
}

kernel void
sum_groups (global const LmpHitCounts *counts, int capacity, global const LmpHit *hits,
            global int *parents, global GroupSums *sums)
{
  SHARE_OUT (i, 0, count_hits (counts, capacity))
  {
    global GroupSums *group = &sums[find_set (parents, i)];
    uint values[4] = { hits[i].x, hits[i].y, hits[i].w, hits[i].h };

    for (int n = 0; n < 4; n++)
      if (atomic_add (&group->low[n], values[n]) > UINT_MAX - values[n])
        atomic_inc (&group->high[n]);
    atomic_inc (&group->count);
    atomic_max (&group->best, order_score (as_int (hits[i].score)));
  }
}

/* 1.0f / @n, rounded correctly on every device. */
float
exact_reciprocal (int n)
{
  const long one = 1L << 62;

  return (float) (one / n | (one % n != 0)) * 0x1p-62f;
}

kernel void
average_groups (global LmpHitCounts *counts, int capacity, global const GroupSums *sums,
                int min_neighbors, global LmpHit *groups)
{
  SHARE_OUT (i, 0, count_hits (counts, capacity))
  {
    GroupSums group = sums[i];
    int means[4];

    if (group.count <= min_neighbors)
      continue;
    for (int n = 0; n < 4; n++)
      means[n] =
          rint ((float) upsample (group.high[n], group.low[n]) * exact_reciprocal (group.count));
    groups[atomic_inc (&counts->groups)] = (LmpHit){
      means[0], means[1], means[2], means[3], group.count, as_float (order_score (group.best)),
    };
  }
}

bool
gives_way (LmpHit a, LmpHit b, global const LmpReach *reach)
{
  int dx = reach[b.w].around, dy = reach[b.h].around;

  return a.x >= b.x - dx && a.y >= b.y - dy && a.x + a.w <= b.x + b.w + dx &&
         a.y + a.h <= b.y + b.h + dy && (b.neighbors > max (3, a.neighbors) || a.neighbors < 3);
}

/* Drops the groups that lie inside stronger ones. The rest follow @counts. */
kernel void
prune_groups (global LmpHitCounts *counts, global const LmpHit *groups,
              global const LmpReach *reach)
{
  global LmpHit *results = (global LmpHit *) (counts + 1);
  int count = counts->groups;

  SHARE_OUT (i, 0, count)
  {
    bool dropped = false;

    for (int j = 0; j < count && !dropped; j++)
      dropped = j != i && gives_way (groups[i], groups[j], reach);
    if (!dropped)
      results[atomic_inc (&counts->results)] = groups[i];
  }
}
