/* CVAT for images 1.1, which has no tracks. The attribute `track_id` is Limpet's own; CVAT passes
 * over it. */
#include "core/annotation/formats/write/cvat-parts.h"

static void
append_box (LmpExport *export, const LmpTrackMark *entry)
{
  const LmpTrack *track = entry->track;
  const LmpMark *mark = &entry->mark;
  const char *source = lmp_track_get_detail (track, LMP_DETAIL_SOURCE, mark->frame);
  gboolean by_hand = mark->kind == LMP_MARK_PLACED || mark->kind == LMP_MARK_INTERPOLATED;
  GString *text = export->text;

  lmp_cvat_append_field (g_string_append (text, "    <box"), "label",
                         lmp_annotation_get_class (export->annotation, track->class_index));
  lmp_cvat_append_field (text, LMP_DETAIL_SOURCE,
                         source != NULL ? source
                         : by_hand      ? "manual"
                                        : "auto");
  g_string_append_printf (text, " track_id=\"%u\" occluded=\"%d\"", track->id, mark->occluded);
  lmp_cvat_append_place (text, mark);
  lmp_cvat_append_field (text, LMP_DETAIL_GROUP,
                         lmp_track_get_detail (track, LMP_DETAIL_GROUP, mark->frame));
  lmp_cvat_end_box (export, track, mark->frame);
}

/* @marks is nullable. */
static gboolean
write_image (LmpExport *export, LmpCvatImages *images, gint64 frame, const GArray *marks,
             GError **error)
{
  if (!lmp_cvat_images_open (images, export, frame, error))
    return FALSE;
  for (guint i = 0; marks != NULL && i < marks->len; i++)
    append_box (export, &g_array_index (marks, LmpTrackMark, i));
  lmp_cvat_images_close (images, export, frame);
  return TRUE;
}

gboolean
lmp_write_cvat_images (LmpExport *export, GError **error)
{
  LmpCvatFrames frames = lmp_cvat_begin (export, "annotation");
  g_autoptr (LmpCvatImages) images = lmp_cvat_images_new (export, TRUE);

  for (gint64 frame = 0; frame < export->clip->frames; frame++) {
    const GArray *marks = lmp_cursor_list (export->cursor, frame, LMP_MARKS_WITH_BOX);
    gboolean has_boxes = marks->len > 0 && lmp_cvat_frames_round_up (&frames, frame) == frame;

    if (((has_boxes || lmp_cvat_images_peek (images) == frame) &&
         !write_image (export, images, frame, marks, error)) ||
        !lmp_export_step (export, frame + 1, export->clip->frames, error))
      return FALSE;
  }
  while (lmp_cvat_images_peek (images) >= 0) {
    if (!write_image (export, images, lmp_cvat_images_peek (images), NULL, error))
      return FALSE;
  }
  g_string_append (export->text, "</annotations>\n");
  return TRUE;
}
