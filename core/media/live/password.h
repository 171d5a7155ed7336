/* Passwords in URIs and pipelines. People type them unescaped, so a URI parser will not do. */
#pragma once

#include <glib.h>

/* A copy of @text, in UTF-8, with the passwords in its URIs and its NAME=VALUE pairs hidden, and
 * any quotation of the passwords in @origin (nullable) too. */
char *lmp_hide_passwords (const char *text, const char *origin);

/* A copy of @uri without its user and password, which it gives unescaped, or else as NULL. */
char *lmp_split_login (const char *uri, char **user, char **password);
