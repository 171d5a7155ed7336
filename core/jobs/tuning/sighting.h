/* Says why a network missed an object, or how it found it. */
#pragma once

#include "core/detect/detector.h"
#include "core/jobs/tuning/setting.h"

typedef enum {
  LMP_SIGHTING_NONE, /* no network was asked */
  LMP_SIGHTING_FOUND,
  LMP_SIGHTING_WEAK,
  LMP_SIGHTING_NOT_LARGEST,
  LMP_SIGHTING_OUTSIDE,
  LMP_SIGHTING_TOO_SMALL,
  LMP_SIGHTING_TOO_LARGE,
  LMP_SIGHTING_UNSEEN,
} LmpSightingKind;

typedef struct {
  LmpSightingKind kind;
  float score; /* for FOUND, WEAK and NOT_LARGEST */
} LmpSighting;

/* The raw hits of @detection are all that the network saw with @setting, however weakly. */
LmpSighting lmp_sighting_at (const LmpBox *box, const LmpDetection *detection,
                             const LmpSetting *setting);

/* The reason in a few words, and then with what to do about it. Free the advice with g_free(). */
const char *lmp_sighting_get_title (const LmpSighting *self);
char *lmp_sighting_get_advice (const LmpSighting *self, const LmpSetting *setting);
