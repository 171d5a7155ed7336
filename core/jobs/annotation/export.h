/* Exports an annotation, with pictures from its video where they are asked for. */
#pragma once

#include "core/annotation/formats/write/export.h"
#include "core/jobs/guard.h"
#include "core/jobs/worker.h"

/* What lmp_guard_check() is to be told of the export's path. */
LmpOutputKind lmp_export_get_output_kind (const LmpExportOptions *options);

/* Blocks. It needs the clip's video only for pictures, or if the frames differ in size. Lines for
 * the user are added to @notes. That and @progress are nullable. */
gboolean lmp_export_run (const LmpAnnotation *annotation, const LmpExportOptions *options,
                         GPtrArray *notes, LmpProgressFunc progress, gpointer progress_data,
                         GCancellable *cancellable, GError **error);
