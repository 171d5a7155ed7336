/* How GTK is to draw the window. */
#pragma once

#include <gtk/gtk.h>

/* Call it before the first window. Where OpenGL is only emulated, as in most virtual machines, it
 * has GTK draw with cairo, which leaves more of the processor to the tracker. $GSK_RENDERER wins.
 */
void lmp_renderer_choose (GdkDisplay *display);
