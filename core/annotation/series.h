/* Text that a track holds over stretches of frames: the values of an attribute, a detail, what was
 * reviewed, or what is kept interpolated. Copies of a track share a series until it changes. */
#pragma once

#include "core/annotation/track.h"

/* Project files store these numbers. */
typedef enum {
  LMP_SERIES_ATTRIBUTE,
  LMP_SERIES_DETAIL,
  LMP_SERIES_REVIEWED,
  LMP_SERIES_INTERPOLATED,
} LmpSeriesKind;

/* It holds up to the next, which has another value. */
typedef struct {
  gint64 frame;
  char *value; /* a GRefString, or NULL for none */
} LmpChange;

typedef struct {
  gatomicrefcount references;
  LmpSeriesKind kind;
  char *name;
  GArray *changes; /* of LmpChange, by frame; the first has a value */
} LmpSeries;

LmpSeries *lmp_series_ref (const LmpSeries *self);
void lmp_series_unref (LmpSeries *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpSeries, lmp_series_unref)

/* In these three @self is nullable. */
const char *lmp_series_get (const LmpSeries *self, gint64 frame);
/* The last frame of the stretch that @frame is in. */
gint64 lmp_series_find_end (const LmpSeries *self, gint64 frame);
/* Its first frame. */
gint64 lmp_series_find_start (const LmpSeries *self, gint64 frame);

/* A track's series are in the order of their kinds and names. */
guint lmp_track_count_series (const LmpTrack *self);
const LmpSeries *lmp_track_get_series (const LmpTrack *self, guint index);
/* NULL if there is none. */
const LmpSeries *lmp_track_find_series (const LmpTrack *self, LmpSeriesKind kind, const char *name);
/* Gives an unshared track @value (nullable) from frame @first to frame @last. */
void lmp_track_set_series (LmpTrack *self, LmpSeriesKind kind, const char *name, gint64 first,
                           gint64 last, const char *value);
