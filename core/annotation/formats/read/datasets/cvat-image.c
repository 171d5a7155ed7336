/* Reads an <image> of CVAT for images 1.1. Its boxes become rows, and all else is kept as it is. */
#include <glib/gi18n.h>

#include "core/annotation/formats/read/datasets/formats.h"
#include "core/annotation/formats/text.h"
#include "core/annotation/kept.h"

#define CORNERS 4
#define FRAME_PREFIX "frame_"

static double
get_number (const LmpElement *element, const char *key, double otherwise)
{
  double number;

  return lmp_text_to_number (lmp_element_get (element, key, ""), &number) ? number : otherwise;
}

static gboolean
read_place (LmpReader *reader, const LmpElement *box, LmpMark *mark)
{
  static const char *const names[CORNERS] = { "xtl", "ytl", "xbr", "ybr" };
  double c[CORNERS] = { 0 };

  for (guint i = 0; i < CORNERS; i++) {
    const char *text = lmp_element_get (box, names[i], NULL);

    if (text == NULL)
      return lmp_reader_reject (reader, _ ("The attribute “%s” is missing"), names[i]);
    if (!lmp_reader_get_number (reader, text, &c[i]))
      return FALSE;
  }
  mark->box = (LmpBox){ c[0], c[1], c[2] - c[0], c[3] - c[1] };
  return lmp_reader_get_angle (reader, lmp_element_get (box, "rotation", "0"), &mark->angle);
}

/* "" for the 0 that stands for none. */
static const char *
get_detail (const LmpElement *box, const char *key)
{
  const char *value = lmp_element_get (box, key, "");

  return g_str_equal (value, "0") ? "" : value;
}

/* The user's own attribute "track_id" tells the track, and still goes back to CVAT. */
static gboolean
take_values (LmpPictures *pictures, const LmpElement *box, LmpRow *row)
{
  static const char *const keys[] = { "track_id", "occluded", "outside" };

  for (guint i = 0; i < box->children->len; i++) {
    const LmpElement *child = lmp_element_get_child (box, i);
    const char *name = lmp_element_get (child, "name", "");

    if (!lmp_element_is (child, "attribute"))
      continue;
    lmp_pictures_add_value (pictures, name, child->text);
    if (g_ascii_strcasecmp (name, "track_id") == 0 &&
        !lmp_pictures_take_value (pictures, row, name, child->text))
      return FALSE;
  }
  for (guint i = 0; i < G_N_ELEMENTS (keys); i++) {
    const char *value = lmp_element_get (box, keys[i], NULL);

    if (value != NULL && !lmp_pictures_take_value (pictures, row, keys[i], value))
      return FALSE;
  }
  return TRUE;
}

static void
take_box (LmpPictures *pictures, guint picture, const LmpElement *box, guint class_index)
{
  LmpRow row = lmp_pictures_begin_row (pictures, picture);
  const char *source = lmp_element_get (box, LMP_DETAIL_SOURCE, "");
  const char *details[] = { LMP_DETAIL_SOURCE, source,
                            LMP_DETAIL_GROUP,  get_detail (box, LMP_DETAIL_GROUP),
                            LMP_DETAIL_LAYER,  get_detail (box, LMP_DETAIL_LAYER) };
  const GArray *rows = pictures->reader->rows;

  row.class_index = class_index;
  row.mark.kind = g_str_equal (source, "auto") ? LMP_MARK_TRACKED : LMP_MARK_PLACED;
  row.details = lmp_reader_keep_pairs (
      pictures->reader, details, G_N_ELEMENTS (details),
      rows->len > 0 ? g_array_index (rows, LmpRow, rows->len - 1).details : NULL);
  if (read_place (pictures->reader, box, &row.mark) && take_values (pictures, box, &row))
    lmp_pictures_add_row (pictures, &row);
}

/* The frame of a video is no file, and so its name has no extension. */
static void
settle_frame (const LmpPictures *pictures, LmpPicture *picture)
{
  const LmpNumbering *numbering = &pictures->options->numbering;

  picture->is_settled = !numbering->has_first && numbering->every <= 0 &&
                        g_str_has_prefix (picture->name, FRAME_PREFIX) &&
                        g_ascii_string_to_signed (picture->name + strlen (FRAME_PREFIX), 10, 0,
                                                  LMP_MAX_FRAMES, &picture->frame, NULL);
}

gboolean
lmp_read_cvat_image (LmpPictures *pictures, LmpElement *image, gint64 offset, GError **error)
{
  double id = get_number (image, "id", LMP_NO_ID) - offset;
  guint picture = lmp_pictures_add (pictures, lmp_element_get (image, "name", ""),
                                    get_number (image, "width", 0), get_number (image, "height", 0),
                                    id >= 0 && id <= LMP_LAST_FRAME ? (gint64) id : LMP_NO_ID);

  pictures->ids_are_frames = TRUE;
  settle_frame (pictures, lmp_pictures_get (pictures, picture));
  lmp_pictures_keep (pictures, picture, image);
  for (guint i = 0; i < image->children->len; i++) {
    LmpElement *shape = lmp_element_edit_child (image, i);
    const char *label = lmp_element_get (shape, "label", "");
    guint class_index = LMP_NO_CLASS;

    if (*label != '\0' && !lmp_reader_add_class (pictures->reader, label, &class_index, error))
      return FALSE;
    if (lmp_element_is (shape, "box"))
      take_box (pictures, picture, shape, class_index);
    else
      lmp_pictures_keep (pictures, picture, shape);
  }
  g_ptr_array_set_size (image->children, 0);
  return TRUE;
}
