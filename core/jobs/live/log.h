/* Writes the rows of `limpet-cli track` as the frames come. It belongs to one thread at a time. */
#pragma once

#include "core/annotation/rows.h"
#include "core/jobs/live/update.h"

typedef struct LmpLog LmpLog;

/* JSON lines if @path (nullable) ends in ".jsonl" or ".json", and else CSV. */
LmpRowFormat lmp_log_guess_format (const char *path);

/* A NULL @path is standard output. */
LmpLog *lmp_log_open (const char *path, LmpRowFormat format, LmpRowExtras extras, GError **error);
void lmp_log_free (LmpLog *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpLog, lmp_log_free)

/* The rows have left the program when it returns. */
gboolean lmp_log_write (LmpLog *self, const LmpUpdate *update, GError **error);
const char *lmp_log_get_path (const LmpLog *self);
