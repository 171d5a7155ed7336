#include "core/compute/timing.h"

typedef struct {
  guint row;
  cl_event event;
} Pending;

struct LmpStopwatch {
  GArray *rows;    /* LmpTiming */
  GArray *pending; /* Pending */
};

LmpStopwatch *
lmp_stopwatch_new (void)
{
  LmpStopwatch *self = g_new (LmpStopwatch, 1);

  self->rows = g_array_new (FALSE, FALSE, sizeof (LmpTiming));
  self->pending = g_array_new (FALSE, FALSE, sizeof (Pending));
  return self;
}

void
lmp_stopwatch_free (LmpStopwatch *self)
{
  lmp_stopwatch_collect (self);
  g_array_unref (self->rows);
  g_array_unref (self->pending);
  g_free (self);
}

static guint
find_row (GArray *rows, const char *stage, const char *kernel)
{
  for (guint i = 0; i < rows->len; i++) {
    const LmpTiming *row = &g_array_index (rows, LmpTiming, i);
    if (g_str_equal (row->kernel, kernel) && g_str_equal (row->stage, stage))
      return i;
  }
  g_array_append_vals (rows, &(LmpTiming){ stage, kernel }, 1);
  return rows->len - 1;
}

cl_event *
lmp_stopwatch_expect (LmpStopwatch *self, const char *stage, const char *kernel)
{
  Pending pending = { find_row (self->rows, stage, kernel), NULL };

  g_array_append_val (self->pending, pending);
  return &g_array_index (self->pending, Pending, self->pending->len - 1).event;
}

void
lmp_stopwatch_collect (LmpStopwatch *self)
{
  for (guint i = 0; i < self->pending->len; i++) {
    const Pending *pending = &g_array_index (self->pending, Pending, i);
    LmpTiming *row = &g_array_index (self->rows, LmpTiming, pending->row);
    cl_ulong start = 0, end = 0;

    if (pending->event == NULL)
      continue;
    clGetEventProfilingInfo (pending->event, CL_PROFILING_COMMAND_START, sizeof start, &start,
                             NULL);
    clGetEventProfilingInfo (pending->event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL);
    clReleaseEvent (pending->event);
    row->calls++;
    row->seconds += (double) (end - start) * 1e-9;
  }
  g_array_set_size (self->pending, 0);
}

GArray *
lmp_stopwatch_take (LmpStopwatch *self)
{
  GArray *rows = self->rows;

  lmp_stopwatch_collect (self);
  self->rows = g_array_new (FALSE, FALSE, sizeof (LmpTiming));
  return rows;
}
