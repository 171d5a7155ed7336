#include "core/multi/hindsight.h"

#include <math.h>

#include "core/multi/fragment.h"

/* Times, in ticks. */
#define FRAGMENT_GAP 3 /* a longer one ends a fragment */
#define LONGEST_BRIDGE 90
#define EXTENSION_PATIENCE 6
#define LEAST_SUPPORT 12
#define SMOOTHING 4 /* the sigma for a box's centre, and then for its size */
#define SIZE_SMOOTHING 10

#define MOST_SMOOTHING 0.15 /* of a box's size */
#define EXTENSION_OVERLAP 0.6
#define LEAST_SURE_SHARE 0.2
#define LEAST_VIEW 0.02 /* the weight of a view of something that is quite hidden */

#define INSTANT(self, i) (&g_array_index ((self)->instants, LmpInstant, i))
#define FIX(fixes, i) (&g_array_index (fixes, LmpFix, i))

struct LmpHindsight {
  GArray *instants;     /* LmpInstant */
  GArray *unmatched;    /* LmpDetectedBox, by instant; one that has been used has no strength */
  GPtrArray *fragments; /* in the order of their beginnings */
  GHashTable *open;     /* a tracklet's serial -> its latest fragment */
  GHashTable *scenery;  /* the serials of those that were scenery when last seen */
};

LmpHindsight *
lmp_hindsight_new (void)
{
  LmpHindsight *self = g_new (LmpHindsight, 1);

  *self = (LmpHindsight){ g_array_new (FALSE, FALSE, sizeof (LmpInstant)),
                          g_array_new (FALSE, FALSE, sizeof (LmpDetectedBox)),
                          g_ptr_array_new_with_free_func ((GDestroyNotify) lmp_fragment_free),
                          g_hash_table_new (NULL, NULL), g_hash_table_new (NULL, NULL) };
  return self;
}

void
lmp_hindsight_free (LmpHindsight *self)
{
  g_array_unref (self->instants);
  g_array_unref (self->unmatched);
  g_ptr_array_unref (self->fragments);
  g_hash_table_unref (self->open);
  g_hash_table_unref (self->scenery);
  g_free (self);
}

/* Keeping */

static const LmpInstant *
add_instant (LmpHindsight *self, const LmpLinkStep *step)
{
  LmpInstant last =
      self->instants->len > 0 ? *INSTANT (self, self->instants->len - 1) : (LmpInstant){ 0 };
  LmpInstant instant = {
    .number = step->number,
    .time = last.time + step->ticks,
    .pan_x = last.pan_x + step->scene.pan_x,
    .pan_y = last.pan_y + step->scene.pan_y,
    .shot = last.shot + step->scene.is_cut,
    .width = step->width,
    .height = step->height,
    .first_unmatched = self->unmatched->len,
  };

  g_array_append_val (self->instants, instant);
  return INSTANT (self, self->instants->len - 1);
}

static LmpDetectedBox
steady (LmpDetectedBox detection, const LmpInstant *instant)
{
  detection.box.x -= instant->pan_x;
  detection.box.y -= instant->pan_y;
  return detection;
}

/* Drops the boxes that the full tracker gave after the last detection. */
static void
drop_bridge (LmpFragment *fragment)
{
  GArray *fixes = fragment->fixes;

  while (fixes->len > 1 && FIX (fixes, fixes->len - 1)->detection.strength == 0)
    g_array_set_size (fixes, fixes->len - 1);
}

/* The fragment that @tracklet goes on with at the instant @now, or a new one after a gap. */
static LmpFragment *
open_fragment (LmpHindsight *self, const LmpTracklet *tracklet, const LmpInstant *now)
{
  LmpFragment *fragment = g_hash_table_lookup (self->open, GUINT_TO_POINTER (tracklet->serial));

  if (fragment != NULL && tracklet->was_misled)
    drop_bridge (fragment);
  if (fragment == NULL ||
      now[-1].time -
              INSTANT (self, FIX (fragment->fixes, fragment->fixes->len - 1)->instant)->time >
          FRAGMENT_GAP) {
    fragment = lmp_fragment_new (tracklet->serial);
    g_ptr_array_add (self->fragments, fragment);
    g_hash_table_insert (self->open, GUINT_TO_POINTER (tracklet->serial), fragment);
  }
  return fragment;
}

void
lmp_hindsight_add (LmpHindsight *self, const LmpLinker *linker, const LmpSignature *signatures)
{
  const LmpLinkStep *step = &linker->step;
  const LmpInstant *now = add_instant (self, step);
  g_autofree gboolean *is_taken = g_new0 (gboolean, step->count + 1);

  for (guint i = 0; i < linker->tracklets->len; i++) {
    const LmpTracklet *tracklet = linker->tracklets->pdata[i];
    LmpDetectedBox detection = { tracklet->box, tracklet->confidence, 0, tracklet->class };

    if (tracklet->detection >= 0) {
      detection = step->detections[tracklet->detection];
      is_taken[tracklet->detection] = TRUE;
    }
    if (tracklet->is_scenery)
      g_hash_table_add (self->scenery, GUINT_TO_POINTER (tracklet->serial));
    else
      g_hash_table_remove (self->scenery, GUINT_TO_POINTER (tracklet->serial));
    if (tracklet->is_drawn || (tracklet->detection < 0 && tracklet->state != LMP_STATE_TRACKED))
      continue;

    LmpFragment *fragment = open_fragment (self, tracklet, now);
    g_array_append_vals (fragment->fixes,
                         &(LmpFix){ self->instants->len - 1, steady (detection, now) }, 1);
    if (signatures != NULL && tracklet->detection >= 0)
      lmp_fragment_learn (fragment, &signatures[tracklet->detection],
                          MAX (detection.score * pow (1 - tracklet->cover, 2), LEAST_VIEW));
  }
  for (guint i = 0; i < step->count; i++) {
    LmpDetectedBox detection = steady (step->detections[i], now);

    if (!is_taken[i])
      g_array_append_val (self->unmatched, detection);
  }
}

/* Concluding */

/* The ticks that a fix stands for. */
static double
get_duration (const LmpHindsight *self, const LmpFix *fix)
{
  const LmpInstant *instant = INSTANT (self, fix->instant);

  return fix->instant > 0 ? instant->time - instant[-1].time : instant->time;
}

static gboolean
ends_shot (const LmpHindsight *self, guint index)
{
  return index + 1 == self->instants->len ||
         INSTANT (self, index + 1)->shot != INSTANT (self, index)->shot;
}

/* The ticks that the shot of instant @index lasts. It counts no further than @most. */
static double
measure_shot (const LmpHindsight *self, guint index, double most)
{
  const LmpInstant *first = INSTANT (self, index), *last = first;

  while (first > INSTANT (self, 0) && first[-1].shot == first->shot &&
         last->time - first->time < most)
    first--;
  while (last < INSTANT (self, self->instants->len - 1) && last[1].shot == last->shot &&
         last->time - first->time < most)
    last++;
  return MIN (last->time - first->time, most);
}

/* Sure detections speak for an object, by their strength and their time. A track needs enough of
 * them, or fewer in a very short shot, and they must not be rare among its boxes. */
static gboolean
is_supported (const LmpHindsight *self, const GArray *fixes)
{
  double support = 0, sure = 0;

  for (guint i = 0; i < fixes->len; i++) {
    double strength = FIX (fixes, i)->detection.strength;

    support += strength >= 1 ? MIN (strength, 2) * get_duration (self, FIX (fixes, i)) : 0;
    sure += strength >= 1;
  }
  return sure >= LEAST_SURE_SHARE * fixes->len &&
         support >= measure_shot (self, FIX (fixes, 0)->instant, 2 * LEAST_SUPPORT) / 2;
}

static LmpDetectedBox *
find_unmatched (LmpHindsight *self, guint instant, const LmpBox *box, int class)
{
  guint end = instant + 1 < self->instants->len ? INSTANT (self, instant + 1)->first_unmatched
                                                : self->unmatched->len;
  LmpDetectedBox *best = NULL;
  double most = EXTENSION_OVERLAP;

  for (guint i = INSTANT (self, instant)->first_unmatched; i < end; i++) {
    LmpDetectedBox *detection = &g_array_index (self->unmatched, LmpDetectedBox, i);
    double overlap = lmp_box_overlap (&detection->box, box);

    if (detection->strength > 0 && detection->class == class && overlap > most) {
      best = detection;
      most = overlap;
    }
  }
  return best;
}

/* Follows a track back from its first box, through the weak detections that could not start it. */
static void
extend_back (LmpHindsight *self, GArray *fixes)
{
  LmpKalman kalman = lmp_fixes_run_filter (fixes, self->instants, -1);
  const LmpFix first = *FIX (fixes, 0);
  g_autoptr (GArray) earlier = g_array_new (FALSE, FALSE, sizeof (LmpFix));
  double unseen = 0;

  for (guint i = first.instant; i-- > 0 && unseen <= EXTENSION_PATIENCE &&
                                INSTANT (self, i)->shot == INSTANT (self, first.instant)->shot;) {
    double ticks = INSTANT (self, i + 1)->time - INSTANT (self, i)->time;

    lmp_kalman_predict (&kalman, ticks);
    LmpBox box = lmp_kalman_get_box (&kalman);
    LmpDetectedBox *detection = find_unmatched (self, i, &box, first.detection.class);
    unseen = detection != NULL ? 0 : unseen + ticks;
    if (detection == NULL)
      continue;
    lmp_kalman_correct (&kalman, &detection->box, lmp_detected_box_estimate_noise (detection));
    g_array_prepend_vals (earlier, &(LmpFix){ i, *detection }, 1);
    detection->strength = 0;
  }
  g_array_prepend_vals (fixes, earlier->data, earlier->len);
}

/* Weak boxes count for less than their variance alone would say, since their errors are alike. */
static double
weigh (const LmpFix *fix, double ticks, double sigma)
{
  return exp (-ticks * ticks / (2 * sigma * sigma)) *
         pow (lmp_detected_box_estimate_noise (&fix->detection), -4);
}

/* The box of fix @index, from a straight line through the centres around it and a mean of the
 * sizes. A box that jumps about is truly moving, so smoothing moves none far. */
static LmpBox
smooth (const LmpHindsight *self, const GArray *fixes, guint index)
{
  const LmpBox *own = &FIX (fixes, index)->detection.box;
  double now = INSTANT (self, FIX (fixes, index)->instant)->time;
  double n = 0, t = 0, tt = 0, x = 0, tx = 0, y = 0, ty = 0, sizes = 0, w = 0, h = 0;
  guint first = index;

  while (first > 0 &&
         now - INSTANT (self, FIX (fixes, first - 1)->instant)->time < 2 * SIZE_SMOOTHING)
    first--;
  for (guint i = first; i < fixes->len; i++) {
    const LmpFix *fix = FIX (fixes, i);
    const LmpBox *box = &fix->detection.box;
    double ticks = INSTANT (self, fix->instant)->time - now;
    if (ticks >= 2 * SIZE_SMOOTHING)
      break;

    double weight = weigh (fix, ticks, SMOOTHING), size_weight = weigh (fix, ticks, SIZE_SMOOTHING);
    n += weight;
    t += weight * ticks;
    tt += weight * (ticks * ticks + 0.01);
    x += weight * lmp_box_centre_x (box);
    tx += weight * ticks * lmp_box_centre_x (box);
    y += weight * lmp_box_centre_y (box);
    ty += weight * ticks * lmp_box_centre_y (box);
    sizes += size_weight;
    w += size_weight * box->w;
    h += size_weight * box->h;
  }
  double spread = n * tt - t * t;
  double dx = (tt * x - t * tx) / spread - lmp_box_centre_x (own);
  double dy = (tt * y - t * ty) / spread - lmp_box_centre_y (own);
  double most = MOST_SMOOTHING * lmp_detected_box_estimate_noise (&FIX (fixes, index)->detection);
  double share = most / MAX (hypot (dx / own->w, dy / own->h), most);

  return lmp_box_around (lmp_box_centre_x (own) + share * dx, lmp_box_centre_y (own) + share * dy,
                         w / sizes, h / sizes);
}

static void
add_waypoint (GArray *waypoints, const LmpInstant *instant, LmpState state, LmpBox box,
              double confidence)
{
  box.x += instant->pan_x;
  box.y += instant->pan_y;
  box = lmp_box_clip (&box, instant->width, instant->height);
  if (box.w <= 0 || box.h <= 0)
    state = LMP_STATE_LOST;
  g_array_append_vals (
      waypoints,
      &(LmpWaypoint){ instant->number, state, box, state == LMP_STATE_LOST ? 0 : confidence }, 1);
}

static GArray *
make_waypoints (const LmpHindsight *self, const GArray *fixes)
{
  GArray *waypoints = g_array_new (FALSE, FALSE, sizeof (LmpWaypoint));
  LmpBox before = { 0 };

  for (guint i = 0; i < fixes->len; i++) {
    const LmpFix *fix = FIX (fixes, i), *last = i > 0 ? fix - 1 : fix;
    const LmpInstant *from = INSTANT (self, last->instant), *to = INSTANT (self, fix->instant);
    LmpBox box = smooth (self, fixes, i);
    double gap = to->time - from->time;

    for (const LmpInstant *instant = from + 1; instant < to; instant++)
      add_waypoint (waypoints, instant, gap <= LONGEST_BRIDGE ? LMP_STATE_DOUBTFUL : LMP_STATE_LOST,
                    lmp_box_mix (&before, &box, (instant->time - from->time) / gap),
                    MIN (last->detection.score, fix->detection.score) / 2);
    add_waypoint (waypoints, to, LMP_STATE_TRACKED, box, fix->detection.score);
    before = box;
  }
  return waypoints;
}

/* Boyer and Moore's vote. */
static int
choose_class (const GArray *fixes)
{
  int class = 0, lead = 0;

  for (guint i = 0; i < fixes->len; i++) {
    if (lead == 0)
      class = FIX (fixes, i)->detection.class;
    lead += FIX (fixes, i)->detection.class == class ? 1 : -1;
  }
  return class;
}

static void
clear_trajectory (gpointer trajectory)
{
  g_array_unref (((LmpTrajectory *) trajectory)->waypoints);
}

GArray *
lmp_hindsight_conclude (LmpHindsight *self)
{
  GArray *trajectories = g_array_new (FALSE, FALSE, sizeof (LmpTrajectory));
  g_autoptr (GPtrArray) fragments = g_ptr_array_new ();

  g_array_set_clear_func (trajectories, clear_trajectory);
  for (guint i = 0; i < self->fragments->len; i++) {
    LmpFragment *fragment = self->fragments->pdata[i];

    /* A bridge that never reached a detection is not believed, unless the shot ended first. */
    if (!ends_shot (self, FIX (fragment->fixes, fragment->fixes->len - 1)->instant))
      drop_bridge (fragment);
    if (!g_hash_table_contains (self->scenery, GUINT_TO_POINTER (fragment->serial)) &&
        (fragment->fixes->len > 1 || is_supported (self, fragment->fixes)))
      g_ptr_array_add (fragments, fragment);
  }
  lmp_fragments_join (fragments, self->instants);

  for (guint i = 0; i < fragments->len; i++) {
    const LmpFragment *first = fragments->pdata[i];
    if (first->is_joined_to)
      continue;

    for (const LmpFragment *fragment = first->next; fragment != NULL; fragment = fragment->next)
      g_array_append_vals (first->fixes, fragment->fixes->data, fragment->fixes->len);
    if (!is_supported (self, first->fixes))
      continue;
    extend_back (self, first->fixes);
    g_array_append_vals (
        trajectories,
        &(LmpTrajectory){ choose_class (first->fixes), make_waypoints (self, first->fixes) }, 1);
  }
  return trajectories;
}
