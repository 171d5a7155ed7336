/* Adds the boxes of another tool's file to the editor's document. */
#pragma once

#include "ui/annotate/editor.h"

/* Asks for a file, or with @folder for a dataset's folder, and reads it on another thread. */
void lmp_importing_start (LmpEditor *editor, gboolean folder);
