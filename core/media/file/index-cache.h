/* Keeps the indexes of long files in the user's cache folder. It is only ever a short cut: what
 * cannot be saved or loaded is made again. */
#pragma once

#include "core/media/file/index.h"

/* Where the index of the video at @path belongs. A video that changes gets another place. */
char *lmp_index_cache_locate (const char *path);

/* Fills the facts, the packets and packet_of of an empty @index. */
gboolean lmp_index_cache_load (const char *location, LmpIndex *index);
/* Also removes the indexes that have gone unused for long. */
void lmp_index_cache_save (const char *location, const LmpIndex *index);
