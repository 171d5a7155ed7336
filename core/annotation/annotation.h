/* The tracks and classes of one clip.
 *
 * An annotation belongs to one thread at a time. A copy shares all that neither side changes, so it
 * costs next to nothing: copies serve for undo, for saving, and for jobs on other threads. Whatever
 * a getter returns is valid until the annotation changes. Edits ignore an unknown id.
 *
 * More of it is in attribute.h, reviewed.h, interpolated.h, calibration.h, workspace.h and kept.h.
 */
#pragma once

#include "core/annotation/clip.h"
#include "core/annotation/track.h"

#define LMP_MAX_TRACK_ID G_MAXINT32
#define LMP_MAX_CLASSES 10000

typedef struct LmpAnnotation LmpAnnotation;

LmpAnnotation *lmp_annotation_new (const LmpClip *clip);
LmpAnnotation *lmp_annotation_copy (const LmpAnnotation *self);
void lmp_annotation_free (LmpAnnotation *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpAnnotation, lmp_annotation_free)

const LmpClip *lmp_annotation_get_clip (const LmpAnnotation *self);
void lmp_annotation_set_clip (LmpAnnotation *self, const LmpClip *clip);

/* Tracks are in the order of their ids. */
guint lmp_annotation_count_tracks (const LmpAnnotation *self);
const LmpTrack *lmp_annotation_get_track (const LmpAnnotation *self, guint index);
/* NULL if there is none. */
const LmpTrack *lmp_annotation_find_track (const LmpAnnotation *self, guint id);
/* Whether no track was changed, added or removed since one of the two was copied from the other.
 * This is quick. */
gboolean lmp_annotation_shares_tracks (const LmpAnnotation *self, const LmpAnnotation *other);
/* The track's name, or else its class and id, as in "person 3". Free it with g_free(). */
char *lmp_annotation_describe_track (const LmpAnnotation *self, const LmpTrack *track);
/* The first and last frames with a box; FALSE if there is none. */
gboolean lmp_annotation_get_span (const LmpAnnotation *self, gint64 *first, gint64 *last);

typedef struct {
  const LmpTrack *track;
  LmpMark mark;
  guint index; /* of the track in its annotation */
} LmpTrackMark;

/* Replaces what the array @marks holds with an LmpTrackMark for each track whose kind on @frame
 * is one of @kinds, such as LMP_MARKS_WITH_BOX. For many frames, use cursor.h. */
void lmp_annotation_list (const LmpAnnotation *self, gint64 frame, guint kinds, GArray *marks);

/* Classes have an order and distinct names. There is at least one as soon as there is a track.
 * Names, of tracks too, are trimmed and kept to one line of UTF-8. */
guint lmp_annotation_count_classes (const LmpAnnotation *self);
const char *lmp_annotation_get_class (const LmpAnnotation *self, guint index);
/* -1 if there is none. */
int lmp_annotation_find_class (const LmpAnnotation *self, const char *name);
/* The index of the class called @name, which goes last if it is new. */
guint lmp_annotation_add_class (LmpAnnotation *self, const char *name);
/* FALSE if the name is empty, or another class has it. */
gboolean lmp_annotation_rename_class (LmpAnnotation *self, guint index, const char *name);
void lmp_annotation_move_class (LmpAnnotation *self, guint from, guint to);
/* Its tracks go to the first of the others. FALSE if it is the only one. */
gboolean lmp_annotation_remove_class (LmpAnnotation *self, guint index);

/* One more than the highest id; if there can be no higher one, the lowest that is free. */
guint lmp_annotation_next_id (const LmpAnnotation *self);
/* Adds an empty track in the first class, unless @id is taken. */
void lmp_annotation_add_track (LmpAnnotation *self, guint id);
void lmp_annotation_remove_track (LmpAnnotation *self, guint id);
void lmp_annotation_set_name (LmpAnnotation *self, guint id, const char *name);
void lmp_annotation_set_class (LmpAnnotation *self, guint id, guint class_index);
void lmp_annotation_leave_visible (LmpAnnotation *self, guint id, gboolean visible);
/* Whether the track is tracked with its angle. Its boxes stay as they are. */
void lmp_annotation_set_turns (LmpAnnotation *self, guint id, gboolean turns);

/* Stores @mark, whatever was on its frame. This and the next three add the track if it is new. */
void lmp_annotation_set_mark (LmpAnnotation *self, guint id, const LmpMark *mark);
/* A box placed by hand. It has the angle of the box that was there, or else of the nearest. */
void lmp_annotation_place (LmpAnnotation *self, guint id, gint64 frame, const LmpBox *box);
/* The same, turned about its centre by @degrees clockwise. */
void lmp_annotation_place_turned (LmpAnnotation *self, guint id, gint64 frame, const LmpBox *box,
                                  double degrees);
/* What the tracker found. It leaves a hand-placed box as it is, and a loss replaces no box. A
 * new track gets the class that @result names. */
void lmp_annotation_record (LmpAnnotation *self, gint64 frame, const LmpResult *result);
/* Removes the stored marks of @kinds from frame @first to frame @last. */
void lmp_annotation_clear (LmpAnnotation *self, guint id, gint64 first, gint64 last, guint kinds);
