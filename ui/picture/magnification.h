/* Drawings follow the size of their widget's text, so that one CSS rule makes both large. */
#pragma once

#include <gtk/gtk.h>

/* The size of @widget's font in pixels, up to the desktop's usual size. */
double lmp_widget_get_plain_font_size (GtkWidget *widget);
/* How many times larger than that its font is; at least 1. */
double lmp_widget_get_magnification (GtkWidget *widget);
/* A context with @widget's font at the plain size, whose text may be drawn at any scale. */
PangoContext *lmp_widget_create_scalable_context (GtkWidget *widget);
