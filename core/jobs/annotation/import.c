#include "core/jobs/annotation/import.h"

#include "core/jobs/annotation/footage.h"
#include "core/jobs/annotation/link.h"

LmpImport *
lmp_import_run (const char *path, const char *format, const LmpClip *clip, LmpVideo *video,
                GCancellable *cancellable, GError **error)
{
  g_autoptr (LmpImport) import = lmp_import_and_link (path, format, clip, lmp_link_boxes, error);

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
