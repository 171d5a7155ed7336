#include "core/jobs/tuning/remedy.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/detect/cascade-file.h"
#include "core/jobs/tuning/hits.h"

/* Widths that are sure to take in the object, as shares of its box's. */
#define NARROWEST 0.7
#define WIDEST 1.4
/* Degrees between the turns that are tried. A network bears more tilt than a cascade. */
#define CASCADE_TURN 15
#define NETWORK_TURN 30
#define FINE_SCALE_FACTOR 1.05
/* Scores are offered in twentieths, and never below this. */
#define SCORE_STEPS 20
#define LOWEST_SCORE 0.1

LmpAttempt
lmp_attempt_from_question (const LmpQuestion *question)
{
  return (LmpAttempt){ lmp_setting_ref (question->settings[0]), question->stop_after[0],
                       question->alteration, question->query };
}

LmpAttempt
lmp_attempt_copy (const LmpAttempt *self)
{
  lmp_setting_ref (self->setting);
  return *self;
}

gboolean
lmp_attempt_equal (const LmpAttempt *a, const LmpAttempt *b)
{
  return a->setting == b->setting && a->stop_after == b->stop_after &&
         lmp_alteration_equal (&a->alteration, &b->alteration) && lmp_box_equal (&a->box, &b->box);
}

void
lmp_attempt_clear (LmpAttempt *self)
{
  g_clear_pointer (&self->setting, lmp_setting_unref);
}

LmpMiss *
lmp_miss_new (const LmpAnswer *answer)
{
  if (answer->asked.query.w <= 0 || lmp_diagnosis_is_found (&answer->diagnosis))
    return NULL;

  LmpMiss *self = g_new (LmpMiss, 1);
  *self = (LmpMiss){ lmp_frame_ref (answer->asked.update->frame),
                     lmp_attempt_from_question (&answer->asked), answer->diagnosis,
                     answer->scans[0]->detection->hits->len -
                         (answer->diagnosis.overlap > LMP_FOUND_OVERLAP) };
  return self;
}

void
lmp_miss_free (LmpMiss *self)
{
  lmp_frame_unref (self->frame);
  lmp_attempt_clear (&self->attempt);
  g_free (self);
}

const char *
lmp_remedy_kind_get_name (LmpRemedyKind kind)
{
  static const char *const names[LMP_N_REMEDIES] = {
    /* Translators: this and the following stand in a list after “Tried:”. */
    [LMP_REMEDY_STAGES] = N_ ("all stages"),
    [LMP_REMEDY_LARGEST] = N_ ("keeping smaller objects"),
    [LMP_REMEDY_REGION] = N_ ("the whole picture"),
    [LMP_REMEDY_MASK] = N_ ("no mask"),
    [LMP_REMEDY_SIZES] = N_ ("other sizes"),
    [LMP_REMEDY_ALL_LIMITS] = N_ ("no limits at all"),
    [LMP_REMEDY_TURN] = N_ ("turning the picture"),
    [LMP_REMEDY_BLUR] = N_ ("no blur"),
    [LMP_REMEDY_DIMMING] = N_ ("no dimming"),
    [LMP_REMEDY_EQUALISE] = N_ ("equalising on and off"),
    [LMP_REMEDY_PLAIN_PICTURE] = N_ ("the plain picture"),
    [LMP_REMEDY_NEIGHBORS] = N_ ("fewer neighbours"),
    [LMP_REMEDY_SCORE] = N_ ("a lower minimum score"),
    [LMP_REMEDY_SCALE_FACTOR] = N_ ("a lower scale factor"),
    [LMP_REMEDY_STEP] = N_ ("a smaller step"),
    [LMP_REMEDY_TOLERANCE] = N_ ("another grouping tolerance"),
    [LMP_REMEDY_DETAIL] = N_ ("more and less detail"),
    [LMP_REMEDY_CASCADE] = N_ ("similar stock cascades"),
  };

  return _ (names[kind]);
}

void
lmp_remedy_free (LmpRemedy *self)
{
  lmp_attempt_clear (&self->attempt);
  g_free (self->title);
  g_free (self);
}

typedef struct {
  const LmpMiss *miss;
  const LmpSetting *setting; /* the miss's */
  LmpRemedyKind kind;
  GPtrArray *remedies;
} List;

/* Adds a remedy that changes nothing yet, and whose setting the caller may change. */
G_GNUC_PRINTF (3, 4)
static LmpAttempt *
add (List *list, gboolean is_lax, const char *format, ...)
{
  LmpRemedy *remedy = g_new (LmpRemedy, 1);
  va_list args;

  va_start (args, format);
  *remedy = (LmpRemedy){ list->kind, g_strdup_vprintf (format, args), list->miss->attempt, is_lax };
  va_end (args);
  remedy->attempt.setting = lmp_setting_copy (list->setting);
  g_ptr_array_add (list->remedies, remedy);
  return &remedy->attempt;
}

/* Limits on the search */

static void
list_sizes (List *list)
{
  const LmpDetectOptions *options = &list->setting->options;
  int least = floor (NARROWEST * list->miss->attempt.box.w);
  int most = ceil (WIDEST * list->miss->attempt.box.w);
  gboolean lowers = options->min_width > least;
  gboolean raises = options->max_width > 0 && options->max_width < most;

  if (list->miss->diagnosis.grouping == LMP_GROUPING_SWALLOWED || (lowers && raises)) {
    LmpSetting *setting =
        add (list, FALSE, _ ("Search widths from %d to %d"), least, most)->setting;

    setting->options.min_width = least;
    setting->options.max_width = most;
  } else if (lowers) {
    add (list, FALSE, _ ("Lower the smallest width to %d"), least)->setting->options.min_width =
        least;
  } else if (raises) {
    add (list, FALSE, _ ("Raise the largest width to %d"), most)->setting->options.max_width = most;
  }
}

static void
list_all_limits (List *list)
{
  const LmpDetectOptions *options = &list->setting->options;
  int limits = (options->region.w > 0) + (options->mask != NULL) + (options->largest_only != 0) +
               (options->min_width > 0 || options->max_width > 0);

  if (limits < 2)
    return;

  LmpSetting *setting = add (list, FALSE, "%s", _ ("Search everywhere, at every size"))->setting;
  lmp_setting_set_mask (setting, NULL);
  setting->options.region = (LmpBox){ 0 };
  setting->options.min_width = setting->options.max_width = 0;
  setting->options.largest_only = FALSE;
}

static void
list_limits (List *list)
{
  const LmpDetectOptions *options = &list->setting->options;

  if (list->kind == LMP_REMEDY_LARGEST && options->largest_only)
    add (list, FALSE, "%s", _ ("Turn off “Largest only”"))->setting->options.largest_only = FALSE;
  else if (list->kind == LMP_REMEDY_REGION && options->region.w > 0)
    add (list, FALSE, "%s", _ ("Search the whole picture"))->setting->options.region =
        (LmpBox){ 0 };
  else if (list->kind == LMP_REMEDY_MASK && options->mask != NULL)
    lmp_setting_set_mask (add (list, FALSE, "%s", _ ("Remove the mask"))->setting, NULL);
  else if (list->kind == LMP_REMEDY_SIZES)
    list_sizes (list);
  else if (list->kind == LMP_REMEDY_ALL_LIMITS)
    list_all_limits (list);
}

/* The picture */

static void
turn (const LmpMiss *miss, LmpAttempt *attempt, int angle)
{
  const LmpAttempt *old = &miss->attempt;

  attempt->alteration.angle = angle;
  lmp_alteration_pivot_on (&attempt->alteration, &old->alteration, miss->frame, &old->box);
  attempt->box =
      lmp_alteration_move_box (&old->alteration, &attempt->alteration, miss->frame, &old->box);
}

static void
list_turns (List *list)
{
  const double now = list->miss->attempt.alteration.angle;
  const int step = lmp_setting_is_network (list->setting) ? NETWORK_TURN : CASCADE_TURN;

  if (now != 0)
    turn (list->miss, add (list, FALSE, "%s", _ ("Turn the picture back")), 0);
  /* Right and left by turns, and further each time. A half turn is the same both ways. */
  for (int angle = step; angle != -180; angle = angle > 0 ? -angle : step - angle) {
    if (now == 0)
      turn (list->miss, add (list, FALSE, _ ("Turn the picture by %d°"), angle), angle);
    else if (angle != now)
      turn (list->miss, add (list, FALSE, _ ("Turn the picture to %d°"), angle), angle);
  }
}

static void
list_alterations (List *list)
{
  const LmpAlteration *now = &list->miss->attempt.alteration;
  int changes = (now->blur > 0) + (now->dimming > 0) + (now->equalise != 0) + (now->angle != 0);

  if (list->kind == LMP_REMEDY_TURN) {
    list_turns (list);
  } else if (list->kind == LMP_REMEDY_BLUR && now->blur > 0) {
    add (list, FALSE, "%s", _ ("Stop blurring the picture"))->alteration.blur = 0;
  } else if (list->kind == LMP_REMEDY_DIMMING && now->dimming > 0) {
    add (list, FALSE, "%s", _ ("Stop dimming the picture"))->alteration.dimming = 0;
  } else if (list->kind == LMP_REMEDY_EQUALISE) {
    const char *title =
        now->equalise ? _ ("Stop equalising the picture") : _ ("Equalise the picture");

    add (list, FALSE, "%s", title)->alteration.equalise = !now->equalise;
  } else if (list->kind == LMP_REMEDY_PLAIN_PICTURE && changes > 1) {
    LmpAttempt *attempt = add (list, FALSE, "%s", _ ("Go back to the plain picture"));

    attempt->alteration = (LmpAlteration){ 0 };
    turn (list->miss, attempt, 0);
  }
}

/* The detector */

static void
list_network_options (List *list)
{
  const LmpNetworkVerdict *verdict = &list->miss->diagnosis.network;
  const double score = floor ((double) verdict->score * SCORE_STEPS) / SCORE_STEPS;
  const double details[] = { fmin (2 * list->setting->detail, LMP_MAX_DETAIL),
                             fmax (list->setting->detail / 2, LMP_MIN_DETAIL) };

  if (list->kind == LMP_REMEDY_SCORE && verdict->fate == LMP_NETWORK_WEAK && score >= LOWEST_SCORE)
    add (list, score < LMP_DEFAULT_LEAST_SCORE, _ ("Lower the minimum score to %g"), score)
        ->setting->least_score = score;
  for (guint i = 0; list->kind == LMP_REMEDY_DETAIL && i < G_N_ELEMENTS (details); i++) {
    double detail = round (100 * details[i]) / 100;

    if (detail != list->setting->detail)
      add (list, FALSE, _ ("Set the detail to %g"), detail)->setting->detail = detail;
  }
}

/* A cascade for smiles or eyes fires on much that is neither, so only those for the same kind of
 * object are tried. */
static const char *
find_family (const char *name)
{
  static const char *const families[] = { "catface", "face", "eye", "body", "plate" };
  g_autofree char *base = g_path_get_basename (name);

  for (guint i = 0; i < G_N_ELEMENTS (families); i++)
    if (strstr (base, families[i]) != NULL)
      return families[i];
  return NULL;
}

static void
list_cascades (List *list)
{
  const char *own = list->setting->name, *family = own != NULL ? find_family (own) : NULL;
  g_auto (GStrv) names = lmp_cascade_list_stock ();

  for (char **name = names; family != NULL && *name != NULL; name++)
    if (find_family (*name) == family && !g_str_equal (*name, own))
      lmp_setting_set_cascade (add (list, TRUE, _ ("Use the cascade %s"), *name)->setting, *name,
                               NULL);
}

static void
list_tolerances (List *list)
{
  const double now = list->setting->options.tolerance;
  const double usual = lmp_detect_options_default ().tolerance;
  const double tolerances[] = { usual, usual / 2, usual / 4 };
  gboolean splits = list->miss->diagnosis.grouping == LMP_GROUPING_SWALLOWED;

  for (guint i = 0; i < G_N_ELEMENTS (tolerances); i++)
    if (splits ? tolerances[i] < now : tolerances[i] > now && i == 0)
      add (list, i > 0, _ ("Set the grouping tolerance to %g"), tolerances[i])
          ->setting->options.tolerance = tolerances[i];
}

static void
list_cascade_options (List *list)
{
  const LmpDetectOptions *options = &list->setting->options, usual = lmp_detect_options_default ();
  const LmpDiagnosis *diagnosis = &list->miss->diagnosis;
  const double factors[] = { usual.scale_factor, FINE_SCALE_FACTOR };
  /* With no neighbours at all, every stray window would count as an object. */
  const int neighbors = diagnosis->grouping == LMP_GROUPING_TOO_FEW ? diagnosis->neighbors - 1 : 0;

  if (list->kind == LMP_REMEDY_NEIGHBORS && neighbors > 0)
    add (list, neighbors < usual.min_neighbors, _ ("Lower the neighbours to %d"), neighbors)
        ->setting->options.min_neighbors = neighbors;
  else if (list->kind == LMP_REMEDY_STEP && options->step != 1)
    add (list, TRUE, "%s", _ ("Set the step to 1"))->setting->options.step = 1;
  else if (list->kind == LMP_REMEDY_TOLERANCE)
    list_tolerances (list);
  else if (list->kind == LMP_REMEDY_CASCADE)
    list_cascades (list);
  for (guint i = 0; list->kind == LMP_REMEDY_SCALE_FACTOR && i < G_N_ELEMENTS (factors); i++)
    if (factors[i] < options->scale_factor)
      add (list, i > 0, _ ("Lower the scale factor to %g"), factors[i])
          ->setting->options.scale_factor = factors[i];
}

static gboolean
suits_reason (const LmpMiss *miss, LmpRemedyKind kind)
{
  const LmpDiagnosis *diagnosis = &miss->diagnosis;
  gboolean is_network = lmp_setting_is_network (miss->attempt.setting);

  /* The first few stages pass nearly anything, so nothing else could be judged with them. */
  if (lmp_setting_is_cut_by (miss->attempt.setting, miss->attempt.stop_after))
    return kind == LMP_REMEDY_STAGES;
  if (diagnosis->grouping == LMP_GROUPING_NOT_LARGEST ||
      diagnosis->network.fate == LMP_NETWORK_NOT_LARGEST)
    return kind == LMP_REMEDY_LARGEST || kind == LMP_REMEDY_ALL_LIMITS;
  if (diagnosis->grouping == LMP_GROUPING_SWALLOWED)
    return kind == LMP_REMEDY_SIZES || kind == LMP_REMEDY_TOLERANCE;
  if (is_network ? diagnosis->network.fate == LMP_NETWORK_OUTSIDE
                 : diagnosis->verdict.fate == LMP_FATE_OUTSIDE)
    return kind == LMP_REMEDY_REGION || kind == LMP_REMEDY_MASK || kind == LMP_REMEDY_ALL_LIMITS ||
           (kind == LMP_REMEDY_TURN && miss->attempt.alteration.angle != 0);
  return kind != LMP_REMEDY_STAGES;
}

GPtrArray *
lmp_remedy_list (const LmpMiss *miss, LmpRemedyKind kind)
{
  List list = { miss, miss->attempt.setting, kind,
                g_ptr_array_new_with_free_func ((GDestroyNotify) lmp_remedy_free) };

  if (!suits_reason (miss, kind))
    return list.remedies;
  if (kind == LMP_REMEDY_STAGES)
    add (&list, FALSE, "%s", _ ("Use all stages"))->stop_after = 0;
  else if (kind <= LMP_REMEDY_ALL_LIMITS)
    list_limits (&list);
  else if (kind <= LMP_REMEDY_PLAIN_PICTURE)
    list_alterations (&list);
  else if (lmp_setting_is_network (list.setting))
    list_network_options (&list);
  else
    list_cascade_options (&list);
  return list.remedies;
}
