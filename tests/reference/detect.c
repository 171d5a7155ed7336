#include "tests/reference/detect.h"

#include <math.h>

#include "tests/reference/scan.h"

static gboolean
are_similar (const LmpHit *a, const LmpHit *b, double tolerance)
{
  double most = tolerance * (MIN (a->w, b->w) + MIN (a->h, b->h)) * 0.5;

  return abs (a->x - b->x) <= most && abs (a->x + a->w - b->x - b->w) <= most &&
         abs (a->y - b->y) <= most && abs (a->y + a->h - b->y - b->h) <= most;
}

/* Takes the last of @rest and all that a chain of similar hits leads to, and returns their mean. */
static LmpHit
take_group (GArray *rest, double tolerance)
{
  g_autoptr (GArray) members = g_array_new (FALSE, FALSE, sizeof (LmpHit));
  LmpHit sum = { .score = -INFINITY };

  g_array_append_val (members, g_array_index (rest, LmpHit, rest->len - 1));
  g_array_set_size (rest, rest->len - 1);
  for (guint n = 0; n < members->len; n++) {
    LmpHit hit = g_array_index (members, LmpHit, n);

    sum = (LmpHit){ sum.x + hit.x, sum.y + hit.y, sum.w + hit.w,
                    sum.h + hit.h, n + 1,         fmaxf (sum.score, hit.score) };
    for (guint i = rest->len; i > 0; i--) {
      if (are_similar (&hit, &g_array_index (rest, LmpHit, i - 1), tolerance)) {
        g_array_append_val (members, g_array_index (rest, LmpHit, i - 1));
        g_array_remove_index_fast (rest, i - 1);
      }
    }
  }

  float share = 1.0f / sum.neighbors;
  return (LmpHit){ lrintf (sum.x * share), lrintf (sum.y * share), lrintf (sum.w * share),
                   lrintf (sum.h * share), sum.neighbors,          sum.score };
}

static gboolean
gives_way (const LmpHit *a, const LmpHit *b, double tolerance)
{
  long dx = lrint (b->w * tolerance), dy = lrint (b->h * tolerance);

  return a != b && a->x >= b->x - dx && a->y >= b->y - dy && a->x + a->w <= b->x + b->w + dx &&
         a->y + a->h <= b->y + b->h + dy &&
         (b->neighbors > MAX (3, a->neighbors) || a->neighbors < 3);
}

GArray *
reference_group (const GArray *hits, int min_neighbors, double tolerance)
{
  g_autoptr (GArray) rest = g_array_copy ((GArray *) hits);
  g_autoptr (GArray) groups = g_array_new (FALSE, FALSE, sizeof (LmpHit));

  if (min_neighbors == 0)
    return g_steal_pointer (&rest);
  while (rest->len > 0) {
    LmpHit group = take_group (rest, tolerance);

    if (group.neighbors > min_neighbors)
      g_array_append_val (groups, group);
  }

  const LmpHit *all = (const LmpHit *) groups->data;
  for (guint i = 0; i < groups->len; i++) {
    guint j = 0;

    while (j < groups->len && !gives_way (&all[i], &all[j], tolerance))
      j++;
    if (j == groups->len)
      g_array_append_val (rest, all[i]);
  }
  return g_steal_pointer (&rest);
}

typedef struct {
  const LmpCascade *cascade;
  const LmpFrame *grey;
  const LmpDetectOptions *options;
  LmpBox region;
  int stripes;
  LmpDetection *found;
} Scan;

static void
count_window (Scan *scan, LmpHit hit, gboolean skipped, int depth)
{
  const LmpFrame *mask = scan->options->mask;
  int x = scan->region.x, y = scan->region.y;
  LmpDetection *found = scan->found;

  x += hit.x + hit.w / 2;
  y += hit.y + hit.h / 2;
  if (mask != NULL && mask->planes[0][y * mask->strides[0] + x] == 0)
    return;
  found->windows++;
  found->skipped += skipped;
  found->flat += !skipped && depth == LMP_DEPTH_FLAT;
  for (int n = 0; !skipped && depth != LMP_DEPTH_FLAT && n <= depth; n++)
    found->left[n]++;
  if (!skipped && depth == found->n_stages)
    g_array_append_val (found->raw, hit);
}

static void
scan_scale (Scan *scan, float s)
{
  const LmpCascade *cascade = scan->cascade;
  const LmpDetectOptions *options = scan->options;
  gboolean scaled = options->scaling == LMP_SCALING_FEATURES, as_opencv = !scaled && !options->step;
  LmpHit hit = { .w = lrintf (cascade->width * s),
                 .h = lrintf (cascade->height * s),
                 .neighbors = 1 };
  float shrink = scaled ? 1 : s;
  LmpScanArea area = { 0,
                       scan->region,
                       lrintf ((float) scan->region.w / shrink),
                       lrintf ((float) scan->region.h / shrink),
                       options->step,
                       cascade->floor,
                       options->scaling == LMP_SCALING_AREA ? LMP_SAMPLE_AREA : LMP_SAMPLE_EXACT };
  int across = area.width - (scaled ? hit.w : cascade->width) + 1;
  int down = area.height - (scaled ? hit.h : cascade->height) + 1;

  if (scaled) {
    area.sampling = LMP_SAMPLE_NONE;
    area.feature_scale = s;
    area.step = lrintf (options->step > 0 ? options->step * s : fmaxf (2, s));
  } else if (as_opencv) {
    area.step = s < 2 ? 2 : 1;
    if (area.step == 2 && down % 2 == 1 && down > 1 && down / 2 % scan->stripes == 0)
      down--;
  }

  g_autofree guint8 *level = reference_sample (scan->grey, 1, &area);
  for (int y = 0; y < down; y += area.step) {
    gboolean skipped = FALSE;

    for (int x = 0; x < across; x += area.step) {
      ReferenceVerdict verdict = reference_judge (cascade, &area, level, x, y);

      hit.x = lrintf (x * shrink);
      hit.y = lrintf (y * shrink);
      hit.score = verdict.score;
      count_window (scan, hit, skipped, verdict.depth);
      skipped = as_opencv && !skipped && verdict.depth == 0;
    }
  }
}

static GArray *
list_scales (const Scan *scan)
{
  const LmpDetectOptions *options = scan->options;
  int w = scan->cascade->width, h = scan->cascade->height;
  GArray *scales = g_array_new (FALSE, FALSE, sizeof (float));
  double f = 1;

  while (lrint (w * f) <= (int) scan->region.w && lrint (h * f) <= (int) scan->region.h) {
    float s = f;

    if (lrintf (w * s) >= options->min_width && lrintf (h * s) >= options->min_height &&
        (options->max_width == 0 ||
         (lrintf (w * s) <= options->max_width && lrintf (h * s) <= options->max_height)))
      g_array_append_val (scales, s);
    f *= options->scale_factor;
  }
  g_assert_cmpuint (scales->len, >, 0);
  return scales;
}

static void
clip (GArray *hits, const LmpBox *region)
{
  for (guint i = 0; i < hits->len; i++) {
    LmpHit *hit = &g_array_index (hits, LmpHit, i);
    LmpBox box = lmp_box_intersect (
        region, &(LmpBox){ region->x + hit->x, region->y + hit->y, hit->w, hit->h });

    *hit = (LmpHit){ box.x, box.y, box.w, box.h, hit->neighbors, hit->score };
  }
}

static int
compare_larger_first (gconstpointer first, gconstpointer second)
{
  const LmpHit *a = first, *b = second;

  return a->w * a->h != b->w * b->h ? b->w * b->h - a->w * a->h
                                    : (a->score < b->score) - (a->score > b->score);
}

LmpDetection *
reference_detect (const LmpCascade *cascade, const LmpFrame *grey, const LmpDetectOptions *options)
{
  LmpDetection *found = g_new0 (LmpDetection, 1);
  Scan scan = { cascade, grey, options, { 0, 0, grey->width, grey->height }, .found = found };

  if (options->region.w > 0)
    scan.region = lmp_box_intersect (&scan.region, &options->region);
  found->n_stages = cascade->n_stages;
  found->raw = g_array_new (FALSE, FALSE, sizeof (LmpHit));

  g_autoptr (GArray) scales = list_scales (&scan);
  scan.stripes = ceil (
      (rintf ((float) scan.region.w / g_array_index (scales, float, 0)) - cascade->width + 1) /
      32.0);
  for (guint i = scales->len; found->hits == NULL; i--) {
    scan_scale (&scan, g_array_index (scales, float, i - 1));
    if (i > 1 && !options->largest_only)
      continue;

    g_autoptr (GArray) groups =
        reference_group (found->raw, options->min_neighbors, options->tolerance);
    if (i == 1 || groups->len > 0)
      found->hits = g_steal_pointer (&groups);
  }
  clip (found->raw, &scan.region);
  clip (found->hits, &scan.region);
  if (options->largest_only) {
    g_array_sort (found->hits, compare_larger_first);
    g_array_set_size (found->hits, MIN (found->hits->len, 1));
  }
  return found;
}
