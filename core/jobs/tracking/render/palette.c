#include "core/jobs/tracking/render/palette.h"

LmpColour
lmp_palette_get (guint id)
{
  static const guint32 colours[LMP_PALETTE_SIZE] = {
    0x57e389, 0xffa348, 0x62a0ea, 0xf8e45c, 0xdc8add, 0x5bd9e2, 0xf66151, 0xcdab8f,
    0xff6fb5, 0xb5e61d, 0x9d8cff, 0x1fb5a0, 0xffd0dc, 0xc4dcff, 0xb8a400, 0xd0ffd0,
  };
  guint32 rgb = colours[(id - 1) % LMP_PALETTE_SIZE];

  return (LmpColour){ (rgb >> 16) / 255.0F, (rgb >> 8 & 0xff) / 255.0F, (rgb & 0xff) / 255.0F };
}
