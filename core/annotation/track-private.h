/* How a track stores its marks: in pages, which copies of the track share until they change. */
#pragma once

#include "core/annotation/track.h"

#define LMP_PAGE_FRAMES 256

/* The marks of LMP_PAGE_FRAMES frames, in order. A page is never empty. */
typedef struct {
  gatomicrefcount references;
  gint64 start;
  guint count, room;
  LmpMark marks[];
} LmpPage;

LmpTrack *lmp_track_new (guint id);
LmpTrack *lmp_track_ref (LmpTrack *self);
void lmp_track_unref (LmpTrack *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpTrack, lmp_track_unref)

/* Trades a reference to @self for one to a track that no one else sees, and that may change. */
LmpTrack *lmp_track_unshare (LmpTrack *self);
void lmp_track_set (LmpTrack *self, const LmpMark *mark);
void lmp_track_clear (LmpTrack *self, gint64 first, gint64 last, guint kinds);

/* Whether @tracks, which are in the order of their ids, have one with @id. @index is where it is,
 * or where it belongs. */
gboolean lmp_tracks_search (const GPtrArray *tracks, guint id, guint *index);
/* That track, unshared; NULL if there is none. */
LmpTrack *lmp_tracks_edit (GPtrArray *tracks, guint id);

/* Whether @self holds this very page, and so the same marks on its frames. */
gboolean lmp_track_shares_page (const LmpTrack *self, const LmpPage *page);
