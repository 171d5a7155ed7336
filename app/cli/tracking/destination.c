#include "app/cli/tracking/destination.h"

#include <glib/gi18n.h>

#include "app/cli/cli.h"
#include "core/annotation/project/project.h"
#include "core/jobs/live/log.h"

gboolean
lmp_destination_choose (LmpDestination *self, const LmpTrackRequest *request, GError **error)
{
  const char *path = request->output, *name = request->format;

  *self = (LmpDestination){
    LMP_TO_ROWS, path, lmp_log_guess_format (path), request->extras, { .path = path }
  };
  if (path != NULL && g_str_has_suffix (path, LMP_PROJECT_SUFFIX)) {
    self->kind = LMP_TO_PROJECT;
    return name == NULL || lmp_cli_usage_error (error, _ ("A project takes no --format"));
  }
  if (name == NULL)
    return TRUE;

  const LmpFormat *format = self->export.format = lmp_format_find (name, error);
  if (format == NULL)
    return lmp_cli_blame_usage (error);
  if (format->traits & LMP_FORMAT_ONE_TRACK && request->boxes->len + request->n_targets > 1)
    return lmp_cli_usage_error (error, _ ("--format %s holds only one target"), format->name);
  if (!lmp_row_format_parse (format->name, &self->rows))
    self->kind = LMP_TO_EXPORT;
  return TRUE;
}
