/* The stretches of a document that are waiting to be filled, while the user goes on editing it.
 *
 * Each belongs to the step of undo that asked for it, and its boxes are added to that step. It
 * rests while that step is undone or its two ends have changed, and wakes when they are back. The
 * queue belongs to the main thread, and runs no job itself. */
#pragma once

#include "core/annotation/document.h"
#include "core/jobs/annotation/plan.h"
#include "core/jobs/fill/fill.h"

typedef struct LmpFillQueue LmpFillQueue;

/* @document must outlive the queue. */
LmpFillQueue *lmp_fill_queue_new (LmpDocument *document, LmpLockedFunc is_locked,
                                  gpointer user_data);
void lmp_fill_queue_free (LmpFillQueue *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpFillQueue, lmp_fill_queue_free)

/* Asks for @stretches, of LmpFillStretch, on behalf of the document's last step. Only the frames
 * from @first to @last will change. A stretch rests while it is kept interpolated. */
void lmp_fill_queue_add (LmpFillQueue *self, const GArray *stretches, gint64 first, gint64 last);
/* Forgets all that was asked for. */
void lmp_fill_queue_clear (LmpFillQueue *self);
/* Whether it holds none, not even one that rests. This is quick. */
gboolean lmp_fill_queue_is_empty (const LmpFillQueue *self);
/* How many stretches are waiting or taken, without those that rest. */
guint lmp_fill_queue_count (LmpFillQueue *self);

/* The LmpFillStretch for the next job, or NULL: the one asked for last, and others on about the
 * same frames. What was taken before and not delivered waits again. */
GArray *lmp_fill_queue_take (LmpFillQueue *self);
/* Whether any of those that were taken is still wanted. */
gboolean lmp_fill_queue_wants_taken (LmpFillQueue *self);
/* Writes what the job has found into @annotation, as lmp_fill_apply() does. */
typedef void (*LmpFillWriteFunc) (gconstpointer found, LmpAnnotation *annotation);
/* Puts the boxes of the stretches that were taken into the document. */
void lmp_fill_queue_deliver (LmpFillQueue *self, LmpFillWriteFunc write, gconstpointer found);
