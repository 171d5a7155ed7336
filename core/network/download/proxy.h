/* Chooses the proxy for downloads. */
#pragma once

#include <gio/gio.h>

/* A resolver that follows https_proxy, http_proxy, all_proxy and no_proxy, or the desktop's
 * settings if no proxy is named there. The caller owns it. */
GProxyResolver *lmp_proxy_resolver_new (void);
