/* Unpacks a protocol buffer within a budget of memory. Two bytes of a file can stand for a struct
 * of hundreds, so the file's size alone is no bound. */
#pragma once

#include <protobuf-c/protobuf-c.h>

#include "core/network/graph.h"

/* Owns all that was unpacked. Declare it with g_auto and zero it. */
typedef struct {
  GPtrArray *blocks;
  gsize budget;
} LmpMessage;

/* The struct that @descriptor describes, or NULL. It lasts until @self is cleared. */
gconstpointer lmp_message_unpack (LmpMessage *self, const ProtobufCMessageDescriptor *descriptor,
                                  GBytes *contents);
void lmp_message_clear (LmpMessage *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LmpMessage, lmp_message_clear)

/* Copies a repeated field of integers. FALSE if they are too many. */
gboolean lmp_message_get_tuple (const int64_t *field, gsize count, LmpTuple *tuple);
