/* What the commands that read a video share. */
#pragma once

#include "app/cli/cli.h"
#include "core/image/box.h"
#include "core/media/video.h"

/* Reads the frame number @text, given for @what; a NULL @text gives -1. */
gboolean lmp_cli_parse_frame (const char *what, const char *text, gint64 *number, GError **error);

/* Reads X,Y,W,H, also as it stands in a file of boxes: with spaces, tabs or a carriage return. */
gboolean lmp_cli_parse_box (const char *what, const char *text, LmpBox *box, GError **error);

/* Fills in --from and --to where they are -1, and checks them against @video. A --to past the end
 * means the end. */
gboolean lmp_cli_fit_range (const LmpVideo *video, gint64 *from, gint64 *to, GError **error);

/* If @video is damaged, says where on standard error. */
void lmp_cli_warn_of_damage (const LmpVideo *video);

/* Fails before the long work if the file @path (nullable) could not be made after it. */
gboolean lmp_cli_check_writable (const char *path, GError **error);
