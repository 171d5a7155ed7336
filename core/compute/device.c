#include "core/compute/device.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"

#define MAX_PLATFORMS 32
#define MAX_DEVICES 64

static const char *
device_text (cl_device_id id, cl_device_info what)
{
  char text[512] = "";

  clGetDeviceInfo (id, what, sizeof text - 1, text, NULL);
  return g_intern_string (g_strstrip (text));
}

/* For properties of 64 bits or fewer. 0 if the driver does not say. */
static guint64
device_number (cl_device_id id, cl_device_info what)
{
  union {
    cl_uint narrow;
    cl_ulong wide;
  } value = { .wide = 0 };
  size_t size = 0;

  clGetDeviceInfo (id, what, sizeof value, &value, &size);
  return size == sizeof value.narrow ? value.narrow : value.wide;
}

static const char *
find_obstacle (cl_device_id id)
{
  const char *language = device_text (id, CL_DEVICE_OPENCL_C_VERSION);

  if (!device_number (id, CL_DEVICE_AVAILABLE))
    return _ ("it is not available");
  if (!device_number (id, CL_DEVICE_COMPILER_AVAILABLE))
    return _ ("its driver has no compiler");
  if (g_str_has_prefix (language, "OpenCL C 1.0") || g_str_has_prefix (language, "OpenCL C 1.1"))
    return _ ("its driver is older than OpenCL 1.2");
  return NULL;
}

static void
add_platform (GArray *devices, cl_platform_id platform)
{
  cl_device_id ids[MAX_DEVICES];
  cl_uint count = 0;
  char name[512] = "";

  if (clGetDeviceIDs (platform, CL_DEVICE_TYPE_ALL, MAX_DEVICES, ids, &count) != CL_SUCCESS)
    return;
  clGetPlatformInfo (platform, CL_PLATFORM_NAME, sizeof name - 1, name, NULL);

  for (guint i = 0; i < MIN (count, MAX_DEVICES); i++) {
    LmpDevice device = {
      .number = devices->len,
      .id = ids[i],
      .name = device_text (ids[i], CL_DEVICE_NAME),
      .platform = g_intern_string (name),
      .driver = device_text (ids[i], CL_DRIVER_VERSION),
      .is_gpu = (device_number (ids[i], CL_DEVICE_TYPE) & CL_DEVICE_TYPE_GPU) != 0,
      .has_doubles = device_number (ids[i], CL_DEVICE_DOUBLE_FP_CONFIG) != 0,
      .caches_programs = g_str_equal (name, "Portable Computing Language"),
      .compute_units = device_number (ids[i], CL_DEVICE_MAX_COMPUTE_UNITS),
      .memory = device_number (ids[i], CL_DEVICE_GLOBAL_MEM_SIZE),
      .max_buffer = device_number (ids[i], CL_DEVICE_MAX_MEM_ALLOC_SIZE),
      .max_group_size = device_number (ids[i], CL_DEVICE_MAX_WORK_GROUP_SIZE),
      .unusable = find_obstacle (ids[i]),
    };
    g_array_append_val (devices, device);
  }
}

GArray *
lmp_device_list (GError **error)
{
  /* Drivers start up inside the first query, and not all of them do so safely on two threads. */
  static GMutex lock;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  g_autoptr (GArray) devices = g_array_new (FALSE, FALSE, sizeof (LmpDevice));
  cl_platform_id platforms[MAX_PLATFORMS];
  cl_uint count = 0;

  if (clGetPlatformIDs (MAX_PLATFORMS, platforms, &count) == CL_SUCCESS)
    for (guint i = 0; i < MIN (count, MAX_PLATFORMS); i++)
      add_platform (devices, platforms[i]);

  if (devices->len == 0) {
    g_set_error_literal (error, LMP_ERROR, LMP_ERROR_UNAVAILABLE,
                         _ ("No OpenCL driver was found: install pocl-opencl-icd, or the driver "
                            "for your graphics card"));
    return NULL;
  }
  return g_steal_pointer (&devices);
}

static gboolean
matches (const LmpDevice *device, const char *wish)
{
  guint64 number;

  if (wish == NULL)
    return device->unusable == NULL;
  if (g_ascii_string_to_unsigned (wish, 10, 0, G_MAXUINT, &number, NULL))
    return number == device->number;
  if (g_ascii_strcasecmp (wish, "gpu") == 0)
    return device->is_gpu;
  if (g_ascii_strcasecmp (wish, "cpu") == 0)
    return !device->is_gpu;
  return strcasestr (device->name, wish) != NULL || strcasestr (device->platform, wish) != NULL;
}

static gboolean
is_better (const LmpDevice *a, const LmpDevice *b)
{
  if ((a->unusable == NULL) != (b->unusable == NULL))
    return a->unusable == NULL;
  if (a->is_gpu != b->is_gpu)
    return a->is_gpu;
  return a->compute_units > b->compute_units;
}

const LmpDevice *
lmp_device_choose (const GArray *devices, const char *wish, GError **error)
{
  const LmpDevice *best = NULL;

  for (guint i = 0; i < devices->len; i++) {
    const LmpDevice *device = &g_array_index (devices, LmpDevice, i);
    if (matches (device, wish) && (best == NULL || is_better (device, best)))
      best = device;
  }

  if (best == NULL && wish == NULL)
    g_set_error_literal (error, LMP_ERROR, LMP_ERROR_UNAVAILABLE,
                         _ ("No OpenCL device here can run Limpet: install pocl-opencl-icd"));
  else if (best == NULL)
    g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID,
                 _ ("There is no OpenCL device “%s”: “limpet-cli devices” lists them"), wish);
  else if (best->unusable != NULL)
    g_set_error (error, LMP_ERROR, LMP_ERROR_UNAVAILABLE, _ ("%s cannot be used: %s"), best->name,
                 best->unusable);
  else
    return best;
  return NULL;
}

gboolean
lmp_device_pick (const char *wish, LmpDevice *device, GError **error)
{
  g_autoptr (GArray) devices = lmp_device_list (error);
  if (devices == NULL)
    return FALSE;

  const LmpDevice *chosen =
      lmp_device_choose (devices, wish != NULL ? wish : g_getenv ("LIMPET_DEVICE"), error);
  if (chosen != NULL)
    *device = *chosen;
  return chosen != NULL;
}

void
lmp_device_set_error (const LmpDevice *device, const char *action, cl_int status, GError **error)
{
  if (status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_HOST_MEMORY ||
      status == CL_INVALID_BUFFER_SIZE)
    g_set_error (error, LMP_ERROR, LMP_ERROR_DEVICE, _ ("%s has too little memory (in %s)"),
                 device->name, action);
  else
    g_set_error (error, LMP_ERROR, LMP_ERROR_DEVICE, _ ("%s failed in %s, with OpenCL error %d"),
                 device->name, action, status);
}
