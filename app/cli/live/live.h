/* Live sources for the commands that take VIDEO|LIVE. */
#pragma once

#include "app/cli/cli.h"
#include "core/media/live/source.h"
#include "core/track/tracker.h"

/* Goes among a command's option entries: --camera[=DEVICE], --pipeline, --demo, --size, --rate and
 * --give-up. */
#define LMP_CLI_LIVE_ENTRIES                                                                       \
  lmp_cli_live_entry (0), lmp_cli_live_entry (1), lmp_cli_live_entry (2), lmp_cli_live_entry (3),  \
      lmp_cli_live_entry (4), lmp_cli_live_entry (5)
GOptionEntry lmp_cli_live_entry (guint index);

/* Call it after parsing, with the VIDEO operand or NULL. It sets @source to the live source that
 * was asked for, or to NULL if @operand is a file. No source at all, or two, is wrong usage. */
gboolean lmp_cli_live_get_source (const char *operand, LmpSource **source, GError **error);

/* What `track` was asked to do. */
typedef struct {
  const GArray *boxes;        /* LmpBox; nullable. With no target at all, the demo's face */
  const char *const *targets; /* target files; nullable. Their ids follow those of the boxes */
  gint64 from, to;            /* -1 where not given */
  const char *save_target;    /* nullable, as are the strings below */
  const char *format;
  const char *output;
  const char *record; /* --record VIDEO */
  const char *device;
  gboolean stats;
  LmpTrackerSettings settings;
  LmpStockUse stock_use;
  LmpCascade *stock_cascade;
} LmpCliLiveTrack;

/* All of `track` for a live source or the demo, from opening the device to writing the output. */
gboolean lmp_cli_live_track (LmpSource *source, const LmpCliLiveTrack *request,
                             GCancellable *interrupt, GError **error);

typedef gboolean (*LmpCliFrameFunc) (LmpFrame *frame, gpointer user_data, GError **error);

/* Calls @func with the newest frame again and again, from frame @from to frame @to (-1 where not
 * given), and waits for a source that is lost. It ends well at the source's end and on Ctrl-C. */
gboolean lmp_cli_live_read (LmpSource *source, gint64 from, gint64 to, LmpCliFrameFunc func,
                            gpointer user_data, GCancellable *interrupt, GError **error);
