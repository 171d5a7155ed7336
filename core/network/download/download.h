/* Brings models into the store. Call it only when the user has asked for that.
 *
 * Files come from their makers' addresses, or from MIRROR/MODEL/FILE if $LIMPET_MODELS_MIRROR gives
 * a MIRROR. A file is held in memory until its checksum is right, so the store never has a part of
 * one, however the download ends and however many run at once. */
#pragma once

#include <gio/gio.h>

#include "core/network/models.h"

#define LMP_DOWNLOAD_TIMEOUT 30 /* seconds */

/* Tells the bytes that have come, and those of all the files that were needed. */
typedef void (*LmpDownloadFunc) (gint64 done, gint64 total, gpointer user_data);

/* Downloads those files of @models, which end with NULL, that are missing or damaged. With none, it
 * makes no connection and writes nothing. It blocks, and calls @progress (nullable) on its thread.
 *
 * It gives up after @timeout seconds in which nothing came. Files that were complete by then stay.
 * If a server refuses a file or sends a wrong one, the other files are still tried. The error is
 * the first, and names the file, the server and the cause. */
gboolean lmp_models_download (const LmpModel *const *models, guint timeout,
                              LmpDownloadFunc progress, gpointer user_data,
                              GCancellable *cancellable, GError **error);
