/* What an import held that Limpet does not edit, and hands back in an export to CVAT. It has the
 * names and the form that CVAT's XML gives it. */
#pragma once

#include "core/annotation/annotation.h"
#include "core/annotation/element.h"

/* Details of a track. */
#define LMP_DETAIL_GROUP "group_id"
#define LMP_DETAIL_SOURCE "source"
#define LMP_DETAIL_ID "id"         /* the one that it had in its file */
#define LMP_DETAIL_LAYER "z_order" /* it goes with the boxes, as a value that changes does */

/* NULL if there is none. */
const char *lmp_track_get_detail (const LmpTrack *self, const char *name, gint64 frame);
/* From @frame to the end; 0 for the whole track. A NULL @value takes the detail away. */
void lmp_annotation_set_detail (LmpAnnotation *self, guint id, const char *name, gint64 frame,
                                const char *value);

/* The kept elements are the children of this one. Each is one of:
 *
 *   <meta>                       the file's own, for all that the classes do not tell
 *   <track label="…">            a track of polygons, points, masks or other such shapes
 *   <tag label="…" frame="…">    a tag; likewise <polygon> and each other shape on one frame
 *   <image id="…" frame="…">     the id, name and so on of a frame in CVAT for images; no children
 *
 * Frames are the video's. Labels, and the names in <attribute> children, follow the classes and
 * their attributes when those are renamed. */
const LmpElement *lmp_annotation_get_kept (const LmpAnnotation *self);
/* Adds @element, which must not change afterwards. Only the first <meta> is kept. */
void lmp_annotation_keep (LmpAnnotation *self, const LmpElement *element);
/* Removes the kept shapes and tags, but for those with the label @spared (nullable). */
void lmp_annotation_drop_kept_shapes (LmpAnnotation *self, const char *spared);
/* How many of the kept elements are shapes, tracks of shapes, or tags. */
guint lmp_annotation_count_kept_shapes (const LmpAnnotation *self);
