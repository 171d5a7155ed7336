/* Decodes a range of frames ahead of their use, on a thread of its own. */
#pragma once

#include "core/media/video.h"

typedef struct LmpPrefetch LmpPrefetch;

/* Reads from frame @from to frame @to, both included, in either direction. @video is the thread's
 * until the prefetch is freed. */
LmpPrefetch *lmp_prefetch_new (LmpVideo *video, gint64 from, gint64 to, GCancellable *cancellable);
/* The same, but it keeps many frames ready. Going backwards, a reader stops now and then to decode
 * from a key frame, and these last through that. */
LmpPrefetch *lmp_prefetch_new_deep (LmpVideo *video, gint64 from, gint64 to);
void lmp_prefetch_free (LmpPrefetch *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpPrefetch, lmp_prefetch_free)

/* Waits for the next frame. Do not ask for one past the range, or after a failure. */
LmpFrame *lmp_prefetch_next (LmpPrefetch *self, GError **error);
