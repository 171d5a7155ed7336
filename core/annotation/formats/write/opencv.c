/* The lists that opencv_createsamples and opencv_traincascade read. */
#include "core/annotation/formats/write/writer.h"

static gboolean
put_list (LmpExport *export, const GArray *examples, const char *subset, const char *name,
          GError **error)
{
  for (guint i = 0; i < examples->len; i++) {
    const LmpDatasetFrame *example = &g_array_index (examples, LmpDatasetFrame, i);
    if (!g_str_equal (example->subset, subset))
      continue;

    g_autofree char *picture = lmp_export_name_frame (export, example->frame, LMP_PICTURE_SUFFIX);
    lmp_export_list_visible (export, example);
    g_string_append_printf (export->text, "img/%s %u", picture, export->marks->len);
    for (guint s = 0; s < export->marks->len; s++) {
      const LmpMark *mark = &g_array_index (export->marks, LmpTrackMark, s).mark;
      LmpBox box = lmp_box_to_pixels (&mark->box, example);
      lmp_append_box (g_string_append_c (export->text, ' '), &box, " ");
    }
    g_string_append_c (export->text, '\n');
  }
  return lmp_export_put_list (export, "", name, error);
}

/* A frame that is said to be empty. Where the tracker has lost a target, it may still be there. */
static gboolean
is_background (LmpCursor *whole, gint64 frame)
{
  return lmp_cursor_list (whole, frame, LMP_MARKS_WITH_BOX | LMP_MARKS (LMP_MARK_LOST))->len == 0 &&
         lmp_cursor_covers (whole, frame);
}

gboolean
lmp_write_opencv (LmpExport *export, GError **error)
{
  g_autoptr (GArray) examples = lmp_export_choose_examples (export, error);

  if (examples == NULL || !put_list (export, examples, "train", "info.dat", error) ||
      !put_list (export, examples, "val", "val.dat", error))
    return FALSE;

  const LmpDatasetFrame *next = (const LmpDatasetFrame *) examples->data;
  g_autoptr (LmpCursor) whole = lmp_cursor_new (export->whole);
  gint64 first = next->frame, last = next[examples->len - 1].frame;
  for (gint64 frame = first; frame <= last; frame += MAX (export->options->every, 1)) {
    g_autofree char *name = lmp_export_name_frame (export, frame, LMP_PICTURE_SUFFIX);

    if (frame == next->frame)
      next++;
    else if (is_background (whole, frame))
      g_string_append_printf (export->text, "img/%s\n", name);
    else
      continue;
    if (!lmp_export_put_picture (export, "img", name, frame, error) ||
        !lmp_export_step (export, frame - first + 1, last - first + 1, error))
      return FALSE;
  }
  return lmp_export_put_list (export, "", "bg.txt", error);
}
