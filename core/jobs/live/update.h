/* One frame with what the tracker made of it. Counted references; once shared it never changes. */
#pragma once

#include <glib-object.h>

#include "core/jobs/live/trace.h"
#include "core/track/tracker.h"

typedef struct {
  LmpFrame *frame;
  /* With LMP_SESSION_PICTURES: the frame as bytes B, G, R, 255, in rows of 4 * width bytes. */
  GBytes *picture;
  /* An LmpResult for each target on this very frame, by id. Boxes that still wait for the kernels
   * are there too, as doubtful. */
  GArray *results;
  GArray *frozen;      /* the guint ids of the targets that learn nothing */
  LmpInsight *insight; /* of the target given to lmp_session_explain(), or NULL */

  /* For a file: an LmpTraceEntry for all that has happened to the drawn targets since the last
   * update that was signalled, in order. It has the frames that are never shown too. */
  GArray *trace;

  gboolean jumped; /* a seek, a lost source or a new size came before it, so trails start afresh */
  double rate;     /* frames a second of late; 0 while paused */
  double delay; /* seconds from the frame's arrival, or the start of its reading, to its results */
  gint64 dropped; /* live frames that were never tracked, in all */
} LmpUpdate;

#define LMP_TYPE_UPDATE (lmp_update_get_type ())
GType lmp_update_get_type (void);

/* An update with no results yet. */
LmpUpdate *lmp_update_new (LmpFrame *frame);
/* Takes the jump and the trace of an @earlier update, which will not be signalled. */
void lmp_update_take_over (LmpUpdate *self, const LmpUpdate *earlier);
LmpUpdate *lmp_update_ref (LmpUpdate *self);
void lmp_update_unref (LmpUpdate *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpUpdate, lmp_update_unref)
