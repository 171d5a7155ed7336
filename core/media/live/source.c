#include "core/media/live/source.h"

#include <glib/gi18n-lib.h>
#include <glob.h>

#include "core/media/live/gstreamer.h"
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

static void
add_matches (GStrvBuilder *files, const char *location)
{
  g_autoptr (GRegex) number = g_regex_new ("%\\d*[diu]", G_REGEX_RAW, 0, NULL);
  g_autofree char *pattern = g_regex_replace_literal (number, location, -1, 0, "[0-9]*", 0, NULL);
  glob_t found;

  g_strv_builder_add (files, location);
  if (glob (pattern, GLOB_NOSORT, NULL, &found) != 0)
    return;
  for (gsize i = 0; i < found.gl_pathc; i++)
    g_strv_builder_add (files, found.gl_pathv[i]);
  globfree (&found);
}

static void
add_files (const GValue *item, gpointer files)
{
  static const char *const properties[] = { "location", "uri" };
  GObject *element = g_value_get_object (item);

  for (guint i = 0; i < G_N_ELEMENTS (properties); i++) {
    const GParamSpec *spec =
        g_object_class_find_property (G_OBJECT_GET_CLASS (element), properties[i]);
    g_autofree char *value = NULL;

    if (spec == NULL || spec->value_type != G_TYPE_STRING || (spec->flags & G_PARAM_READABLE) == 0)
      continue;
    g_object_get (element, properties[i], &value, NULL);
    if (value == NULL)
      continue;
    g_autofree char *local = g_filename_from_uri (value, NULL, NULL);
    add_matches (files, local != NULL ? local : value);
  }
}

GStrv
lmp_source_list_files (const LmpSource *self)
{
  g_autoptr (GStrvBuilder) files = g_strv_builder_new ();

  if (self->kind != LMP_SOURCE_PIPELINE)
    return g_strv_builder_end (files);
  g_autoptr (GstElement) pipeline = lmp_gst_parse (self->location, "identity", NULL, NULL);
  if (pipeline != NULL) {
    g_autoptr (GstIterator) elements = gst_bin_iterate_recurse (GST_BIN (pipeline));

    gst_iterator_foreach (elements, add_files, files);
  }
  return g_strv_builder_end (files);
}

char *
lmp_source_redact (const LmpSource *self, const char *text)
{
  return lmp_hide_passwords (text, self->location);
}
