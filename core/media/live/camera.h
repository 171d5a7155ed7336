/* The cameras that are plugged in, and what each offers. */
#pragma once

#include <gio/gio.h>
#include <gst/gst.h>

/* Plain data. As a wish, a field that is 0 is left open. */
typedef struct {
  int width, height;
  double rate;   /* frames a second */
  gboolean jpeg; /* sent as MJPEG */
} LmpCameraMode;

/* How a camera is reached. One that has several routes is listed by the first. */
typedef enum {
  LMP_ROUTE_V4L2,
  LMP_ROUTE_PIPEWIRE,
  LMP_ROUTE_LIBCAMERA,
  LMP_N_ROUTES,
} LmpCameraRoute;

/* A camera never changes, so any thread may use it. */
#define LMP_TYPE_CAMERA (lmp_camera_get_type ())
G_DECLARE_FINAL_TYPE (LmpCamera, lmp_camera, LMP, CAMERA, GObject)

LmpCamera *lmp_camera_new (GstDevice *device, LmpCameraRoute route);
LmpCameraRoute lmp_camera_get_route (LmpCamera *self);
const char *lmp_camera_get_name (LmpCamera *self);
/* What finds it again: its device file, or else PipeWire's name for it, or else its own. */
const char *lmp_camera_get_id (LmpCamera *self);
/* Its Video4Linux device file, or NULL. */
const char *lmp_camera_get_file (LmpCamera *self);
/* Whether it is one of @others, reached by another route. */
gboolean lmp_camera_is_among (LmpCamera *self, const GPtrArray *others);
/* How many signs there are that it gives no ordinary picture, as an infrared camera does not. */
int lmp_camera_count_oddities (LmpCamera *self);
/* An array of LmpCameraMode, each size and rate once, the largest and fastest first. */
const GArray *lmp_camera_get_modes (LmpCamera *self);
/* The best mode that fits @wish (nullable). The error lists what the camera offers instead. */
gboolean lmp_camera_choose_mode (LmpCamera *self, const LmpCameraMode *wish, LmpCameraMode *mode,
                                 GError **error);
/* A floating source element, and in @caps what makes it send @mode. */
GstElement *lmp_camera_create_element (LmpCamera *self, const LmpCameraMode *mode, GstCaps **caps);

/* Such as "1280×720, 30 fps, MJPEG". */
char *lmp_camera_mode_to_string (const LmpCameraMode *mode);

/* An array of the LmpCamera that are there now, each once, and odd ones last. It blocks while it
 * looks. */
GPtrArray *lmp_camera_probe (void);
/* Whether a camera behind PipeWire has left since it was listed, even if it is back. PipeWire does
 * not tell a reader so: the frames only stop. */
gboolean lmp_camera_has_left_pipewire (LmpCamera *self);
/* The one of @cameras that @wish names: by its id, its number from 0, or part of its name. With
 * NULL, the first. It stays the array's. */
LmpCamera *lmp_camera_choose (const GPtrArray *cameras, const char *wish, GError **error);

/* A GListModel of LmpCamera that follows the cameras as they come and go. It starts empty, never
 * blocks, and changes in the caller's main context. */
GListModel *lmp_camera_list_new (void);
