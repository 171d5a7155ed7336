/* Reads the list that opencv_annotation writes, and opencv_createsamples reads: on each line a
 * picture, a count, and that many boxes. */
#include <glib/gi18n.h>
#include <string.h>

#include "core/annotation/formats/read/datasets/formats.h"
#include "core/annotation/formats/text.h"

#define BOX_FIELDS 4
#define SPACES " \t"

/* Cuts the picture's name, which may have spaces, off @line, and returns the rest. */
static char *
cut_name (char *line)
{
  char *first = line + strcspn (line, SPACES);

  for (char *end = first; *end != '\0'; end += 1 + strcspn (end + 1, SPACES)) {
    *end = '\0';
    if (line + lmp_measure_picture_stem (line) < end)
      return end + 1;
    *end = ' ';
  }
  if (*first != '\0')
    *first++ = '\0';
  return first;
}

static void
read_line (LmpPictures *pictures, char *line)
{
  LmpReader *reader = pictures->reader;
  g_autoptr (GArray) numbers = g_array_new (FALSE, FALSE, sizeof (double));
  char *rest;

  for (char *field = strtok_r (cut_name (line), SPACES, &rest); field != NULL;
       field = strtok_r (NULL, SPACES, &rest)) {
    double number;

    if (!lmp_reader_get_number (reader, field, &number))
      return;
    g_array_append_val (numbers, number);
  }
  const double *v = (const double *) numbers->data;
  if (numbers->len == 0 || v[0] * BOX_FIELDS + 1 != numbers->len ||
      numbers->len % BOX_FIELDS != 1) {
    lmp_reader_reject (reader, _ ("Expected a picture, a count, and four numbers for each box"));
    return;
  }
  LmpRow row =
      lmp_pictures_begin_row (pictures, lmp_pictures_add (pictures, line, 0, 0, LMP_NO_ID));
  for (guint i = 1; i < numbers->len; i += BOX_FIELDS) {
    row.mark.box = (LmpBox){ v[i], v[i + 1], v[i + 2], v[i + 3] };
    lmp_pictures_add_row (pictures, &row);
  }
}

gboolean
lmp_read_opencv (LmpPictures *pictures, char *text, GError **error)
{
  for (char *line; (line = lmp_text_next_line (&text)) != NULL;) {
    pictures->reader->line++;
    if (*g_strstrip (line) != '\0' && *line != '#')
      read_line (pictures, line);
  }
  return TRUE;
}
