#include "core/jobs/annotation/import.h"

#include "core/jobs/annotation/footage.h"
#include "core/jobs/annotation/link.h"

static gboolean
get_size (gint64 frame, int *width, int *height, gpointer finder, GError **error)
{
  return lmp_size_finder_measure (finder, frame, width, height, error);
}

LmpImport *
lmp_import_run (const char *path, const char *format, const LmpNumbering *numbering,
                const LmpClip *clip, LmpVideo *video, GCancellable *cancellable, GError **error)
{
  LmpSizeFinder finder = { video, cancellable };
  LmpImportOptions options = {
    format,
    clip,
    lmp_link_boxes,
    numbering != NULL ? *numbering : (LmpNumbering){ 0 },
    lmp_video_get_pictures (video),
    lmp_video_get_info (video)->one_size ? NULL : get_size,
    &finder,
    cancellable,
  };
  g_autoptr (LmpImport) import = lmp_import_with (path, &options, error);

  if (import == NULL || lmp_annotation_get_clip (import->annotation) == clip)
    return g_steal_pointer (&import);
  g_autoptr (LmpClip) matched = lmp_clip_match_video (lmp_annotation_get_clip (import->annotation),
                                                      video, cancellable, error);
  if (matched == NULL) {
    g_prefix_error (error, "%s: ", path);
    return NULL;
  }
  lmp_annotation_set_clip (import->annotation, clip);
  return g_steal_pointer (&import);
}
