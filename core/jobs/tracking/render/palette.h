/* The colours of tracks, in the window and in rendered videos. */
#pragma once

#include <glib.h>

/* The colours repeat after this many ids. */
#define LMP_PALETTE_SIZE 16

typedef struct {
  float red, green, blue;
} LmpColour;

/* Black text can be read on each. */
LmpColour lmp_palette_get (guint id);
