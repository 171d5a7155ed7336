/* Histogram equalisation of a grey frame: its histogram, and a table of levels applied to it. */
#define LEVELS 256

/* A work-item counts one row by itself, so that few additions have to be atomic. */
kernel void
count_levels (global const uchar *grey, int stride, int width, int height, global int *histogram)
{
  int y = get_global_id (0), counts[LEVELS];

  if (y >= height)
    return;
  for (int level = 0; level < LEVELS; level++)
    counts[level] = 0;
  for (int x = 0; x < width; x++)
    counts[grey[y * stride + x]]++;
  for (int level = 0; level < LEVELS; level++)
    if (counts[level] > 0)
      atomic_add (histogram + level, counts[level]);
}

/* The rows of @result have no padding. */
kernel void
map_levels (global const uchar *grey, int stride, int width, global const uchar *table,
            global uchar *result)
{
  int x = get_global_id (0), y = get_global_id (1);

  if (x < width)
    result[y * width + x] = table[grey[y * stride + x]];
}
