/* Says why a network missed an object, or how it found it. */
#pragma once

#include "core/detect/detector.h"
#include "core/jobs/tuning/setting.h"

typedef enum {
  LMP_NETWORK_NONE, /* no network was asked */
  LMP_NETWORK_FOUND,
  LMP_NETWORK_WEAK,
  LMP_NETWORK_NOT_LARGEST,
  LMP_NETWORK_OUTSIDE,
  LMP_NETWORK_TOO_SMALL,
  LMP_NETWORK_TOO_LARGE,
  LMP_NETWORK_UNSEEN,
} LmpNetworkFate;

typedef struct {
  LmpNetworkFate fate;
  float score; /* for FOUND, WEAK and NOT_LARGEST */
} LmpNetworkVerdict;

/* The raw hits of @detection are all that the network saw with @setting, however weakly. */
LmpNetworkVerdict lmp_network_verdict_at (const LmpBox *box, const LmpDetection *detection,
                                          const LmpSetting *setting);

/* The reason in a few words, and then in full. Free the latter with g_free(). */
const char *lmp_network_verdict_get_title (const LmpNetworkVerdict *self);
char *lmp_network_verdict_explain (const LmpNetworkVerdict *self, const LmpSetting *setting);
