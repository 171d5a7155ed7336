/* Passwords in URIs and pipelines. People type them unescaped, so a URI parser will not do. */
#pragma once

#include <glib.h>

/* A copy of @text, in UTF-8, whose URIs have no user part and no query, since a secret can have any
 * name there. The passwords in its other NAME=VALUE pairs are hidden, and so is any quotation of
 * the secrets in @origin (nullable). */
char *lmp_hide_passwords (const char *text, const char *origin);

/* A copy of @uri without its user and password, which it gives unescaped, or else as NULL. */
char *lmp_split_login (const char *uri, char **user, char **password);
