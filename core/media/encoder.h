/* Writes frames, each at its own time, as a video file. An encoder belongs to one thread at a
 * time, and every call may block. Errors name the file. */
#pragma once

#include "core/image/frame.h"

typedef struct LmpEncoder LmpEncoder;

typedef struct {
  double rate;     /* nominal frames a second; 0 if unknown */
  double duration; /* seconds, which end the last frame; 0 to go by the rate */
  /* Encode as fast as can be, straight to a file that stays playable if the program is killed.
   * Otherwise the file appears whole at the end, and until then an earlier one stays. */
  gboolean live;
  const char *sound;  /* nullable: a video whose sound is copied */
  double sound_start; /* the time in that file at which our frame 0 is shown */
} LmpEncoderOptions;

/* The end of @path chooses the format: .mp4 (also with no extension), .m4v, .mov and .mkv are
 * H.264, and .webm is VP9. Whether that is so, with an LMP_ERROR_INVALID otherwise. */
gboolean lmp_encoder_check_path (const char *path, GError **error);

/* @path is opened as an LmpOutput, so it may be a pipe. */
LmpEncoder *lmp_encoder_new (const char *path, const LmpEncoderOptions *options, GError **error);
void lmp_encoder_free (LmpEncoder *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpEncoder, lmp_encoder_free)

/* Shows @frame, in any format, from @time seconds on; times must rise. The first frame sets the
 * size, and later ones are scaled to it. It waits only while a few frames are queued already. */
gboolean lmp_encoder_write (LmpEncoder *self, LmpFrame *frame, double time, GError **error);
/* Waits until all is written, and puts the file in place. It fails if there was no frame. */
gboolean lmp_encoder_finish (LmpEncoder *self, GError **error);
