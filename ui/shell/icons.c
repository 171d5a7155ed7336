#include "ui/shell/icons.h"

#include <gtk/gtk.h>

static GThread *main_thread;
static void (*usual_dispose) (GObject *icon);

/* GObject frees nothing that has gained a reference while it was disposed of. */
static void
dispose_on_main_thread (GObject *icon)
{
  if (g_thread_self () == main_thread)
    usual_dispose (icon);
  else
    g_object_ref (icon);
}

void
lmp_icons_protect (void)
{
  g_return_if_fail (main_thread == NULL);

  GObjectClass *class = g_type_class_ref (GTK_TYPE_ICON_PAINTABLE);
  main_thread = g_thread_self ();
  usual_dispose = class->dispose;
  class->dispose = dispose_on_main_thread;
}
