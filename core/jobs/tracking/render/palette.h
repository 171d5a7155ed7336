/* The colours of tracks, in the window and in rendered videos. */
#pragma once

#include <glib.h>

typedef struct {
  float red, green, blue;
} LmpColour;

/* Black text can be read on each. */
LmpColour lmp_palette_get (guint id);
