/* Commands, their arguments, and wrong usage. */
#pragma once

#include <gio/gio.h>
#include <stdio.h>

typedef struct {
  const char *name;
  const char *summary; /* one line, marked with N_() */
  /* argv[0] is the command's name. A G_OPTION_ERROR exits with 2, any other error with 1. */
  gboolean (*run) (int argc, char **argv, GCancellable *interrupt, GError **error);
  const char *example; /* what follows the name, for --help; nullable */
} LmpCommand;

/* Runs the one of @commands, which end with NULL, that argv[1] names, or answers --help. */
gboolean lmp_cli_dispatch (const LmpCommand *const *commands, int argc, char **argv,
                           GCancellable *interrupt, GError **error);
void lmp_cli_list_commands (const LmpCommand *const *commands, FILE *out);

/* Parses @entries, and answers --help. Returns the other arguments: @operands names them for the
 * help, and there must be from @least to @most of them.
 *
 * Use G_OPTION_ARG_FILENAME or its array for every value, since its bytes are then kept whatever
 * the locale, and read it with values.h. Like argv, the values last as long as the process. */
GStrv lmp_cli_parse (int argc, char **argv, const char *operands, guint least, guint most,
                     const GOptionEntry *entries, GError **error);

/* For a caller that has parsed @entries itself: their values now last as long as the process. */
void lmp_cli_keep_values (const GOptionEntry *entries);

/* The entries of flags that several commands have. */
GOptionEntry lmp_cli_device_entry (const char **device);
GOptionEntry lmp_cli_stats_entry (gboolean *stats);
GOptionEntry lmp_cli_moved_video_entry (const char **video);

/* Sets an error for wrong usage, and returns FALSE. */
gboolean lmp_cli_usage_error (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* Turns the error that is set into one for wrong usage, and returns FALSE. */
gboolean lmp_cli_blame_usage (GError **error);
