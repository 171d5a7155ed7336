/* What the files that make up an annotation share. */
#pragma once

#include "core/annotation/attribute.h"
#include "core/annotation/calibration.h"
#include "core/annotation/kept.h"
#include "core/annotation/series.h"
#include "core/annotation/track-private.h"
#include "core/annotation/workspace.h"

struct LmpAnnotation {
  LmpClip *clip;
  GPtrArray *classes;    /* of GRefString */
  GPtrArray *attributes; /* for each class an array of LmpAttribute, which never changes */
  GPtrArray *tracks;
  LmpElement *kept;
  LmpWorkspace *workspace; /* an atomic GRcBox */
  LmpCalibration calibration;
};

LmpWorkspace *lmp_workspace_new (const LmpWorkspace *model);
void lmp_workspace_release (LmpWorkspace *self);

/* The track @id, which no one else sees and which may change; NULL if there is none. */
static inline LmpTrack *
lmp_annotation_edit_track (LmpAnnotation *self, guint id)
{
  return lmp_tracks_edit (self->tracks, id);
}

/* @value as it is stored, or NULL if it does not fit. */
const char *lmp_attribute_fit (const LmpAttribute *self, const char *value);
/* NULL if the class has none of that name. */
const LmpAttribute *lmp_annotation_look_up_attribute (const LmpAnnotation *self, guint class_index,
                                                      const char *name);
/* Puts @model at @index, or with NULL removes what is there, and leaves the tracks as they are. */
gboolean lmp_annotation_declare (LmpAnnotation *self, guint class_index, guint index,
                                 const LmpAttribute *model);
void lmp_annotation_let_change (LmpAnnotation *self, guint class_index, guint index);

/* Drops the values of an unshared track that do not fit the attributes of its class. */
void lmp_annotation_fit_values (const LmpAnnotation *self, LmpTrack *track);
/* Declares in the class @class_index all that the class @other_index of @other does. */
void lmp_annotation_adopt_attributes (LmpAnnotation *self, guint class_index,
                                      const LmpAnnotation *other, guint other_index);
/* Gives an unshared track what @source, a track of @other, has from frame @first to frame @last for
 * the attributes that change along tracks, and with @fixed_too for the others. */
void lmp_annotation_copy_values (const LmpAnnotation *self, LmpTrack *track,
                                 const LmpAnnotation *other, const LmpTrack *source, gint64 first,
                                 gint64 last, gboolean fixed_too);

gboolean lmp_track_has_reviewed (const LmpTrack *self);
/* After a change of the marks from frame @first to frame @last: what differs from @before is no
 * longer reviewed. */
void lmp_track_revise_reviewed (LmpTrack *self, const LmpTrack *before, gint64 first, gint64 last);
/* Between its first and last boxes, what is as it was reviewed in @source is reviewed. */
void lmp_track_inherit_reviewed (LmpTrack *self, const LmpTrack *source);

void lmp_kept_rename_label (LmpAnnotation *self, const char *from, const char *to);
/* The attribute @name of @label has become @attribute, or with NULL has gone. */
void lmp_kept_change_attribute (LmpAnnotation *self, const char *label, const char *name,
                                const LmpAttribute *attribute);
