/* The packets of a file's first video stream, in decoding order and still compressed. */
#pragma once

#include <gio/gio.h>
#include <gst/gst.h>

#include "core/media/convert.h"
#include "core/media/file/packet.h"

typedef struct LmpDemuxer LmpDemuxer;

/* With an array @list, it adds an LmpPacket to that for each packet and gives none out: one pull
 * waits for the end. That is several times as fast. */
LmpDemuxer *lmp_demuxer_new (const char *path, GArray *list, GError **error);
void lmp_demuxer_free (LmpDemuxer *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpDemuxer, lmp_demuxer_free)

/* The next packet, which @packet describes. NULL at the end, and with @error on a failure. */
GstSample *lmp_demuxer_pull (LmpDemuxer *self, LmpPacket *packet, GCancellable *cancellable,
                             GError **error);
/* Goes to somewhere near @time; it may well be past it. FALSE if the file cannot seek. */
gboolean lmp_demuxer_seek (LmpDemuxer *self, gint64 time);

/* What makes the frames upright. Known once a packet has come. */
LmpTurn lmp_demuxer_get_turn (LmpDemuxer *self);
/* After reading all: the time at which the last frame ends, or 0 if the packets do not say. */
gint64 lmp_demuxer_get_end (LmpDemuxer *self);
/* After reading all from the start: whether the file ended before its header says it should. */
gboolean lmp_demuxer_ended_early (LmpDemuxer *self);
