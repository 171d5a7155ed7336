/* Exports that are bare lines: the rows that `track` prints, and MLT's keyframes. */
#include "core/annotation/formats/write/writer.h"

static LmpResult
get_result (const LmpTrackMark *entry)
{
  const LmpMark *mark = &entry->mark;
  LmpState state = mark->kind == LMP_MARK_LOST       ? LMP_STATE_LOST
                   : mark->kind == LMP_MARK_DOUBTFUL ? LMP_STATE_DOUBTFUL
                                                     : LMP_STATE_TRACKED;

  return (LmpResult){ entry->track->id, state, mark->box, mark->confidence };
}

static gboolean
write_rows (LmpExport *export, LmpRowFormat format, GError **error)
{
  g_autoptr (GArray) results = g_array_new (FALSE, FALSE, sizeof (LmpResult));

  lmp_rows_append_header (export->text, format, LMP_EXTRA_NONE);
  for (gint64 frame = 0; frame < export->clip->frames; frame++) {
    export->marks = lmp_cursor_list_upright (export->cursor, frame,
                                             LMP_MARKS_WITH_BOX | LMP_MARKS (LMP_MARK_LOST));
    g_array_set_size (results, export->marks->len);
    for (guint i = 0; i < results->len; i++) {
      g_array_index (results, LmpResult, i) =
          get_result (&g_array_index (export->marks, LmpTrackMark, i));
    }
    lmp_rows_append_frame (export->text, format, LMP_EXTRA_NONE, frame,
                           lmp_clip_get_time (export->clip, frame), (LmpResult *) results->data,
                           results->len);
    if (!lmp_export_step (export, frame + 1, export->clip->frames, error))
      return FALSE;
  }
  return TRUE;
}

gboolean
lmp_write_csv (LmpExport *export, GError **error)
{
  return write_rows (export, LMP_ROWS_CSV, error);
}

gboolean
lmp_write_jsonl (LmpExport *export, GError **error)
{
  return write_rows (export, LMP_ROWS_JSONL, error);
}

gboolean
lmp_write_boxes (LmpExport *export, GError **error)
{
  return write_rows (export, LMP_ROWS_BOXES, error);
}

/* Whole numbers, since MLT may read decimals by the locale. */
static void
append_keyframe (GString *text, gint64 frame, const LmpMark *mark)
{
  LmpBox hull = lmp_mark_get_hull (mark), whole = lmp_box_round (&hull, 1);

  g_string_append_printf (text, "%s%" G_GINT64_FORMAT "=", frame > 0 ? ";" : "", frame);
  lmp_append_box (text, &whole, " ");
  g_string_append (text, " 1");
}
static gboolean
write_keyframes (LmpExport *export, guint index, GError **error)
{
  const LmpTrack *track = lmp_annotation_get_track (export->annotation, index);
  gint64 first, last;

  if (!lmp_export_get_span (export, track, &first, &last))
    return TRUE;
  /* Kdenlive moves the first keyframe to the clip's start, so a late track waits there. */
  if (first > 0)
    append_keyframe (export->text, 0, lmp_track_find (track, 0, 1, LMP_MARKS_WITH_BOX));
  for (gint64 frame = first; frame <= last; frame++) {
    LmpMark mark = lmp_track_get (track, frame);
    if (!lmp_mark_has_box (&mark))
      continue;

    append_keyframe (export->text, frame, &mark);
    if (!lmp_export_step_in_track (export, index, frame, error))
      return FALSE;
  }
  g_string_append_c (export->text, '\n');
  return TRUE;
}

gboolean
lmp_write_mlt (LmpExport *export, GError **error)
{
  return lmp_export_each_track (export, write_keyframes, error);
}
