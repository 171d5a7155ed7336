#include <glib/gi18n.h>
#include <math.h>

#include "app/cli/commands.h"
#include "app/cli/progress.h"
#include "app/cli/values.h"
#include "core/annotation/cursor.h"
#include "core/annotation/formats/read/import.h"
#include "core/annotation/project/project.h"
#include "core/annotation/score/mot.h"
#include "core/base/error.h"
#include "core/media/picture.h"

#define UNSET (-1)

typedef struct {
  const char *path, *format;
  LmpImport *import;
  const LmpAnnotation *annotation;
  LmpContent content;
  gint64 frames;
} Input;

static void
clear_input (Input *self)
{
  g_clear_pointer (&self->import, lmp_import_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Input, clear_input)

/* If the @other input is a project, its video gives a dataset its frames and their size. */
static gboolean
read_input (Input *self, const Input *other, GError **error)
{
  const LmpClip *known = other->import != NULL ? lmp_annotation_get_clip (other->annotation) : NULL;
  const LmpClip *clip = known != NULL && known->width > 0 ? known : NULL;
  g_auto (GStrv) pictures =
      clip != NULL && clip->path != NULL ? lmp_picture_list (clip->path, NULL) : NULL;
  LmpImportOptions options = { self->format, clip, .pictures = (const char *const *) pictures,
                               .clip_is_for_datasets = TRUE };
  g_autoptr (GError) fault = NULL;

  self->import = lmp_import_with (self->path, &options, &fault);
  if (self->import == NULL) {
    if (fault->domain == LMP_IMPORT_ERROR)
      g_set_error (error, LMP_ERROR, LMP_ERROR_FORMAT, _ ("%s; import them onto their video first"),
                   fault->message);
    else
      g_propagate_error (error, g_steal_pointer (&fault));
    return FALSE;
  }
  self->annotation = self->import->annotation;
  self->content = self->import->content;
  self->frames = lmp_annotation_get_clip (self->annotation)->frames;
  return TRUE;
}

/* A project goes first. Each is read once, since it may be a pipe. */
static gboolean
read_inputs (Input *result, Input *truth, GError **error)
{
  Input *first = lmp_path_is_project (truth->path) ? truth : result;
  Input *second = first == truth ? result : truth;

  return read_input (first, second, error) && read_input (second, first, error);
}

static void
print_share (const char *name, double value)
{
  /* The sign of a NaN depends on the processor. */
  g_print ("%s\t%.3f\n", name, isnan (value) ? NAN : value);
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

static void
print_tracks (const GArray *scores)
{
  g_print ("track\ttruth\tauc\tf\tabsent\n");
  for (guint i = 0; i < scores->len; i++) {
    const LmpScore *score = &g_array_index (scores, LmpScore, i);

    g_print ("%u\t%u\t%.3f\t%.3f\t%.3f\n", score->id, score->true_id, fabs (score->auc),
             fabs (lmp_tally_get_f (&score->tally)), fabs (score->absent));
  }
}

/* One track against one is scored as trackers of single objects are. With more, every box counts.
 */
static void
print_summary (const GArray *scores, const LmpOverlaps *overlaps)
{
  LmpMotScore all = lmp_score_mot (overlaps);
  gboolean one_to_one = scores->len == 1 && overlaps->true_tracks == 1;
  const LmpTally *tally = one_to_one ? &g_array_index (scores, LmpScore, 0).tally : &all.tally;
  Mean auc = { 0 }, absent = { 0 };

  for (guint i = 0; i < scores->len; i++) {
    add_to_mean (&auc, g_array_index (scores, LmpScore, i).auc);
    add_to_mean (&absent, g_array_index (scores, LmpScore, i).absent);
  }
  print_mean ("auc", &auc);
  print_share ("f", lmp_tally_get_f (tally));
  print_mean ("absent", &absent);
  print_tally (tally);
  print_share ("mota", all.mota);
  print_share ("idf1", all.idf1);
  print_share ("hota", all.hota);
}

/* A dataset says nothing of the frames that it has no picture of, so only its own keep their boxes.
 */
static LmpAnnotation *
keep_frames (const LmpAnnotation *annotation, const GArray *frames)
{
  LmpAnnotation *kept = lmp_annotation_new (lmp_annotation_get_clip (annotation));
  g_autoptr (LmpCursor) cursor = lmp_cursor_new (annotation);

  for (guint i = 0; i < frames->len; i++) {
    gint64 frame = g_array_index (frames, gint64, i);
    const GArray *marks = lmp_cursor_list (cursor, frame, LMP_MARKS_WITH_BOX);

    for (guint m = 0; m < marks->len; m++) {
      LmpTrackMark entry = g_array_index (marks, LmpTrackMark, m);

      entry.mark.kind = LMP_MARK_TRACKED;
      lmp_annotation_set_mark (kept, entry.track->id, &entry.mark);
      if (frame < LMP_LAST_FRAME)
        lmp_annotation_set_mark (kept, entry.track->id, &(LmpMark){ frame + 1, LMP_MARK_ABSENT });
    }
  }
  return kept;
}

static void
score_tracks (const Input *result, const Input *truth, gint64 first, gint64 last, gboolean each)
{
  g_autoptr (LmpOverlaps) overlaps = lmp_overlaps_new (
      result->annotation, truth->annotation, truth->import->ignored, MAX (first, 0), last);
  g_autoptr (GArray) scores =
      lmp_score_tracks (result->annotation, truth->annotation, overlaps, first, last);

  if (each)
    print_tracks (scores);
  else
    print_summary (scores, overlaps);
}

static gboolean
evaluate (Input *result, const Input *truth, gint64 first, gint64 last, gboolean each,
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

  lmp_cli_tell_all (result->import->left_out);
  lmp_cli_tell_all (truth->import->left_out);

  if (truth->import->pictured != NULL) {
    g_autoptr (LmpAnnotation) whole = result->import->annotation;

    result->annotation = result->import->annotation = keep_frames (whole, truth->import->pictured);
  }

  /* A result that lists its lost frames too says itself how far it went. */
  gboolean complete =
      result->content == LMP_CONTENT_RESULTS || result->content == LMP_CONTENT_LINES;
  gint64 end = MAX (result->frames, truth->frames) - 1;
  if (truth->content == LMP_CONTENT_LINES)
    end = truth->frames - 1;
  last = MIN (end, last != UNSET ? last : complete ? result->frames - 1 : end);

  if (result->content != LMP_CONTENT_DETECTIONS &&
      (truth->content != LMP_CONTENT_DETECTIONS ||
       lmp_annotation_count_tracks (truth->annotation) == 1)) {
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
  result = (Input){ operands[0], result_format };
  truth = (Input){ operands[1], truth_format };
  return read_inputs (&result, &truth, error) &&
         evaluate (&result, &truth, first, last, each, error);
}

const LmpCommand lmp_command_evaluate = { "evaluate",
                                          N_ ("Score tracks or detections against the truth"), run,
                                          "walk.limpet truth.txt" };
