#include "core/media/live/source.h"

#include <glib/gi18n.h>

#include "core/media/live/password.h"

/* Takes @title. */
static LmpSource *
source_new (LmpSourceKind kind, const char *location, char *title)
{
  LmpSource *self = g_atomic_rc_box_new0 (LmpSource);

  self->kind = kind;
  self->location = g_strdup (location);
  self->title = title;
  return self;
}

LmpSource *
lmp_source_new_demo (void)
{
  return source_new (LMP_SOURCE_DEMO, NULL, g_strdup (_ ("Demo")));
}

LmpSource *
lmp_source_new_camera (const char *wish, const LmpCameraMode *mode)
{
  LmpSource *self =
      source_new (LMP_SOURCE_CAMERA, wish, g_utf8_make_valid (wish ? wish : _ ("Camera"), -1));

  if (mode != NULL)
    self->mode = *mode;
  return self;
}

LmpSource *
lmp_source_new_stream (const char *uri)
{
  g_autofree char *trimmed = g_strstrip (g_strdup (uri));

  return source_new (LMP_SOURCE_STREAM, trimmed, lmp_hide_passwords (trimmed, NULL));
}

LmpSource *
lmp_source_new_pipeline (const char *description)
{
  g_autofree char *line = g_strstrip (g_strdelimit (g_strdup (description), "\r\n", ' '));

  return source_new (LMP_SOURCE_PIPELINE, line, lmp_hide_passwords (line, NULL));
}

LmpSource *
lmp_source_ref (LmpSource *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  LmpSource *self = data;

  g_free (self->location);
  g_free (self->title);
}

void
lmp_source_unref (LmpSource *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

gboolean
lmp_source_is_stream_uri (const char *text)
{
  while (g_ascii_isspace (*text))
    text++;

  const char *scheme = g_uri_peek_scheme (text);
  return scheme != NULL && !g_str_equal (scheme, "file") &&
         g_str_has_prefix (text + strlen (scheme), "://");
}

char *
lmp_source_redact (const LmpSource *self, const char *text)
{
  return lmp_hide_passwords (text, self->location);
}
