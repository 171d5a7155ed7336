/* An annotation that someone is working on: every change can be undone, and is saved within a
 * moment, on another thread. It belongs to the main thread.
 *
 * Signals:
 *   changed ()         the annotation, or what can be undone
 *   status-changed ()  the path, or the error of saving */
#pragma once

#include <gio/gio.h>

#include "core/annotation/workspace.h"

#define LMP_TYPE_DOCUMENT (lmp_document_get_type ())
G_DECLARE_FINAL_TYPE (LmpDocument, lmp_document, LMP, DOCUMENT, GObject)

/* Unnamed and empty. From its first change on it is kept where lmp_unnamed_find() looks. */
LmpDocument *lmp_document_new (const LmpClip *clip);
/* Blocks, so call it on another thread. A project that is read-only opens as an unnamed copy. */
LmpDocument *lmp_document_open (const char *path, GError **error);

/* Valid until the next change. */
const LmpAnnotation *lmp_document_get_annotation (LmpDocument *self);
/* NULL while unnamed. */
const char *lmp_document_get_path (LmpDocument *self);
/* The file that it is kept in, named or not; NULL before the first save. It waits for a save that
 * is under way. Free it with g_free(). */
char *lmp_document_dup_file (LmpDocument *self);
/* Whether it is unnamed, and holds tracks that are nowhere else. */
gboolean lmp_document_needs_name (LmpDocument *self);
/* Whether no change is waiting to be saved. */
gboolean lmp_document_is_saved (LmpDocument *self);
/* Why the last save failed, or NULL. It is tried again every second. */
const GError *lmp_document_get_error (LmpDocument *self);

/* What one undo takes back, and where it happened. */
typedef struct {
  const char *label; /* a static string */
  gint64 frame;
  guint id;
  guint64 number; /* set by the document; later steps have higher ones, and none is used twice */
} LmpStep;

/* Starts @step, or with NULL goes on with the last. Change the result, and then call
 * lmp_document_commit(). */
LmpAnnotation *lmp_document_edit (LmpDocument *self, const LmpStep *step);
void lmp_document_commit (LmpDocument *self);
/* Says where and how the video is now. This is not undone, and unless it @matters, it is saved only
 * with the next change. */
void lmp_document_set_clip (LmpDocument *self, const LmpClip *clip, gboolean matters);

/* Where the work is. Setting it is no change: nothing is signalled or undone, and it makes neither
 * a file nor an earlier version. It is saved within seconds, and on closing. */
const LmpWorkspace *lmp_document_get_workspace (LmpDocument *self);
void lmp_document_set_workspace (LmpDocument *self, const LmpWorkspace *workspace);

/* The step that would be undone, or redone; NULL if there is none. */
const LmpStep *lmp_document_get_undo (LmpDocument *self);
const LmpStep *lmp_document_get_redo (LmpDocument *self);
/* The annotation on the other side of a @step that one of those two has just given. */
const LmpAnnotation *lmp_step_get_other_side (const LmpStep *step);
void lmp_document_undo (LmpDocument *self);
void lmp_document_redo (LmpDocument *self);

/* Whether the step with @number can still be undone or redone. */
gboolean lmp_document_has_step (LmpDocument *self, guint64 number);
/* Changes @annotation, which is the state after the step with the number @last_step. */
typedef void (*LmpAmendFunc) (LmpAnnotation *annotation, guint64 last_step, gpointer user_data);
/* Adds the late result of a job to the step with @number, so that one undo takes back both. It
 * calls @amend on every state from that step on, including those that redo leads to, and commits.
 */
void lmp_document_amend (LmpDocument *self, guint64 number, LmpAmendFunc amend, gpointer user_data);

/* Saves now: under the new name @path, or with NULL where it is. Wait for one before the program
 * exits. If a new name fails, the old one stays. */
void lmp_document_save (LmpDocument *self, const char *path, GAsyncReadyCallback callback,
                        gpointer user_data);
gboolean lmp_document_save_finish (LmpDocument *self, GAsyncResult *result, GError **error);
/* Stops saving and lets go of the file, once a save that is under way has ended. */
void lmp_document_close (LmpDocument *self);
