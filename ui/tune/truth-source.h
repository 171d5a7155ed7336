/* Where a job's truth comes from: a project's file, or what is open in the Annotate view. */
#pragma once

#include "core/jobs/tuning/truth.h"
#include "ui/shell/chooser.h"
#include "ui/shell/view.h"

/* What the Annotate view has now, saved or not, and a copy of that. NULL if it has no tracks. */
const LmpAnnotation *lmp_truth_peek_open (LmpView *view);
LmpTruth *lmp_truth_copy_open (LmpView *view);
/* A line on that, to show. Free it with g_free(). */
char *lmp_truth_describe_open (LmpView *view);
/* The file of the project that is open there, or NULL. */
const char *lmp_truth_get_open_path (LmpView *view);
/* Whether the window's source is the video at @path. */
gboolean lmp_truth_video_is_open (LmpView *view, const char *path);
/* The class that is typed in @entry, or NULL for all. Free it with g_free(). */
char *lmp_truth_read_class (GtkEditable *entry);

void lmp_truth_choose_project (gpointer widget, LmpChosenFunc chosen);
