/* Lists the earlier versions of the editor's project, and offers to put one back. */
#pragma once

#include "ui/annotate/editor.h"

void lmp_versions_dialog_present (LmpEditor *editor);
