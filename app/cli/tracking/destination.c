#include "app/cli/tracking/destination.h"

#include <glib/gi18n.h>

#include "app/cli/cli.h"
#include "core/annotation/project.h"
#include "core/jobs/live/log.h"

/* Whoever types such a name wants pictures, and would get rows that no player opens. */
static gboolean
names_video (const char *path)
{
  return g_regex_match_simple ("\\.(mp4|m4v|mov|mkv|webm|avi)$", path,
                               G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

gboolean
lmp_destination_choose (LmpDestination *self, const LmpTrackRequest *request, GError **error)
{
  const char *path = request->output, *name = request->format;

  *self = (LmpDestination){ LMP_TO_ROWS, path, lmp_log_guess_format (path), { .path = path } };
  if (path != NULL && g_str_has_suffix (path, LMP_PROJECT_SUFFIX)) {
    self->kind = LMP_TO_PROJECT;
    return name == NULL || lmp_cli_usage_error (error, _ ("A project takes no --format"));
  }
  if (name == NULL)
    return path == NULL || !names_video (path) ||
           lmp_cli_usage_error (
               error, _ ("%s: track writes no video; write NAME.limpet, and render that"), path);

  const LmpFormat *format = self->export.format = lmp_format_find (name, error);
  if (format == NULL)
    return lmp_cli_blame_usage (error);
  if (format->traits & LMP_FORMAT_ONE_TRACK && request->boxes->len + request->n_targets > 1)
    return lmp_cli_usage_error (error, _ ("--format %s holds only one target"), format->name);
  if (!lmp_row_format_parse (format->name, &self->rows))
    self->kind = LMP_TO_EXPORT;
  return TRUE;
}
