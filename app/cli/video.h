/* What the commands that read a video share. */
#pragma once

#include "core/media/video.h"

/* Fills in --from and --to where they are -1, and checks them against @video. A --to past the end
 * means the end. */
gboolean lmp_cli_fit_range (const LmpVideo *video, gint64 *from, gint64 *to, GError **error);

/* If @video is damaged, says where on standard error. */
void lmp_cli_warn_of_damage (const LmpVideo *video);

/* Fails before the long work if the file @path (nullable) could not be made after it. */
gboolean lmp_cli_check_writable (const char *path, GError **error);
