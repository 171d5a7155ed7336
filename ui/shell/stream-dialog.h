/* Asks for a stream's address or a GStreamer pipeline, and opens it. What is typed may hold a
 * password, so it is never stored. */
#pragma once

#include "ui/shell/window.h"

void lmp_stream_dialog_present (LmpWindow *window);
