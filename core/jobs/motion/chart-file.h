/* A chart as a picture for a report: on white, with a title, the fit, and how it was smoothed. */
#pragma once

#include "core/jobs/motion/chart.h"

/* For lmp_drawing_save(); NULL if there is no value to show. @chart needs neither colours nor a
 * layout. @title is plain text. */
cairo_surface_t *lmp_chart_make_drawing (const LmpChart *chart, const char *title);
/* Makes that drawing and saves it. */
gboolean lmp_chart_save (const LmpChart *chart, const char *title, const char *path,
                         GError **error);
/* Why @chart has no value to show, as a translated sentence. */
const char *lmp_chart_explain_emptiness (const LmpChart *chart);
