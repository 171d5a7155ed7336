/* Reads JSON Lines: an object for each box, whose keys are those of a table's header. */
#include <glib/gi18n.h>

#include "core/annotation/formats/read/json.h"
#include "core/annotation/formats/text.h"
#include "core/base/input.h"

static void
append_cell (GString *table, guint column, const char *text)
{
  g_autofree char *line = lmp_input_make_line (text != NULL ? text : "");
  g_autoptr (GString) cell = g_string_new (line);

  g_string_replace (cell, "\"", "\"\"", 0);
  g_string_append_printf (table, "%s\"%s\"", column > 0 ? "," : "", cell->str);
}

/* A key that is new becomes the last column. */
static void
append_row (GString *table, GPtrArray *keys, json_t *object)
{
  const char *key;
  json_t *value;

  json_object_foreach (object, key, value)
  {
    if (keys->len < LMP_MAX_FIELDS &&
        !g_ptr_array_find_with_equal_func (keys, key, g_str_equal, NULL))
      g_ptr_array_add (keys, g_strdup (key));
  }
  for (guint i = 0; i < keys->len; i++) {
    g_autofree char *text = lmp_json_to_text (json_object_get (object, keys->pdata[i]));

    append_cell (table, i, text);
  }
}

gboolean
lmp_read_jsonl (LmpReader *reader, char *text, GError **error)
{
  g_autoptr (GPtrArray) keys = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GString) table = g_string_new (NULL), header = g_string_new (NULL);
  LmpJson json = lmp_json_begin (reader, text);
  guint before = reader->line, line = json.line;

  /* Each row stays on the line of its object. */
  for (gboolean first = TRUE; lmp_json_peek (&json) != '\0'; first = FALSE) {
    for (guint wanted = MAX (json.line, line + !first); line < wanted; line++)
      g_string_append_c (table, '\n');
    g_autoptr (json_t) object = lmp_json_read (&json, error);

    if (object == NULL)
      return FALSE;
    if (!json_is_object (object))
      return lmp_reader_fail (reader, error, _ ("Expected %s"), "{");
    append_row (table, keys, object);
  }
  for (guint i = 0; i < keys->len; i++)
    append_cell (header, i, keys->pdata[i]);
  g_string_prepend (table, g_string_append_c (header, '\n')->str);
  reader->line = before - 1;
  reader->syntax = LMP_SYNTAX_CSV;
  return lmp_read_table (reader, table->str, error);
}
