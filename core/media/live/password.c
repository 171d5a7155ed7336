#include "core/media/live/password.h"

#define MASK "***"
/* Hiding every "a" in a message would garble it, and give the password away. */
#define SHORTEST_QUOTED 4

/* In both, group 1 is what comes before the secret, and group 2 the secret. A login ends at the
 * last "@", and digits before a path are a port. A value ends at its quote, a space or the next
 * pair of a query. */
#define LOGIN "(://[^:/\\s\\[]*:)(?!\\d+[/?\\s])(.*)(?=@)"
#define PAIR                                                                                       \
  "((?:pass(?:word|wd|phrase)?|pwd?|token|secret|key|auth(?:orization)?)\\s*=\\s*[\"']?)"          \
  "((?<=\")(?:\\\\.|[^\"])*|(?<=')[^']*|(?:\\\\.|[^&\\s]|&(?![\\w-]+=))+)"

static const char *const patterns[] = { LOGIN, PAIR };

static GRegex *
compile (const char *pattern)
{
  return g_regex_new (pattern, G_REGEX_CASELESS, G_REGEX_MATCH_DEFAULT, NULL);
}

/* A "%" that starts no escape is meant as it is. */
static char *
unescape (const char *text)
{
  char *plain = g_uri_unescape_string (text, NULL);

  return plain != NULL ? plain : g_strdup (text);
}

static void
hide_quotations (GString *text, GRegex *regex, const char *origin)
{
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (regex, origin, G_REGEX_MATCH_DEFAULT, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL)) {
    g_autofree char *secret = g_match_info_fetch (match, 2);
    g_autofree char *plain = unescape (secret);

    if (strlen (plain) >= SHORTEST_QUOTED) {
      g_string_replace (text, secret, MASK, 0);
      if (g_utf8_validate (plain, -1, NULL))
        g_string_replace (text, plain, MASK, 0);
    }
  }
}

char *
lmp_hide_passwords (const char *text, const char *origin)
{
  g_autofree char *valid_origin = g_utf8_make_valid (origin != NULL ? origin : "", -1);
  char *result = g_utf8_make_valid (text, -1);

  for (guint i = 0; i < G_N_ELEMENTS (patterns); i++) {
    g_autoptr (GRegex) regex = compile (patterns[i]);
    g_autofree char *masked =
        g_regex_replace (regex, result, -1, 0, "\\1" MASK, G_REGEX_MATCH_DEFAULT, NULL);
    GString *hidden = g_string_new (masked);

    hide_quotations (hidden, regex, valid_origin);
    g_free (result);
    result = g_string_free (hidden, FALSE);
  }
  return result;
}

char *
lmp_split_login (const char *uri, char **user, char **password)
{
  g_autoptr (GRegex) regex = compile (LOGIN);
  g_autoptr (GMatchInfo) match = NULL;
  int start, middle, end;

  *user = *password = NULL;
  if (!g_utf8_validate (uri, -1, NULL) ||
      !g_regex_match (regex, uri, G_REGEX_MATCH_DEFAULT, &match))
    return g_strdup (uri);

  g_match_info_fetch_pos (match, 1, &start, NULL);
  g_match_info_fetch_pos (match, 2, &middle, &end);
  start += strlen ("://");
  g_autofree char *typed_user = g_strndup (uri + start, middle - 1 - start);
  g_autofree char *typed_password = g_match_info_fetch (match, 2);
  *user = unescape (typed_user);
  *password = unescape (typed_password);
  return g_strdup_printf ("%.*s%s", start, uri, uri + end + 1);
}
