#include "core/annotation/formats/read/json.h"

#include <glib/gi18n.h>
#include <string.h>

LmpJson
lmp_json_begin (LmpReader *reader, const char *text)
{
  return (LmpJson){ reader, text, text + strlen (text), reader->line + 1 };
}

static void
advance (LmpJson *self, gsize length)
{
  for (const char *end = self->at + length; self->at < end; self->at++)
    self->line += *self->at == '\n' || (*self->at == '\r' && self->at[1] != '\n');
}

char
lmp_json_peek (LmpJson *self)
{
  advance (self, strspn (self->at, " \t\r\n"));
  self->reader->line = self->line;
  return *self->at;
}

static gboolean
fail (LmpJson *self, const char *cause, GError **error)
{
  self->reader->line = self->line;
  return lmp_reader_fail (self->reader, error, _ ("The JSON is damaged or cut short (%s)"), cause);
}

static gboolean
fail_expecting (LmpJson *self, const char *signs, GError **error)
{
  g_autofree char *cause = g_strdup_printf (_ ("Expected %s"), signs);

  return fail (self, cause, error);
}

json_t *
lmp_json_read (LmpJson *self, GError **error)
{
  json_error_t place;

  lmp_json_peek (self);
  json_t *value =
      json_loadb (self->at, self->end - self->at,
                  JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL, &place);
  advance (self, CLAMP (place.position, 0, self->end - self->at));
  if (value == NULL)
    fail (self, place.text, error);
  return value;
}

static gboolean
skip (LmpJson *self, char sign)
{
  gboolean found = lmp_json_peek (self) == sign;

  self->at += found;
  return found;
}

gboolean
lmp_json_walk (LmpJson *self, LmpJsonFunc take, gpointer data, GError **error)
{
  gboolean is_object = skip (self, '{');
  char close = is_object ? '}' : ']';

  if (!is_object && !skip (self, '['))
    return fail_expecting (self, "[", error);
  /* A comma after the last member is a common slip, and means nothing. */
  while (!skip (self, close)) {
    g_autoptr (json_t) key = is_object ? lmp_json_read (self, error) : NULL;

    if (is_object && key == NULL)
      return FALSE;
    if (is_object && (!json_is_string (key) || !skip (self, ':')))
      return fail_expecting (self, "\"…\":", error);
    lmp_json_peek (self);
    if (!take (self, json_string_value (key), data, error))
      return FALSE;
    if (!skip (self, ',') && lmp_json_peek (self) != close)
      return fail_expecting (self, is_object ? ", }" : ", ]", error);
  }
  return TRUE;
}

gboolean
lmp_json_finish (LmpJson *self, GError **error)
{
  return lmp_json_peek (self) == '\0' || fail (self, _ ("There is more after its end"), error);
}

char *
lmp_json_to_text (const json_t *value)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  if (json_is_number (value))
    return g_strdup (g_ascii_formatd (number, sizeof number, "%.15g", json_number_value (value)));
  if (json_is_boolean (value))
    return g_strdup (json_is_true (value) ? "true" : "false");
  return g_strdup (json_string_value (value));
}
