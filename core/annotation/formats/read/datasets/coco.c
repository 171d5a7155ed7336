/* Reads COCO's JSON: a dataset, or a detector's list of results. */
#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "core/annotation/formats/read/datasets/formats.h"
#include "core/annotation/formats/read/json.h"
#include "core/annotation/formats/text.h"

#define BOX_FIELDS 4

typedef struct Coco Coco;
typedef gboolean (*TakeFunc) (Coco *self, json_t *object, GError **error);

struct Coco {
  LmpPictures *pictures;
  LmpReader *reader;
  GHashTable *images, *categories; /* an id as text -> the index of its picture or class, plus 1 */
  gboolean has_images;
  TakeFunc take;       /* for the array that is being read; NULL passes over it */
  LmpJson annotations; /* they are read last, wherever they stand */
};

static char *
get_text (const json_t *object, const char *key)
{
  return lmp_json_to_text (json_object_get (object, key));
}

/* Some converters put numbers in quotes. */
static double
to_number (const json_t *value)
{
  double number = NAN;

  if (json_is_number (value))
    return json_number_value (value);
  return json_is_string (value) && lmp_text_to_number (json_string_value (value), &number) ? number
                                                                                           : NAN;
}

static gint64
to_id (const json_t *value)
{
  double number = to_number (value);

  return number >= 0 && number <= LMP_MAX_TRACK_ID ? (gint64) number : LMP_NO_ID;
}

static gboolean
take_category (Coco *self, json_t *object, GError **error)
{
  g_autofree char *id = get_text (object, "id"), *name = get_text (object, "name");
  guint index;

  if (id == NULL)
    return TRUE;
  if (!lmp_reader_add_class (self->reader, name != NULL ? name : id, &index, error))
    return FALSE;
  g_hash_table_insert (self->categories, g_steal_pointer (&id), GUINT_TO_POINTER (index + 1));
  return TRUE;
}

static gboolean
take_image (Coco *self, json_t *object, GError **error)
{
  g_autofree char *id = get_text (object, "id"), *name = get_text (object, "file_name");

  if (id == NULL)
    return !lmp_reader_reject (self->reader, _ ("The attribute “%s” is missing"), "id");
  if (g_hash_table_contains (self->images, id))
    return lmp_reader_fail (self->reader, error, _ ("Two images have the id %s"), id);
  guint index = lmp_pictures_add (
      self->pictures, name != NULL ? name : id, to_number (json_object_get (object, "width")),
      to_number (json_object_get (object, "height")), to_id (json_object_get (object, "id")));
  g_hash_table_insert (self->images, g_steal_pointer (&id), GUINT_TO_POINTER (index + 1));
  return TRUE;
}

/* Results name their pictures themselves, or only by an id. */
static gboolean
find_picture (Coco *self, const json_t *object, guint *picture)
{
  g_autofree char *id = get_text (object, "image_id"), *name = get_text (object, "file_name");

  if (id == NULL)
    return lmp_reader_reject (self->reader, _ ("The attribute “%s” is missing"), "image_id");
  if (!self->has_images && !g_hash_table_contains (self->images, id)) {
    const json_t *given = json_object_get (object, "image_id");
    guint index = lmp_pictures_add (self->pictures, name != NULL ? name : id, 0, 0, to_id (given));

    self->pictures->are_results |= name == NULL && json_is_number (given);
    g_hash_table_insert (self->images, g_strdup (id), GUINT_TO_POINTER (index + 1));
  }
  *picture = GPOINTER_TO_UINT (g_hash_table_lookup (self->images, id));
  return (*picture)-- > 0 || lmp_reader_reject (self->reader, _ ("No image has the id %s"), id);
}

static gboolean
find_class (Coco *self, const json_t *object, guint *index, GError **error)
{
  g_autofree char *id = get_text (object, "category_id");
  guint known = id != NULL ? GPOINTER_TO_UINT (g_hash_table_lookup (self->categories, id)) : 0;

  *index = known > 0 ? known - 1 : LMP_NO_CLASS;
  if (known > 0 || id == NULL)
    return TRUE;
  g_autofree char *name =
      lmp_text_is_number (id) ? g_strconcat ("class ", id, NULL) : g_strdup (id);
  return lmp_reader_add_class (self->reader, name, index, error);
}

static gboolean
enclose_polygons (const json_t *polygons, LmpBox *box)
{
  double low[] = { INFINITY, INFINITY }, high[] = { -INFINITY, -INFINITY };

  for (gsize p = 0; p < json_array_size (polygons); p++) {
    const json_t *points = json_array_get (polygons, p);

    for (gsize i = 0; i < json_array_size (points); i++) {
      low[i % 2] = fmin (low[i % 2], to_number (json_array_get (points, i)));
      high[i % 2] = fmax (high[i % 2], to_number (json_array_get (points, i)));
    }
  }
  *box = lmp_box_from_corners (low[0], low[1], high[0], high[1]);
  return isfinite (box->w) && isfinite (box->h);
}

static gboolean
read_box (Coco *self, const json_t *object, LmpBox *box)
{
  const json_t *numbers = json_object_get (object, "bbox");
  double v[BOX_FIELDS];
  gboolean is_box = json_array_size (numbers) == BOX_FIELDS;

  if (json_array_size (numbers) == 0 &&
      enclose_polygons (json_object_get (object, "segmentation"), box))
    return TRUE;
  for (guint i = 0; i < BOX_FIELDS; i++) {
    v[i] = to_number (json_array_get (numbers, i));
    is_box = is_box && !isnan (v[i]);
  }
  *box = (LmpBox){ v[0], v[1], v[2], v[3] };
  return is_box || lmp_reader_reject (self->reader, _ ("“bbox” should be four numbers"));
}

static gboolean
is_empty (const json_t *value)
{
  if (json_is_array (value))
    return json_array_size (value) == 0 ||
           (json_array_size (value) == 1 && is_empty (json_array_get (value, 0)));
  return json_is_null (value) || (json_is_object (value) && json_object_size (value) == 0);
}

static gboolean
take_value (Coco *self, LmpRow *row, const char *key, const json_t *value)
{
  g_autofree char *text = lmp_json_to_text (value);

  if (text != NULL)
    return lmp_pictures_take_value (self->pictures, row, key, text);
  if (!is_empty (value))
    lmp_reader_note (self->reader, N_ ("This part of an annotation is not kept"), key);
  return TRUE;
}

/* CVAT and Datumaro put attributes into an object, and FiftyOne beside the box. */
static gboolean
take_values (Coco *self, LmpRow *row, json_t *object)
{
  static const char *const used[] = {
    "id",   "image_id", "category_id",   "file_name",     "bbox",     "bbox_mode",
    "area", "video_id", "num_keypoints", "supercategory", "frame_id", NULL
  };
  const char *key;
  json_t *value;

  json_object_foreach (object, key, value)
  {
    if (g_strv_contains (used, key) || (g_str_equal (key, "attributes") && json_is_object (value)))
      continue;
    if (g_str_equal (key, "iscrowd") || g_str_equal (key, "ignore")) {
      if (json_is_true (value) || to_number (value) > 0)
        lmp_pictures_add_value (self->pictures, key, "true");
    } else if (!take_value (self, row, key, value)) {
      return FALSE;
    }
  }
  json_object_foreach (json_object_get (object, "attributes"), key, value)
  {
    if (!take_value (self, row, key, value))
      return FALSE;
  }
  return TRUE;
}

static gboolean
take_annotation (Coco *self, json_t *object, GError **error)
{
  guint picture = 0;

  if (!find_picture (self, object, &picture))
    return TRUE;
  LmpRow row = lmp_pictures_begin_row (self->pictures, picture);
  if (!find_class (self, object, &row.class_index, error))
    return FALSE;
  if (read_box (self, object, &row.mark.box) && take_values (self, &row, object))
    lmp_pictures_add_row (self->pictures, &row);
  return TRUE;
}

static gboolean
take_member (LmpJson *json, const char *key, gpointer data, GError **error)
{
  Coco *self = data;
  g_autoptr (json_t) value = lmp_json_read (json, error);

  return value != NULL && (self->take == NULL || self->take (self, value, error));
}

static gboolean
take_section (LmpJson *json, const char *key, gpointer data, GError **error)
{
  Coco *self = data;

  self->take = NULL;
  if (lmp_json_peek (json) != '[')
    return take_member (json, key, self, error);
  if (g_str_equal (key, "annotations"))
    self->annotations = *json;
  self->has_images |= g_str_equal (key, "images");
  self->take = g_str_equal (key, "images")       ? take_image
               : g_str_equal (key, "categories") ? take_category
                                                 : NULL;
  return lmp_json_walk (json, take_member, self, error);
}

gboolean
lmp_read_coco (LmpPictures *pictures, const char *text, GError **error)
{
  g_autoptr (GHashTable) images = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) categories = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Coco self = { pictures, pictures->reader, images, categories };
  LmpJson json = lmp_json_begin (self.reader, text);
  gboolean is_list = lmp_json_peek (&json) == '[';

  if (!is_list &&
      (!lmp_json_walk (&json, take_section, &self, error) || !lmp_json_finish (&json, error)))
    return FALSE;
  if (is_list ? strchr (text, '{') != NULL && strstr (text, "\"image_id\"") == NULL
              : self.annotations.at == NULL)
    return lmp_reader_refuse (self.reader, error,
                              _ ("This JSON is not COCO’s: it has no “annotations”, and is no list "
                                 "of results with an “image_id”"));
  self.take = take_annotation;
  return lmp_json_walk (is_list ? &json : &self.annotations, take_member, &self, error) &&
         lmp_json_finish (&json, error);
}
