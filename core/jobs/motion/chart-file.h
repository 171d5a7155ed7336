/* A chart as a picture for a report: on white, with a title, the fit, and how it was smoothed. */
#pragma once

#include "core/jobs/motion/chart.h"

/* Whether @path ends in .svg or .png; LMP_ERROR_INVALID says that it must. */
gboolean lmp_chart_check_path (const char *path, GError **error);

/* @chart needs neither colours nor a layout. @title is plain text. */
gboolean lmp_chart_save (const LmpChart *chart, const char *title, const char *path,
                         GError **error);
/* Why @chart has no value to show, as a translated sentence. */
const char *lmp_chart_explain_emptiness (const LmpChart *chart);
