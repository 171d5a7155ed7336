/* Reads Pascal VOC: an XML file for each picture. */
#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "core/annotation/formats/read/datasets/formats.h"
#include "core/annotation/formats/text.h"
#include "core/base/input.h"

#define MAX_FILE_MIB 4
#define CORNERS 4

static const char *const corners[CORNERS] = { "xmin", "ymin", "xmax", "ymax" };

/* What a writer adds to the edges of a box. */
typedef struct {
  double low, high;
} Origin;

typedef struct {
  LmpPictures *pictures;
  LmpReader *reader;
  guint picture;
  Origin origin;
} Voc;

/* The trimmed text of a child, kept in the reader's strings. */
static const char *
get_text (const Voc *self, const LmpElement *parent, const char *name)
{
  g_autofree char *text = g_strstrip (g_strdup (lmp_element_find_text (parent, name)));

  return g_string_chunk_insert_const (self->reader->strings, text);
}

static double
get_side (const Voc *self, const LmpElement *root, const char *name)
{
  double side = 0;

  lmp_text_to_number (get_text (self, lmp_element_find (root, "size"), name), &side);
  return side;
}

/* Pixels that count from 1 are whole, and none is 0. */
static gboolean
has_corner_from_zero (const Voc *self, const LmpElement *root)
{
  for (guint i = 0; i < root->children->len; i++) {
    const LmpElement *box = lmp_element_find (lmp_element_get_child (root, i), "bndbox");

    for (guint c = 0; box != NULL && c < CORNERS; c++) {
      const char *text = get_text (self, box, corners[c]);

      if (strpbrk (text, ".,") != NULL || g_str_equal (text, "0"))
        return TRUE;
    }
  }
  return FALSE;
}

/* VOC itself counts pixels from 1, and includes the last. Roboflow adds 1 to all four edges.
 * labelImg and FiftyOne, which give a path, and Label Studio, CVAT and Datumaro add nothing. */
static Origin
find_origin (const Voc *self, const LmpElement *root)
{
  const LmpElement *source = lmp_element_find (root, "source");
  const char *database = get_text (self, source, "database");

  if (g_str_has_prefix (database, "roboflow"))
    return (Origin){ 1, 1 };
  if (strstr (database, "VOC") != NULL)
    return (Origin){ 1, 0 };
  gboolean from_zero =
      lmp_element_find (root, "path") != NULL || g_str_equal (database, "MyDatabase") ||
      (g_str_equal (database, "Unknown") && lmp_element_find (source, "annotation") == NULL) ||
      has_corner_from_zero (self, root);
  return (Origin){ !from_zero, 0 };
}

static gboolean
read_box (const Voc *self, const LmpElement *object, LmpMark *mark)
{
  static const char *const turned_names[] = { "cx", "cy", "w", "h", "angle" };
  const LmpElement *box = lmp_element_find (object, "bndbox");
  const LmpElement *turned = box == NULL ? lmp_element_find (object, "robndbox") : NULL;
  double v[G_N_ELEMENTS (turned_names)] = { 0 };

  for (guint i = 0; i < (turned != NULL ? G_N_ELEMENTS (turned_names) : CORNERS); i++) {
    const char *name = turned != NULL ? turned_names[i] : corners[i];
    const char *text = get_text (self, turned != NULL ? turned : box, name);

    if (*text == '\0')
      return lmp_reader_reject (self->reader, _ ("The attribute “%s” is missing"), name);
    if (!lmp_reader_get_number (self->reader, text, &v[i]))
      return FALSE;
  }
  /* roLabelImg gives radians. */
  mark->angle = fmod (v[CORNERS], 2 * G_PI) * 180 / G_PI;
  mark->box = turned != NULL ? lmp_box_around (v[0], v[1], v[2], v[3])
                             : (LmpBox){ v[0] - self->origin.low, v[1] - self->origin.low,
                                         v[2] - self->origin.high - v[0] + self->origin.low,
                                         v[3] - self->origin.high - v[1] + self->origin.low };
  return TRUE;
}

/* Every file has these three, and mostly says nothing with them. */
static const char *
get_value (const Voc *self, const LmpElement *object, const char *name)
{
  const char *text = get_text (self, object, name);

  if (g_str_equal (name, "pose"))
    return *text == '\0' || g_ascii_strcasecmp (text, "Unspecified") == 0 ? NULL : text;
  if (g_str_equal (name, "truncated") || g_str_equal (name, "difficult"))
    return g_str_equal (text, "1") || g_ascii_strcasecmp (text, "true") == 0 ? "true" : NULL;
  return *text != '\0' ? text : NULL;
}

static gboolean
take_child (Voc *self, LmpRow *row, const LmpElement *object, const LmpElement *child)
{
  static const char *const used[] = { "name", "bndbox", "robndbox", "type", "part", NULL };
  gboolean is_list = lmp_element_is (child, "attributes");

  if (g_strv_contains (used, child->name))
    return TRUE;
  if (child->children->len == 0) {
    const char *value = get_value (self, object, child->name);

    return value == NULL ||
           lmp_pictures_take_value (self->pictures, row,
                                    lmp_element_is (child, "trackid") ? "track_id" : child->name,
                                    value);
  }
  if (!is_list && !lmp_element_is (child, "actions")) {
    lmp_reader_note (self->reader, N_ ("This part of an annotation is not kept"), child->name);
    return TRUE;
  }
  for (guint i = 0; i < child->children->len; i++) {
    const LmpElement *item = lmp_element_get_child (child, i);
    const char *done = g_str_equal (get_text (self, child, item->name), "1") ? "true" : "false";

    if (!lmp_pictures_take_value (self->pictures, row,
                                  is_list ? get_text (self, item, "name") : item->name,
                                  is_list ? lmp_element_find_text (item, "value") : done))
      return FALSE;
  }
  return TRUE;
}

/* The parts of an object, such as a head, are boxes of their own. */
static gboolean
take_object (Voc *self, const LmpElement *object, GError **error)
{
  LmpRow row = lmp_pictures_begin_row (self->pictures, self->picture);
  gboolean is_usable = read_box (self, object, &row.mark);

  if (!lmp_reader_add_class (self->reader, get_text (self, object, "name"), &row.class_index,
                             error))
    return FALSE;
  for (guint i = 0; is_usable && i < object->children->len; i++)
    is_usable = take_child (self, &row, object, lmp_element_get_child (object, i));
  if (is_usable)
    lmp_pictures_add_row (self->pictures, &row);
  for (guint i = 0; i < object->children->len; i++) {
    const LmpElement *child = lmp_element_get_child (object, i);

    if (lmp_element_is (child, "part") && !take_object (self, child, error))
      return FALSE;
  }
  return TRUE;
}

/* Moves the reader's line, and @text, on to the next <object>. */
static const char *
find_object (LmpReader *reader, const char *text)
{
  for (const char *end = strstr (text, "<object"); end != NULL && text <= end; text++)
    reader->line += *text == '\n';
  return text;
}

/* Trainers pair a file with its picture by the file's own name, and <filename> is often out of
 * date. It counts for a file whose name tells no frame. */
static char *
name_picture (const Voc *self, const char *name, const LmpElement *root)
{
  const char *given = get_text (self, root, "filename");

  if (!lmp_name_has_suffix (name, ".xml") ||
      (*given != '\0' && strpbrk (lmp_name_get_base (name), G_CSET_DIGITS) == NULL))
    return g_strdup (given);
  return g_strndup (name, strlen (name) - strlen (".xml"));
}

gboolean
lmp_read_voc (LmpPictures *pictures, const char *name, const char *text, GError **error)
{
  Voc self = { pictures, pictures->reader };
  g_autoptr (GError) fault = NULL;

  self.reader->line++;
  if (strlen (text) > MAX_FILE_MIB << 20)
    return lmp_reader_fail (self.reader, error, _ ("A VOC file can have at most %d MiB"),
                            MAX_FILE_MIB);
  g_autoptr (LmpElement) root = lmp_element_parse (text, &fault);
  if (root == NULL)
    return lmp_reader_fail (self.reader, error, _ ("The XML is damaged or cut short (%s)"),
                            fault->message);
  if (!lmp_element_is (root, "annotation"))
    return lmp_reader_fail (self.reader, error, _ ("This XML is not VOC’s: it begins with <%s>"),
                            root->name);

  g_autofree char *picture = name_picture (&self, name, root);
  self.picture = lmp_pictures_add (pictures, picture, get_side (&self, root, "width"),
                                   get_side (&self, root, "height"), LMP_NO_ID);
  self.origin = find_origin (&self, root);
  for (guint i = 0; i < root->children->len; i++) {
    if (!lmp_element_is (lmp_element_get_child (root, i), "object"))
      continue;
    text = find_object (self.reader, text);
    if (!take_object (&self, lmp_element_get_child (root, i), error))
      return FALSE;
  }
  return TRUE;
}
