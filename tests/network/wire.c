#include "tests/network/wire.h"

#include <math.h>

enum {
  WIRE_VARINT = 0,
  WIRE_BYTES = 2,
  WIRE_FLOAT = 5
};

static void
put_varint (GByteArray *to, guint64 value)
{
  do {
    guint8 byte = (value & 127) | (value > 127 ? 128 : 0);

    g_byte_array_append (to, &byte, 1);
    value >>= 7;
  } while (value > 0);
}

static void
put_float (GByteArray *to, float value)
{
  g_byte_array_append (to, (const guint8 *) &value, sizeof value);
}

static void put_fields (GByteArray *to, char **text);

/* Reads what follows the mark @kind. */
static void
put_contents (GByteArray *to, char kind, char **text)
{
  if (kind == '*') {
    for (long count = strtol (*text, text, 10); count > 0; count--)
      put_float (to, sinf (count * count));
    return;
  }
  if (kind == '{')
    put_fields (to, text);
  for (; kind == '\'' && **text != '\''; ++*text)
    g_byte_array_append (to, (const guint8 *) *text, 1);
  for (; kind == '<' && **text != '>'; *text += 2)
    g_byte_array_append (
        to, &(guint8){ g_ascii_xdigit_value ((*text)[0]) * 16 + g_ascii_xdigit_value ((*text)[1]) },
        1);
  g_assert_cmpint (**text, !=, '\0');
  ++*text;
}

static void
put_fields (GByteArray *to, char **text)
{
  for (*text += strspn (*text, " "); g_ascii_isdigit (**text); *text += strspn (*text, " ")) {
    guint64 tag = strtol (*text, text, 10) << 3;
    char kind = *(*text)++;

    put_varint (to, tag | (kind == '=' ? WIRE_VARINT : kind == '~' ? WIRE_FLOAT : WIRE_BYTES));
    if (kind == '=') {
      put_varint (to, strtoll (*text, text, 10));
    } else if (kind == '~') {
      put_float (to, g_ascii_strtod (*text, text));
    } else {
      g_autoptr (GByteArray) contents = g_byte_array_new ();

      put_contents (contents, kind, text);
      put_varint (to, contents->len);
      g_byte_array_append (to, contents->data, contents->len);
    }
  }
}

GBytes *
wire_encode (const char *text)
{
  GByteArray *bytes = g_byte_array_new ();
  char *rest = (char *) text;

  put_fields (bytes, &rest);
  g_assert_cmpstr (rest, ==, "");
  return g_byte_array_free_to_bytes (bytes);
}
