/* Offers frames to other programs as a camera, through PipeWire or a v4l2loopback device.
 *
 * Those expect one size at a steady rate. So each frame is fitted into the size of the first, and
 * the newest is repeated until another comes. One thread at a time may call it. */
#pragma once

#include "core/base/frame.h"

/* What PipeWire's clients know it by. */
#define LMP_PUBLISHER_NODE "limpet"

typedef struct LmpPublisher LmpPublisher;

/* @device is a device file, or NULL for PipeWire. */
LmpPublisher *lmp_publisher_new (const char *device, GError **error);
void lmp_publisher_free (LmpPublisher *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpPublisher, lmp_publisher_free)

/* Shows the BGRX frame @frame, which has no padding. It never waits. FALSE if publishing has failed
 * since the last call. */
gboolean lmp_publisher_show (LmpPublisher *self, LmpFrame *frame, GError **error);

/* The files of the v4l2loopback devices. */
GStrv lmp_publisher_list_devices (void);
