/* A session's targets: their ids, which of them are hidden or frozen, and the way that the tracker
 * takes through the frames. It belongs to the session's thread. */
#pragma once

#include "core/jobs/live/engine.h"
#include "core/jobs/live/outputs.h"
#include "core/jobs/live/route.h"

typedef struct {
  GPtrArray *drawn; /* borrowed LmpResult: boxes that wait for the tracker, and show meanwhile */
  GHashTable *frozen, *hidden; /* sets of ids */
  GQueue fresh_ids;            /* placed or shown, and not yet announced */
  guint explained;
  gboolean finds_by_cascade;

  LmpEngine *engine;

  /*< private >*/
  LmpOutputs *outputs;
  LmpRoute route;
  GArray *trace; /* since the last update */
  gboolean must_jump;
  guint next_id;
} LmpTargets;

/* All three are borrowed. @video is NULL for a live source. @outputs gets the boxes that are
 * placed. */
void lmp_targets_init (LmpTargets *self, LmpEngine *engine, LmpVideo *video, LmpOutputs *outputs);
void lmp_targets_clear (LmpTargets *self);

/* An id that no target has had. */
guint lmp_targets_take_id (LmpTargets *self);
/* New targets and objects get ids from @first on. */
void lmp_targets_reserve_ids (LmpTargets *self, guint first);
/* Adds to the trace, if the source is a file. */
void lmp_targets_trace (LmpTargets *self, LmpTraceKind kind, const LmpFrame *frame, guint id,
                        const LmpBox *box);
/* Makes @frame the current one. With @jump, the targets are lost until they are found. */
void lmp_targets_advance (LmpTargets *self, LmpFrame *frame, gboolean jump);
/* After a failure of the device. */
void lmp_targets_lose_tracker (LmpTargets *self, const GError *error);

/* As lmp_multi_find(). It needs a ready engine. */
gboolean lmp_targets_find (LmpTargets *self, const LmpFindSettings *settings, GError **error);

/* These need a ready engine and a current frame. */
/* Takes the tracker to @frame. */
gboolean lmp_targets_visit (LmpTargets *self, LmpFrame *frame, GError **error);
/* Gives the target or the found object @id another id. */
gboolean lmp_targets_vacate (LmpTargets *self, guint id, GError **error);
/* Takes the tracker to @frame, and places the box of @start there. A target that turns keeps its
 * angle, unless @start has one. */
gboolean lmp_targets_place (LmpTargets *self, LmpFrame *frame, const LmpResult *start,
                            GError **error);
/* Takes it to the current frame. */
gboolean lmp_targets_follow (LmpTargets *self, GError **error);

/* Fills in the results, the frozen ids, the insight and the trace. */
void lmp_targets_describe (LmpTargets *self, LmpUpdate *update);
/* Reports the fresh ids. */
void lmp_targets_announce (LmpTargets *self, LmpChannel *channel);
