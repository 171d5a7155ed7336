#include "core/annotation/element.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define INDENT 2
#define REPLACEMENT_CHARACTER 0xfffd

static GStrv
copy_strings (const char *const *strings)
{
  return strings != NULL ? g_strdupv ((GStrv) strings) : g_new0 (char *, 1);
}

LmpElement *
lmp_element_new (const char *name, const char *const *keys, const char *const *values)
{
  LmpElement *self = g_new (LmpElement, 1);

  *self = (LmpElement){ g_strdup (name), copy_strings (keys), copy_strings (values), g_strdup (""),
                        g_ptr_array_new_with_free_func ((GDestroyNotify) lmp_element_unref) };
  g_atomic_ref_count_init (&self->references);
  return self;
}

LmpElement *
lmp_element_ref (const LmpElement *self)
{
  g_atomic_ref_count_inc (&((LmpElement *) self)->references);
  return (LmpElement *) self;
}

void
lmp_element_unref (LmpElement *self)
{
  if (!g_atomic_ref_count_dec (&self->references))
    return;
  g_ptr_array_unref (self->children);
  g_strfreev (self->keys);
  g_strfreev (self->values);
  g_free (self->name);
  g_free (self->text);
  g_free (self);
}

LmpElement *
lmp_element_copy (const LmpElement *self)
{
  LmpElement *copy = lmp_element_new (self->name, (const char *const *) self->keys,
                                      (const char *const *) self->values);

  lmp_element_set_text (copy, self->text);
  for (guint i = 0; i < self->children->len; i++)
    g_ptr_array_add (copy->children, lmp_element_ref (self->children->pdata[i]));
  return copy;
}

LmpElement *
lmp_element_unshare (LmpElement *self)
{
  if (g_atomic_ref_count_compare (&self->references, 1))
    return self;

  LmpElement *copy = lmp_element_copy (self);
  lmp_element_unref (self);
  return copy;
}

LmpElement *
lmp_element_edit_child (LmpElement *self, guint index)
{
  self->children->pdata[index] = lmp_element_unshare (self->children->pdata[index]);
  return self->children->pdata[index];
}

LmpElement *
lmp_element_add (LmpElement *self, const char *name, const char *const *keys,
                 const char *const *values)
{
  LmpElement *child = lmp_element_new (name, keys, values);

  lmp_element_set_text (self, "");
  g_ptr_array_add (self->children, child);
  return child;
}

void
lmp_element_add_text (LmpElement *self, const char *text, gsize length)
{
  if (self->children->len > 0)
    return;

  GString *longer = g_string_append_len (g_string_new (self->text), text, length);
  g_free (self->text);
  self->text = g_string_free (longer, FALSE);
}

void
lmp_element_set_text (LmpElement *self, const char *text)
{
  g_autofree char *earlier = self->text;

  self->text = g_strdup (text);
}

/* Where the attribute @key is, or else the end. */
static guint
find_key (const LmpElement *self, const char *key)
{
  guint index = 0;

  while (self->keys[index] != NULL && !g_str_equal (self->keys[index], key))
    index++;
  return index;
}

const char *
lmp_element_get (const LmpElement *self, const char *key, const char *otherwise)
{
  const char *value = self->values[find_key (self, key)];

  return value != NULL ? value : otherwise;
}

void
lmp_element_set (LmpElement *self, const char *key, const char *value)
{
  guint index = find_key (self, key), count = g_strv_length (self->keys);
  g_autofree char *earlier = self->values[index];

  if (value == NULL) {
    g_free (self->keys[index]);
    memmove (&self->keys[index], &self->keys[index + 1], (count - index) * sizeof (char *));
    memmove (&self->values[index], &self->values[index + 1], (count - index) * sizeof (char *));
    return;
  }
  if (index == count) {
    self->keys = g_renew (char *, self->keys, count + 2);
    self->values = g_renew (char *, self->values, count + 2);
    self->keys[index] = g_strdup (key);
    self->keys[index + 1] = self->values[index + 1] = NULL;
  }
  self->values[index] = g_strdup (value);
}

const LmpElement *
lmp_element_find (const LmpElement *self, const char *name)
{
  for (guint i = 0; self != NULL && i < self->children->len; i++) {
    if (lmp_element_is (self->children->pdata[i], name))
      return self->children->pdata[i];
  }
  return NULL;
}

const char *
lmp_element_find_text (const LmpElement *self, const char *name)
{
  const LmpElement *child = lmp_element_find (self, name);

  return child != NULL ? child->text : "";
}

/* Between tags a line break stands for itself. In quotes, readers would make a space of it. */
static void
append_escaped (GString *xml, const char *text, gboolean keeps_lines)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  for (const char *p = valid; *p != '\0'; p = g_utf8_next_char (p)) {
    gunichar c = g_utf8_get_char (p);

    if (c == '&' || c == '<' || c == '>' || c == '"')
      g_string_append (xml, c == '&' ? "&amp;" : c == '<' ? "&lt;" : c == '>' ? "&gt;" : "&quot;");
    else if (c == '\t' || c == '\r' || (c == '\n' && !keeps_lines))
      g_string_append_printf (xml, "&#%u;", c);
    else if ((c < ' ' && c != '\n') || c == 0xfffe || c == 0xffff)
      g_string_append_unichar (xml, REPLACEMENT_CHARACTER);
    else
      g_string_append_unichar (xml, c);
  }
}

void
lmp_xml_append_text (GString *xml, const char *text)
{
  append_escaped (xml, text, FALSE);
}

void
lmp_element_write (const LmpElement *self, guint depth, GString *xml)
{
  g_string_append_printf (xml, "%*s<%s", (int) depth * INDENT, "", self->name);
  for (guint i = 0; self->keys[i] != NULL; i++) {
    g_string_append (g_string_append (g_string_append_c (xml, ' '), self->keys[i]), "=\"");
    append_escaped (xml, self->values[i], FALSE);
    g_string_append_c (xml, '"');
  }
  g_string_append_c (xml, '>');
  if (self->children->len == 0) {
    append_escaped (xml, self->text, TRUE);
    g_string_append_printf (xml, "</%s>\n", self->name);
    return;
  }
  g_string_append_c (xml, '\n');
  for (guint i = 0; i < self->children->len; i++)
    lmp_element_write (self->children->pdata[i], depth + 1, xml);
  g_string_append_printf (xml, "%*s</%s>\n", (int) depth * INDENT, "", self->name);
}

/* The elements that are open, the innermost last. The first holds the root. */
typedef struct {
  LmpElement *open[LMP_MAX_XML_DEPTH + 1];
  guint depth;
} Parser;

static void
on_start (GMarkupParseContext *context, const char *name, const char **keys, const char **values,
          gpointer data, GError **error)
{
  Parser *self = data;

  if (self->depth == LMP_MAX_XML_DEPTH) {
    g_set_error (error, G_MARKUP_ERROR, G_MARKUP_ERROR_INVALID_CONTENT,
                 _ ("The XML is nested more than %d deep"), LMP_MAX_XML_DEPTH);
    return;
  }
  self->open[self->depth + 1] = lmp_element_add (self->open[self->depth], name, keys, values);
  self->depth++;
}

static void
on_end (GMarkupParseContext *context, const char *name, gpointer data, GError **error)
{
  ((Parser *) data)->depth--;
}

static void
on_text (GMarkupParseContext *context, const char *text, gsize length, gpointer data,
         GError **error)
{
  Parser *self = data;

  lmp_element_add_text (self->open[self->depth], text, length);
}

LmpElement *
lmp_element_parse (const char *xml, GError **error)
{
  static const GMarkupParser callbacks = { on_start, on_end, on_text };
  g_autoptr (LmpElement) holder = lmp_element_new ("", NULL, NULL);
  Parser parser = { { holder } };
  g_autoptr (GMarkupParseContext) context =
      g_markup_parse_context_new (&callbacks, G_MARKUP_TREAT_CDATA_AS_TEXT, &parser, NULL);

  if (!g_markup_parse_context_parse (context, xml, -1, error) ||
      !g_markup_parse_context_end_parse (context, error))
    return NULL;
  if (holder->children->len == 1)
    return lmp_element_ref (holder->children->pdata[0]);
  g_set_error_literal (error, G_MARKUP_ERROR, G_MARKUP_ERROR_INVALID_CONTENT,
                       _ ("The XML must have one root"));
  return NULL;
}
