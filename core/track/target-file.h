/* What a target file holds: the header, and then one gzip stream, whose checksum shows damage, of
 * an LmpSavedTarget in little-endian order. A change to any struct in it, or to what the features
 * mean, needs a new version and a way to read this one. tracker.h saves and loads. */
#pragma once

#include "core/track/fuse.h"
#include "core/track/memory.h"
#include "core/track/search.h"
#include "kernels/track/boost.h"

#define LMP_TARGET_SIGNATURE "Limpet target\n\x1a"
#define LMP_TARGET_VERSION 1

typedef struct {
  char signature[sizeof LMP_TARGET_SIGNATURE];
  guint32 version;
} LmpTargetHeader;

typedef struct {
  LmpFilters filter;
  LmpShapeFilter shapes[LMP_AXES];
  LmpColourModel colour;
  LmpPose pose;
  LmpUsual usual;
  float cells_w, cells_h, aspect;
  gint32 frame_width, frame_height;
  gint32 window_width, window_height;
  guint32 positives, negatives, held_out, random;
  LmpWindowFit stock_fit;
  LmpMemory memory;
  LmpSampleStore samples;
  guint8 levels[LMP_POOL][LMP_BOOST_EXAMPLES];
} LmpSavedTarget;

/* Whether the kernels may trust @self: every number is in the range that tracking keeps it in. */
gboolean lmp_saved_target_is_sound (const LmpSavedTarget *self);
/* The contents of a file, at zlib's @level of compression. */
GBytes *lmp_saved_target_pack (const LmpSavedTarget *self, int level);
/* A sound target, to be freed with g_free(), or else LMP_ERROR_FORMAT. */
LmpSavedTarget *lmp_saved_target_unpack (GBytes *contents, GError **error);
