/* Says where live pictures come from. A source opens nothing and never changes. */
#pragma once

#include "core/media/live/camera.h"

typedef enum {
  LMP_SOURCE_DEMO,
  LMP_SOURCE_CAMERA,
  LMP_SOURCE_STREAM,
  LMP_SOURCE_PIPELINE,
} LmpSourceKind;

typedef struct {
  LmpSourceKind kind;
  char *location;     /* a camera wish (nullable), a URI or a pipeline; it may hold a password */
  char *title;        /* for titles, logs and projects: never with a password */
  LmpCameraMode mode; /* the wish, for a camera */
} LmpSource;

LmpSource *lmp_source_new_demo (void);
/* @wish is for lmp_camera_choose(). Both may be NULL, for the first camera in its best mode. */
LmpSource *lmp_source_new_camera (const char *wish, const LmpCameraMode *mode);
LmpSource *lmp_source_new_stream (const char *uri);
/* What gst-launch takes before a sink, which may end in caps. */
LmpSource *lmp_source_new_pipeline (const char *description);
LmpSource *lmp_source_ref (LmpSource *self);
void lmp_source_unref (LmpSource *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpSource, lmp_source_unref)

/* Whether @text, as a user typed it, is a stream's URI rather than a file. */
gboolean lmp_source_is_stream_uri (const char *text);
/* The files that the elements of a pipeline name, with patterns such as "%05d.png" filled in. Other
 * sources have none. It opens nothing, but may block while GStreamer starts. */
GStrv lmp_source_list_files (const LmpSource *self);

/* A copy of @text with the source's passwords hidden. */
char *lmp_source_redact (const LmpSource *self, const char *text);
