/* Something that a detector has found. */
#pragma once

#include "core/base/box.h"

typedef struct {
  LmpBox box;
  float score;   /* from 0 to 1 */
  int class;     /* an index into the finder's names */
  int neighbors; /* the raw hits or predictions that it stands for */
} LmpObject;

/* Sorts @objects, an array of LmpObject, best first. Their order beforehand has no effect. */
void lmp_objects_sort (GArray *objects);
/* Keeps those that have @least_score, and with @largest_only just the largest of them. */
void lmp_objects_select (GArray *objects, double least_score, gboolean largest_only);
/* Non-maximum suppression: sorts @objects, and removes each that repeats a better one, which
 * gains its neighbours. */
void lmp_objects_suppress (GArray *objects);
