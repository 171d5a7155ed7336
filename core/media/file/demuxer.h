/* The packets of a file, in decoding order and still compressed. A demuxer belongs to one thread at
 * a time, and its errors name the file. */
#pragma once

#include "core/media/av.h"
#include "core/media/convert.h"

typedef struct {
  char *path;
  AVIOContext *file;
  AVFormatContext *format;
  AVStream *video; /* the first stream of pictures */
} LmpDemuxer;

/* It reads this one file: a playlist, which would lead to others, is refused. */
LmpDemuxer *lmp_demuxer_open (const char *path, GError **error);
void lmp_demuxer_free (LmpDemuxer *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpDemuxer, lmp_demuxer_free)

/* Puts the next packet of any stream that is not discarded into @packet. FALSE where the file ends
 * or cannot be followed any further, and with @error if it cannot be read or on cancelling. */
gboolean lmp_demuxer_read (LmpDemuxer *self, AVPacket *packet, GCancellable *cancellable,
                           GError **error);
/* The same for the packets of the video alone. */
gboolean lmp_demuxer_read_video (LmpDemuxer *self, AVPacket *packet, GCancellable *cancellable,
                                 GError **error);

/* An open decoder for @stream. LMP_ERROR_UNAVAILABLE if FFmpeg has none. */
AVCodecContext *lmp_demuxer_make_decoder (LmpDemuxer *self, const AVStream *stream, GError **error);

/* Whether FFmpeg calls the container @name, such as "mp4" or "matroska". */
gboolean lmp_demuxer_is (const LmpDemuxer *self, const char *name);

/* What makes the frames upright. */
LmpTurn lmp_demuxer_get_turn (const LmpDemuxer *self);
