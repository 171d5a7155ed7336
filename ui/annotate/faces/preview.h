/* Shows the masks on the picture, exactly as a render draws them. */
#pragma once

#include "core/jobs/tracking/render/render.h"
#include "ui/annotate/editor.h"

/* Call it whenever the editor has changed. With NULL for @masks, the plain frame is shown. */
void lmp_preview_show (LmpEditor *editor, const LmpRenderOptions *masks);

/* A texture with a copy of the pixels of @frame. */
GdkTexture *lmp_texture_new_for_frame (const LmpFrame *frame);
