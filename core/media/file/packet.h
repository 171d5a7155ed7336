/* One compressed frame of a file. */
#pragma once

#include "core/media/file/source.h"

/* What is known of a packet without decoding it. Times are nanoseconds on the file's clock. */
typedef struct {
  gint64 shown_at;     /* or LMP_NO_TIME */
  gint64 decoded_at;   /* or LMP_NO_TIME */
  guint32 fingerprint; /* of its content, to know it again after a seek */
  guint8 key;          /* decoding can begin here */
  guint8 hidden;       /* only for other frames to refer to: cut off by an edit list, say */
  guint8 blank;        /* all zeros, as where a download has not come yet */
  guint8 unused;
} LmpPacket;

LmpPacket lmp_packet_describe (GstSample *sample, LmpFileSource *source);
/* The time to seek it by, or LMP_NO_TIME. */
gint64 lmp_packet_get_time (const LmpPacket *packet);
/* Whether no other picture refers to that of @packet, so that it may be left out. */
gboolean lmp_packet_can_skip (GstSample *packet);
