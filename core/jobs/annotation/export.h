/* Exports an annotation, with pictures from its video where they are asked for. */
#pragma once

#include "core/annotation/formats/export.h"
#include "core/jobs/worker.h"

/* Blocks. It opens the clip's video only if it needs pictures. @progress is nullable. */
gboolean lmp_export_run (const LmpAnnotation *annotation, const LmpExportOptions *options,
                         LmpProgressFunc progress, gpointer progress_data,
                         GCancellable *cancellable, GError **error);
