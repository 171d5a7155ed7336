/* Reads the keyframes of Kdenlive and MLT, a line for each track: "0=10 20 30 40 1;5~=12 21 30 40".
 *
 * MLT moves a box from each keyframe to the next. Limpet gives it one on every frame that has a
 * box, so in such a file a gap is absent. */
#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "core/annotation/formats/read/reader.h"
#include "core/annotation/formats/text.h"

#define ROW(reader, index) (&g_array_index ((reader)->rows, LmpRow, index))

#define BOX_FIELDS 4
#define CLOCK_FIELDS 3
#define SIXTY 60

/* "12", "00:00:00.480" or "00:00:00:12". A negative frame counts from the end. */
static gboolean
read_position (LmpReader *reader, const char *text, gint64 *frame)
{
  g_auto (GStrv) parts = g_strsplit (text, ":", CLOCK_FIELDS + 1);
  guint count = g_strv_length (parts);
  double seconds = 0, frames = 0, part;

  if (count <= 1) {
    if (!lmp_reader_get_whole (reader, text, reader->clip != NULL ? -reader->clip->frames : 0,
                               frame))
      return FALSE;
    *frame += *frame < 0 ? reader->clip->frames : 0;
    return TRUE;
  }
  if (reader->clip == NULL)
    return lmp_reader_reject (reader, _ ("“%s” is a time, which needs the video’s rate"), text);
  for (guint i = 0; i < count; i++) {
    if (!lmp_reader_get_number (reader, parts[i], &part))
      return FALSE;
    if (i < CLOCK_FIELDS)
      seconds = seconds * SIXTY + part;
    else
      frames = part;
  }
  *frame = fmin (fmax (round (seconds * reader->clip->rate + frames), 0), LMP_MAX_FRAMES);
  return TRUE;
}

/* FALSE if Limpet would not have written @key so. */
static gboolean
read_keyframe (LmpReader *reader, char *key, gint64 id)
{
  LmpRow row = { reader->line, id, LMP_NO_CLASS,
                 .mark = { .kind = LMP_MARK_PLACED, .confidence = 1 }, .class_number = -1 };
  char *sign = strchr (key, '=');
  double v[BOX_FIELDS];
  LmpFields fields;

  if (sign == NULL)
    return !lmp_reader_reject (reader, _ ("“%s” is not a keyframe"), key);
  *sign = '\0';
  gsize length = strlen (g_strchomp (key));
  gboolean is_marked = length > 0 && !g_ascii_isdigit (key[length - 1]);

  key[length - is_marked] = '\0';
  lmp_fields_split (&fields, sign + 1, ' ', 0);
  for (guint i = 0; i < BOX_FIELDS; i++) {
    if (!lmp_reader_get_number (reader, i < fields.count ? fields.fields[i] : "", &v[i]))
      return TRUE;
  }
  row.mark.box = (LmpBox){ v[0], v[1], v[2], v[3] };
  if (!read_position (reader, key, &row.mark.frame) || !lmp_reader_add (reader, &row))
    return TRUE;
  if (is_marked)
    lmp_reader_note (reader, N_ ("A keyframe that is smooth or held becomes a linear one"), NULL);
  return !is_marked && fields.count > BOX_FIELDS && g_str_equal (fields.fields[BOX_FIELDS], "1");
}

/* Whether the row at @index only lets a track that begins later wait in its place. */
static gboolean
is_padding (const LmpReader *reader, guint index)
{
  const LmpRow *row = ROW (reader, index), *next = row + 1;

  return index + 1 < reader->rows->len && next->id == row->id && row->mark.frame == 0 &&
         next->mark.frame > 1 && lmp_box_equal (&row->mark.box, &next->mark.box);
}

/* Keyframes follow each other somewhere, or else no track has more than one. */
static gboolean
is_dense (const LmpReader *reader)
{
  gboolean has_gap = FALSE;

  for (guint i = 0; i + 1 < reader->rows->len; i++) {
    if (ROW (reader, i)->id != ROW (reader, i + 1)->id || is_padding (reader, i))
      continue;
    if (ROW (reader, i)->mark.frame + 1 == ROW (reader, i + 1)->mark.frame)
      return TRUE;
    has_gap = TRUE;
  }
  return !has_gap;
}

gboolean
lmp_read_mlt (LmpReader *reader, char *text, GError **error)
{
  gboolean is_plain = TRUE;
  guint kept = 0;
  gint64 id = 0;

  for (char *line, *rest; (line = lmp_text_next_line (&text)) != NULL;) {
    reader->line++;
    if (*g_strstrip (line) == '\0' || *line == '#')
      continue;
    id++;
    for (char *key = strtok_r (line, ";\"", &rest); key != NULL;
         key = strtok_r (NULL, ";\"", &rest)) {
      if (*g_strstrip (key) != '\0')
        is_plain &= read_keyframe (reader, key, id);
    }
  }
  reader->interpolates = !is_plain || !is_dense (reader);
  for (guint i = 0; i < reader->rows->len; i++) {
    if (reader->interpolates || !is_padding (reader, i))
      *ROW (reader, kept++) = *ROW (reader, i);
  }
  g_array_set_size (reader->rows, kept);
  return TRUE;
}
