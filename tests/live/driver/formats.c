/* Lists a camera's formats, sizes and rates, and sets the nearest to what is asked for. */
#include <errno.h>
#include <math.h>

#include "tests/live/driver/driver.h"

#define SMALLEST_SIDE 32 /* of a range */

GArray *
read_modes (GKeyFile *settings)
{
  g_auto (GStrv) texts = g_key_file_get_string_list (settings, GROUP, "modes", NULL, NULL);
  GArray *modes = g_array_new (FALSE, FALSE, sizeof (Mode));

  for (char **text = texts; text != NULL && *text != NULL; text++) {
    g_auto (GStrv) words = g_strsplit_set (*text, " x/", -1);
    Mode mode = {
      .format = v4l2_fourcc (words[0][0], words[0][1], words[0][2], words[0][3]),
      .width = atoi (words[1]),
      .height = atoi (words[2]),
      .interval = { atoi (words[4]), atoi (words[3]) },
      .is_range = g_str_has_suffix (*text, " or less"),
    };

    g_array_append_val (modes, mode);
  }
  return modes;
}

static guint32
get_stride (const Mode *mode)
{
  return mode->width * (mode->format == V4L2_PIX_FMT_GREY ? 1 : 2);
}

guint32
get_image_size (const Mode *mode)
{
  return get_stride (mode) * mode->height;
}

/* How much two modes have in common. */
typedef enum {
  SAME_NOTHING,
  SAME_FORMAT,
  SAME_SIZE,
  SAME_RATE
} Likeness;

static Likeness
compare (const Mode *a, const Mode *b)
{
  if (a->format != b->format)
    return SAME_NOTHING;
  if (a->width != b->width || a->height != b->height)
    return SAME_FORMAT;
  return memcmp (&a->interval, &b->interval, sizeof a->interval) != 0 ? SAME_SIZE : SAME_RATE;
}

/* Of the modes that have @shared in common with @wish, the one at @index of those that differ in
 * the next respect. */
static const Mode *
enumerate (const Device *device, const Mode *wish, Likeness shared, guint index)
{
  const Mode *modes = (const Mode *) device->modes->data;

  for (guint i = 0; i < device->modes->len; i++) {
    gboolean is_new = compare (&modes[i], wish) >= shared;

    for (guint k = 0; k < i; k++)
      is_new = is_new && compare (&modes[i], &modes[k]) <= shared;
    if (is_new && index-- == 0)
      return &modes[i];
  }
  return NULL;
}

static int
list_format (const Device *device, struct v4l2_fmtdesc *entry)
{
  const Mode *mode = enumerate (device, &(Mode){ 0 }, SAME_NOTHING, entry->index);

  if (mode == NULL || entry->type != V4L2_BUF_TYPE_VIDEO_CAPTURE)
    return EINVAL;
  entry->pixelformat = mode->format;
  entry->flags = mode->format == V4L2_PIX_FMT_MJPEG ? V4L2_FMT_FLAG_COMPRESSED : 0;
  return 0;
}

static int
list_size (const Device *device, struct v4l2_frmsizeenum *entry)
{
  const Mode *mode = enumerate (device, &(Mode){ entry->pixel_format }, SAME_FORMAT, entry->index);

  if (mode == NULL)
    return EINVAL;
  entry->type = mode->is_range ? V4L2_FRMSIZE_TYPE_CONTINUOUS : V4L2_FRMSIZE_TYPE_DISCRETE;
  if (mode->is_range)
    entry->stepwise = (struct v4l2_frmsize_stepwise){
      SMALLEST_SIDE, mode->width, 1, SMALLEST_SIDE, mode->height, 1,
    };
  else
    entry->discrete = (struct v4l2_frmsize_discrete){ mode->width, mode->height };
  return 0;
}

static int
list_rate (const Device *device, struct v4l2_frmivalenum *entry)
{
  Mode wish = { entry->pixel_format, entry->width, entry->height };
  const Mode *mode = enumerate (device, &wish, SAME_SIZE, entry->index);

  if (mode == NULL)
    return EINVAL;
  entry->type = mode->is_range ? V4L2_FRMIVAL_TYPE_CONTINUOUS : V4L2_FRMIVAL_TYPE_DISCRETE;
  if (mode->is_range)
    entry->stepwise = (struct v4l2_frmival_stepwise){ mode->interval, { 1, 1 }, { 1, 1 } };
  else
    entry->discrete = mode->interval;
  return 0;
}

static double
get_seconds (const Mode *mode)
{
  return (double) mode->interval.numerator / MAX (mode->interval.denominator, 1);
}

/* The format counts most, then the size, then the rate. */
static Mode
find_nearest (const Device *device, const Mode *wish)
{
  Mode best = device->mode;
  double least = INFINITY;

  for (guint i = 0; i < device->modes->len; i++) {
    const Mode *mode = &g_array_index (device->modes, Mode, i);
    double distance =
        1e10 * (mode->format != wish->format) +
        hypot ((double) mode->width - wish->width, (double) mode->height - wish->height) +
        fabs (get_seconds (mode) - get_seconds (wish));

    if (distance < least) {
      best = *mode;
      least = distance;
    }
  }
  return best;
}

static int
agree_on_format (Device *device, guint32 request, struct v4l2_format *format)
{
  struct v4l2_pix_format *pixels = &format->fmt.pix;
  Mode mode = device->mode;

  if (format->type != V4L2_BUF_TYPE_VIDEO_CAPTURE)
    return EINVAL;
  if (request != VIDIOC_G_FMT)
    mode = find_nearest (device, &(Mode){ pixels->pixelformat, pixels->width, pixels->height });
  if (request == VIDIOC_S_FMT) {
    if (!device_claim (device) || device->n_buffers > 0)
      return EBUSY;
    device->mode = mode;
  }
  *pixels = (struct v4l2_pix_format){
    .width = mode.width,
    .height = mode.height,
    .pixelformat = mode.format,
    .field = V4L2_FIELD_NONE,
    .bytesperline = mode.format == V4L2_PIX_FMT_MJPEG ? 0 : get_stride (&mode),
    .sizeimage = get_image_size (&mode),
    .colorspace = V4L2_COLORSPACE_SRGB,
  };
  return 0;
}

static int
agree_on_rate (Device *device, guint32 request, struct v4l2_streamparm *parameters)
{
  if (request == VIDIOC_S_PARM) {
    Mode wish = device->mode;

    if (!device_claim (device) || device->scene != NULL)
      return EBUSY;
    wish.interval = parameters->parm.capture.timeperframe;
    device->mode = find_nearest (device, &wish);
  }
  parameters->parm.capture = (struct v4l2_captureparm){
    .capability = V4L2_CAP_TIMEPERFRAME,
    .timeperframe = device->mode.interval,
  };
  return 0;
}

int
answer_formats (Device *device, guint32 request, void *argument)
{
  switch (request) {
  case VIDIOC_ENUM_FMT:
    return list_format (device, argument);
  case VIDIOC_ENUM_FRAMESIZES:
    return list_size (device, argument);
  case VIDIOC_ENUM_FRAMEINTERVALS:
    return list_rate (device, argument);
  case VIDIOC_G_FMT:
  case VIDIOC_TRY_FMT:
  case VIDIOC_S_FMT:
    return agree_on_format (device, request, argument);
  case VIDIOC_G_PARM:
  case VIDIOC_S_PARM:
    return agree_on_rate (device, request, argument);
  default:
    return ENOTTY;
  }
}
