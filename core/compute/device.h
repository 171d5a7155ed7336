/* The OpenCL devices of all platforms. Safe to call from any thread. */
#pragma once

#include <CL/cl.h>
#include <glib.h>

#define LMP_POCL_PLATFORM "Portable Computing Language"

/* From the last choice to the first. */
typedef enum {
  LMP_DEVICE_EMULATED, /* a graphics driver that runs on the processor, such as llvmpipe */
  LMP_DEVICE_CPU,
  LMP_DEVICE_INTEGRATED,
  LMP_DEVICE_DISCRETE,
} LmpDeviceKind;

/* Plain data, copied by assignment. The strings are interned. */
typedef struct {
  guint number; /* what --device takes; from 0 */
  LmpDeviceKind kind;
  cl_device_id id;
  const char *name;
  const char *platform;
  const char *driver;
  gboolean is_gpu; /* so it says, even if it is emulated */
  gboolean has_doubles;
  gboolean caches_programs; /* the driver keeps compiled programs itself */
  guint compute_units;
  guint64 memory;     /* bytes */
  guint64 max_buffer; /* bytes */
  gsize max_group_size;
  const char *unusable; /* why Limpet cannot run on it, or NULL */
} LmpDevice;

/* An array of LmpDevice, never empty: with no driver, the error names the package to install. A
 * driver that crashes as it is loaded is left unloaded, and listed as one unusable device. */
GArray *lmp_device_list (GError **error);

/* Such as "integrated GPU", translated. */
const char *lmp_device_describe_kind (const LmpDevice *device);

/* Sets @error for a failed OpenCL call; @action is the call or the kernel. */
void lmp_device_set_error (const LmpDevice *device, const char *action, cl_int status,
                           GError **error);
