/* Makes the second of two PoCL devices pose as a graphics card with a faulty driver. Give it to a
 * program in LD_PRELOAD, with POCL_DEVICES="pthread pthread" and
 *
 *   STAND_IN_FAULT=refuse:TEXT  the compiler refuses each program that has TEXT in its source
 *                  skip:KERNEL  that kernel is not run, so that the results are wrong
 *                  crash        the compiler crashes
 *                  starve       the compiler is out of memory
 *                  interrupt    the check is stopped while it compiles, as by Ctrl+C
 *                  busy         no context can be made
 *   STAND_IN_NAME, STAND_IN_DRIVER  its name, and its driver's version
 *   STAND_IN_UNIFIED            it shares the host's memory
 *   STAND_IN_HIDES              from child processes, "at once" or "when asked" about a device
 *   STAND_IN_LOG=PATH           gets a line for each program that the check builds on it
 *
 * Named in an .icd file instead, it is a driver that crashes as it is loaded. */
#include <CL/cl.h>
#include <dlfcn.h>
#include <errno.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <unistd.h>

#define REAL(name) ((__typeof__ (&(name))) dlsym (RTLD_NEXT, #name))
#define COMPLAINT "error: the stand-in has no such instruction"

static pid_t checker; /* the process that was started, which forks to try the device */

static void
hide_from_children (const char *when)
{
  if (g_strcmp0 (g_getenv ("STAND_IN_HIDES"), when) == 0)
    g_unsetenv ("LD_PRELOAD");
}

__attribute__ ((constructor)) static void
load (void)
{
  if (g_getenv ("STAND_IN_FAULT") == NULL)
    raise (SIGSEGV);
  checker = getpid ();
  hide_from_children ("at once");
}

/* What follows @name in the fault, or NULL if the fault is another. */
static const char *
find_fault (const char *name)
{
  const char *fault = g_getenv ("STAND_IN_FAULT");

  return g_str_has_prefix (fault, name) ? fault + strlen (name) : NULL;
}

static gboolean
is_stand_in (cl_device_id device)
{
  cl_platform_id platform;
  cl_device_id both[2] = { NULL };

  REAL (clGetDeviceInfo) (device, CL_DEVICE_PLATFORM, sizeof (cl_platform_id), &platform, NULL);
  clGetDeviceIDs (platform, CL_DEVICE_TYPE_ALL, 2, both, NULL);
  return device == both[1];
}

static cl_int
answer (const void *value, size_t size, void *to, size_t *size_to)
{
  if (to != NULL)
    memcpy (to, value, size);
  if (size_to != NULL)
    *size_to = size;
  return CL_SUCCESS;
}

cl_int
clGetDeviceInfo (cl_device_id device, cl_device_info param_name, size_t param_value_size,
                 void *param_value, size_t *param_value_size_ret)
{
  const char *text = param_name == CL_DEVICE_NAME      ? g_getenv ("STAND_IN_NAME")
                     : param_name == CL_DRIVER_VERSION ? g_getenv ("STAND_IN_DRIVER")
                                                       : NULL;
  cl_device_type type = CL_DEVICE_TYPE_GPU;
  cl_bool unified = g_getenv ("STAND_IN_UNIFIED") != NULL;

  hide_from_children ("when asked");
  if (is_stand_in (device)) {
    if (text != NULL)
      return answer (text, strlen (text) + 1, param_value, param_value_size_ret);
    if (param_name == CL_DEVICE_TYPE)
      return answer (&type, sizeof type, param_value, param_value_size_ret);
    if (param_name == CL_DEVICE_HOST_UNIFIED_MEMORY)
      return answer (&unified, sizeof unified, param_value, param_value_size_ret);
  }
  return REAL (clGetDeviceInfo) (device, param_name, param_value_size, param_value,
                                 param_value_size_ret);
}

cl_context
clCreateContext (const cl_context_properties *properties, cl_uint num_devices,
                 const cl_device_id *devices,
                 void (*pfn_notify) (const char *, const void *, size_t, void *), void *user_data,
                 cl_int *errcode_ret)
{
  if (is_stand_in (devices[0]) && find_fault ("busy") != NULL) {
    *errcode_ret = CL_DEVICE_NOT_AVAILABLE;
    return NULL;
  }
  return REAL (clCreateContext) (properties, num_devices, devices, pfn_notify, user_data,
                                 errcode_ret);
}

static gboolean
mentions (cl_program program, const char *text)
{
  size_t size = 0;

  clGetProgramInfo (program, CL_PROGRAM_SOURCE, 0, NULL, &size);
  g_autofree char *source = g_malloc0 (size + 1);
  clGetProgramInfo (program, CL_PROGRAM_SOURCE, size, source, NULL);
  return strstr (source, text) != NULL;
}

static void
log_build (void)
{
  const char *path = g_getenv ("STAND_IN_LOG");
  gboolean is_check = strstr (program_invocation_short_name, "check") != NULL;
  FILE *log = path != NULL && is_check ? g_fopen (path, "ae") : NULL;

  if (log != NULL) {
    fputs ("build\n", log);
    fclose (log);
  }
}

cl_int
clBuildProgram (cl_program program, cl_uint num_devices, const cl_device_id *device_list,
                const char *options, void (*pfn_notify) (cl_program, void *), void *user_data)
{
  if (is_stand_in (device_list[0])) {
    log_build ();
    if (find_fault ("crash") != NULL) {
      signal (SIGSEGV, SIG_DFL);
      raise (SIGSEGV);
    }
    if (find_fault ("interrupt") != NULL) {
      kill (checker, SIGTERM);
      pause ();
    }
    if (find_fault ("starve") != NULL)
      return CL_OUT_OF_HOST_MEMORY;
    if (find_fault ("refuse:") != NULL && mentions (program, find_fault ("refuse:"))) {
      fputs ("1 error generated.\n", stderr);
      return CL_BUILD_PROGRAM_FAILURE;
    }
  }
  return REAL (clBuildProgram) (program, num_devices, device_list, options, pfn_notify, user_data);
}

cl_int
clGetProgramBuildInfo (cl_program program, cl_device_id device, cl_program_build_info param_name,
                       size_t param_value_size, void *param_value, size_t *param_value_size_ret)
{
  if (is_stand_in (device) && param_name == CL_PROGRAM_BUILD_LOG)
    return answer (COMPLAINT, sizeof COMPLAINT, param_value, param_value_size_ret);
  return REAL (clGetProgramBuildInfo) (program, device, param_name, param_value_size, param_value,
                                       param_value_size_ret);
}

cl_int
clEnqueueNDRangeKernel (cl_command_queue command_queue, cl_kernel kernel, cl_uint work_dim,
                        const size_t *global_work_offset, const size_t *global_work_size,
                        const size_t *local_work_size, cl_uint num_events_in_wait_list,
                        const cl_event *event_wait_list, cl_event *event)
{
  cl_device_id device;
  char name[64] = "";

  clGetCommandQueueInfo (command_queue, CL_QUEUE_DEVICE, sizeof (cl_device_id), &device, NULL);
  clGetKernelInfo (kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL);
  if (is_stand_in (device) && g_strcmp0 (find_fault ("skip:"), name) == 0)
    return CL_SUCCESS;
  return REAL (clEnqueueNDRangeKernel) (command_queue, kernel, work_dim, global_work_offset,
                                        global_work_size, local_work_size, num_events_in_wait_list,
                                        event_wait_list, event);
}
