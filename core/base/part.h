/* Some frames in a row, to which a job keeps. Zeroed, it is the whole clip. */
#pragma once

#include <glib.h>

typedef struct {
  gint64 first;
  gint64 frames; /* 0 for all that follow */
} LmpPart;

/* Its last frame in a clip of @frames. */
static inline gint64
lmp_part_get_last (const LmpPart *self, gint64 frames)
{
  return (self->frames > 0 ? MIN (self->first + self->frames, frames) : frames) - 1;
}

static inline gboolean
lmp_part_is_whole (const LmpPart *self, gint64 frames)
{
  return self->first == 0 && lmp_part_get_last (self, frames) == frames - 1;
}
