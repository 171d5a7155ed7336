/* Tells whether a track has changed between two states of an annotation. */
#pragma once

#include "core/annotation/annotation.h"

/* Whether the track @id is in both, with the same name, class, marks and values. A class that has
 * only been renamed, or only moved, counts as the same. */
gboolean lmp_annotation_has_same_track (const LmpAnnotation *self, const LmpAnnotation *other,
                                        guint id);
