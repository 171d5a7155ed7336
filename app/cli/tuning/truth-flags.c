#include "app/cli/tuning/truth-flags.h"

#include <glib/gi18n.h>

#include "app/cli/cli.h"
#include "app/cli/progress.h"
#include "app/cli/values.h"
#include "app/cli/video.h"

GOptionEntry *
lmp_truth_flags_list (LmpTruthFlags *self, const GOptionEntry *others)
{
  const GOptionEntry own[] = {
    { "video", 0, 0, G_OPTION_ARG_FILENAME, &self->video,
      N_ ("The video, if it has moved or if PROJECT is a file of boxes"), N_ ("VIDEO") },
    { "from", 0, 0, G_OPTION_ARG_FILENAME, &self->from, N_ ("The first frame to use"), "N" },
    { "to", 0, 0, G_OPTION_ARG_FILENAME, &self->to, N_ ("The last frame to use"), "N" },
    lmp_cli_device_entry (&self->device),
  };
  GArray *all = g_array_new (TRUE, FALSE, sizeof (GOptionEntry));

  for (; others->long_name != NULL; others++)
    g_array_append_vals (all, others, 1);
  g_array_append_vals (all, own, G_N_ELEMENTS (own));
  return (GOptionEntry *) g_array_free (all, FALSE);
}

LmpTruth *
lmp_truth_flags_open (const LmpTruthFlags *self, const char *path, GCancellable *interrupt,
                      GError **error)
{
  gint64 from, to;

  if (!lmp_cli_parse_frame ("--from", self->from, &from, error) ||
      !lmp_cli_parse_frame ("--to", self->to, &to, error))
    return NULL;

  g_autoptr (LmpTruth) truth = lmp_truth_open (path, self->video, interrupt, error);
  if (truth == NULL || !lmp_cli_fit_range (truth->video, &from, &to, error))
    return NULL;
  lmp_cli_tell_all (truth->notes);
  truth->from = MIN (from, to);
  truth->to = MAX (from, to);
  return g_steal_pointer (&truth);
}
