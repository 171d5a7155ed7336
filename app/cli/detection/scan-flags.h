/* The flags that choose a cascade and how it scans, which find-flags.h builds on. */
#pragma once

#include "app/cli/cli.h"
#include "core/detect/cascade.h"
#include "core/detect/options.h"
#include "core/jobs/guard.h"

/* Embed it zeroed and clear it at the end. */
typedef struct {
  /* As typed. */
  const char *cascade_name, *scale_factor, *min_neighbors, *tolerance, *min_size, *max_size;
  const char *scaling, *step, *region, *mask;
  gboolean largest, raw;

  /* Set by lmp_scan_flags_apply(). */
  LmpCascade *cascade;
  LmpDetectOptions options;
} LmpScanFlags;

/* A new list for lmp_cli_parse(): these flags, and then @others. Free it with g_free(). */
GOptionEntry *lmp_scan_flags_list (LmpScanFlags *self, const GOptionEntry *others);
/* One of the flags that were typed and that mean nothing to a network, or NULL. */
const char *lmp_scan_flags_name_cascade_flag (const LmpScanFlags *self);
/* Checks what was typed, lays it over @defaults, and loads the cascade and the mask if they were
 * named. */
gboolean lmp_scan_flags_apply (LmpScanFlags *self, const LmpDetectOptions *defaults,
                               GError **error);
/* Tells @guard of the cascade's file and the mask. */
void lmp_scan_flags_protect (const LmpScanFlags *self, LmpGuard *guard);
void lmp_scan_flags_clear (LmpScanFlags *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LmpScanFlags, lmp_scan_flags_clear)
