/* Feeds the sound of a file to the encoder's muxer: as it is where the muxer can hold it, and else
 * encoded anew. */
#pragma once

#include <gst/gst.h>

typedef struct LmpSound LmpSound;

/* Adds a source for each sound track of the file @path, if it has any, to the stopped pipeline that
 * holds @muxer. The sound at @start seconds comes at time 0. @encoder names the element for sound
 * that cannot be copied. Later errors go to that pipeline's bus. */
LmpSound *lmp_sound_new (const char *path, double start, GstElement *muxer, const char *encoder,
                         GError **error);
/* Call it once the muxer's pipeline runs. */
void lmp_sound_play (LmpSound *self);
/* Stop the muxer's pipeline first. */
void lmp_sound_free (LmpSound *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpSound, lmp_sound_free)
