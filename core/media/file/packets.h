/* Lists the packets of a file's video without decoding them, and tells whether the file is whole.
 */
#pragma once

#include "core/media/file/demuxer.h"

#define LMP_NO_TIME AV_NOPTS_VALUE

/* One compressed frame. Times are in the stream's own unit. */
typedef struct {
  gint64 shown_at;   /* or LMP_NO_TIME */
  gint64 decoded_at; /* or LMP_NO_TIME */
  gint64 position;   /* in the file, or -1 */
  guint32 size;
  guint32 hash;    /* of its content, to know it again after a seek */
  gboolean key;    /* decoding can begin here */
  gboolean hidden; /* it gives no frame: cut off by an edit list, say */
} LmpPacket;

LmpPacket lmp_packet_describe (const AVPacket *packet);

/* The time to seek it by, or LMP_NO_TIME. */
gint64 lmp_packet_get_time (const LmpPacket *packet);

/* What the packets say of the video as a whole. Plain data. */
typedef struct {
  AVRational time_base; /* the stream's unit of time */
  gint64 period;        /* the nominal length of a frame, in nanoseconds; 0 if unknown */
  gint64 end;           /* when the last frame ends, in nanoseconds */
  gboolean cut_short;   /* the file breaks off */
  gboolean open_ended;  /* it has the form of a recording, whose header states no length */
  gboolean one_size;    /* the key frames' headers show that all frames have the same size */
  gboolean irregular;   /* some packets may give no frame, which only decoding tells */
} LmpStreamFacts;

/* Reads from a new @demuxer to its end, and adds an LmpPacket to @packets for each of the video's.
 */
gboolean lmp_packets_list (LmpDemuxer *demuxer, GArray *packets, LmpStreamFacts *facts,
                           GCancellable *cancellable, GError **error);
