#include "core/annotation/formats/write/counts.h"

#include <glib/gi18n.h>

#include "core/annotation/formats/write/writer.h"

static void
count_marks (const GArray *marks, gboolean *seen, LmpExportCounts *counts)
{
  counts->boxes += marks->len;
  counts->frames += marks->len > 0;
  for (guint i = 0; i < marks->len; i++) {
    guint index = g_array_index (marks, LmpTrackMark, i).index;

    counts->tracks += !seen[index];
    seen[index] = TRUE;
  }
}

gboolean
lmp_export_count (LmpExport *self, GError **error)
{
  LmpExportCounts *counts = self->options->counts;
  g_autofree gboolean *seen = g_new0 (gboolean, lmp_annotation_count_tracks (self->annotation));
  gint64 first, last;

  if (counts == NULL)
    return TRUE;
  *counts =
      (LmpExportCounts){ .files = self->folder != NULL ? lmp_folder_count (self->folder) : 1 };
  if (self->options->format->traits & LMP_FORMAT_SAMPLED) {
    g_autoptr (GArray) examples = lmp_export_choose_examples (self, error);

    for (guint i = 0; examples != NULL && i < examples->len; i++) {
      lmp_export_list_visible (self, &g_array_index (examples, LmpDatasetFrame, i));
      count_marks (self->marks, seen, counts);
    }
    return examples != NULL;
  }
  lmp_annotation_get_span (self->annotation, &first, &last);
  for (gint64 frame = first; frame <= MIN (last, self->clip->frames - 1); frame++) {
    if (self->step > 1 && (frame - self->first_frame) % self->step != 0)
      continue;
    lmp_export_list (self, frame);
    count_marks (self->marks, seen, counts);
  }
  return TRUE;
}

char *
lmp_export_counts_describe (const LmpExportCounts *self)
{
  g_autofree char *tracks =
      g_strdup_printf (ngettext ("%u track", "%u tracks", self->tracks), self->tracks);
  g_autofree char *boxes =
      g_strdup_printf (ngettext ("%lld box", "%lld boxes", self->boxes), (long long) self->boxes);
  g_autofree char *frames = g_strdup_printf (ngettext ("%lld frame", "%lld frames", self->frames),
                                             (long long) self->frames);
  g_autofree char *files =
      g_strdup_printf (ngettext ("%u file", "%u files", self->files), self->files);

  return g_strjoin (", ", tracks, boxes, frames, files, NULL);
}
