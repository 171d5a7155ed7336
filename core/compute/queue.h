/* One in-order OpenCL queue, with its kernels and its buffers. Each job has its own, and those on
 * one device share the compiled programs.
 *
 * A queue and all that is made from it belong to one thread at a time. Errors stick, as in cairo:
 * after the first failure every call does nothing, and lmp_queue_finish() reports that failure. So
 * code enqueues a whole frame's work and checks once, before it uses what it read. */
#pragma once

#include "core/base/error.h"
#include "core/compute/choice.h"
#include "core/compute/staging.h"
#include "core/compute/timing.h"

typedef struct LmpQueue LmpQueue;

typedef enum {
  LMP_QUEUE_DEFAULT = 0,
  LMP_QUEUE_TIMED = 1 << 0,    /* collect each kernel's time */
  LMP_QUEUE_CPU_FORM = 1 << 1, /* for checks: the kernels' CPU form, whatever the device */
  LMP_QUEUE_GPU_FORM = 1 << 2, /* likewise, their GPU form */
} LmpQueueFlags;

LmpQueue *lmp_queue_new (const LmpDevice *device, LmpQueueFlags flags, GError **error);
/* On the device that lmp_device_pick() gives for @wish, or the next if that cannot be opened. */
LmpQueue *lmp_queue_open (const char *wish, LmpQueueFlags flags, GError **error);
/* Free what was made from the queue first. */
void lmp_queue_free (LmpQueue *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpQueue, lmp_queue_free)

const LmpDevice *lmp_queue_get_device (const LmpQueue *self);
/* Whether kernels are built with FORM_GPU rather than FORM_CPU (kernels/group.cl). */
gboolean lmp_queue_is_gpu_form (const LmpQueue *self);

/* Waits for all that was enqueued. FALSE if anything has ever failed on this queue. */
gboolean lmp_queue_finish (LmpQueue *self, GError **error);
/* Takes @error as the queue's failure, for code that enqueues and has no other way to report it. */
void lmp_queue_fail (LmpQueue *self, GError *error);
/* Starts what was enqueued, without waiting. */
void lmp_queue_flush (LmpQueue *self);

/* Names the stage that later commands are timed under. @stage must be static. */
void lmp_queue_set_stage (LmpQueue *self, const char *stage);
/* An array of LmpTiming since the last call; empty without LMP_QUEUE_TIMED. */
GArray *lmp_queue_take_timings (LmpQueue *self);

/* Device memory. Embed it zeroed, reserve before use, and clear it at the end. */
typedef struct {
  cl_mem mem;
  gsize size;
} LmpBuffer;

/* Makes @buffer at least @size bytes. Growing loses the contents. */
void lmp_buffer_reserve (LmpQueue *queue, LmpBuffer *buffer, gsize size);
/* As lmp_buffer_reserve(), but keeps the contents. */
void lmp_buffer_extend (LmpQueue *queue, LmpBuffer *buffer, gsize size);
void lmp_buffer_clear (LmpBuffer *buffer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LmpBuffer, lmp_buffer_clear)

/* Neither waits: @data must stay as it is, or unread, until lmp_queue_finish(). */
void lmp_buffer_write (LmpQueue *queue, const LmpBuffer *buffer, gsize offset, const void *data,
                       gsize size);
void lmp_buffer_read (LmpQueue *queue, const LmpBuffer *buffer, gsize offset, void *data,
                      gsize size);
/* As lmp_buffer_write() for each of @parts, which are in order; faster for a frame on a GPU. */
void lmp_buffer_upload (LmpQueue *queue, const LmpBuffer *buffer, const LmpPiece *parts,
                        guint n_parts);
/* Reserves @size bytes and writes them. It waits, so @data is free afterwards. */
void lmp_buffer_load (LmpQueue *queue, LmpBuffer *buffer, const void *data, gsize size);
void lmp_buffer_zero (LmpQueue *queue, const LmpBuffer *buffer, gsize offset, gsize size);

/* How many buffers exist in this process, for finding leaks. */
guint lmp_buffer_count_live (void);

/* A kernel's argument, made by the macros below. */
typedef struct {
  const void *value;
  gsize size;
} LmpArg;

#define LMP_BUFFER(buffer) ((LmpArg){ &(buffer)->mem, sizeof (cl_mem) })
#define LMP_INT(value) ((LmpArg){ &(cl_int){ (value) }, sizeof (cl_int) })
#define LMP_FLOAT(value) ((LmpArg){ &(cl_float){ (value) }, sizeof (cl_float) })
#define LMP_STRUCT(pointer) ((LmpArg){ (pointer), sizeof *(pointer) })

/* Work-groups to launch, and the size of each. PoCL compiles again for each new size. */
typedef struct {
  gsize groups[3];
  gsize group_size[3];
} LmpRange;

/* For a GROUP_KERNEL: @x by @y by @z tasks. */
LmpRange lmp_range_tasks (const LmpQueue *queue, gsize x, gsize y, gsize z);
/* At least @x by @y work-items, in groups of @group_x by @group_y. */
LmpRange lmp_range_items (gsize x, gsize y, gsize group_x, gsize group_y);

/* Builds @program now. If the compiler refuses it, the result is its log, which the queue owns. */
const char *lmp_queue_build (LmpQueue *self, const char *program);

/* Enqueues @kernel of @program, which is built on first use. That is a path under kernels/, and
 * may go on with build options: "a/b.cl -DSIDE=3". Both strings must be static or interned. An
 * empty range does nothing. */
#define LMP_LAUNCH(queue, program, kernel, range, ...)                                             \
  lmp_queue_launch (queue, program, kernel, range, (const LmpArg[]){ __VA_ARGS__, { NULL, 0 } })

void lmp_queue_launch (LmpQueue *self, const char *program, const char *kernel, LmpRange range,
                       const LmpArg *args);
