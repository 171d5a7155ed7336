/* The flags that choose a detector, whether a network or a cascade, for every command that finds
 * objects. They include those of scan-flags.h. */
#pragma once

#include "app/cli/detection/scan-flags.h"
#include "core/detect/find-settings.h"

/* Embed it zeroed and clear it at the end. */
typedef struct {
  /* As typed. */
  const char *classes, *model, *min_score, *detail;
  LmpScanFlags scan;

  /* Set by lmp_find_flags_apply(). */
  LmpFindSettings settings;
} LmpFindFlags;

/* A new list for lmp_cli_parse(): these flags, and then @others. Free it with g_free(). */
GOptionEntry *lmp_find_flags_list (LmpFindFlags *self, const GOptionEntry *others);
/* Checks what was typed, which must name a detector, and loads the cascade and the mask. The scan's
 * options, the minimum score and the detail that were not typed are those of @defaults (nullable).
 */
gboolean lmp_find_flags_apply (LmpFindFlags *self, const LmpFindSettings *defaults, GError **error);
/* Tells @guard of the detector's files and the mask. */
void lmp_find_flags_protect (const LmpFindFlags *self, LmpGuard *guard);
void lmp_find_flags_clear (LmpFindFlags *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LmpFindFlags, lmp_find_flags_clear)
