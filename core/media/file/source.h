/* A file at the head of a pipeline, and the clock of its streams. It works round faults of
 * GStreamer's demuxers, alike for the picture and the sound. Any thread may use it. */
#pragma once

#include <gst/gst.h>

#define LMP_NO_TIME G_MININT64

typedef enum {
  LMP_CONTAINER_OTHER, /* or none */
  LMP_CONTAINER_MP4,
  LMP_CONTAINER_MATROSKA,
  LMP_CONTAINER_AVI,
  LMP_CONTAINER_FLV,
  LMP_CONTAINER_ASF,
} LmpContainer;

typedef struct LmpFileSource LmpFileSource;

/* Adds a source for @path to @pipeline, and after it an element from the factory @name, which it
 * gives in @element. The result lives as long as the pipeline. */
LmpFileSource *lmp_file_source_add (GstElement *pipeline, const char *path, const char *name,
                                    GstElement **element, GError **error);

/* Known once the streams are. */
LmpContainer lmp_file_source_get_container (LmpFileSource *self);
/* The nanoseconds that the file's header promises, or 0. */
gint64 lmp_file_source_get_duration (LmpFileSource *self);
/* A @timestamp of @sample in nanoseconds on the file's clock, or LMP_NO_TIME. */
gint64 lmp_file_source_get_time (LmpFileSource *self, GstSample *sample, GstClockTime timestamp);
