/* What the parts of the Annotate view share: the document, the selection, which tracks are hidden
 * or locked, and the in and out points.
 *
 * Signals:
 *   changed ()          any of them, or the frame on show
 *   replacing ()        the document is about to be closed
 *   editing (guint id)  the boxes of this track, or of LMP_EVERY_TRACK, are about to change, or
 *                       the track has been locked: a run must let go of it
 *   placed (guint id)   the user has placed, moved or deleted this track's hand-placed box on the
 *                       frame on show */
#pragma once

#include "core/annotation/document.h"
#include "ui/shell/window.h"

#define LMP_EVERY_TRACK G_MAXUINT

#define LMP_TYPE_EDITOR (lmp_editor_get_type ())
G_DECLARE_FINAL_TYPE (LmpEditor, lmp_editor, LMP, EDITOR, GObject)

/* @view owns the editor, and must have its window. */
LmpEditor *lmp_editor_new (LmpView *view);
LmpView *lmp_editor_get_view (LmpEditor *self);
LmpWindow *lmp_editor_get_window (LmpEditor *self);

/* Both are NULL unless a file is open. The earlier document is closed. The new one comes back as
 * its workspace has it, with its selection, flags and points. */
void lmp_editor_set_document (LmpEditor *self, LmpDocument *document);
LmpDocument *lmp_editor_get_document (LmpEditor *self);
const LmpAnnotation *lmp_editor_get_annotation (LmpEditor *self);

/* Goes to the frame on which the document was left, the first time that the view shows it. Work
 * that has begun in another view meanwhile stays where it is. */
void lmp_editor_resume (LmpEditor *self);
/* A number that rises whenever the annotation changes or is replaced. */
guint64 lmp_editor_get_revision (LmpEditor *self);

/* Signals "changed". */
void lmp_editor_refresh (LmpEditor *self);

/* The frame on show, to which edits apply. */
gint64 lmp_editor_get_frame (LmpEditor *self);
/* The same, or the frame that is being sought. */
gint64 lmp_editor_get_position (LmpEditor *self);
/* Pauses, and goes to @frame or the nearest there is. */
void lmp_editor_seek (LmpEditor *self, gint64 frame);
/* The same for a drag: frames on the way are shown too. */
void lmp_editor_scrub (LmpEditor *self, gint64 frame);
/* Pauses on the frame on show, and keeps running jobs from moving it meanwhile. */
void lmp_editor_set_held (LmpEditor *self, gboolean held);
gboolean lmp_editor_is_held (LmpEditor *self);

/* The frames from the in point to the out point, both included, which bound tracking, filling,
 * finding, export and render. Returns FALSE, with the whole clip, if neither point is set. */
gboolean lmp_editor_get_range (LmpEditor *self, gint64 *first, gint64 *last);
/* They are kept within the clip. */
void lmp_editor_set_range (LmpEditor *self, gint64 first, gint64 last);

/* How a track is shown and guarded. These are no part of undo. */
typedef enum {
  LMP_FLAG_HIDDEN,
  LMP_FLAG_LOCKED,
  LMP_FLAG_SOLO, /* while any track has it, only those are shown */
  LMP_N_FLAGS
} LmpTrackFlag;

gboolean lmp_editor_has_flag (LmpEditor *self, LmpTrackFlag flag, guint id);
guint lmp_editor_count_flagged (LmpEditor *self, LmpTrackFlag flag);
void lmp_editor_set_flag (LmpEditor *self, LmpTrackFlag flag, const GArray *ids, gboolean on);
/* By its own flag, or by another track's solo. It is neither drawn nor hit, but is exported. */
gboolean lmp_editor_is_hidden (LmpEditor *self, guint id);
/* Nothing may change a locked track. Whoever edits must ask first. */
gboolean lmp_editor_is_locked (LmpEditor *self, guint id);
/* The same, and if it is locked the user is told so. */
gboolean lmp_editor_refuse_locked (LmpEditor *self, guint id);

/* Selects this track alone. An @id of 0 selects none. */
void lmp_editor_select (LmpEditor *self, guint id);
/* Selects a track that the user has not chosen, so that jumps go on visiting all tracks. */
void lmp_editor_suggest (LmpEditor *self, guint id);
/* Whether a track is selected, and by the user. */
gboolean lmp_editor_is_chosen (LmpEditor *self);
/* Of several selected tracks, this is the last that was picked: the one with the handles. */
guint lmp_editor_get_selected (LmpEditor *self);
/* Selects all of @ids, with @id among them as the one picked last. */
void lmp_editor_select_many (LmpEditor *self, const GArray *ids, guint id);
/* Adds a track to the selection, or takes it out. */
void lmp_editor_toggle_selected (LmpEditor *self, guint id);
gboolean lmp_editor_is_selected (LmpEditor *self, guint id);
guint lmp_editor_count_selected (LmpEditor *self);
/* New arrays of ids (guint), in rising order. */
GArray *lmp_editor_list_selected (LmpEditor *self);
GArray *lmp_editor_list_tracks (LmpEditor *self);
/* The selected track or NULL, and what it says of the frame on show. */
const LmpTrack *lmp_editor_get_track (LmpEditor *self);
LmpMark lmp_editor_get_mark (LmpEditor *self);
/* As lmp_annotation_describe_track(), for a track that exists. */
char *lmp_editor_describe (LmpEditor *self, guint id);

/* Starts a step of undo called @label, a static string. @touched is the track whose boxes it
 * changes, LMP_EVERY_TRACK, or 0. Change the result, and then call lmp_editor_commit(). */
LmpAnnotation *lmp_editor_edit (LmpEditor *self, const char *label, guint touched);
/* The same, but it joins the last step if lmp_editor_can_join() says so: for typing and nudging. */
LmpAnnotation *lmp_editor_edit_on (LmpEditor *self, const char *label, guint touched);
void lmp_editor_commit (LmpEditor *self);
/* Whether the last change was a step with this label, on this frame and with this selection. */
gboolean lmp_editor_can_join (LmpEditor *self, const char *label);
/* Lets nothing join the last step. */
void lmp_editor_seal (LmpEditor *self);
/* The label of a change to an existing track's box. */
const char *lmp_correction_label (void);

/* Signals "placed". Call it after the commit. */
void lmp_editor_tell_placed (LmpEditor *self, guint id);

/* Takes over @toast. Its button speaks of the last change, so it goes away with the next one,
 * or once the button can do nothing. */
void lmp_editor_add_toast (LmpEditor *self, AdwToast *toast);

/* Shows plain @text in its place. */
void lmp_editor_tell (LmpEditor *self, const char *text);

/* Starts a track with @box on the frame on show, in the class last used, and selects it. */
void lmp_editor_add_track (LmpEditor *self, const LmpBox *box);
/* Both go to where the change was made, and refuse to change a locked track. */
void lmp_editor_undo (LmpEditor *self);
void lmp_editor_redo (LmpEditor *self);
