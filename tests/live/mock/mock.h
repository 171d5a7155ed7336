/* A mock camera, as a GStreamer plugin.
 *
 * Each file NAME.camera in the folder $LIMPET_MOCK_CAMERAS is a camera, plugged in for as long as
 * the file exists. It is a key file with one group, [camera], which is read again at every frame:
 *
 *   name      what users see
 *   modes     the caps that it offers; it fails if the one in use is withdrawn
 *   clip      a video to play in a loop, stretched to the mode; the demo if there is none
 *   start     the demo's frame to start from
 *   busy      true if another program has it
 *   stalled   true if it sends nothing
 *   controls  true if it has exposure and focus, which it keeps in NAME.camera.controls
 *   stamps    a file that gets a line of g_get_monotonic_time() as each frame leaves
 *
 * The controls answer ioctl(), so for them the plugin must also be in LD_PRELOAD. */
#pragma once

#include <gst/base/gstpushsrc.h>

#define MOCK_GROUP "camera"

/* NULL if the camera is unplugged. */
GKeyFile *mock_read (const char *path);
GstCaps *mock_get_modes (GKeyFile *settings);

G_DECLARE_FINAL_TYPE (MockSource, mock_source, MOCK, SOURCE, GstPushSrc)

GstElement *mock_source_new (const char *path);
