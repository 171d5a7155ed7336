#include "core/jobs/tracking/render/follow.h"

#include <math.h>

/* The crop fits the size that the target keeps below on this share of the frames. */
#define MOST_FRAMES 0.9
/* The path is smoothed over ever shorter times, and pushed to hold the target in between. */
#define SMOOTHING_SECONDS 0.5
#define ROUNDS 3

static int
compare_doubles (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

/* The target's box on every frame: it glides across a loss, and waits at either end. */
static GArray *
fill_gaps (const LmpTrack *track, gint64 frames)
{
  GArray *boxes = g_array_sized_new (FALSE, FALSE, sizeof (LmpBox), frames);
  const LmpMark *before = NULL, *after = lmp_track_find (track, 0, 1, LMP_MARKS_WITH_BOX);

  for (gint64 frame = 0; frame < frames; frame++) {
    if (after != NULL && after->frame < frame) {
      before = after;
      after = lmp_track_find (track, frame, 1, LMP_MARKS_WITH_BOX);
    }

    const LmpMark *a = before != NULL ? before : after, *b = after != NULL ? after : before;
    g_assert (a != NULL && b != NULL);
    double t = a != b ? (double) (frame - a->frame) / (b->frame - a->frame) : 0;
    LmpBox from = lmp_mark_get_hull (a), to = lmp_mark_get_hull (b);
    LmpBox box = lmp_box_mix (&from, &to, t);
    g_array_append_val (boxes, box);
  }
  return boxes;
}

/* The share of the frame's sides that the crop takes. It never cuts the target. */
static double
choose_share (const GArray *boxes, const LmpClip *clip)
{
  g_autofree double *shares = g_new (double, boxes->len);

  for (guint i = 0; i < boxes->len; i++) {
    const LmpBox *box = &g_array_index (boxes, LmpBox, i);
    shares[i] = MAX (box->w / clip->width, box->h / clip->height);
  }
  qsort (shares, boxes->len, sizeof *shares, compare_doubles);
  return lmp_crop_choose_share (shares[(guint) (MOST_FRAMES * (boxes->len - 1))],
                                shares[boxes->len - 1]);
}

/* A Gaussian, which looks ahead as much as back, so the crop does not lag. */
static void
smooth (double *values, int count, double sigma)
{
  int reach = MIN (ceil (3 * sigma), count);
  g_autofree double *raw = g_memdup2 (values, count * sizeof *values);
  g_autofree double *weights = g_new0 (double, 2 * reach + 1);
  double total = 0;

  for (int k = -reach; k <= reach; k++)
    total += weights[k + reach] = exp (-0.5 * k * k / (sigma * sigma));
  for (int i = 0; i < count; i++) {
    values[i] = 0;
    for (int k = -reach; k <= reach; k++)
      values[i] += weights[k + reach] / total * raw[CLAMP (i + k, 0, count - 1)];
  }
}

/* Where a crop of length @size starts on each frame, along x or else along y. */
static double *
plan_axis (const GArray *boxes, gboolean along_x, double size, const LmpClip *clip)
{
  double *starts = g_new0 (double, boxes->len);
  double room = (along_x ? clip->width : clip->height) - size;
  double sigma = SMOOTHING_SECONDS * clip->rate;

  for (int round = 0; round <= ROUNDS; round++) {
    for (guint i = 0; i < boxes->len; i++) {
      const LmpBox *box = &g_array_index (boxes, LmpBox, i);
      double length = along_x ? box->w : box->h;
      double centred = (along_x ? box->x : box->y) + (length - size) / 2;
      /* The last round only mends what smoothing undid, so it may go up to the target's edge. */
      double play = MAX (size - length, 0) / 2 * round / ROUNDS;

      starts[i] = CLAMP (CLAMP (starts[i], centred - play, centred + play), 0, room);
    }
    if (round < ROUNDS)
      smooth (starts, boxes->len, sigma / (1 << round));
  }
  return starts;
}

GArray *
lmp_follow_plan (const LmpTrack *track, const LmpClip *clip, int width, int height)
{
  GArray *boxes = fill_gaps (track, clip->frames);

  if (width == 0 || height == 0) {
    double share = choose_share (boxes, clip);

    width = MIN (2 * ceil (share * clip->width / 2), clip->width);
    height = MIN (2 * ceil (share * clip->height / 2), clip->height);
  }

  g_autofree double *xs = plan_axis (boxes, TRUE, width, clip);
  g_autofree double *ys = plan_axis (boxes, FALSE, height, clip);
  for (guint i = 0; i < boxes->len; i++)
    g_array_index (boxes, LmpBox, i) = (LmpBox){ xs[i], ys[i], width, height };
  return boxes;
}
