/* Writes frames, each at its own time, as a video file. An encoder belongs to one thread at a
 * time, and every call may block. Errors name the file. */
#pragma once

#include "core/base/frame.h"

typedef struct LmpEncoder LmpEncoder;

typedef struct {
  double rate;     /* nominal frames a second; 0 if unknown */
  double duration; /* seconds, which end the last frame; 0 to go by the rate */
  /* Encode as fast as can be, straight to a file that stays playable if the program is killed.
   * Otherwise the file appears whole at the end, and until then an earlier one stays. */
  gboolean live;
  const char *sound;  /* nullable: a video whose sound is carried over */
  double sound_start; /* the time in that file at which our frame 0 is shown */
  gboolean cut_sound; /* it ends after the duration, even if the file has more */
} LmpEncoderOptions;

/* A live video says this of itself near its start, so that it is known for a recording. Any other
 * has no tag at all. */
#define LMP_RECORDING_COMMENT "Recorded with Limpet"

/* The end of @path chooses the format: .mp4 (also with no extension), .m4v, .mov and .mkv are
 * H.264, and .webm is VP9. Where H.264 cannot be encoded, all but .mov are VP9. Whether @path can
 * be written so, with an LMP_ERROR_INVALID or LMP_ERROR_UNAVAILABLE otherwise. */
gboolean lmp_encoder_check_path (const char *path, GError **error);

/* @path is opened as an LmpOutput, so it may be a pipe. */
LmpEncoder *lmp_encoder_new (const char *path, const LmpEncoderOptions *options, GError **error);
void lmp_encoder_free (LmpEncoder *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpEncoder, lmp_encoder_free)

/* Shows @frame, in any format, from @time seconds on; times must rise. The first frame sets the
 * size, and later ones are scaled to it. */
gboolean lmp_encoder_write (LmpEncoder *self, LmpFrame *frame, double time, GError **error);
/* Writes the rest, and puts the file in place. It fails if there was no frame. A line is added to
 * @notes (nullable) for each sound track that was left out. */
gboolean lmp_encoder_finish (LmpEncoder *self, GPtrArray *notes, GError **error);
