/* What a detector found, as rows of CSV and as a picture. Numbers never follow the locale. */
#pragma once

#include "core/detect/detector.h"

#define LMP_HITS_HEADER "frame,x,y,w,h,neighbors,score\n"
#define LMP_STAGES_HEADER "frame,after,windows\n"
#define LMP_VERDICT_HEADER "frame,x,y,w,h,fate,stage,score,margin\n"

/* These append the rows of frame @number to @text. */
void lmp_report_hits (GString *text, gint64 number, const GArray *hits);
/* @detection was made with LMP_DETECT_COUNTS. */
void lmp_report_stages (GString *text, gint64 number, const LmpDetection *detection);
void lmp_report_verdict (GString *text, gint64 number, const LmpWindowVerdict *verdict);

/* A new frame with an outline round each of @hits. */
LmpFrame *lmp_report_draw (const LmpFrame *frame, const GArray *hits);
