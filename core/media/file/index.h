/* Which packet of a file holds which frame, and when it is shown. Counted references; an index
 * never changes, so any thread may read it. */
#pragma once

#include "core/media/file/packets.h"

#define LMP_NO_FRAME G_MAXUINT

typedef struct {
  LmpStreamFacts facts;
  GArray *packets;   /* LmpPacket, in decoding order */
  GArray *packet_of; /* guint, for each frame; never empty */
  GArray *times;     /* gint64, for each frame: nanoseconds on the file's clock, rising */
  GArray *frame_of;  /* guint, for each packet: its frame, or LMP_NO_FRAME */
} LmpIndex;

/* Reads the whole file, unless its index is in the user's cache. */
LmpIndex *lmp_index_open (const char *path, GCancellable *cancellable, GError **error);
LmpIndex *lmp_index_ref (LmpIndex *self);
void lmp_index_unref (LmpIndex *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpIndex, lmp_index_unref)

/* The packet to decode from, for frame @number: a key frame, or else the file's first packet. */
guint lmp_index_find_start (const LmpIndex *self, guint number);

/* The frame at which decoding from packet @start begins. */
guint lmp_index_get_first_frame (const LmpIndex *self, guint start);

/* Which key packet @packet is, that came after a seek. FALSE if none, or if it could be several. */
gboolean lmp_index_identify (const LmpIndex *self, const LmpPacket *packet, guint *number);
