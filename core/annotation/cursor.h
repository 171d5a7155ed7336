/* Goes through an annotation frame by frame. It looks only at the tracks that reach each frame, so
 * that many short tracks cost no more than a few long ones. The annotation must not change
 * meanwhile. */
#pragma once

#include "core/annotation/annotation.h"

typedef struct LmpCursor LmpCursor;

LmpCursor *lmp_cursor_new (const LmpAnnotation *annotation);
void lmp_cursor_free (LmpCursor *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpCursor, lmp_cursor_free)

/* As lmp_annotation_list(), for kinds with a box or lost. It is quick while the frames do not fall.
 * The result is the cursor's; the caller may change it until the next call. */
GArray *lmp_cursor_list (LmpCursor *self, gint64 frame, guint kinds);

/* The same, with each turned box replaced by its upright hull. */
GArray *lmp_cursor_list_upright (LmpCursor *self, gint64 frame, guint kinds);

/* Whether anyone has said what is on @frame: a track has a box there, or is absent. */
gboolean lmp_cursor_covers (LmpCursor *self, gint64 frame);
