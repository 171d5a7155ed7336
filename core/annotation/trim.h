/* Cuts an annotation down to a part of its clip. */
#pragma once

#include "core/annotation/annotation.h"

/* Drops all that lies before frame @first or after frame @last, kept shapes and tags included, and
 * the tracks of which nothing is left. What is between stays as it is, on its own frames. */
void lmp_annotation_trim (LmpAnnotation *self, gint64 first, gint64 last);
