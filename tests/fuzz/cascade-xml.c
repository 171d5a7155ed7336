/* Cascades in both of OpenCV's XML formats. */
#include "tests/fuzz/cascades.h"

/* Limpet does not write the old format. */
static const char old_format[] =
    "<?xml version=\"1.0\"?>\n<!-- a -- b -->\n"
    "<opencv_storage><plate type_id=\"opencv-haar-classifier\"><size>16 8</size><stages>\n"
    "<_><trees><_>\n"
    "<_><feature><rects><_>0 0 16 8 -1.</_><_>8 0 8 8 2.</_><_>1 1 2 2 0.</_></rects>\n"
    "<tilted>0</tilted></feature><threshold>.02</threshold>\n"
    "<left_val>-.5</left_val><right_node>1</right_node></_>\n"
    "<_><feature><rects><_>4 1 3 4 -1.</_><_>4 1 3 2 2.</_></rects><tilted>1</tilted></feature>\n"
    "<threshold>-1e-3</threshold><left_val>.75</left_val><right_val>.25</right_val></_>\n"
    "</_></trees><stage_threshold>-1.</stage_threshold><parent>-1</parent><next>-1</next></_>\n"
    "</stages></plate></opencv_storage>\n";

void
fuzz_add_seeds (GPtrArray *seeds)
{
  fuzz_add_cascades (seeds, LMP_CASCADE_XML);
  g_ptr_array_add (seeds, g_bytes_new_static (old_format, strlen (old_format)));
}

gboolean
fuzz_run (GBytes *input)
{
  return fuzz_cascade (input);
}
