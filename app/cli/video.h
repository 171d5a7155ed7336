/* What the commands that read a video share. */
#pragma once

#include "core/jobs/guard.h"
#include "core/media/video.h"

/* Fills in --from and --to where they are -1, and checks them against @video. A --to past the end
 * means the end. */
gboolean lmp_cli_fit_range (const LmpVideo *video, gint64 *from, gint64 *to, GError **error);

/* If @video is damaged, says where on standard error. */
void lmp_cli_warn_of_damage (const LmpVideo *video);

/* The guard's check for a command with one output and the @inputs, of which any may be NULL. */
#define lmp_cli_check_output(path, kind, error, ...)                                               \
  lmp_cli_check_output_of (path, kind, (const char *[]){ __VA_ARGS__ },                            \
                           G_N_ELEMENTS (((const char *[]){ __VA_ARGS__ })), error)
gboolean lmp_cli_check_output_of (const char *path, LmpOutputKind kind, const char *const *inputs,
                                  guint count, GError **error);
