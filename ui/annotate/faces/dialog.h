/* Saves the video with its faces hidden. The masked frames are scanned first, and what is still
 * found is covered and added to the document. */
#pragma once

#include "core/jobs/tracking/render/render.h"
#include "ui/annotate/editor.h"

/* Unless the video @is_searched, that is done first. */
void lmp_faces_dialog_present (LmpEditor *editor, const LmpRenderOptions *masks,
                               gboolean is_searched);
