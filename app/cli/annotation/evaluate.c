#include <glib/gi18n.h>
#include <math.h>

#include "app/cli/commands.h"
#include "app/cli/values.h"
#include "core/annotation/formats/import.h"
#include "core/annotation/score.h"
#include "core/compute/error.h"

#define UNSET (-1)

typedef struct {
  const char *path;
  LmpAnnotation *annotation;
  LmpContent content;
  gint64 frames;
} Input;

static void
clear_input (Input *self)
{
  g_clear_pointer (&self->annotation, lmp_annotation_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Input, clear_input)

static gboolean
read_input (Input *self, const char *path, const char *format, GError **error)
{
  self->path = path;
  self->annotation = lmp_import (path, format, NULL, &self->content, error);
  if (self->annotation == NULL)
    return FALSE;
  self->frames = lmp_annotation_get_clip (self->annotation)->frames;
  return TRUE;
}

static void
print_share (const char *name, double value)
{
  /* The sign of a NaN depends on the processor. */
  g_print ("%s\t%.3f\n", name, fabs (value));
}

static void
print_tally (const LmpTally *tally)
{
  print_share ("precision", lmp_tally_get_precision (tally));
  print_share ("recall", lmp_tally_get_recall (tally));
}

/* The mean of the values that are numbers. */
typedef struct {
  double sum;
  guint count;
} Mean;

static void
add_to_mean (Mean *self, double value)
{
  self->sum += isnan (value) ? 0 : value;
  self->count += !isnan (value);
}

static void
print_mean (const char *name, const Mean *mean)
{
  print_share (name, mean->count > 0 ? mean->sum / mean->count : NAN);
}

/* Each track weighs the same. Its first frame was given to the tracker, and is not scored. */
static void
score_tracks (const Input *result, const Input *truth, gint64 first, gint64 last, gboolean each)
{
  g_autofree const LmpTrack **partners =
      lmp_score_pair_tracks (result->annotation, truth->annotation);
  Mean auc = { 0 }, f = { 0 }, absent = { 0 }, precision = { 0 }, recall = { 0 };

  if (each)
    g_print ("track\ttruth\tauc\tf\tabsent\n");
  for (guint i = 0; i < lmp_annotation_count_tracks (result->annotation); i++) {
    const LmpTrack *track = lmp_annotation_get_track (result->annotation, i);
    const LmpMark *start = lmp_track_find (track, 0, 1, LMP_MARKS_ANY);
    if (start == NULL)
      continue;

    LmpScore score =
        lmp_score_track (track, partners[i], first != UNSET ? first : start->frame + 1, last);
    /* A track that follows nothing has failed, though it has no true frames to count. */
    if (partners[i] == NULL)
      score.auc = 0;
    add_to_mean (&auc, score.auc);
    add_to_mean (&f, lmp_tally_get_f (&score.tally));
    add_to_mean (&absent, score.absent);
    add_to_mean (&precision, lmp_tally_get_precision (&score.tally));
    add_to_mean (&recall, lmp_tally_get_recall (&score.tally));
    if (each) {
      g_print ("%u\t%u\t%.3f\t%.3f\t%.3f\n", track->id, partners[i] != NULL ? partners[i]->id : 0,
               fabs (score.auc), fabs (lmp_tally_get_f (&score.tally)), fabs (score.absent));
    }
  }
  if (each)
    return;
  print_mean ("auc", &auc);
  print_mean ("f", &f);
  print_mean ("absent", &absent);
  print_mean ("precision", &precision);
  print_mean ("recall", &recall);
}

static gboolean
evaluate (const Input *result, const Input *truth, gint64 first, gint64 last, gboolean each,
          GError **error)
{
  if (lmp_annotation_count_tracks (truth->annotation) == 0) {
    g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID, _ ("%s: The truth has no boxes"),
                 truth->path);
    return FALSE;
  }
  if (last == UNSET && result->content == LMP_CONTENT_LINES &&
      truth->content == LMP_CONTENT_LINES && result->frames != truth->frames) {
    g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID,
                 ngettext ("%s: There is %lld line, but the truth has %lld",
                           "%s: There are %lld lines, but the truth has %lld", result->frames),
                 result->path, (long long) result->frames, (long long) truth->frames);
    return FALSE;
  }

  /* A result that lists its lost frames too says itself how far it went. */
  gboolean complete =
      result->content == LMP_CONTENT_RESULTS || result->content == LMP_CONTENT_LINES;
  gint64 end = MAX (result->frames, truth->frames) - 1;
  if (truth->content == LMP_CONTENT_LINES)
    end = truth->frames - 1;
  last = MIN (end, last != UNSET ? last : complete ? result->frames - 1 : end);

  if (result->content != LMP_CONTENT_DETECTIONS) {
    score_tracks (result, truth, first, last, each);
    return TRUE;
  }
  LmpTally tally = lmp_score_boxes (result->annotation, truth->annotation, MAX (first, 0), last);
  print_tally (&tally);
  print_share ("f", lmp_tally_get_f (&tally));
  return TRUE;
}

static gboolean
run (int argc, char **argv, GCancellable *interrupt, GError **error)
{
  const char *result_format = NULL, *truth_format = NULL, *from = NULL, *to = NULL;
  gint64 first, last;
  gboolean each = FALSE;
  const GOptionEntry entries[] = {
    { "from", 0, 0, G_OPTION_ARG_FILENAME, &from, N_ ("The first frame to score"), "N" },
    { "to", 0, 0, G_OPTION_ARG_FILENAME, &to, N_ ("The last frame to score"), "N" },
    { "tracks", 0, 0, G_OPTION_ARG_NONE, &each, N_ ("Print a row for each track, not the means") },
    { "format", 0, 0, G_OPTION_ARG_FILENAME, &result_format,
      N_ ("The result’s format, as for import"), N_ ("FORMAT") },
    { "truth-format", 0, 0, G_OPTION_ARG_FILENAME, &truth_format, N_ ("The truth’s format"),
      N_ ("FORMAT") },
    { NULL },
  };
  g_auto (GStrv) operands = lmp_cli_parse (argc, argv, _ ("RESULT TRUTH"), 2, 2, entries, error);
  g_auto (Input) result = { 0 }, truth = { 0 };

  if (operands == NULL || !lmp_cli_parse_frame ("--from", from, &first, error) ||
      !lmp_cli_parse_frame ("--to", to, &last, error))
    return FALSE;
  if (last != UNSET && last < first)
    return lmp_cli_usage_error (error, _ ("--from and --to must be frames, in that order"));
  if ((result_format != NULL && !lmp_import_check_format (result_format, error)) ||
      (truth_format != NULL && !lmp_import_check_format (truth_format, error)))
    return lmp_cli_blame_usage (error);
  return read_input (&result, operands[0], result_format, error) &&
         read_input (&truth, operands[1], truth_format, error) &&
         evaluate (&result, &truth, first, last, each, error);
}

const LmpCommand lmp_command_evaluate = { "evaluate",
                                          N_ ("Score tracks or detections against the truth"), run,
                                          "walk.limpet truth.txt" };
