/* The flags of the commands that read a project with its video. */
#pragma once

#include "app/cli/cli.h"
#include "core/jobs/tuning/truth.h"

/* As typed. Embed it zeroed. */
typedef struct {
  const char *video, *from, *to, *device;
} LmpTruthFlags;

/* A new list for lmp_cli_parse(): @others, and then these flags. Free it with g_free(). */
GOptionEntry *lmp_truth_flags_list (LmpTruthFlags *self, const GOptionEntry *others);
LmpTruth *lmp_truth_flags_open (const LmpTruthFlags *self, const char *path,
                                GCancellable *interrupt, GError **error);
