/* Opens and recovers the editor's document. It adds annotate.resume(bytestring path) and
 * annotate.restore(bytestring version). */
#pragma once

#include "ui/annotate/editor.h"

#define LMP_TYPE_FILES (lmp_files_get_type ())
G_DECLARE_FINAL_TYPE (LmpFiles, lmp_files, LMP, FILES, GObject)

/* Looks for unnamed work, and offers it. Run g_object_run_dispose() before @editor goes. */
LmpFiles *lmp_files_new (LmpEditor *editor);

/* These two serve the methods of LmpView that have the same names. */
void lmp_files_source_changed (LmpFiles *self);
void lmp_files_open_file (LmpFiles *self, const char *path);
