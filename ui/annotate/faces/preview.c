#include "ui/annotate/faces/preview.h"

#include "core/jobs/tracking/render/mask.h"
#include "core/media/convert.h"

GdkTexture *
lmp_texture_new_for_frame (const LmpFrame *frame)
{
  LmpFrame *opaque = lmp_frame_copy_bgrx (frame);
  g_autoptr (GBytes) pixels =
      g_bytes_new_with_free_func (opaque->planes[0], lmp_frame_get_plane_size (opaque, 0),
                                  (GDestroyNotify) lmp_frame_unref, opaque);

  return gdk_memory_texture_new (opaque->width, opaque->height, GDK_MEMORY_B8G8R8A8_PREMULTIPLIED,
                                 pixels, opaque->strides[0]);
}

void
lmp_preview_show (LmpEditor *editor, const LmpRenderOptions *masks)
{
  LmpView *view = lmp_editor_get_view (editor);
  const LmpUpdate *update = lmp_player_get_update (lmp_view_get_player (view));
  const LmpAnnotation *annotation = lmp_editor_get_annotation (editor);
  g_autoptr (GdkTexture) texture = NULL;

  if (!lmp_view_is_current (view))
    return;
  if (masks != NULL && update != NULL && annotation != NULL) {
    g_autoptr (LmpFrame) masked = lmp_frame_copy_bgrx (update->frame);

    lmp_masks_draw (masked, annotation, masks);
    texture = lmp_texture_new_for_frame (masked);
  }
  lmp_picture_set_substitute (lmp_view_get_picture (view), texture);
}
