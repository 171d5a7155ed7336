/* Carries the sound tracks of a file over to the encoder's muxer: as they are where that is safe,
 * and else encoded anew. A track that allows neither is left out. */
#pragma once

#include "core/media/av.h"

typedef struct LmpSound LmpSound;

/* Adds a stream to @muxer, whose header is not yet written, for each sound track of the file @path.
 * The sound at @start seconds comes at time 0, and ends after @length seconds (or INFINITY). */
LmpSound *lmp_sound_new (const char *path, double start, double length, AVFormatContext *muxer,
                         GError **error);
void lmp_sound_free (LmpSound *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpSound, lmp_sound_free)

/* Writes the sound up to @time seconds. This and the next give FFmpeg's status. */
int lmp_sound_write (LmpSound *self, double time);

/* Writes the rest, and adds a line to @notes (nullable) for each track that was left out. */
int lmp_sound_finish (LmpSound *self, GPtrArray *notes);
