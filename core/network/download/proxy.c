#include "core/network/download/proxy.h"

/* The variable @name, in lower or else in upper case. It is NULL if both are empty. */
static const char *
get_variable (const char *name)
{
  g_autofree char *upper = g_ascii_strup (name, -1);
  const char *value = g_getenv (name);

  if (value == NULL || *value == '\0')
    value = g_getenv (upper);
  return value != NULL && *value != '\0' ? value : NULL;
}

/* As for curl, a proxy without a scheme speaks HTTP. */
static char *
get_proxy (const char *variable)
{
  const char *value = get_variable (variable);

  if (value == NULL)
    return NULL;
  return g_strconcat (strstr (value, "://") == NULL ? "http://" : "", value, NULL);
}

/* GIO's own choice would pass over the variables on a GNOME desktop. */
GProxyResolver *
lmp_proxy_resolver_new (void)
{
  g_autofree char *https = get_proxy ("https_proxy");
  g_autofree char *http = get_proxy ("http_proxy");
  g_autofree char *all = get_proxy ("all_proxy");

  if (https == NULL && http == NULL && all == NULL)
    return g_object_ref (g_proxy_resolver_get_default ());

  const char *direct = get_variable ("no_proxy");
  if (g_strcmp0 (direct, "*") == 0)
    return g_simple_proxy_resolver_new (NULL, NULL);

  g_auto (GStrv) direct_hosts =
      direct != NULL ? g_regex_split_simple ("[, ]+", direct, 0, 0) : NULL;
  GProxyResolver *resolver = g_simple_proxy_resolver_new (all, direct_hosts);
  if (https != NULL)
    g_simple_proxy_resolver_set_uri_proxy (G_SIMPLE_PROXY_RESOLVER (resolver), "https", https);
  if (http != NULL)
    g_simple_proxy_resolver_set_uri_proxy (G_SIMPLE_PROXY_RESOLVER (resolver), "http", http);
  return resolver;
}
