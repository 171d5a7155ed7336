/* One number with its name, a slider, a field to type it in, and a line that explains it.
 *
 * Properties: "title", "help", "adjustment", "digits", and "zero", a word to show for 0. */
#pragma once

#include <gtk/gtk.h>

#define LMP_TYPE_SLIDER (lmp_slider_get_type ())
G_DECLARE_FINAL_TYPE (LmpSlider, lmp_slider, LMP, SLIDER, GtkBox)
