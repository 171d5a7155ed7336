/* CVAT for video 1.1. CVAT drops boxes that are not keyframes, so a box is none only if CVAT would
 * make it again. The attributes `name` and `state` are Limpet's own; CVAT passes over them. */
#include "core/annotation/attribute.h"
#include "core/annotation/formats/cvat-rules.h"
#include "core/annotation/formats/write/cvat-parts.h"

#define NO_ID (-1)

typedef struct {
  LmpMark mark; /* an outside one has the place that is written for it */
  gboolean is_keyframe;
} Box;

/* Whether the layer or a value on @frame is not that on the frame @before. */
static gboolean
has_changed (const LmpAnnotation *annotation, const LmpTrack *track, gint64 before, gint64 frame)
{
  for (guint i = 0; i < lmp_annotation_count_attributes (annotation, track->class_index); i++) {
    const char *name = lmp_annotation_get_attribute (annotation, track->class_index, i)->name;

    if (!g_str_equal (lmp_annotation_get_value (annotation, track, name, before),
                      lmp_annotation_get_value (annotation, track, name, frame)))
      return TRUE;
  }
  return g_strcmp0 (lmp_track_get_detail (track, LMP_DETAIL_LAYER, before),
                    lmp_track_get_detail (track, LMP_DETAIL_LAYER, frame)) != 0;
}

static gboolean
lies_between (const LmpTrack *track, const LmpMark *mark)
{
  return mark->kind == LMP_MARK_INTERPOLATED ||
         (mark->kind == LMP_MARK_TRACKED &&
          lmp_track_get_detail (track, LMP_DETAIL_KEYFRAME, mark->frame) != NULL);
}

/* Each stretch of boxes ends with one that is outside, unless the task ends first. An outside box
 * from an import has a place of its own. */
static void
list_boxes (const LmpExport *export, const LmpTrack *track, const LmpCvatFrames *frames,
            GArray *boxes)
{
  const LmpMark *first = lmp_track_find (track, 0, 1, LMP_MARKS_ANY);
  LmpMark previous = { 0 };

  g_array_set_size (boxes, 0);
  if (first == NULL)
    return;
  gint64 end = lmp_track_find (track, LMP_LAST_FRAME, -1, LMP_MARKS_ANY)->frame + frames->step;
  for (gint64 frame = lmp_cvat_frames_round_up (frames, MAX (first->frame, frames->start));
       frame <= MIN (end, frames->last); frame += frames->step) {
    Box box = { lmp_track_get (track, frame), TRUE };
    gboolean has_place = lmp_mark_has_box (&box.mark) || (box.mark.kind == LMP_MARK_ABSENT &&
                                                          box.mark.box.w > 0 && box.mark.box.h > 0);

    if (!has_place) {
      box.mark.box = previous.box;
      box.mark.angle = previous.angle;
    }
    if (lmp_mark_has_box (&previous) && lies_between (track, &box.mark))
      box.is_keyframe = has_changed (export->annotation, track, previous.frame, frame);
    if (has_place || lmp_mark_has_box (&previous))
      g_array_append_val (boxes, box);
    previous = box.mark;
  }
}

/* Makes keyframes of each run of boxes that CVAT's interpolation would not give back. */
static void
secure_runs (Box *boxes, guint count)
{
  for (guint start = 1, end; start < count; start = end + 1) {
    gboolean regular = TRUE;

    for (end = start; end < count && !boxes[end].is_keyframe;)
      end++;
    for (guint i = start; regular && i < end; i++)
      regular = lmp_cvat_is_on_line (&boxes[start - 1].mark, &boxes[i].mark,
                                     end < count ? &boxes[end].mark : NULL);
    for (guint i = start; !regular && i < end; i++)
      boxes[i].is_keyframe = TRUE;
  }
}

/* That of an import stands, but a manual track is no longer so once the tracker has added to it. */
static const char *
choose_source (const LmpTrack *track, const Box *boxes, guint count)
{
  const char *imported = lmp_track_get_detail (track, LMP_DETAIL_SOURCE, 0);

  if (imported != NULL && !g_str_equal (imported, "manual"))
    return imported;
  for (guint i = 0; i < count; i++) {
    const LmpMark *mark = &boxes[i].mark;

    if (lmp_mark_has_box (mark) && mark->kind != LMP_MARK_PLACED && !lies_between (track, mark))
      return "auto";
  }
  return "manual";
}

static void
append_box (LmpExport *export, const LmpTrack *track, const Box *box, LmpMarkKind inferred)
{
  const LmpMark *mark = &box->mark;
  GString *text = export->text;

  lmp_append_number (g_string_append (text, "    <box frame=\""), mark->frame, 0);
  lmp_cvat_append_place (g_string_append_c (text, '"'), mark);
  g_string_append_printf (text, " outside=\"%d\" occluded=\"%d\" keyframe=\"%d\"",
                          !lmp_mark_has_box (mark), mark->occluded, box->is_keyframe);
  if (box->is_keyframe && lmp_mark_has_box (mark) && mark->kind != inferred)
    lmp_cvat_append_field (text, "state", lmp_cvat_name_kind (mark->kind));
  lmp_cvat_end_box (export, track, mark->frame);
}

/* A track of the file: one of boxes, or a kept one. */
typedef struct {
  gint64 id;
  const LmpTrack *track;
  const LmpElement *kept;
} Entry;

static gboolean
write_track (LmpExport *export, const Entry *entry, GArray *array, guint index, guint total,
             GError **error)
{
  const LmpTrack *track = entry->track;
  Box *boxes = (Box *) array->data;
  gint64 frames = export->clip->frames;
  GString *text = export->text;

  secure_runs (boxes, array->len);
  const char *source = choose_source (track, boxes, array->len);
  g_string_append_printf (text, "  <track id=\"%" G_GINT64_FORMAT "\"", entry->id);
  lmp_cvat_append_field (text, "label",
                         lmp_annotation_get_class (export->annotation, track->class_index));
  lmp_cvat_append_field (text, LMP_DETAIL_SOURCE, source);
  lmp_cvat_append_field (text, LMP_DETAIL_GROUP, lmp_track_get_detail (track, LMP_DETAIL_GROUP, 0));
  lmp_cvat_append_field (text, "name", *track->name != '\0' ? track->name : NULL);
  g_string_append (text, ">\n");
  for (guint i = 0; i < array->len; i++) {
    gboolean follows = i > 0 && boxes[i - 1].is_keyframe && lmp_mark_has_box (&boxes[i - 1].mark);

    append_box (export, track, &boxes[i], lmp_cvat_infer_kind (source, follows));
    if (!lmp_export_step (export, index * frames + boxes[i].mark.frame, total * frames, error))
      return FALSE;
  }
  g_string_append (text, "  </track>\n");
  return TRUE;
}

static void
append_kept (GString *text, const LmpElement *kept, const char *key, const char *value)
{
  g_autoptr (LmpElement) element = lmp_element_copy (kept);

  lmp_element_set (element, key, value);
  lmp_element_write (element, 1, text);
}

/* Gives @entry the id @wanted, unless it has one or that is @taken. */
static void
claim_id (Entry *entry, gint64 wanted, GHashTable *taken)
{
  if (entry->id == NO_ID && wanted != NO_ID && g_hash_table_add (taken, GINT_TO_POINTER (wanted)))
    entry->id = wanted;
}

static gint64
get_imported_id (const Entry *entry)
{
  const char *text = entry->track != NULL ? lmp_track_get_detail (entry->track, LMP_DETAIL_ID, 0)
                                          : lmp_element_get (entry->kept, "id", NULL);
  gint64 id;

  return text != NULL && g_ascii_string_to_signed (text, 10, 0, LMP_MAX_TRACK_ID, &id, NULL)
             ? id
             : NO_ID;
}

static int
compare_ids (gconstpointer first, gconstpointer second)
{
  gint64 a = ((const Entry *) first)->id, b = ((const Entry *) second)->id;

  return (a > b) - (a < b);
}

/* Tracks have the ids that they came with. Others have their own, lowered again if an import has
 * raised its ids, or else free ones. */
static void
number_entries (Entry *entries, guint count)
{
  g_autoptr (GHashTable) taken = g_hash_table_new (NULL, NULL);
  gint64 spare = 1;
  int shift = 0;

  for (Entry *entry = entries; entry < entries + count; entry++) {
    claim_id (entry, get_imported_id (entry), taken);
    shift |= entry->track != NULL && entry->id == 0 && entry->track->id == 1;
  }
  for (Entry *entry = entries; entry < entries + count; entry++)
    claim_id (entry, entry->track != NULL ? (gint64) entry->track->id - shift : NO_ID, taken);
  for (Entry *entry = entries; entry < entries + count; entry++) {
    while (entry->id == NO_ID)
      claim_id (entry, spare++, taken);
  }
}

static GArray *
list_entries (const LmpAnnotation *annotation)
{
  const LmpElement *kept = lmp_annotation_get_kept (annotation);
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (Entry));

  for (guint i = 0; i < lmp_annotation_count_tracks (annotation); i++)
    g_array_append_vals (entries, &(Entry){ NO_ID, lmp_annotation_get_track (annotation, i) }, 1);
  for (guint i = 0; i < kept->children->len; i++) {
    if (lmp_element_is (lmp_element_get_child (kept, i), "track"))
      g_array_append_vals (entries, &(Entry){ NO_ID, NULL, lmp_element_get_child (kept, i) }, 1);
  }
  if (entries->len > 0)
    number_entries ((Entry *) entries->data, entries->len);
  g_array_sort (entries, compare_ids);
  return entries;
}

/* CVAT takes tags, and shapes that are in no track, from <image>s beside the tracks. */
static gboolean
write_single_frames (LmpExport *export, GError **error)
{
  const LmpElement *kept = lmp_annotation_get_kept (export->annotation);
  g_autoptr (LmpCvatImages) images = lmp_cvat_images_new (export, FALSE);

  for (gint64 frame; (frame = lmp_cvat_images_peek (images)) >= 0;) {
    if (!lmp_cvat_images_open (images, export, frame, error))
      return FALSE;
    lmp_cvat_images_close (images, export, frame);
  }
  for (guint i = 0; i < kept->children->len; i++) {
    if (lmp_element_get (lmp_element_get_child (kept, i), LMP_CVAT_LOOSE, NULL) != NULL)
      append_kept (export->text, lmp_element_get_child (kept, i), LMP_CVAT_LOOSE, NULL);
  }
  return TRUE;
}

gboolean
lmp_write_cvat (LmpExport *export, GError **error)
{
  LmpCvatFrames frames = lmp_cvat_begin (export, "interpolation");
  g_autoptr (GArray) entries = list_entries (export->annotation);
  g_autoptr (GArray) boxes = g_array_new (FALSE, FALSE, sizeof (Box));
  gint64 length = export->clip->frames;

  for (guint i = 0; i < entries->len; i++) {
    const Entry *entry = &g_array_index (entries, Entry, i);

    if (entry->track == NULL) {
      g_autofree char *id = g_strdup_printf ("%" G_GINT64_FORMAT, entry->id);
      append_kept (export->text, entry->kept, "id", id);
    } else {
      list_boxes (export, entry->track, &frames, boxes);
      if (boxes->len > 0 && !write_track (export, entry, boxes, i, entries->len, error))
        return FALSE;
    }
    if (!lmp_export_step (export, (i + 1) * length, entries->len * length, error))
      return FALSE;
  }
  if (!write_single_frames (export, error))
    return FALSE;
  g_string_append (export->text, "</annotations>\n");
  return TRUE;
}
