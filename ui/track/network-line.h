/* A line of the panel that says whether the tracker uses its neural network, and downloads the
 * models on a click. */
#pragma once

#include "ui/shell/view.h"

#define LMP_TYPE_NETWORK_LINE (lmp_network_line_get_type ())
G_DECLARE_FINAL_TYPE (LmpNetworkLine, lmp_network_line, LMP, NETWORK_LINE, GtkBox)

/* Call it once. @view owns the line. */
void lmp_network_line_attach (LmpNetworkLine *self, LmpView *view);
