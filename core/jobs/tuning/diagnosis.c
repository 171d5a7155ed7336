#include "core/jobs/tuning/diagnosis.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/annotation/score/score.h"
#include "core/jobs/tuning/hits.h"

/* A box is drawn round an object if it holds this share of it. */
#define ENCLOSED 0.8

/* The hits that chain up with @first, counted until there are more than a group needs. */
static int
count_neighbors (const GArray *raw, const LmpHit *first, const LmpDetectOptions *options)
{
  g_autoptr (GArray) copy = g_array_copy ((GArray *) raw);
  LmpHit *hits = (LmpHit *) copy->data;
  int joined = 1;

  hits[first - (LmpHit *) raw->data] = hits[0];
  hits[0] = *first;
  for (int member = 0; member < joined && joined <= options->min_neighbors; member++) {
    LmpBox box = lmp_hit_get_box (&hits[member]);

    for (guint i = joined; i < copy->len; i++) {
      LmpHit hit = hits[i];
      LmpBox other = lmp_hit_get_box (&hit);

      if (lmp_windows_are_similar (&box, &other, options->tolerance)) {
        hits[i] = hits[joined];
        hits[joined++] = hit;
      }
    }
  }
  return joined;
}

static gboolean
follow_grouping (LmpDiagnosis *self, LmpDetector *detector, LmpFrame *frame,
                 const LmpDetectOptions *options, const LmpDetection *detection,
                 GCancellable *cancellable, GError **error)
{
  const LmpHit *hit = lmp_hits_find (detection->hits, &self->verdict.window);
  g_autoptr (LmpDetection) whole = NULL;

  if (hit != NULL) {
    self->grouping = LMP_GROUPING_FOUND;
    self->neighbors = hit->neighbors;
    return TRUE;
  }
  /* A scan that stopped at the largest object cannot tell whether this one would be found. */
  if (options->largest_only && detection->hits->len > 0) {
    LmpDetectOptions all_sizes = *options;

    all_sizes.largest_only = FALSE;
    whole = lmp_detector_run (detector, frame, &all_sizes, LMP_DETECT_RAW, cancellable, error);
    if (whole == NULL)
      return FALSE;
    detection = whole;
  }

  const LmpHit *raw = lmp_hits_find (detection->raw, &self->verdict.window);
  if (raw == NULL || lmp_hits_find (detection->hits, &self->verdict.window) != NULL) {
    self->grouping = LMP_GROUPING_NOT_LARGEST;
  } else {
    self->neighbors = count_neighbors (detection->raw, raw, options);
    self->grouping =
        self->neighbors <= options->min_neighbors ? LMP_GROUPING_TOO_FEW : LMP_GROUPING_SWALLOWED;
  }
  return TRUE;
}

gboolean
lmp_diagnose (LmpDetector *detector, LmpFrame *frame, const LmpDetectOptions *options,
              const LmpDetection *detection, const LmpBox *box, LmpDiagnosis *diagnosis,
              GCancellable *cancellable, GError **error)
{
  *diagnosis = (LmpDiagnosis){ *box, lmp_hits_get_overlap (detection->hits, box) };
  if (!lmp_detector_explain (detector, frame, options, box, TRUE, &diagnosis->verdict, cancellable,
                             error))
    return FALSE;
  /* A loose box round an object that was found is no miss, though no window of its size passes. */
  const LmpHit *hit = lmp_hits_find (detection->hits, box);
  LmpBox object = hit != NULL ? lmp_hit_get_box (hit) : *box;
  if (hit != NULL && diagnosis->verdict.fate != LMP_FATE_PASSED &&
      lmp_box_share_in (&object, box) >= ENCLOSED &&
      !lmp_detector_explain (detector, frame, options, &object, TRUE, &diagnosis->verdict,
                             cancellable, error))
    return FALSE;
  return diagnosis->verdict.fate != LMP_FATE_PASSED ||
         follow_grouping (diagnosis, detector, frame, options, detection, cancellable, error);
}

gboolean
lmp_diagnosis_is_found (const LmpDiagnosis *self)
{
  return self->grouping == LMP_GROUPING_FOUND || self->network.fate == LMP_NETWORK_FOUND;
}

char *
lmp_diagnosis_get_title (const LmpDiagnosis *self)
{
  static const char *const fates[] = {
    [LMP_FATE_OUTSIDE] = N_ ("Not searched"), [LMP_FATE_TOO_SMALL] = N_ ("Too small"),
    [LMP_FATE_TOO_LARGE] = N_ ("Too large"),  [LMP_FATE_SKIPPED] = N_ ("Skipped"),
    [LMP_FATE_FLAT] = N_ ("Too flat"),
  };
  static const char *const groupings[] = {
    [LMP_GROUPING_FOUND] = N_ ("Found"),
    [LMP_GROUPING_TOO_FEW] = N_ ("Too few neighbours"),
    [LMP_GROUPING_NOT_LARGEST] = N_ ("Not the largest"),
    [LMP_GROUPING_SWALLOWED] = N_ ("Lost in another group"),
  };

  if (self->network.fate != LMP_NETWORK_NONE)
    return g_strdup (lmp_network_verdict_get_title (&self->network));
  if (self->verdict.fate == LMP_FATE_REJECTED)
    return g_strdup_printf (_ ("Rejected at stage %d"), self->verdict.stage + 1);
  if (self->verdict.fate == LMP_FATE_PASSED)
    return g_strdup (_ (groupings[self->grouping]));
  return g_strdup (_ (fates[self->verdict.fate]));
}

static char *
explain_grouping (const LmpDiagnosis *self, const LmpDetectOptions *options)
{
  switch (self->grouping) {
  case LMP_GROUPING_FOUND:
    return g_strdup_printf (
        ngettext ("%d window here passed every stage. The best cleared the last by %.3f.",
                  "%d windows here passed every stage. The best cleared the last by %.3f.",
                  self->neighbors),
        self->neighbors, self->verdict.margin);
  case LMP_GROUPING_TOO_FEW:
    return g_strdup_printf (
        ngettext ("%d window here passed every stage, and an object needs more than %d.",
                  "%d windows here passed every stage, and an object needs more than %d.",
                  self->neighbors),
        self->neighbors, options->min_neighbors);
  case LMP_GROUPING_NOT_LARGEST:
    return g_strdup (_ ("It passes every stage, but the scan stops at the largest object."));
  default:
    return g_strdup (
        _ ("Enough windows passed, but they lie inside a stronger group or were merged "
           "into one."));
  }
}

static char *
explain_size (const LmpDiagnosis *self, const LmpSetting *setting)
{
  const LmpBox *box = &self->box, *window = &self->verdict.window;
  const char *cause = _ ("The smallest width rules it out.");

  if (window->w == 0)
    return g_strdup (_ ("The picture or the region is smaller than the cascade’s window."));
  if (self->verdict.fate == LMP_FATE_TOO_LARGE)
    cause = setting->options.max_width > 0 ? _ ("The largest width rules it out.")
                                           : _ ("No larger window fits in what is scanned.");
  else if (box->w * box->h < setting->cascade->width * setting->cascade->height)
    cause = _ ("No cascade finds what is smaller than its own window.");
  return g_strdup_printf (_ ("The box is %.0f×%.0f, and the nearest size scanned is %.0f×%.0f. %s"),
                          box->w, box->h, window->w, window->h, cause);
}

static char *
explain_fate (const LmpDiagnosis *self, const LmpSetting *setting)
{
  const LmpWindowVerdict *verdict = &self->verdict;

  if (self->network.fate != LMP_NETWORK_NONE)
    return lmp_network_verdict_explain (&self->network, setting);
  switch (verdict->fate) {
  case LMP_FATE_OUTSIDE:
    return g_strdup (_ ("The box lies outside the search region, or where the mask is black."));
  case LMP_FATE_TOO_SMALL:
  case LMP_FATE_TOO_LARGE:
    return explain_size (self, setting);
  case LMP_FATE_SKIPPED:
    return g_strdup (_ ("The first stage rejected the window to its left, and the scan then leaves "
                        "one out, as OpenCV does."));
  case LMP_FATE_FLAT:
    return g_strdup_printf (
        _ ("Its grey levels have a standard deviation of %g or less, so no stage "
           "looks at it."),
        setting->cascade->floor);
  case LMP_FATE_REJECTED:
    return g_strdup_printf (_ ("The best window here scored %.3f at stage %d of %d, which asks for "
                               "%.3f: short by %.3f."),
                            verdict->score, verdict->stage + 1, setting->cascade->n_stages,
                            verdict->score - verdict->margin, -verdict->margin);
  default:
    return explain_grouping (self, &setting->options);
  }
}

char *
lmp_diagnosis_explain (const LmpDiagnosis *self, const LmpSetting *setting)
{
  g_autofree char *fate = explain_fate (self, setting), *near_miss = NULL;

  if (lmp_diagnosis_is_found (self) && self->overlap <= LMP_RIGHT_OVERLAP)
    near_miss = g_strdup_printf (
        _ ("The hit overlaps the box by only %.0f%%, which Measure would count as a miss."),
        floor (100 * self->overlap));
  return g_strjoin (" ", fate, near_miss, NULL);
}

int
lmp_stage_count_trees (const LmpCascade *cascade, int stage)
{
  const LmpStage *own = &cascade->stages[stage];
  int trees = 0;

  for (int i = own->first; i < own->first + own->count; i++)
    trees += cascade->nodes[i].place == 0;
  return trees;
}

const LmpTreeNode *
lmp_stage_get_tree (const LmpCascade *cascade, int stage, int tree, int *n_nodes)
{
  const LmpTreeNode *root = cascade->nodes + cascade->stages[stage].first;
  const LmpTreeNode *end = root + cascade->stages[stage].count;

  for (;; root += *n_nodes, tree--) {
    *n_nodes = 1;
    while (root + *n_nodes < end && root[*n_nodes].place != 0)
      ++*n_nodes;
    if (tree == 0 || root + *n_nodes == end)
      return root;
  }
}
