/* What happens to the drawn targets as a file is played, and how that goes into an annotation.
 *
 * A file may be played again and again, in any order, so playing only fills a track in. The boxes
 * that it has are replaced only on the way from a box that the user has just drawn, and then
 * as second-pass.h decides. */
#pragma once

#include "core/annotation/annotation.h"

typedef enum {
  LMP_TRACE_DRAWN,   /* the user has drawn this box */
  LMP_TRACE_LEARNED, /* the tracker has taken it in, so the results after this come from it */
  LMP_TRACE_RESULT,
} LmpTraceKind;

typedef struct {
  LmpTraceKind kind;
  gint64 frame;
  LmpResult result;
} LmpTraceEntry;

/* The frames through which a target has been followed from the box that the user last gave it.
 * Zeroed, it has none. */
typedef struct {
  gint64 first, count;
  gboolean corrects; /* that box was drawn, and not one that the track had */
  /* It has passed a frame that is not absent. An absence that begins right at the box is what the
   * user is asking to fill. */
  gboolean is_under_way;
} LmpSpell;

/* Whether the results on @frame go before the track's own box. */
gboolean lmp_spell_corrects (const LmpSpell *self, gint64 frame);

/* Whether @entry is to be written. It brings @spell, which is the target's, up to date. */
gboolean lmp_trace_admit (const LmpTraceEntry *entry, const LmpAnnotation *annotation,
                          LmpSpell *spell);
/* Adds the track if it is new. Frames that were never visited do not become interpolated. */
void lmp_trace_write (const LmpTraceEntry *entry, LmpAnnotation *annotation, const LmpSpell *spell);
