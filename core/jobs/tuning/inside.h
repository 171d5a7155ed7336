/* The part of the lab's work that looks inside a cascade's scan. Calls wait on the queue's thread.
 */
#pragma once

#include "core/detect/inspect.h"
#include "core/jobs/tuning/votes.h"

typedef enum {
  LMP_INSIDE_LEVELS = 1 << 0,
  LMP_INSIDE_MAP = 1 << 1, /* and the levels */
} LmpInsideParts;

typedef struct {
  LmpInsideParts parts; /* that are wanted; each costs a scan */
  int place;            /* of the chosen node in the chosen tree */
  int rect;             /* of that node */
  int level;            /* -1 is that of the window in question, or else the one with most hits */
} LmpInsideQuestion;

/* Start with it zeroed. */
typedef struct {
  LmpGreyWindow *window; /* the one in question, or NULL */
  GArray *levels;        /* LmpPyramidLevel; NULL unless wanted */
  int level;             /* the chosen one of those, or -1 if no level has windows */
  LmpFrame *map;         /* of that level, as lmp_detector_map_level() gives it; or NULL */
} LmpInside;

/* A scan that has been made. */
typedef struct {
  LmpDetector *detector;
  LmpCascade *cascade;
  LmpFrame *frame;
  const LmpDetectOptions *options;
  const LmpDetection *detection;
} LmpInsideScan;

/* Takes over the levels and the map of @earlier, which must be of the same scan. */
void lmp_inside_reuse (LmpInside *self, const LmpInside *earlier);
/* Works out what @question wants and @self still lacks. */
gboolean lmp_inside_look (LmpInside *self, const LmpInsideScan *scan,
                          const LmpWindowVerdict *verdict, const LmpInsideQuestion *question,
                          GCancellable *cancellable, GError **error);
void lmp_inside_clear (LmpInside *self);

/* The chosen level, or NULL. */
const LmpPyramidLevel *lmp_inside_get_level (const LmpInside *self);
/* The nearest level after @level in @direction, 1 or -1, that has windows; or -1. */
int lmp_inside_find_next_level (const LmpInside *self, int level, int direction);
