/* The flags that say what to follow without a box, for `limpet-cli track` and the window. They
 * include those of find-flags.h. */
#pragma once

#include "app/cli/detection/find-flags.h"
#include "core/track/settings.h"

/* Embed it zeroed and clear it at the end. */
typedef struct {
  /* As typed. */
  GStrv targets;
  gboolean auto_start;
  LmpFindFlags detector;

  /* Set by lmp_follow_flags_apply(). They point into the detector's settings. */
  const LmpFindSettings *find; /* NULL unless objects are to be found */
  gboolean names_classes;
  LmpStockUse stock_use;
  LmpCascade *stock_cascade;
} LmpFollowFlags;

/* A new list for lmp_cli_parse(): these flags, and then @others. Free it with g_free(). */
GOptionEntry *lmp_follow_flags_list (LmpFollowFlags *self, const GOptionEntry *others);
/* Checks what was typed, and loads the cascade and the mask. With @avoids_network, --auto-start
 * alone finds faces with a cascade. */
gboolean lmp_follow_flags_apply (LmpFollowFlags *self, gboolean avoids_network, GError **error);
void lmp_follow_flags_clear (LmpFollowFlags *self);
