/* What the <meta> of a CVAT file says of the frames that were annotated: of a task, of one job of
 * a task, or of each task of a project. */
#pragma once

#include "core/annotation/element.h"
#include "core/annotation/formats/read/reader.h"

#define LMP_CVAT_UNSAID (-1)

typedef struct {
  gboolean is_job;
  gint64 id;
  const char *name, *source, *subset; /* they are the element's; "" if not given */
  gint64 size;                        /* the frames that it shows */
  gint64 start, stop, step;           /* of those, in frames of the video */
  gint64 last_segment; /* the last that one of its jobs shows, among its own frames */
  gint64 width, height;
  gint64 offset;             /* a project numbers the frames of its tasks on from each other */
  const LmpElement *element; /* the <task> or <job>, or NULL */
  gboolean has_siblings;     /* its project has other tasks */
} LmpCvatTask;

/* Reads @meta (nullable): adds its labels as classes, and gives in @task the one that is of the
 * reader's video. It fails if none is, or if it cannot be told. */
gboolean lmp_cvat_meta_read (LmpReader *reader, const LmpElement *meta, LmpCvatTask *task,
                             GError **error);
/* Keeps @meta (nullable) for an export, as that of @task alone. Set the task's step to 1 first if
 * its boxes do not keep to it. */
void lmp_cvat_meta_keep (LmpReader *reader, const LmpElement *meta, const LmpCvatTask *task);

/* The task or job of a kept @meta (nullable). A number that cannot be read counts as unsaid. */
LmpCvatTask lmp_cvat_meta_get_task (const LmpElement *meta);

/* The last frame of the video that @task shows, or LMP_CVAT_UNSAID. */
gint64 lmp_cvat_task_get_last (const LmpCvatTask *task);
