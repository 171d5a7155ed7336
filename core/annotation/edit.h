/* Edits of whole stretches of tracks. Each leaves the boxes on other frames where they were, so an
 * interpolated box at a cut becomes a hand-placed one. The ids must exist. */
#pragma once

#include "core/annotation/annotation.h"

/* Whether the track has a box before @frame, and one on or after it. */
gboolean lmp_track_can_split (const LmpTrack *track, gint64 frame);
/* Gives @frame and all after it to a new track of the same class and values, and returns its id. */
guint lmp_annotation_split (LmpAnnotation *self, guint id, gint64 frame);
/* Joins track @other to track @id. Where both have a box, a hand-placed one wins, then a tracked
 * one, then that of @id. A gap between them is absent. It is left visible only if both were.
 * Values that change go with the boxes; a fixed one is that of @id, if it was given one. */
void lmp_annotation_merge (LmpAnnotation *self, guint id, guint other);
/* Exchanges what two tracks hold from @frame on. Each keeps its fixed values. */
void lmp_annotation_swap (LmpAnnotation *self, guint id, guint other, gint64 frame);
/* Drops all after @frame, or all before it. */
void lmp_annotation_end (LmpAnnotation *self, guint id, gint64 frame);
void lmp_annotation_begin (LmpAnnotation *self, guint id, gint64 frame);

/* These two hold from @frame up to the next hand-placed box. */
void lmp_annotation_set_absent (LmpAnnotation *self, guint id, gint64 frame);
void lmp_annotation_set_occluded (LmpAnnotation *self, guint id, gint64 frame, gboolean occluded);

/* The hand-placed boxes on either side of @frame; FALSE if there are not two. */
gboolean lmp_track_get_keys_around (const LmpTrack *track, gint64 frame, gint64 *before,
                                    gint64 *after);
/* Drops whatever lies between those two, so that it is interpolated, and keeps it from filling. */
void lmp_annotation_interpolate (LmpAnnotation *self, guint id, gint64 frame);
/* Takes a hand-placed box away, so that its neighbours decide. Any other frame becomes absent. */
void lmp_annotation_delete_box (LmpAnnotation *self, guint id, gint64 frame);

/* Removes every other class, with its tracks. */
void lmp_annotation_keep_class (LmpAnnotation *self, guint index);

/* Puts every track in the class @name, which becomes the only one and has the attributes of all. */
void lmp_annotation_unite_classes (LmpAnnotation *self, const char *name);

/* Adds the classes, tracks and kept shapes of @other. Its ids are kept if none is taken,
 * else they follow. Its groups stay apart from those that are there. */
void lmp_annotation_append (LmpAnnotation *self, const LmpAnnotation *other);
