#include "core/jobs/tuning/advice.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/jobs/tuning/hits.h"

/* What counts as near the box, in shares of its size. */
#define NEAR_SIDE 2.0
#define NEAR_NARROWEST 0.55
#define NEAR_WIDEST 1.5
#define WHOLE_SCANS_PER_KIND 2
/* One of so many turns may gain a little by luck. To count, it needs this many raw hits and so many
 * times those that the box has now, or this much more of a network's score. */
#define TURN_HITS 4
#define TURN_GAIN 2
#define TURN_SCORE_GAIN 0.1
/* No turn at all is preferred while it has this share of the best one's promise. */
#define UPRIGHT_SHARE 0.5
/* A lax remedy may add this many other objects, or as many as there were. */
#define SPARE_OBJECTS 2

typedef struct {
  LmpQueue *queue;
  const LmpMiss *miss;
  GCancellable *cancellable;
  LmpAdvice *advice;
  gboolean is_network;

  LmpLabScanner scanner;
  LmpFrame *upright; /* the frame under @look, which has no turn */
  LmpAlteration look;
  double present; /* the promise of the attempt that missed */
  double turned;  /* that of the turn which is advised, or 0 */
} Search;

static void
search_clear (Search *self)
{
  lmp_queue_finish (self->queue, NULL);
  lmp_lab_scanner_clear (&self->scanner);
  g_clear_pointer (&self->upright, lmp_frame_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Search, search_clear)

/* The picture that @attempt scans, at least within @area (nullable). */
static LmpFrame *
make_picture (Search *self, const LmpAttempt *attempt, const LmpBox *area, GError **error)
{
  LmpAlteration look = attempt->alteration;

  if (g_cancellable_set_error_if_cancelled (self->cancellable, error))
    return NULL;
  look.angle = 0;
  if (self->upright == NULL || !lmp_alteration_equal (&look, &self->look)) {
    g_clear_pointer (&self->upright, lmp_frame_unref);
    self->upright = lmp_alteration_apply (&look, self->queue, self->miss->frame, error);
    self->look = look;
  }
  if (self->upright == NULL)
    return NULL;
  return attempt->alteration.angle != 0
             ? lmp_alteration_turn (&attempt->alteration, self->upright, area)
             : lmp_frame_ref (self->upright);
}

/* A setting that searches only the part of @attempt's places and sizes that is near its box; NULL
 * if there is none. */
static LmpSetting *
narrow_down (const LmpAttempt *attempt, const LmpFrame *frame)
{
  g_autoptr (LmpSetting) near = lmp_setting_copy (attempt->setting);
  LmpDetectOptions *options = &near->options;
  const LmpBox *box = &attempt->box;
  double side = ceil (NEAR_SIDE * fmax (box->w, box->h));
  LmpBox area = { floor (lmp_box_centre_x (box) - side / 2),
                  floor (lmp_box_centre_y (box) - side / 2), side, side };

  if (options->region.w > 0)
    area = lmp_box_intersect (&area, &options->region);
  options->region = lmp_box_clip (&area, frame->width, frame->height);
  options->largest_only = FALSE;
  if (near->cascade != NULL) {
    double width = sqrt (box->w * box->h * near->cascade->width / near->cascade->height);
    int most = options->max_width > 0 ? MAX (options->max_width, options->min_width) : G_MAXINT;

    options->min_width = fmax (options->min_width, NEAR_NARROWEST * width);
    options->max_width = fmin (most, ceil (NEAR_WIDEST * width));
    options->min_neighbors = 1;
    lmp_setting_fit_sizes (near);
    if (options->max_width < options->min_width)
      return NULL;
  }
  return options->region.w >= 1 && options->region.h >= 1 ? g_steal_pointer (&near) : NULL;
}

/* The raw hits, or a network's score, that @attempt gives the object when it looks only there. */
static gboolean
measure_promise (Search *self, const LmpAttempt *attempt, double *promise, GError **error)
{
  g_autoptr (LmpSetting) near = narrow_down (attempt, self->miss->frame);

  *promise = 0;
  if (near == NULL)
    return TRUE;

  g_autoptr (LmpFrame) picture = make_picture (self, attempt, &near->options.region, error);
  g_autoptr (LmpLabScan) scan = picture != NULL
                                    ? lmp_lab_scanner_run (&self->scanner, self->queue, near,
                                                           picture, FALSE, self->cancellable, error)
                                    : NULL;
  if (scan == NULL)
    return FALSE;

  const LmpHit *hit = lmp_hits_find (
      self->is_network ? scan->detection->raw : scan->detection->hits, &attempt->box);
  if (hit != NULL)
    *promise = self->is_network ? hit->score : (double) hit->neighbors;
  return TRUE;
}

/* A network sees a part of the picture at another scale, which says little but how well it is
 * turned. */
static gboolean
is_screened (const Search *self, LmpRemedyKind kind)
{
  return !self->is_network || kind == LMP_REMEDY_TURN;
}

static gboolean
is_promising (const Search *self, const LmpRemedy *remedy)
{
  const LmpSetting *setting = remedy->attempt.setting;
  /* The windows near the box are not quite those of the whole scan, so half is enough here. */
  double needed =
      (self->is_network ? setting->least_score : setting->options.min_neighbors + 1) / 2;

  /* Where a tilt is the cause, what does worse than turning finds the object only by luck. */
  if (remedy->promise < self->turned)
    return FALSE;
  if (remedy->kind == LMP_REMEDY_TURN && remedy->attempt.alteration.angle != 0)
    needed = fmax (needed, self->is_network ? self->present + TURN_SCORE_GAIN
                                            : fmax (TURN_HITS, TURN_GAIN * self->present));
  return !is_screened (self, remedy->kind) || remedy->promise >= needed;
}

/* Runs @remedy as the lab would once it is applied. */
static gboolean
try_whole (Search *self, LmpRemedy *remedy, LmpTrial *trial, GError **error)
{
  LmpAttempt *attempt = &remedy->attempt;
  g_autoptr (LmpFrame) picture = make_picture (self, attempt, NULL, error);
  g_autoptr (LmpLabScan) scan =
      picture != NULL ? lmp_lab_scanner_run (&self->scanner, self->queue, attempt->setting, picture,
                                             FALSE, self->cancellable, error)
                      : NULL;

  self->advice->whole_scans++;
  *trial = LMP_TRIAL_FAILED;
  if (scan == NULL)
    return FALSE;

  const LmpHit *hit = lmp_hits_find (scan->detection->hits, &attempt->box);
  if (hit == NULL)
    return TRUE;
  remedy->hit = *hit;
  remedy->extra = (int) scan->detection->hits->len - 1 - (int) self->miss->objects;
  /* If a hit lay across the box all along, the box itself must pass, or anything would "find" it.
   */
  if (self->miss->diagnosis.overlap <= LMP_FOUND_OVERLAP)
    attempt->box = lmp_hit_get_box (hit);
  if (remedy->is_lax && remedy->extra > (int) MAX (SPARE_OBJECTS, self->miss->objects)) {
    *trial = LMP_TRIAL_FLOODED;
    return TRUE;
  }

  LmpDiagnosis diagnosis;
  if (!self->is_network &&
      !lmp_diagnose (self->scanner.detector, picture, &attempt->setting->options, scan->detection,
                     &attempt->box, &diagnosis, self->cancellable, error))
    return FALSE;
  if (self->is_network || lmp_diagnosis_is_found (&diagnosis))
    *trial = LMP_TRIAL_FOUND;
  return TRUE;
}

static int
compare_promise (gconstpointer first, gconstpointer second)
{
  const LmpRemedy *remedies[] = { *(LmpRemedy *const *) first, *(LmpRemedy *const *) second };
  double ranks[G_N_ELEMENTS (remedies)];

  for (guint i = 0; i < G_N_ELEMENTS (remedies); i++)
    ranks[i] =
        remedies[i]->promise / (remedies[i]->attempt.alteration.angle == 0 ? UPRIGHT_SHARE : 1);
  return (ranks[0] < ranks[1]) - (ranks[0] > ranks[1]);
}

static gboolean
screen (Search *self, GPtrArray *remedies, LmpRemedyKind kind, GError **error)
{
  for (guint i = 0; i < remedies->len; i++) {
    LmpRemedy *remedy = remedies->pdata[i];

    /* A stock cascade that cannot be read is no remedy. */
    if (!lmp_setting_load (remedy->attempt.setting, NULL))
      continue;
    remedy->promise = self->present;
    if (is_screened (self, kind) &&
        !measure_promise (self, &remedy->attempt, &remedy->promise, error))
      return FALSE;
  }
  /* Of the other kinds, the mildest that works is the best. */
  if (kind == LMP_REMEDY_TURN || kind == LMP_REMEDY_CASCADE)
    g_ptr_array_sort (remedies, compare_promise);
  return TRUE;
}

static gboolean
try_kind (Search *self, LmpRemedyKind kind, GError **error)
{
  LmpAdvice *advice = self->advice;
  g_autoptr (GPtrArray) remedies = lmp_remedy_list (self->miss, kind);
  int most = MIN (advice->whole_scans + WHOLE_SCANS_PER_KIND, LMP_MOST_WHOLE_SCANS);

  if (remedies->len == 0)
    return TRUE;
  if (!screen (self, remedies, kind, error))
    return FALSE;
  advice->trials[kind] = LMP_TRIAL_FAILED;
  for (guint i = 0; i < remedies->len && advice->whole_scans < most; i++) {
    LmpRemedy *remedy = remedies->pdata[i];
    LmpTrial trial;

    if (!is_promising (self, remedy))
      continue;
    if (!try_whole (self, remedy, &trial, error))
      return FALSE;
    advice->trials[kind] = MAX (advice->trials[kind], trial);
    if (trial == LMP_TRIAL_FOUND) {
      if (kind == LMP_REMEDY_TURN)
        self->turned = remedy->promise;
      g_ptr_array_add (advice->remedies, g_ptr_array_steal_index (remedies, i));
      break;
    }
  }
  return TRUE;
}

/* These do several things at once, so they are for when no single one is enough. */
static gboolean
is_last_resort (LmpRemedyKind kind)
{
  return kind == LMP_REMEDY_ALL_LIMITS || kind == LMP_REMEDY_PLAIN_PICTURE;
}

LmpAdvice *
lmp_advice_seek (LmpQueue *queue, const LmpMiss *miss, GCancellable *cancellable, GError **error)
{
  g_autoptr (LmpAdvice) advice = g_new0 (LmpAdvice, 1);
  g_auto (Search)
      search = { queue, miss, cancellable, advice, lmp_setting_is_network (miss->attempt.setting) };

  advice->remedies = g_ptr_array_new_with_free_func ((GDestroyNotify) lmp_remedy_free);
  if (!measure_promise (&search, &miss->attempt, &search.present, error))
    return NULL;
  for (LmpRemedyKind kind = 0; kind < LMP_N_REMEDIES; kind++) {
    if (advice->remedies->len == LMP_MOST_REMEDIES || advice->whole_scans == LMP_MOST_WHOLE_SCANS)
      break;
    if ((advice->remedies->len == 0 || !is_last_resort (kind)) && !try_kind (&search, kind, error))
      return NULL;
  }
  return g_steal_pointer (&advice);
}

void
lmp_advice_free (LmpAdvice *self)
{
  g_ptr_array_unref (self->remedies);
  g_free (self);
}

static char *
list_trials (const LmpAdvice *self, LmpTrial trial)
{
  const char *names[LMP_N_REMEDIES + 1] = { NULL };
  int count = 0;

  for (LmpRemedyKind kind = 0; kind < LMP_N_REMEDIES; kind++)
    if (self->trials[kind] == trial)
      names[count++] = lmp_remedy_kind_get_name (kind);
  return g_strjoinv (", ", (char **) names);
}

char *
lmp_advice_describe_failure (const LmpAdvice *self)
{
  g_autofree char *failed = list_trials (self, LMP_TRIAL_FAILED);
  g_autofree char *flooded = list_trials (self, LMP_TRIAL_FLOODED);
  GString *text = g_string_new (_ ("No remedy was found."));

  if (*failed != '\0') {
    g_string_append_c (text, ' ');
    /* Translators: %s is a list, such as “turning the picture, a smaller step”. */
    g_string_append_printf (text, _ ("Tried: %s."), failed);
  }
  if (*flooded != '\0') {
    g_string_append_c (text, ' ');
    /* Translators: %s is a list, such as “fewer neighbours, a smaller step”. */
    g_string_append_printf (text, _ ("These find it, but much else too: %s."), flooded);
  }
  return g_string_free (text, FALSE);
}
