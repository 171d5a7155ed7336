/* What the <meta> of a CVAT file says of the frames that were annotated: of a task, of one job of
 * a task, or of each task of a project. */
#pragma once

#include "core/annotation/formats/read/reader.h"

#define LMP_CVAT_UNSAID (-1)

typedef struct {
  gboolean is_job;
  gint64 id;
  const char *name, *source, *subset; /* kept in the reader's strings; "" if not given */
  gint64 size;                        /* the frames that it shows */
  gint64 start, stop, step;           /* of those, in frames of the video */
  gint64 last_segment; /* the last that one of its jobs shows, among its own frames */
  gint64 width, height;
  gint64 offset; /* a project numbers the frames of its tasks on from each other */
} LmpCvatTask;

/* Adds a task to @tasks, an array of them, where <task> or <job> begins. */
void lmp_cvat_meta_start (LmpReader *reader, GArray *tasks, const char *element);

/* Takes the @text of an @element of <meta>, whose parent is @parent. */
gboolean lmp_cvat_meta_take (LmpReader *reader, GArray *tasks, const char *parent,
                             const char *element, const char *text, GError **error);

/* The task that is of the reader's video, in @task. It fails if none is, or if it cannot be told.
 */
gboolean lmp_cvat_meta_choose (LmpReader *reader, GArray *tasks, LmpCvatTask *task, GError **error);

/* The last frame of the video that @task shows, or LMP_CVAT_UNSAID. */
gint64 lmp_cvat_task_get_last (const LmpCvatTask *task);
