/* An element of XML, with all that is in it. Counted references; once shared it never changes, so
 * any thread may read it. It has either text or children. */
#pragma once

#include <glib.h>

#define LMP_MAX_XML_DEPTH 32

typedef struct {
  char *name;
  GStrv keys, values;  /* its attributes, in order */
  char *text;          /* never NULL */
  GPtrArray *children; /* of LmpElement */

  /*< private >*/
  gatomicrefcount references;
} LmpElement;

/* @keys and @values are as GMarkup gives them, or NULL. */
LmpElement *lmp_element_new (const char *name, const char *const *keys, const char *const *values);
LmpElement *lmp_element_ref (const LmpElement *self);
void lmp_element_unref (LmpElement *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpElement, lmp_element_unref)

/* A copy that may change. Its children are shared. */
LmpElement *lmp_element_copy (const LmpElement *self);
/* Trades a reference to @self for one to an element that no one else sees. */
LmpElement *lmp_element_unshare (LmpElement *self);
/* The child at @index of an unshared element, made ready for changes. */
LmpElement *lmp_element_edit_child (LmpElement *self, guint index);

/* Adds a last child, which @self owns, and returns it. */
LmpElement *lmp_element_add (LmpElement *self, const char *name, const char *const *keys,
                             const char *const *values);
/* Adds to the text. It is not written if there are children. */
void lmp_element_add_text (LmpElement *self, const char *text, gsize length);
void lmp_element_set_text (LmpElement *self, const char *text);

/* The attribute @key, or @otherwise. */
const char *lmp_element_get (const LmpElement *self, const char *key, const char *otherwise);
/* A NULL @value removes the attribute. */
void lmp_element_set (LmpElement *self, const char *key, const char *value);

/* The first child called @name, or NULL. @self is nullable in these two. */
const LmpElement *lmp_element_find (const LmpElement *self, const char *name);
/* Its text, or "". */
const char *lmp_element_find_text (const LmpElement *self, const char *name);

static inline const LmpElement *
lmp_element_get_child (const LmpElement *self, guint index)
{
  return self->children->pdata[index];
}

static inline gboolean
lmp_element_is (const LmpElement *self, const char *name)
{
  return g_str_equal (self->name, name);
}

/* Appends @self as lines of XML, indented for @depth. */
void lmp_element_write (const LmpElement *self, guint depth, GString *xml);
/* The root of @xml. */
LmpElement *lmp_element_parse (const char *xml, GError **error);

/* A user's @text for XML, between tags or in quotes. What XML cannot hold is replaced. */
void lmp_xml_append_text (GString *xml, const char *text);
