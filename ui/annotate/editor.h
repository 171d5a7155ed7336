/* What the parts of the Annotate view share: the document and the selected track.
 *
 * Signals:
 *   changed ()          either of them, or the frame on show
 *   replacing ()        the document is about to be closed
 *   editing (guint id)  the boxes of this track, or of LMP_EVERY_TRACK, are about to change */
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

/* Both are NULL unless a file is open. The earlier document is closed. */
void lmp_editor_set_document (LmpEditor *self, LmpDocument *document);
LmpDocument *lmp_editor_get_document (LmpEditor *self);
const LmpAnnotation *lmp_editor_get_annotation (LmpEditor *self);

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

/* An @id of 0 selects none. */
void lmp_editor_select (LmpEditor *self, guint id);
/* Selects a track that the user has not chosen, so that jumps go on visiting all tracks. */
void lmp_editor_suggest (LmpEditor *self, guint id);
/* Whether a track is selected, and by the user. */
gboolean lmp_editor_is_chosen (LmpEditor *self);
guint lmp_editor_get_selected (LmpEditor *self);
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

/* Takes over @toast. Its button speaks of the last change, so it goes away with the next one. */
void lmp_editor_add_toast (LmpEditor *self, AdwToast *toast);

/* Starts a track with @box on the frame on show, in the class last used, and selects it. */
void lmp_editor_add_track (LmpEditor *self, const LmpBox *box);
/* Both go to where the change was made. */
void lmp_editor_undo (LmpEditor *self);
void lmp_editor_redo (LmpEditor *self);
