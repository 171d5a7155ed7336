/* Where work on a project was left. It is stored with the project, and is no part of its undo: a
 * window sets it through lmp_document_set_workspace(). */
#pragma once

#include "core/annotation/annotation.h"

/* An annotation copies the arrays, which may be NULL, and never gives back NULL ones. Ids that have
 * no track are not stored. */
typedef struct {
  gint64 frame;
  guint selected;          /* a track's id, or 0 */
  gint64 in, out;          /* the in and out points; each -1 if it is not set */
  GArray *hidden, *locked; /* of guint: tracks' ids */
} LmpWorkspace;

const LmpWorkspace *lmp_annotation_get_workspace (const LmpAnnotation *self);
void lmp_annotation_set_workspace (LmpAnnotation *self, const LmpWorkspace *workspace);

gboolean lmp_annotation_is_locked (const LmpAnnotation *self, guint id);

/* Of two that annotations have given. */
gboolean lmp_workspace_equal (const LmpWorkspace *a, const LmpWorkspace *b);
