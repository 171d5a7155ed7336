/* Live sources for the commands that take VIDEO|LIVE. */
#pragma once

#include "core/base/frame.h"
#include "core/media/live/source.h"

/* Goes among a command's option entries: --camera[=DEVICE], --pipeline, --demo, --size, --rate and
 * --give-up. */
#define LMP_CLI_LIVE_ENTRIES                                                                       \
  lmp_cli_live_entry (0), lmp_cli_live_entry (1), lmp_cli_live_entry (2), lmp_cli_live_entry (3),  \
      lmp_cli_live_entry (4), lmp_cli_live_entry (5)
GOptionEntry lmp_cli_live_entry (guint index);

/* Call it after parsing, with the VIDEO operand or NULL. It sets @source to the live source that
 * was asked for, or to NULL if @operand is a file. No source at all, or two, is wrong usage. */
gboolean lmp_cli_live_get_source (const char *operand, LmpSource **source, GError **error);

typedef gboolean (*LmpCliFrameFunc) (LmpFrame *frame, gpointer user_data, GError **error);

/* Calls @func with the newest frame again and again, from frame @from to frame @to (-1 where not
 * given), and waits for a source that is lost. It ends well at the source's end and on Ctrl-C. */
gboolean lmp_cli_live_read (LmpSource *source, gint64 from, gint64 to, LmpCliFrameFunc func,
                            gpointer user_data, GCancellable *interrupt, GError **error);
