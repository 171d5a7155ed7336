#include "tests/faults/injector.h"

#include <CL/cl.h>
#include <dlfcn.h>
#include <glib/gstdio.h>

#define REAL(name) ((__typeof__ (&(name))) dlsym (RTLD_NEXT, #name))

static gint calls, allocations, doomed;
static const char *trigger;
static FILE *call_log;

void
fault_arm (guint number)
{
  calls = allocations = 0;
  doomed = number;
}

guint
fault_count_calls (void)
{
  return calls;
}

guint
fault_count_allocations (void)
{
  return allocations;
}

__attribute__ ((constructor)) static void
read_environment (void)
{
  const char *number = g_getenv ("LIMPET_FAULT"), *path = g_getenv ("LIMPET_FAULT_LOG");

  doomed = number != NULL ? g_ascii_strtoll (number, NULL, 10) : 0;
  trigger = g_getenv ("LIMPET_FAULT_FILE");
  call_log = path != NULL ? g_fopen (path, "ae") : NULL;
}

static gboolean
fails (const char *name)
{
  if (call_log != NULL) {
    fprintf (call_log, "%s\n", name);
    fflush (call_log);
  }
  return g_atomic_int_add (&calls, 1) + 1 == doomed || (trigger != NULL && g_unlink (trigger) == 0);
}

static gpointer
refuse (cl_int *status)
{
  if (status != NULL)
    *status = CL_MEM_OBJECT_ALLOCATION_FAILURE;
  return NULL;
}

/* The body of a call that returns what it makes, and of one that returns a status. */
#define MAKE(name, ...) return fails (#name) ? refuse (errcode_ret) : REAL (name) (__VA_ARGS__)
#define DO(name, ...) return fails (#name) ? CL_OUT_OF_RESOURCES : REAL (name) (__VA_ARGS__)

#define WAITS cl_uint num_events_in_wait_list, const cl_event *event_wait_list, cl_event *event
#define PASS_WAITS num_events_in_wait_list, event_wait_list, event

cl_context
clCreateContext (const cl_context_properties *properties, cl_uint num_devices,
                 const cl_device_id *devices,
                 void (*pfn_notify) (const char *, const void *, size_t, void *), void *user_data,
                 cl_int *errcode_ret)
{
  MAKE (clCreateContext, properties, num_devices, devices, pfn_notify, user_data, errcode_ret);
}

cl_command_queue
clCreateCommandQueue (cl_context context, cl_device_id device,
                      cl_command_queue_properties properties, cl_int *errcode_ret)
{
  MAKE (clCreateCommandQueue, context, device, properties, errcode_ret);
}

cl_mem
clCreateBuffer (cl_context context, cl_mem_flags flags, size_t size, void *host_ptr,
                cl_int *errcode_ret)
{
  g_atomic_int_inc (&allocations);
  MAKE (clCreateBuffer, context, flags, size, host_ptr, errcode_ret);
}

cl_program
clCreateProgramWithSource (cl_context context, cl_uint count, const char **strings,
                           const size_t *lengths, cl_int *errcode_ret)
{
  MAKE (clCreateProgramWithSource, context, count, strings, lengths, errcode_ret);
}

cl_int
clBuildProgram (cl_program program, cl_uint num_devices, const cl_device_id *device_list,
                const char *options, void (*pfn_notify) (cl_program, void *), void *user_data)
{
  DO (clBuildProgram, program, num_devices, device_list, options, pfn_notify, user_data);
}

cl_kernel
clCreateKernel (cl_program program, const char *kernel_name, cl_int *errcode_ret)
{
  MAKE (clCreateKernel, program, kernel_name, errcode_ret);
}

void *
clEnqueueMapBuffer (cl_command_queue command_queue, cl_mem buffer, cl_bool blocking_map,
                    cl_map_flags map_flags, size_t offset, size_t size, WAITS, cl_int *errcode_ret)
{
  MAKE (clEnqueueMapBuffer, command_queue, buffer, blocking_map, map_flags, offset, size,
        PASS_WAITS, errcode_ret);
}

cl_int
clEnqueueWriteBuffer (cl_command_queue command_queue, cl_mem buffer, cl_bool blocking_write,
                      size_t offset, size_t size, const void *ptr, WAITS)
{
  DO (clEnqueueWriteBuffer, command_queue, buffer, blocking_write, offset, size, ptr, PASS_WAITS);
}

cl_int
clEnqueueReadBuffer (cl_command_queue command_queue, cl_mem buffer, cl_bool blocking_read,
                     size_t offset, size_t size, void *ptr, WAITS)
{
  DO (clEnqueueReadBuffer, command_queue, buffer, blocking_read, offset, size, ptr, PASS_WAITS);
}

cl_int
clEnqueueFillBuffer (cl_command_queue command_queue, cl_mem buffer, const void *pattern,
                     size_t pattern_size, size_t offset, size_t size, WAITS)
{
  DO (clEnqueueFillBuffer, command_queue, buffer, pattern, pattern_size, offset, size, PASS_WAITS);
}

cl_int
clEnqueueCopyBuffer (cl_command_queue command_queue, cl_mem src_buffer, cl_mem dst_buffer,
                     size_t src_offset, size_t dst_offset, size_t size, WAITS)
{
  DO (clEnqueueCopyBuffer, command_queue, src_buffer, dst_buffer, src_offset, dst_offset, size,
      PASS_WAITS);
}

cl_int
clEnqueueNDRangeKernel (cl_command_queue command_queue, cl_kernel kernel, cl_uint work_dim,
                        const size_t *global_work_offset, const size_t *global_work_size,
                        const size_t *local_work_size, WAITS)
{
  DO (clEnqueueNDRangeKernel, command_queue, kernel, work_dim, global_work_offset, global_work_size,
      local_work_size, PASS_WAITS);
}

/* A card tells of a fault in a kernel here, once it has stopped. */
cl_int
clFinish (cl_command_queue command_queue)
{
  cl_int status = REAL (clFinish) (command_queue);

  return fails ("clFinish") ? CL_OUT_OF_RESOURCES : status;
}
