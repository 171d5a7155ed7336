/* The base of dialogs that take some options, ask where to write, and then show a job's progress.
 * Closing one cancels its job. A subclass's template sets the property "form" to its options. */
#pragma once

#include "core/jobs/worker.h"
#include "ui/annotate/editor.h"
#include "ui/shell/chooser.h"

#define LMP_TYPE_JOB_DIALOG (lmp_job_dialog_get_type ())
G_DECLARE_DERIVABLE_TYPE (LmpJobDialog, lmp_job_dialog, LMP, JOB_DIALOG, AdwWindow)

struct _LmpJobDialogClass {
  AdwWindowClass parent_class;

  const char *verb; /* on its button; marked with N_() */
  /* The end of the name to suggest, after the video's title; sets @is_folder if it is a folder. */
  char *(*suggest_ending) (LmpJobDialog *self, gboolean *is_folder);
  /* Reads the form before the job starts, and tells what it will write at @path. */
  LmpOutputKind (*prepare) (LmpJobDialog *self, const char *path);
  /* On the job's thread, with the dialog as its data. It must not touch widgets. */
  LmpJobFunc run;
  /* Called once the job has succeeded, before its notes are shown. It may be NULL. */
  void (*conclude) (LmpJobDialog *self);
};

/* Makes a dialog of @type, with a copy of the editor's annotation as it is now. */
gpointer lmp_job_dialog_new (GType type, LmpEditor *editor);
/* Any thread may read it. */
const LmpAnnotation *lmp_job_dialog_get_annotation (gpointer self);
/* For the job to add lines to, which are shown when it has ended. */
GPtrArray *lmp_job_dialog_get_notes (gpointer self);

/* For the job to say how much it has written. Takes over @counts. */
void lmp_job_dialog_set_counts (gpointer self, char *counts);
/* The same for a video of so many @frames, made from so many @tracks. */
void lmp_job_dialog_count_video (gpointer self, guint tracks, gint64 frames);

/* Titles @row after the selected track, and hides it if there is none. Returns the id, or 0. */
guint lmp_job_dialog_offer_selected (LmpEditor *editor, AdwActionRow *row);
