#include "app/cli/tracking/sink.h"

#include <glib/gi18n.h>
#include <unistd.h>

#include "app/cli/tracking/video.h"
#include "core/annotation/output.h"
#include "core/annotation/project.h"
#include "core/annotation/rows.h"
#include "core/jobs/annotation/export.h"
#include "core/jobs/annotation/footage.h"

typedef enum {
  TO_ROWS,
  TO_PROJECT,
  TO_EXPORT,
} Kind;

struct LmpSink {
  Kind kind;
  LmpRowFormat rows;
  LmpExportOptions export; /* its path serves every kind */
  guint boxes;
  gint64 frames;

  LmpOutput *output;
  GString *text;
  LmpAnnotation *annotation;
};

static gboolean
choose_kind (LmpSink *self, const char *format, guint targets, GError **error)
{
  const char *path = self->export.path;
  gboolean one_track;

  if (path != NULL && g_str_has_suffix (path, LMP_PROJECT_SUFFIX)) {
    self->kind = TO_PROJECT;
    return format == NULL || lmp_cli_usage_error (error, _ ("A project takes no --format"));
  }
  if (format == NULL || lmp_row_format_parse (format, &self->rows)) {
    self->kind = TO_ROWS;
    one_track = self->rows == LMP_ROWS_BOXES;
  } else {
    self->kind = TO_EXPORT;
    self->export.format = lmp_format_find (format, error);
    if (self->export.format == NULL || !lmp_export_options_check (&self->export, error))
      return lmp_cli_blame_usage (error);
    one_track = self->export.format->traits & LMP_FORMAT_ONE_TRACK;
  }
  if (one_track && targets > 1)
    return lmp_cli_usage_error (error, _ ("--format %s holds only one target"), format);
  return TRUE;
}

LmpSink *
lmp_sink_new (const char *format, const char *path, guint targets, GError **error)
{
  g_autoptr (LmpSink) self = g_new0 (LmpSink, 1);

  self->export.path = path;
  self->text = g_string_new (NULL);
  return choose_kind (self, format, targets, error) ? g_steal_pointer (&self) : NULL;
}

void
lmp_sink_free (LmpSink *self)
{
  g_clear_pointer (&self->output, lmp_output_free);
  g_clear_pointer (&self->annotation, lmp_annotation_free);
  g_string_free (self->text, TRUE);
  g_free (self);
}

gboolean
lmp_sink_open (LmpSink *self, const LmpVideo *video, guint boxes, GError **error)
{
  const char *path = self->export.path;

  self->boxes = boxes;
  if (!lmp_output_check_distinct (path, lmp_video_get_path (video), error))
    return FALSE;
  if (self->kind == TO_ROWS) {
    lmp_rows_append_header (self->text, self->rows);
    self->output = lmp_output_open (path, LMP_OUTPUT_ATOMIC, error);
    return self->output != NULL;
  }

  g_autoptr (LmpClip) clip = lmp_clip_new_for_video (video);
  self->annotation = lmp_annotation_new (clip);
  return (self->kind == TO_EXPORT && lmp_export_options_need_folder (&self->export)) ||
         lmp_cli_check_writable (path, error);
}

gboolean
lmp_sink_add (const LmpFrame *frame, const GArray *results, gpointer sink, GError **error)
{
  LmpSink *self = sink;
  const LmpResult *each = (const LmpResult *) results->data;
  gboolean first = self->frames++ == 0;

  if (self->kind == TO_ROWS) {
    lmp_rows_append_frame (self->text, self->rows, frame->number, frame->time, each, results->len);
    return lmp_output_drain (self->output, self->text, error);
  }
  for (guint i = 0; i < results->len; i++) {
    if (first && each[i].id <= self->boxes)
      lmp_annotation_place (self->annotation, each[i].id, frame->number, &each[i].box);
    else
      lmp_annotation_record (self->annotation, frame->number, &each[i]);
  }
  return TRUE;
}

gboolean
lmp_sink_prints_rows (const LmpSink *self)
{
  return self->output != NULL && isatty (lmp_output_get_fd (self->output));
}

gint64
lmp_sink_count_frames (const LmpSink *self)
{
  return self->frames;
}

gboolean
lmp_sink_finish (LmpSink *self, GCancellable *cancellable, GError **error)
{
  if (self->kind == TO_ROWS)
    return lmp_output_commit (self->output, error);
  if (self->kind == TO_PROJECT)
    return lmp_project_write (self->annotation, self->export.path, cancellable, error);
  return lmp_export_run (self->annotation, &self->export,
                         self->export.path != NULL ? lmp_cli_show_progress : NULL, NULL,
                         cancellable, error);
}
