/* Steps through the outer arrays and objects of a JSON text, and lets Jansson read what is in them.
 * So a large file is never a tree in memory, and each value has its line. */
#pragma once

#include <jansson.h>

#include "core/annotation/formats/read/reader.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (json_t, json_decref)

typedef struct {
  LmpReader *reader; /* its line follows the place */
  const char *at, *end;
  guint line;
} LmpJson;

/* For a @text that begins after the reader's line. */
LmpJson lmp_json_begin (LmpReader *reader, const char *text);
/* The next character that is no space; '\0' at the end. */
char lmp_json_peek (LmpJson *self);
/* The next value, whose numbers are all real. */
json_t *lmp_json_read (LmpJson *self, GError **error);

/* Takes one value, at which @json stands. @key is NULL in an array. */
typedef gboolean (*LmpJsonFunc) (LmpJson *json, const char *key, gpointer data, GError **error);
/* Calls @take for each member of the array or object that comes next. */
gboolean lmp_json_walk (LmpJson *self, LmpJsonFunc take, gpointer data, GError **error);
/* Fails unless the text ends here. */
gboolean lmp_json_finish (LmpJson *self, GError **error);

/* A string, a number or a flag as text, or else NULL. Free it with g_free(). */
char *lmp_json_to_text (const json_t *value);
