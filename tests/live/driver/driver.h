/* A stand-in for the kernel's driver of USB webcams and for udev, in LD_PRELOAD or linked in.
 *
 * Each file videoN in the folder $LIMPET_TEST_CAMERAS is a camera's device file, which is plugged
 * in for as long as it exists. It starts empty, and keeps the controls' values as 32-bit integers.
 * Whoever streams holds a flock() on it, so the camera is busy for all others.
 *
 * The key file videoN.settings must be there first. It has one group, [camera]:
 *
 *   name      what users see, of which the driver keeps 31 bytes
 *   modes     such as "YUYV 640x480 30/1;MJPG 1280x720 30/1"; GREY is the third format. A mode that
 *             ends in " or less" is a range of sizes and rates, which can only be listed
 *   clip      a video to play in a loop, stretched to the mode; the demo if there is none
 *   start     the demo's frame to start from
 *   stalled   true if it sends nothing more; this alone is read again at every frame
 *   controls  true if it has exposure and focus
 *   stamps    a file that gets a line of g_get_monotonic_time() as each frame leaves */
#pragma once

#include <glib.h>
#include <linux/videodev2.h>

#define GROUP "camera"
#define MAX_BUFFERS 32

typedef struct {
  guint32 format, width, height;
  struct v4l2_fract interval;
  gboolean is_range;
} Mode;

typedef struct Scene Scene;

typedef struct {
  int memory; /* a memfd */
  gboolean queued;
} Buffer;

/* One opening of a camera. */
typedef struct {
  GMutex lock;
  char *path;
  int file;  /* the real file at that path */
  int timer; /* the program holds copies of it as the device; it is readable when a frame is due */
  GKeyFile *settings;
  GArray *modes;
  Mode mode;

  Buffer buffers[MAX_BUFFERS];
  guint n_buffers;
  GQueue queue; /* indices of buffers */
  Scene *scene; /* while it streams */
  guint32 sequence;
} Device;

/* Functions that answer an ioctl give an errno, or 0; ENOTTY if the request is not theirs. */

/* device.c */
gboolean is_device_file (const char *path);
GKeyFile *read_settings (const char *path);
/* Takes over @file, which is @path opened. */
Device *device_new (const char *path, int file, int flags);
Device *device_ref (Device *self);
void device_unref (Device *self);
int device_answer (Device *self, guint32 request, void *argument);
/* FALSE if another has the camera. */
gboolean device_claim (Device *self);

/* formats.c */
GArray *read_modes (GKeyFile *settings);
guint32 get_image_size (const Mode *mode);
int answer_formats (Device *device, guint32 request, void *argument);

/* stream.c */
int answer_stream (Device *device, guint32 request, void *argument);
void release_buffers (Device *device);
/* The memfd of the buffer that is mapped at @offset, or -1. */
int find_buffer (const Device *device, gint64 offset);

/* controls.c */
int answer_controls (Device *device, guint32 request, void *argument);

/* scene.c: what the camera looks at. */
Scene *scene_new (GKeyFile *settings, const Mode *mode);
void scene_free (Scene *self);
/* Writes the next picture to the start of @fd, and gives its size. */
gsize scene_write (Scene *self, int fd);
