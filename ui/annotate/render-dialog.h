/* Renders the video with its tracks drawn, hidden or followed. */
#pragma once

#include "ui/annotate/editor.h"

void lmp_render_dialog_present (LmpEditor *editor);
