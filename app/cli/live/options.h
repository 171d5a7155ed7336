/* What the files of this folder share. */
#pragma once

#include "app/cli/live/live.h"
#include "core/media/live/feed.h"

/* The options for reading from frame @from to frame @to (-1 where not given). */
gboolean lmp_cli_live_get_feed_options (const LmpSource *source, gint64 from, gint64 to,
                                        LmpFeedOptions *options, GError **error);

/* Tells on standard error of a source that is lost, or back after it was. */
void lmp_cli_live_tell (LmpInputState before, LmpInputState state, const GError *error);
