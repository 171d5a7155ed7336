#include "core/jobs/live/log.h"

#include "core/base/input.h"
#include "core/base/output.h"

struct LmpLog {
  char *path;
  LmpRowFormat format;
  LmpRowExtras extras;
  LmpOutput *output;
  GString *text;
};

LmpRowFormat
lmp_log_guess_format (const char *path)
{
  if (path != NULL && (lmp_name_has_suffix (path, ".jsonl") || lmp_name_has_suffix (path, ".json")))
    return LMP_ROWS_JSONL;
  return LMP_ROWS_CSV;
}

LmpLog *
lmp_log_open (const char *path, LmpRowFormat format, LmpRowExtras extras, GError **error)
{
  g_autoptr (LmpLog) self = g_new (LmpLog, 1);

  *self = (LmpLog){ g_strdup (path), format, extras,
                    lmp_output_open (path, LMP_OUTPUT_DIRECT, error), g_string_new (NULL) };
  lmp_rows_append_header (self->text, format, extras);
  if (self->output == NULL || !lmp_output_drain (self->output, self->text, error))
    return NULL;
  return g_steal_pointer (&self);
}

void
lmp_log_free (LmpLog *self)
{
  g_clear_pointer (&self->output, lmp_output_free);
  g_string_free (self->text, TRUE);
  g_free (self->path);
  g_free (self);
}

gboolean
lmp_log_write (LmpLog *self, const LmpUpdate *update, GError **error)
{
  lmp_rows_append_frame (self->text, self->format, self->extras, update->frame->number,
                         update->frame->time, (const LmpResult *) update->results->data,
                         update->results->len);
  return lmp_output_drain (self->output, self->text, error);
}

const char *
lmp_log_get_path (const LmpLog *self)
{
  return self->path;
}
