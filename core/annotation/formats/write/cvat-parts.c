#include "core/annotation/formats/write/cvat-parts.h"

#include <glib/gi18n.h>

#include "core/annotation/attribute.h"
#include "core/annotation/formats/cvat-labels.h"
#include "core/annotation/formats/cvat-rules.h"
#include "core/annotation/formats/read/cvat-meta.h"

#define DECIMALS 2
#define STEPS 100

gint64
lmp_cvat_frames_round_up (const LmpCvatFrames *frames, gint64 frame)
{
  return frame + ((frames->start - frame) % frames->step + frames->step) % frames->step;
}

static void
set_number (LmpElement *parent, const char *name, gint64 number)
{
  g_autofree char *text = g_strdup_printf ("%" G_GINT64_FORMAT, number);

  lmp_cvat_set_field (parent, name, text);
}

static void
set_one_segment (LmpElement *task, gint64 size)
{
  g_autoptr (LmpElement) segments = lmp_element_new ("segments", NULL, NULL);
  LmpElement *segment = lmp_element_add (segments, "segment", NULL, NULL);

  set_number (segment, "id", 1);
  set_number (segment, "start", 0);
  set_number (segment, "stop", size - 1);
  lmp_cvat_set_child (task, segments);
}

static LmpElement *
make_task (const LmpClip *clip, const char *mode)
{
  LmpElement *task = lmp_element_new ("task", NULL, NULL);
  g_autofree char *title = lmp_clip_get_title (clip);

  set_number (task, "id", 1);
  lmp_cvat_set_field (task, "name", title);
  set_number (task, "size", clip->frames);
  lmp_cvat_set_field (task, "mode", mode);
  set_number (task, "overlap", 0);
  lmp_element_add (task, "labels", NULL, NULL);
  set_one_segment (task, clip->frames);

  LmpElement *size = lmp_element_add (task, "original_size", NULL, NULL);
  set_number (size, "width", clip->width);
  set_number (size, "height", clip->height);
  return task;
}

static void
add_note (const LmpExport *export, char *note)
{
  if (export->hooks->notes != NULL)
    g_ptr_array_add (export->hooks->notes, note);
  else
    g_free (note);
}

/* No box is left out for lying beyond the task: that becomes one of the whole video. */
static void
widen (const LmpExport *export, LmpElement *task, LmpCvatFrames *frames)
{
  gint64 first, last, end = export->clip->frames - 1;

  if (!lmp_annotation_get_span (export->annotation, &first, &last) ||
      (lmp_cvat_frames_round_up (frames, first) >= frames->start &&
       MIN (last, end) < frames->last + frames->step))
    return;
  add_note (export, g_strdup_printf (
                        _ ("The imported task or job has the frames %lld to %lld, and there are "
                           "boxes beyond them, so the file is for the whole video"),
                        (long long) frames->start, (long long) frames->last));
  frames->start %= frames->step;
  frames->last = end;

  gint64 size = MAX (end - frames->start, 0) / frames->step + 1;
  set_number (task, "size", size);
  set_number (task, "start_frame", frames->start);
  set_number (task, "stop_frame", frames->start + (size - 1) * frames->step);
  set_one_segment (task, size);
}

static void
note_skipped_boxes (const LmpExport *export, const LmpCvatFrames *frames)
{
  guint count = 0;

  for (guint i = 0; frames->step > 1 && i < lmp_annotation_count_tracks (export->annotation); i++) {
    LmpMarkIter iter = lmp_track_iterate (lmp_annotation_get_track (export->annotation, i), 0);

    for (const LmpMark *mark; (mark = lmp_mark_iter_next (&iter)) != NULL;)
      count +=
          lmp_mark_has_box (mark) && lmp_cvat_frames_round_up (frames, mark->frame) != mark->frame;
  }
  if (count > 0)
    add_note (
        export,
        g_strdup_printf (ngettext ("The imported task shows one frame in %lld, so %u box between "
                                   "them is not in the file",
                                   "The imported task shows one frame in %lld, so %u boxes between "
                                   "them are not in the file",
                                   count),
                         (long long) frames->step, count));
}

LmpCvatFrames
lmp_cvat_begin (LmpExport *export, const char *mode)
{
  const LmpElement *kept = lmp_element_find (lmp_annotation_get_kept (export->annotation), "meta");
  LmpCvatTask imported = lmp_cvat_meta_get_task (kept);
  gint64 last = lmp_cvat_task_get_last (&imported), end = export->clip->frames - 1;
  LmpCvatFrames frames = { imported.start, last != LMP_CVAT_UNSAID ? MIN (last, end) : end,
                           imported.step };
  g_autoptr (LmpElement) meta =
      kept != NULL ? lmp_element_copy (kept) : lmp_element_new ("meta", NULL, NULL);
  g_autoptr (LmpElement) fresh = make_task (export->clip, mode);
  g_autoptr (LmpElement) task =
      lmp_element_copy (imported.element != NULL ? imported.element : fresh);
  g_autoptr (LmpElement) labels = lmp_cvat_make_labels (export->annotation);

  /* Readers need the sizes, which a file from another program may lack. */
  if (imported.size == LMP_CVAT_UNSAID)
    set_number (task, "size", MAX (frames.last - frames.start, 0) / frames.step + 1);
  if (imported.width == LMP_CVAT_UNSAID && imported.height == LMP_CVAT_UNSAID &&
      !g_str_equal (lmp_element_find_text (task, "mode"), "annotation"))
    lmp_cvat_set_child (task, lmp_element_find (fresh, "original_size"));
  widen (export, task, &frames);
  note_skipped_boxes (export, &frames);
  export->first_frame = frames.start;
  export->step = frames.step;
  lmp_cvat_set_child (task, labels);
  lmp_cvat_set_child (meta, task);
  g_string_append (export->text, "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n"
                                 "<annotations>\n  <version>1.1</version>\n");
  lmp_element_write (meta, 1, export->text);
  return frames;
}

void
lmp_cvat_append_field (GString *text, const char *key, const char *value)
{
  if (value == NULL)
    return;
  g_string_append (g_string_append (g_string_append_c (text, ' '), key), "=\"");
  lmp_xml_append_text (text, value);
  g_string_append_c (text, '"');
}

void
lmp_cvat_append_place (GString *text, const LmpMark *mark)
{
  static const char *const names[] = { " xtl=\"", "\" ytl=\"", "\" xbr=\"", "\" ybr=\"" };
  LmpBox b = lmp_box_round (&mark->box, STEPS);
  const double corners[] = { b.x, b.y, b.x + b.w, b.y + b.h };
  double rotation = round (remainder (mark->angle, 360) * STEPS) / STEPS;

  for (guint i = 0; i < G_N_ELEMENTS (corners); i++)
    lmp_append_number (g_string_append (text, names[i]), corners[i], DECIMALS);
  if (rotation != 0)
    lmp_append_number (g_string_append (text, "\" rotation=\""),
                       rotation < 0 ? rotation + 360 : rotation, DECIMALS);
  g_string_append_c (text, '"');
}

void
lmp_cvat_end_box (LmpExport *export, const LmpTrack *track, gint64 frame)
{
  const LmpAnnotation *annotation = export->annotation;
  guint count = lmp_annotation_count_attributes (annotation, track->class_index);
  const char *layer = lmp_track_get_detail (track, LMP_DETAIL_LAYER, frame);
  GString *text = export->text;

  if (layer != NULL)
    lmp_cvat_append_field (text, LMP_DETAIL_LAYER, layer);
  else
    g_string_append (text, " z_order=\"0\"");
  g_string_append (text, count > 0 ? ">\n" : "/>\n");
  for (guint i = 0; i < count; i++) {
    const char *name = lmp_annotation_get_attribute (annotation, track->class_index, i)->name;

    lmp_cvat_append_field (g_string_append (text, "      <attribute"), "name", name);
    lmp_xml_append_text (g_string_append_c (text, '>'),
                         lmp_annotation_get_value (annotation, track, name, frame));
    g_string_append (text, "</attribute>\n");
  }
  if (count > 0)
    g_string_append (text, "    </box>\n");
}

static gint64
get_whole (const LmpElement *element, const char *key)
{
  gint64 number;

  return g_ascii_string_to_signed (lmp_element_get (element, key, ""), 10, 0, G_MAXINT32, &number,
                                   NULL)
             ? number
             : -1;
}

gint64
lmp_cvat_get_frame (const LmpElement *element)
{
  return get_whole (element, "frame");
}

typedef struct {
  gint64 frame;
  const LmpElement *element;
  const LmpElement *track; /* that it is in, or NULL */
} Entry;

struct LmpCvatImages {
  GArray *entries; /* by frame; an <image> comes before its shapes */
  guint next;
  gint64 free_id; /* if the imported ids are not frames, one above them all; else -1 */
};

static int
compare_entries (gconstpointer first, gconstpointer second)
{
  const Entry *a = first, *b = second;

  if (a->frame != b->frame)
    return a->frame < b->frame ? -1 : 1;
  return lmp_element_is (b->element, "image") - lmp_element_is (a->element, "image");
}

static void
add_entry (LmpCvatImages *self, const LmpElement *element, const LmpElement *track)
{
  Entry entry = { lmp_cvat_get_frame (element), element, track };

  if (entry.frame >= 0 &&
      (track == NULL || !g_str_equal (lmp_element_get (element, "outside", ""), "1")))
    g_array_append_val (self->entries, entry);
}

/* Beside tracks, an <image> is there only for its shapes. */
static void
drop_empty_images (GArray *array)
{
  Entry *entries = (Entry *) array->data;
  guint kept = 0;

  for (guint i = 0; i < array->len; i++) {
    if (!lmp_element_is (entries[i].element, "image") ||
        (i + 1 < array->len && entries[i + 1].frame == entries[i].frame))
      entries[kept++] = entries[i];
  }
  g_array_set_size (array, kept);
}

LmpCvatImages *
lmp_cvat_images_new (const LmpExport *export, gboolean of_tracks)
{
  const LmpElement *kept = lmp_annotation_get_kept (export->annotation);
  LmpCvatImages *self = g_new0 (LmpCvatImages, 1);
  gboolean are_frames = TRUE;

  self->entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  for (guint i = 0; i < kept->children->len; i++) {
    const LmpElement *element = lmp_element_get_child (kept, i);

    if (lmp_element_is (element, "image")) {
      are_frames &= get_whole (element, "id") == lmp_cvat_get_frame (element);
      self->free_id = MAX (self->free_id, get_whole (element, "id") + 1);
    }
    if (!lmp_element_is (element, "track")) {
      if (of_tracks || lmp_element_get (element, LMP_CVAT_LOOSE, NULL) == NULL)
        add_entry (self, element, NULL);
      continue;
    }
    for (guint s = 0; of_tracks && s < element->children->len; s++)
      add_entry (self, lmp_element_get_child (element, s), element);
  }
  if (are_frames || !of_tracks)
    self->free_id = -1;
  g_array_sort (self->entries, compare_entries);
  if (!of_tracks)
    drop_empty_images (self->entries);
  return self;
}

void
lmp_cvat_images_free (LmpCvatImages *self)
{
  g_array_unref (self->entries);
  g_free (self);
}

static const Entry *
peek (const LmpCvatImages *self)
{
  return self->next < self->entries->len ? &g_array_index (self->entries, Entry, self->next) : NULL;
}

gint64
lmp_cvat_images_peek (const LmpCvatImages *self)
{
  return peek (self) != NULL ? peek (self)->frame : -1;
}

gboolean
lmp_cvat_images_open (LmpCvatImages *self, LmpExport *export, gint64 frame, GError **error)
{
  const Entry *entry = peek (self);
  const LmpElement *image =
      entry != NULL && entry->frame == frame && lmp_element_is (entry->element, "image")
          ? entry->element
          : NULL;
  int width = export->clip->width, height = export->clip->height;
  gint64 id = self->free_id < 0 ? frame : image != NULL ? get_whole (image, "id") : -1;

  g_string_append_printf (export->text, "  <image id=\"%" G_GINT64_FORMAT "\"",
                          id >= 0 ? id : self->free_id++);
  for (guint i = 0; image != NULL && image->keys[i] != NULL; i++) {
    if (!g_str_equal (image->keys[i], "id") && !g_str_equal (image->keys[i], "frame"))
      lmp_cvat_append_field (export->text, image->keys[i], image->values[i]);
  }
  if (image == NULL) {
    if (export->hooks->get_size != NULL && frame < export->clip->frames &&
        !export->hooks->get_size (frame, &width, &height, export->hooks->data, error))
      return FALSE;
    g_string_append_printf (export->text,
                            " name=\"frame_%06" G_GINT64_FORMAT "\" width=\"%d\" height=\"%d\"",
                            frame, width, height);
  }
  g_string_append (export->text, ">\n");
  return TRUE;
}

/* A shape of a track takes with it what the track says of all its shapes. */
static void
append_shape (GString *text, const Entry *entry)
{
  static const char *const inherited[] = { "label", LMP_DETAIL_SOURCE, LMP_DETAIL_GROUP };
  g_autoptr (LmpElement) shape = lmp_element_copy (entry->element);

  lmp_element_set (shape, "frame", NULL);
  lmp_element_set (shape, LMP_CVAT_LOOSE, NULL);
  if (entry->track != NULL) {
    for (guint i = 0; i < G_N_ELEMENTS (inherited); i++)
      lmp_element_set (shape, inherited[i], lmp_element_get (entry->track, inherited[i], NULL));
    lmp_element_set (shape, "keyframe", NULL);
    lmp_element_set (shape, "outside", NULL);
  }
  lmp_element_write (shape, 2, text);
}

void
lmp_cvat_images_close (LmpCvatImages *self, LmpExport *export, gint64 frame)
{
  for (; lmp_cvat_images_peek (self) == frame; self->next++) {
    if (!lmp_element_is (peek (self)->element, "image"))
      append_shape (export->text, peek (self));
  }
  g_string_append (export->text, "  </image>\n");
}
