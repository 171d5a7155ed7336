#include "core/compute/device.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/compute/drivers.h"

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

static LmpDeviceKind
find_kind (const LmpDevice *device)
{
  static const char *const emulators[] = { "llvmpipe", "softpipe", "SwiftShader", "Basic Render" };

  for (guint i = 0; i < G_N_ELEMENTS (emulators); i++)
    if (strcasestr (device->name, emulators[i]) != NULL)
      return LMP_DEVICE_EMULATED;
  if (!device->is_gpu)
    return LMP_DEVICE_CPU;
  return device_number (device->id, CL_DEVICE_HOST_UNIFIED_MEMORY) ? LMP_DEVICE_INTEGRATED
                                                                   : LMP_DEVICE_DISCRETE;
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
      .caches_programs = g_str_equal (name, LMP_POCL_PLATFORM),
      .compute_units = device_number (ids[i], CL_DEVICE_MAX_COMPUTE_UNITS),
      .memory = device_number (ids[i], CL_DEVICE_GLOBAL_MEM_SIZE),
      .max_buffer = device_number (ids[i], CL_DEVICE_MAX_MEM_ALLOC_SIZE),
      .max_group_size = device_number (ids[i], CL_DEVICE_MAX_WORK_GROUP_SIZE),
      .unusable = find_obstacle (ids[i]),
    };
    device.kind = find_kind (&device);
    g_array_append_val (devices, device);
  }
}

/* Nothing is known of its devices, so it ranks below every GPU that works. */
static void
add_crashing_driver (GArray *devices, const char *library)
{
  LmpDevice device = {
    .number = devices->len,
    .name = library,
    .platform = "",
    .driver = "",
    .kind = LMP_DEVICE_INTEGRATED,
    .is_gpu = TRUE,
    .unusable = _ ("this driver crashes or hangs as it is loaded"),
  };

  g_array_append_val (devices, device);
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
  const GPtrArray *crashing = lmp_drivers_load (error);

  if (crashing == NULL)
    return NULL;

  if (clGetPlatformIDs (MAX_PLATFORMS, platforms, &count) == CL_SUCCESS)
    for (guint i = 0; i < MIN (count, MAX_PLATFORMS); i++)
      add_platform (devices, platforms[i]);
  for (guint i = 0; i < crashing->len; i++)
    add_crashing_driver (devices, crashing->pdata[i]);

  if (devices->len == 0) {
    g_set_error_literal (error, LMP_ERROR, LMP_ERROR_UNAVAILABLE,
                         _ ("No OpenCL driver was found: install pocl-opencl-icd, or the driver "
                            "for your graphics card"));
    return NULL;
  }
  return g_steal_pointer (&devices);
}

const char *
lmp_device_describe_kind (const LmpDevice *device)
{
  static const char *const kinds[] = {
    [LMP_DEVICE_EMULATED] = N_ ("emulated GPU"),
    [LMP_DEVICE_CPU] = N_ ("CPU"),
    [LMP_DEVICE_INTEGRATED] = N_ ("integrated GPU"),
    [LMP_DEVICE_DISCRETE] = N_ ("discrete GPU"),
  };

  return _ (kinds[device->kind]);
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
