#include "core/media/live/password.h"

#define MASK "***"
/* Hiding every "a" in a message would garble it, and give the password away. */
#define SHORTEST_QUOTED 4

/* In these four, group 1 is what comes before the secret, and group 2 the secret. A login ends at
 * the last "@", and digits before a path are a port. A value ends at its quote, a space or the next
 * pair of a query. */
#define LOGIN "(://[^:/\\s\\[]*:)(?!\\d+[/?\\s])(.*)(?=@)"
#define PAIR                                                                                       \
  "((?:pass(?:word|wd|phrase)?|pwd?|token|secret|key|auth(?:orization)?)\\s*=\\s*[\"']?)"          \
  "((?<=\")(?:\\\\.|[^\"])*|(?<=')[^']*|(?:\\\\.|[^&\\s]|&(?![\\w-]+=))+)"

/* All from the scheme to the last "@". Only a user and a password may hold spaces and quotes. */
#define USER_PART "(://)((?:[^:/\\s\\[]*:(?!\\d+[/?\\s]).*|[^\\s/?]*)(?=@))"
/* A value in a query, or a query without names. */
#define QUERY_VALUE "([?&](?:[^=&\\s]*=)?)([^&\\s\"']+)"

/* A "?" before the "@" may begin a query or be in a password, so nothing more of that URI is shown.
 */
#define MIXED_PARTS "(://)(?:[^:/\\s\\[]*:(?!\\d+[/?\\s]).*|[^\\s/?]*)\\?.*@[^\\s\"']*"
#define QUERY "(://[^\\s?#]*)[?#](?:\\S*[^\\s\"':])?"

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
  static const char *const cuts[][2] = {
    { MIXED_PARTS, "\\1…" },
    { USER_PART "@", "\\1" },
    { QUERY, "\\1" },
    { PAIR, "\\1" MASK },
  };
  static const char *const secrets[] = { LOGIN, USER_PART, PAIR, QUERY_VALUE };
  g_autofree char *valid_origin = g_utf8_make_valid (origin != NULL ? origin : "", -1);
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  GString *result = g_string_new (valid);

  for (guint i = 0; i < G_N_ELEMENTS (cuts); i++) {
    g_autoptr (GRegex) regex = compile (cuts[i][0]);
    g_autofree char *cut =
        g_regex_replace (regex, result->str, -1, 0, cuts[i][1], G_REGEX_MATCH_DEFAULT, NULL);

    g_string_assign (result, cut != NULL ? cut : MASK);
  }
  for (guint i = 0; i < G_N_ELEMENTS (secrets); i++) {
    g_autoptr (GRegex) regex = compile (secrets[i]);

    hide_quotations (result, regex, valid_origin);
  }
  return g_string_free (result, FALSE);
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
