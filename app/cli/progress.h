/* What a command says on standard error while it works, and after. */
#pragma once

#include "core/compute/queue.h"

/* These rewrite one line, if standard error is a terminal. The second is an LmpProgressFunc. */
void lmp_cli_show_status (const char *text);
void lmp_cli_show_progress (gint64 done, gint64 total, gpointer unused);
/* Erases that line. */
void lmp_cli_end_progress (void);

/* Prints @message as one line after the program's name, with any password hidden. */
void lmp_cli_tell (const char *message);

/* The same for each of an array of lines. */
void lmp_cli_tell_all (const GPtrArray *messages);

/* Prints an array of LmpTiming, for --stats. */
void lmp_cli_print_timings (const LmpDevice *device, const GArray *timings, gint64 frames,
                            double seconds);
/* Says whether the tracker used its network, for --stats. */
void lmp_cli_print_network_use (gboolean used);
