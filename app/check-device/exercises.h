/* Small jobs whose answers are known. Each allows for far more than drivers differ by in rounding,
 * so that only a broken one fails. */
#pragma once

#include "core/compute/queue.h"

typedef struct {
  const char *name;
  /* The result means nothing if the queue has failed. */
  gboolean (*is_right) (LmpQueue *queue);
} LmpExercise;

/* Ended by one with no name. */
extern const LmpExercise lmp_exercises[];
