#include "ui/shell/renderer.h"

#include <epoxy/gl.h>

static gboolean
is_gl_emulated (GdkDisplay *display)
{
  g_autoptr (GdkGLContext) context = gdk_display_create_gl_context (display, NULL);
  if (context == NULL || !gdk_gl_context_realize (context, NULL))
    return FALSE;

  gdk_gl_context_make_current (context);
  const char *name = (const char *) glGetString (GL_RENDERER);
  gboolean emulated = name != NULL && g_str_has_prefix (name, "llvmpipe");
  gdk_gl_context_clear_current ();
  return emulated;
}

void
lmp_renderer_choose (GdkDisplay *display)
{
  const char *wish = g_getenv ("GSK_RENDERER");

  /* GSK looks at this key of the display, which spares changing the environment beside threads. */
  if ((wish == NULL || *wish == '\0') && is_gl_emulated (display))
    g_object_set_data (G_OBJECT (display), "gsk-renderer", "cairo");
}
