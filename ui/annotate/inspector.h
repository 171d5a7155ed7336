/* The selected track: its name, class, attributes and box on this frame, and the buttons that edit
 * it. It adds the action annotate.rename. */
#pragma once

#include "ui/annotate/editor.h"

#define LMP_TYPE_INSPECTOR (lmp_inspector_get_type ())
G_DECLARE_FINAL_TYPE (LmpInspector, lmp_inspector, LMP, INSPECTOR, AdwBin)

void lmp_inspector_set_editor (LmpInspector *self, LmpEditor *editor);
