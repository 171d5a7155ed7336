/* Turns packets into pictures, on the caller's thread. Each picture comes out with the number of
 * its packet, so that nothing rests on the timestamps that a decoder would give it. */
#pragma once

#include <gst/gst.h>

typedef struct LmpDecoder LmpDecoder;

/* @path is for messages. It refuses @caps of a size past the limit, before any is decoded. */
LmpDecoder *lmp_decoder_new (const char *path, GstCaps *caps, GError **error);
void lmp_decoder_free (LmpDecoder *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpDecoder, lmp_decoder_free)

/* A packet that cannot be decoded gives no picture. */
void lmp_decoder_push (LmpDecoder *self, GstSample *packet, guint number);
/* Brings out the pictures that are held back. Reset before the next push. */
void lmp_decoder_drain (LmpDecoder *self);
/* Forgets all pictures, but not the stream's headers. */
void lmp_decoder_reset (LmpDecoder *self);

/* The next picture in the order of showing, or NULL if more packets are needed. */
GstSample *lmp_decoder_pop (LmpDecoder *self, guint *number);
