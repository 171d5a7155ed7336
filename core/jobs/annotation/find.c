#include "core/jobs/annotation/find.h"

#include "core/annotation/workspace.h"
#include "core/jobs/tracking/range.h"

/* Two tracks are of one object if their boxes overlap by this on most of the frames that they
 * share. */
#define SAME_OBJECT 0.5

static gboolean
wait_for_hindsight (const LmpFrame *frame, const GArray *results, gpointer unused, GError **error)
{
  return TRUE;
}

static void
record (gint64 frame, const LmpResult *result, gpointer annotation)
{
  lmp_annotation_record (annotation, frame, result);
}

gboolean
lmp_find_run (LmpVideo *video, const LmpFindRequest *request, LmpAnnotation *found,
              GPtrArray *notes, LmpProgressFunc progress, gpointer progress_data,
              GCancellable *cancellable, GError **error)
{
  g_autoptr (LmpQueue) queue = lmp_queue_open (request->device, LMP_QUEUE_DEFAULT, error);
  g_autoptr (LmpMulti) multi = queue != NULL ? lmp_multi_new (queue, &request->settings) : NULL;
  if (multi == NULL || !lmp_multi_find (multi, request->find, error))
    return FALSE;

  lmp_multi_use_hindsight (multi);
  gboolean done = lmp_range_track (multi, video, &(LmpRangeRequest){ request->from, request->to },
                                   wait_for_hindsight, progress, progress_data, cancellable, error);
  lmp_multi_conclude (multi, record, found);
  if (lmp_multi_is_full (multi))
    g_ptr_array_add (notes, lmp_multi_describe_limit ());
  return done;
}

/* On how many more frames the two agree than differ. */
static gint64
measure_agreement (const LmpTrack *track, const LmpTrack *other)
{
  gint64 first, last, agreement = 0;

  if (!lmp_track_get_span (other, &first, &last))
    return 0;
  LmpMarkIter iter = lmp_track_iterate (track, first);
  for (const LmpMark *mark; (mark = lmp_mark_iter_next (&iter)) != NULL && mark->frame <= last;) {
    LmpMark known = lmp_track_get (other, mark->frame);

    if (lmp_mark_has_box (mark) && lmp_mark_has_box (&known))
      agreement += lmp_box_overlap (&mark->box, &known.box) > SAME_OBJECT ? 1 : -1;
  }
  return agreement;
}

static const LmpTrack *
find_twin (const LmpAnnotation *annotation, const LmpTrack *track)
{
  const LmpTrack *twin = NULL;
  gint64 most = 0;

  for (guint i = 0; i < lmp_annotation_count_tracks (annotation); i++) {
    gint64 agreement = measure_agreement (track, lmp_annotation_get_track (annotation, i));

    if (agreement > most) {
      twin = lmp_annotation_get_track (annotation, i);
      most = agreement;
    }
  }
  return twin;
}

/* Gives track @id the marks of @track, but for the frames on which @twin (nullable) has its say. */
static void
copy_marks (LmpAnnotation *self, guint id, const LmpTrack *track, const LmpTrack *twin)
{
  LmpMarkIter iter = lmp_track_iterate (track, 0);

  for (const LmpMark *mark; (mark = lmp_mark_iter_next (&iter)) != NULL;) {
    LmpMarkKind kind = twin != NULL ? lmp_track_get (twin, mark->frame).kind : LMP_MARK_NONE;

    if (kind == LMP_MARK_NONE || kind == LMP_MARK_LOST)
      lmp_annotation_set_mark (self, id, mark);
  }
}

guint
lmp_annotation_add_found (LmpAnnotation *self, const LmpAnnotation *found)
{
  g_autoptr (LmpAnnotation) before = lmp_annotation_copy (self);

  for (guint i = 0; i < lmp_annotation_count_tracks (found); i++) {
    const LmpTrack *track = lmp_annotation_get_track (found, i), *twin = find_twin (before, track);
    guint id = twin != NULL ? twin->id : lmp_annotation_next_id (self);

    if (twin == NULL) {
      guint class_index =
          lmp_annotation_add_class (self, lmp_annotation_get_class (found, track->class_index));

      lmp_annotation_add_track (self, id);
      lmp_annotation_set_class (self, id, class_index);
    }
    if (twin == NULL || !lmp_annotation_is_locked (self, id))
      copy_marks (self, id, track, twin);
  }
  return lmp_annotation_count_tracks (self) - lmp_annotation_count_tracks (before);
}
