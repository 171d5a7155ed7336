/* What a detector found, as rows of CSV and as a picture. Numbers never follow the locale. */
#pragma once

#include "core/detect/detector.h"
#include "core/detect/object.h"

#define LMP_HITS_HEADER "frame,x,y,w,h,neighbors,score\n"
#define LMP_OBJECTS_HEADER "frame,x,y,w,h,neighbors,score,class\n"
#define LMP_STAGES_HEADER "frame,after,windows\n"
#define LMP_VERDICT_HEADER "frame,x,y,w,h,fate,stage,score,margin\n"

/* These append the rows of frame @number to @text. With a @class_name, a hit's row has the
 * columns of LMP_OBJECTS_HEADER. */
void lmp_report_hit (GString *text, gint64 number, const LmpHit *hit, const char *class_name);
/* @detection was made with LMP_DETECT_COUNTS. */
void lmp_report_stages (GString *text, gint64 number, const LmpDetection *detection);
void lmp_report_verdict (GString *text, gint64 number, const LmpWindowVerdict *verdict);

/* A new array with an LmpHit for each of @objects, in whole pixels. */
GArray *lmp_report_round (const GArray *objects);
/* A new frame with an outline round each of @hits. */
LmpFrame *lmp_report_draw (const LmpFrame *frame, const GArray *hits);
