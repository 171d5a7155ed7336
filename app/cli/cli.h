/* What every command of limpet-cli shares. */
#pragma once

#include "core/compute/queue.h"
#include "core/jobs/worker.h"

typedef struct {
  const char *name;
  const char *summary; /* one line, marked with N_() */
  /* argv[0] is the command's name. A G_OPTION_ERROR exits with 2, any other error with 1. */
  gboolean (*run) (int argc, char **argv, GCancellable *interrupt, GError **error);
} LmpCommand;

/* Parses @entries, and answers --help. Returns the other arguments: @operands names them for the
 * help, and there must be from @least to @most of them. Use G_OPTION_ARG_FILENAME for every
 * string, since its bytes are then kept whatever the locale. */
GStrv lmp_cli_parse (int argc, char **argv, const char *operands, guint least, guint most,
                     const GOptionEntry *entries, GError **error);

/* Sets an error for wrong usage, and returns FALSE. */
gboolean lmp_cli_usage_error (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* Turns the error that is set into one for wrong usage, and returns FALSE. */
gboolean lmp_cli_blame_usage (GError **error);

/* An LmpProgressFunc that draws a bar on standard error, if that is a terminal. */
void lmp_cli_show_progress (gint64 done, gint64 total, gpointer unused);
void lmp_cli_end_progress (void);

/* Prints an array of LmpTiming on standard error, for --stats. */
void lmp_cli_print_timings (const LmpDevice *device, const GArray *timings, gint64 frames,
                            double seconds);
