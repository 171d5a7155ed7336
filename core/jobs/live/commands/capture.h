/* A session's commands that write what it sees. Each complete file is signalled as "saved". */
#pragma once

#include "core/jobs/live/session.h"

/* Records a live source to the video @path, and its tracks to a project of the same name that ends
 * in ".limpet". "saved" gives the project's path. NULL stops. */
void lmp_session_record (LmpSession *self, const char *path);
/* Logs the rows of `limpet-cli track` to @path: JSON lines if it ends in ".jsonl" or ".json", else
 * CSV. NULL stops. */
void lmp_session_log (LmpSession *self, const char *path);
/* Saves @frame, as it came, as a PNG file. */
void lmp_session_snapshot (LmpSession *self, LmpFrame *frame, const char *path);
