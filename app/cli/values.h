/* Reads what was typed after a flag. Each function names @flag in its error, which is wrong usage,
 * and leaves its result as it is if @text is NULL. */
#pragma once

#include "core/base/box.h"
#include "core/base/part.h"

/* A frame's number. Here a NULL @text gives -1. */
gboolean lmp_cli_parse_frame (const char *flag, const char *text, gint64 *number, GError **error);
/* --from and --to, both nullable, for a job that only goes forwards. */
gboolean lmp_cli_parse_part (const char *from, const char *to, LmpPart *part, GError **error);
/* A whole number from 0, and one from 1. */
gboolean lmp_cli_parse_whole (const char *flag, const char *text, int *number, GError **error);
gboolean lmp_cli_parse_count (const char *flag, const char *text, guint *number, GError **error);
/* A finite number. */
gboolean lmp_cli_parse_real (const char *flag, const char *text, double *number, GError **error);
/* One of @names, which end with NULL. */
gboolean lmp_cli_parse_choice (const char *flag, const char *text, const char *const *names,
                               int *index, GError **error);
/* WxH. One number stands for a square. */
gboolean lmp_cli_parse_size (const char *flag, const char *text, int *width, int *height,
                             GError **error);
/* The WxH of a picture, with both sides given and at least @least. */
gboolean lmp_cli_parse_picture_size (const char *flag, const char *text, int least, int *width,
                                     int *height, GError **error);
/* X,Y,W,H, also as it stands in a file of boxes: with spaces, tabs or a carriage return. */
gboolean lmp_cli_parse_box (const char *flag, const char *text, LmpBox *box, GError **error);
