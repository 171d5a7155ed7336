#include "core/jobs/review/signals.h"

#include <math.h>

#include "core/annotation/cursor.h"
#include "core/jobs/review/appearances.h"

/* Frames on either side. */
#define VELOCITY_REACH 8
#define NEW_LOOK_REACH 4
#define USUAL_LOOK_REACH 56
#define CONFIDENCE_REACH 15
#define NOISE_REACH 2
/* The usual look is taken on every so many frames, from as few. */
#define USUAL_LOOK_STEP 8
#define USUAL_LOOK_SAMPLES (2 * USUAL_LOOK_REACH / USUAL_LOOK_STEP + 1)

/* What is left of a signal one frame from its event. */
#define FADE_QUICKLY 0.6
#define FADE 0.8
#define FADE_SLOWLY 0.93

/* The values at which a signal is a half. Distances are in box sizes, and sizes are logarithms. */
#define HALF_JUMP 0.15
#define HALF_LARGE_JUMP 0.3
#define HALF_SWERVE 0.04 /* a frame */
#define HALF_ASPECT 0.3
#define HALF_SMALL 0.5
#define HALF_SHORT 20 /* frames */
#define HALF_UNSEEN 4 /* frames */

#define USUAL_STEPS 3 /* a jump is what exceeds so many of the track's median wobble */
#define LARGE_JUMP 0.1
#define LOOK_NOISE 2      /* levels */
#define FULL_MEETING 0.33 /* overlap */
/* From the picture's left or right edge, in box widths. */
#define AT_EDGE 0.05
#define NEAR_EDGE 0.3

typedef struct {
  gint64 first;
  float *overlaps; /* on each frame from there, the largest with another track */
} Meetings;

typedef struct {
  GArray *aspects, *sizes; /* of float: the logarithms for every box */
  float aspect, size;      /* their medians */
} Usual;

struct LmpCrowd {
  const LmpAnnotation *annotation;
  Meetings *meetings; /* of each track */
  Usual *usual;       /* of each class */
};

/* Frames of one track that all have a box. */
typedef struct {
  int count;
  LmpMark *marks; /* with upright boxes */
  float *signals;
} Piece;

static float *
get_signal (const Piece *piece, LmpSignal signal)
{
  return piece->signals + (gsize) signal * piece->count;
}

static float
saturate (double value, double half)
{
  return value > 0 ? (float) (value / (value + half)) : 0;
}

static int
compare_floats (gconstpointer a, gconstpointer b)
{
  return (*(const float *) a > *(const float *) b) - (*(const float *) a < *(const float *) b);
}

static float
find_median (const float *values, guint count)
{
  if (count == 0)
    return 0;

  g_autofree float *sorted = g_memdup2 (values, count * sizeof *values);
  qsort (sorted, count, sizeof *sorted, compare_floats);
  return sorted[count / 2];
}

static void
fade (float *values, int count, float share)
{
  for (int i = 1; i < count; i++)
    values[i] = MAX (values[i], share * values[i - 1]);
  for (int i = count - 2; i >= 0; i--)
    values[i] = MAX (values[i], share * values[i + 1]);
}

/* Replaces each value by the mean of those within @reach. */
static void
smooth (float *values, int count, int reach)
{
  g_autofree double *sums = g_new0 (double, count + 1);

  for (int i = 0; i < count; i++)
    sums[i + 1] = sums[i] + values[i];
  for (int i = 0; i < count; i++) {
    int first = MAX (i - reach, 0), end = MIN (i + reach + 1, count);
    values[i] = (float) ((sums[end] - sums[first]) / (end - first));
  }
}

static float
get_aspect (const LmpBox *box)
{
  return (float) log (MAX (box->w, 1) / MAX (box->h, 1));
}

static double
get_size (const LmpBox *box)
{
  return sqrt (MAX (box->w, 1) * MAX (box->h, 1));
}

static int
compare_left_edges (gconstpointer a, gconstpointer b)
{
  double first = ((const LmpTrackMark *) a)->mark.box.x;
  double second = ((const LmpTrackMark *) b)->mark.box.x;

  return (first > second) - (first < second);
}

/* It goes from left to right, so that a box is compared only with those that begin within it. */
static void
add_frame (LmpCrowd *self, GArray *marks)
{
  g_array_sort (marks, compare_left_edges);

  const LmpTrackMark *each = &g_array_index (marks, LmpTrackMark, 0);
  for (guint i = 0; i < marks->len; i++) {
    const Meetings *own = &self->meetings[each[i].index];
    const Usual *usual = &self->usual[each[i].track->class_index];
    LmpBox box = each[i].mark.box;
    gint64 frame = each[i].mark.frame;

    g_array_append_vals (usual->aspects, &(float){ get_aspect (&box) }, 1);
    g_array_append_vals (usual->sizes, &(float){ (float) log (get_size (&box)) }, 1);
    for (guint j = i + 1; j < marks->len && each[j].mark.box.x < box.x + box.w; j++) {
      const Meetings *other = &self->meetings[each[j].index];
      float overlap = (float) lmp_box_overlap (&box, &each[j].mark.box);

      g_assert (own->overlaps != NULL && other->overlaps != NULL);
      own->overlaps[frame - own->first] = MAX (own->overlaps[frame - own->first], overlap);
      other->overlaps[frame - other->first] = MAX (other->overlaps[frame - other->first], overlap);
    }
  }
}

LmpCrowd *
lmp_crowd_new (const LmpAnnotation *annotation)
{
  LmpCrowd *self = g_new (LmpCrowd, 1);
  g_autoptr (LmpCursor) cursor = lmp_cursor_new (annotation);
  guint tracks = lmp_annotation_count_tracks (annotation);
  guint classes = lmp_annotation_count_classes (annotation);
  gint64 first, last;

  *self = (LmpCrowd){ annotation, g_new0 (Meetings, tracks), g_new0 (Usual, classes) };
  for (guint i = 0; i < tracks; i++) {
    if (lmp_track_get_span (lmp_annotation_get_track (annotation, i), &first, &last))
      self->meetings[i] = (Meetings){ first, g_new0 (float, last - first + 1) };
  }
  for (guint i = 0; i < classes; i++)
    self->usual[i] = (Usual){ g_array_new (FALSE, FALSE, sizeof (float)),
                              g_array_new (FALSE, FALSE, sizeof (float)) };
  if (lmp_annotation_get_span (annotation, &first, &last)) {
    for (gint64 frame = first; frame <= last; frame++) {
      GArray *marks = lmp_cursor_list_upright (cursor, frame, LMP_MARKS_WITH_BOX);
      if (marks->len > 0)
        add_frame (self, marks);
    }
  }
  for (Usual *usual = self->usual; usual != NULL && usual < self->usual + classes; usual++) {
    usual->aspect = find_median ((float *) usual->aspects->data, usual->aspects->len);
    usual->size = find_median ((float *) usual->sizes->data, usual->sizes->len);
    g_clear_pointer (&usual->aspects, g_array_unref);
    g_clear_pointer (&usual->sizes, g_array_unref);
  }
  return self;
}

void
lmp_crowd_free (LmpCrowd *self)
{
  for (guint i = 0; i < lmp_annotation_count_tracks (self->annotation); i++)
    g_free (self->meetings[i].overlaps);
  g_free (self->meetings);
  g_free (self->usual);
  g_free (self);
}

typedef struct {
  double x, y;
} Velocity;

/* The mean over the steps from frame @from to frame @to, as far as the piece has them. */
static Velocity
get_velocity (const Piece *piece, int from, int to)
{
  from = CLAMP (from, 0, piece->count - 2);
  to = CLAMP (to, from + 1, piece->count - 1);

  const LmpBox *a = &piece->marks[from].box, *b = &piece->marks[to].box;
  return (Velocity){ (lmp_box_centre_x (b) - lmp_box_centre_x (a)) / (to - from),
                     (lmp_box_centre_y (b) - lmp_box_centre_y (a)) / (to - from) };
}

static double
pick_middle (double a, double b, double c)
{
  return MAX (MIN (a, b), MIN (MAX (a, b), c));
}

/* How far the box of frame @i is from where the steps on either side would have put it. */
static float
measure_wobble (const Piece *piece, int i)
{
  int before = i > 1 ? i - 1 : i + 1, after = i < piece->count - 1 ? i + 1 : i - 1;
  Velocity a = get_velocity (piece, before - 1, before), b = get_velocity (piece, i - 1, i);
  Velocity c = get_velocity (piece, after - 1, after);
  LmpBox expected = piece->marks[i - 1].box;

  expected.x += pick_middle (a.x, b.x, c.x);
  expected.y += pick_middle (a.y, b.y, c.y);
  return (float) lmp_box_distance (&expected, &piece->marks[i].box);
}

static void
measure_motion (const Piece *piece)
{
  float *jump = get_signal (piece, LMP_SIGNAL_JUMP),
        *swerve = get_signal (piece, LMP_SIGNAL_SWERVE);
  float *near_jump = get_signal (piece, LMP_SIGNAL_NEAR_JUMP);

  for (int i = 1; i < piece->count; i++) {
    Velocity before = get_velocity (piece, i - 1 - VELOCITY_REACH, i - 1);
    Velocity after = get_velocity (piece, i - 1, i - 1 + VELOCITY_REACH);

    jump[i] = measure_wobble (piece, i);
    swerve[i] =
        saturate (hypot (after.x - before.x, after.y - before.y) / get_size (&piece->marks[i].box),
                  HALF_SWERVE);
  }

  float usual = USUAL_STEPS * find_median (jump, piece->count);
  for (int i = 0; i < piece->count; i++) {
    near_jump[i] = saturate (jump[i] - usual - LARGE_JUMP, HALF_LARGE_JUMP);
    jump[i] = saturate (jump[i] - usual, HALF_JUMP);
  }
  fade (jump, piece->count, FADE_QUICKLY);
  fade (near_jump, piece->count, FADE_SLOWLY);
  fade (swerve, piece->count, FADE);
}

/* The mean difference between the looks just before frame @i and those from it on. */
static float
measure_new_look (const guint8 *const *looks, int count, int i)
{
  int reach = MIN (NEW_LOOK_REACH, MIN (i, count - i)), differences[LMP_LOOK_SIZE] = { 0 }, sum = 0;

  for (int j = 0; j < reach; j++) {
    if (looks[i + j] == NULL || looks[i - 1 - j] == NULL)
      return 0;
    for (int k = 0; k < LMP_LOOK_SIZE; k++)
      differences[k] += looks[i + j][k] - looks[i - 1 - j][k];
  }
  for (int k = 0; k < LMP_LOOK_SIZE; k++)
    sum += abs (differences[k]);
  return (float) sum / LMP_LOOK_SIZE / (float) MAX (reach, 1);
}

/* The median of each level around frame @i, which a drift does not carry along. */
static void
find_usual_look (const guint8 *const *looks, int count, int i, guint8 *usual)
{
  guint8 sorted[USUAL_LOOK_SAMPLES][LMP_LOOK_SIZE] = { 0 };
  int samples = 0;

  for (int j = MAX (i - USUAL_LOOK_REACH, 0); j <= MIN (i + USUAL_LOOK_REACH, count - 1);
       j += USUAL_LOOK_STEP) {
    if (looks[j] == NULL)
      continue;
    memcpy (sorted[samples], looks[j], sizeof *sorted);
    for (int row = samples++; row > 0; row--) {
      for (int k = 0; k < LMP_LOOK_SIZE; k++) {
        guint8 low = MIN (sorted[row - 1][k], sorted[row][k]);

        sorted[row][k] = MAX (sorted[row - 1][k], sorted[row][k]);
        sorted[row - 1][k] = low;
      }
    }
  }
  memcpy (usual, sorted[samples / 2], sizeof *sorted);
}

/* Turns differences into how far each exceeds what is normal for the piece. */
static void
keep_excess (float *values, int count)
{
  float normal = find_median (values, count) + LOOK_NOISE;

  for (int i = 0; i < count; i++)
    values[i] = saturate (values[i] / normal - 1, 1);
}

static void
measure_looks (const Piece *piece, const LmpAppearances *appearances)
{
  float *new_look = get_signal (piece, LMP_SIGNAL_NEW_LOOK);
  float *odd_look = get_signal (piece, LMP_SIGNAL_ODD_LOOK);
  g_autofree const guint8 **looks = g_new0 (const guint8 *, piece->count);
  guint8 usual[LMP_LOOK_SIZE] = { 0 };

  for (int i = 0; i < piece->count; i++)
    looks[i] = lmp_appearances_find (appearances, &piece->marks[i]);
  for (int i = 0; i < piece->count; i++) {
    int sum = 0;

    if (i % USUAL_LOOK_STEP == 0)
      find_usual_look (looks, piece->count, i, usual);
    for (int k = 0; looks[i] != NULL && k < LMP_LOOK_SIZE; k++)
      sum += abs (looks[i][k] - usual[k]);
    odd_look[i] = (float) sum / LMP_LOOK_SIZE;
    new_look[i] = measure_new_look (looks, piece->count, i);
  }
  smooth (odd_look, piece->count, NOISE_REACH);
  keep_excess (odd_look, piece->count);
  keep_excess (new_look, piece->count);
  fade (new_look, piece->count, FADE_QUICKLY);
}

/* Two tracks change places where they meet, so there every change counts again. */
static void
measure_meetings (const Piece *piece, const float *overlaps)
{
  static const LmpSignal pairs[][2] = {
    { LMP_SIGNAL_JUMP, LMP_SIGNAL_JUMP_IN_MEETING },
    { LMP_SIGNAL_SWERVE, LMP_SIGNAL_SWERVE_IN_MEETING },
    { LMP_SIGNAL_NEW_LOOK, LMP_SIGNAL_NEW_LOOK_IN_MEETING },
  };
  float *meeting = get_signal (piece, LMP_SIGNAL_MEETING);

  memcpy (meeting, overlaps, piece->count * sizeof *meeting);
  fade (meeting, piece->count, FADE);
  for (guint p = 0; p < G_N_ELEMENTS (pairs); p++) {
    for (int i = 0; i < piece->count; i++)
      get_signal (piece, pairs[p][1])[i] =
          get_signal (piece, pairs[p][0])[i] * (float) MIN (meeting[i] / FULL_MEETING, 1);
  }
  fade (meeting, piece->count, FADE_SLOWLY);
}

static void
measure_boxes (const Piece *piece, const Usual *usual, const LmpClip *clip)
{
  float *aspect = get_signal (piece, LMP_SIGNAL_ODD_ASPECT),
        *end = get_signal (piece, LMP_SIGNAL_END);

  for (int i = 0; i < piece->count; i++) {
    const LmpMark *mark = &piece->marks[i];
    double margin =
        MIN (mark->box.x, clip->width - mark->box.x - mark->box.w) / MAX (mark->box.w, 1);

    aspect[i] = get_aspect (&mark->box) - usual->aspect;
    get_signal (piece, LMP_SIGNAL_SMALL)[i] =
        saturate (usual->size - log (get_size (&mark->box)), HALF_SMALL);
    get_signal (piece, LMP_SIGNAL_AT_EDGE)[i] = margin < AT_EDGE;
    get_signal (piece, LMP_SIGNAL_SHORT)[i] = 1 - saturate (piece->count, HALF_SHORT);
    /* Things do come and go at the edge. */
    if ((i == 0 && mark->frame > 0) || (i == piece->count - 1 && mark->frame < clip->frames - 1))
      end[i] = margin > NEAR_EDGE ? 1 : 0.5F;
  }
  smooth (aspect, piece->count, NOISE_REACH);
  for (int i = 0; i < piece->count; i++)
    aspect[i] = saturate (fabsf (aspect[i]), HALF_ASPECT);
  fade (end, piece->count, FADE);
}

/* What the tracker and the fill have said themselves. */
static void
measure_doubts (const Piece *piece)
{
  float *unseen = get_signal (piece, LMP_SIGNAL_UNSEEN);
  float *low_confidence = get_signal (piece, LMP_SIGNAL_LOW_CONFIDENCE);

  for (int i = 0; i < piece->count; i++) {
    const LmpMark *mark = &piece->marks[i];
    gboolean is_found = mark->kind == LMP_MARK_TRACKED || mark->kind == LMP_MARK_DOUBTFUL;

    low_confidence[i] = is_found ? (float) (1 - mark->confidence) : 0;
    get_signal (piece, LMP_SIGNAL_DOUBTFUL)[i] = mark->kind == LMP_MARK_DOUBTFUL;
    get_signal (piece, LMP_SIGNAL_DISPUTED)[i] = is_found ? mark->dispute : 0;
    unseen[i] = i > 0 && mark->kind == LMP_MARK_INTERPOLATED ? unseen[i - 1] + 1 : 0;
  }
  for (int i = piece->count - 2; i >= 0; i--)
    unseen[i] = MIN (unseen[i], unseen[i + 1] + 1);
  for (int i = 0; i < piece->count; i++)
    unseen[i] = saturate (unseen[i], HALF_UNSEEN);
  smooth (low_confidence, piece->count, CONFIDENCE_REACH);
}

float *
lmp_signals_measure (const LmpCrowd *crowd, guint index, gint64 first, int count,
                     const LmpAppearances *appearances)
{
  const LmpTrack *track = lmp_annotation_get_track (crowd->annotation, index);
  const Meetings *meetings = &crowd->meetings[index];
  g_autofree LmpMark *marks = g_new0 (LmpMark, count);
  Piece piece = { count, marks, g_new0 (float, (gsize) LMP_N_SIGNALS *count) };

  for (int i = 0; i < count; i++) {
    marks[i] = lmp_track_get (track, first + i);
    marks[i].box = lmp_mark_get_hull (&marks[i]);
    marks[i].angle = 0;
  }
  measure_motion (&piece);
  if (appearances != NULL)
    measure_looks (&piece, appearances);
  measure_meetings (&piece, meetings->overlaps + (first - meetings->first));
  measure_boxes (&piece, &crowd->usual[track->class_index],
                 lmp_annotation_get_clip (crowd->annotation));
  measure_doubts (&piece);
  return piece.signals;
}
