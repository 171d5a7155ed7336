#include "ui/shell/player.h"

#include "core/annotation/project/project.h"
#include "core/jobs/live/commands/settings.h"
#include "ui/shell/recent.h"

struct _LmpPlayer {
  GObject parent_instance;

  LmpSession *session;
  LmpVideo *video;
  LmpClip *clip;
  LmpSource *source;
  guint closing; /* earlier sessions that may still hold a camera */

  guint selected;
  char *device;
  LmpTrackerSettings settings;
};

enum {
  PROP_SELECTED = 1,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];
static guint signals[LMP_N_SESSION_SIGNALS], source_changed_signal;

G_DEFINE_FINAL_TYPE (LmpPlayer, lmp_player, G_TYPE_OBJECT)

static void
on_updated (LmpPlayer *self, LmpUpdate *update)
{
  g_signal_emit (self, signals[LMP_SESSION_SIGNAL_UPDATED], 0, update);
}

static void
on_status_changed (LmpPlayer *self)
{
  g_signal_emit (self, signals[LMP_SESSION_SIGNAL_STATUS_CHANGED], 0);
}

static void
on_placed (LmpPlayer *self, guint id)
{
  g_signal_emit (self, signals[LMP_SESSION_SIGNAL_PLACED], 0, id);
}

/* A recording can fail as it is completed, after the window has closed. */
static void
on_failed (LmpPlayer *self, const GError *error)
{
  if (g_signal_has_handler_pending (self, signals[LMP_SESSION_SIGNAL_FAILED], 0, FALSE))
    g_signal_emit (self, signals[LMP_SESSION_SIGNAL_FAILED], 0, error);
  else
    g_printerr ("%s: %s\n", g_get_prgname (), error->message);
}

static void
on_saved (LmpPlayer *self, const char *path)
{
  if (g_str_has_suffix (path, LMP_PROJECT_SUFFIX))
    lmp_recent_add (path);
  g_signal_emit (self, signals[LMP_SESSION_SIGNAL_SAVED], 0, path);
}

static gboolean
must_wait_for_camera (LmpPlayer *self)
{
  return self->closing > 0 && self->source != NULL && self->source->kind == LMP_SOURCE_CAMERA;
}

static void
start_session (LmpPlayer *self)
{
  LmpSessionOptions options = {
    .flags = LMP_SESSION_PICTURES,
    .device = self->device,
    .settings = &self->settings,
  };

  if (self->video != NULL)
    self->session = lmp_session_new_for_video (self->video, &options);
  else if (self->source != NULL && !must_wait_for_camera (self))
    self->session = lmp_session_new_for_source (self->source, &options);

  if (self->session != NULL) {
    g_signal_connect_swapped (self->session, "updated", G_CALLBACK (on_updated), self);
    g_signal_connect_swapped (self->session, "status-changed", G_CALLBACK (on_status_changed),
                              self);
    g_signal_connect_swapped (self->session, "placed", G_CALLBACK (on_placed), self);
    g_signal_connect_swapped (self->session, "failed", G_CALLBACK (on_failed), self);
    g_signal_connect_swapped (self->session, "saved", G_CALLBACK (on_saved), self);
  }
  lmp_player_set_selected (self, 0);
  g_signal_emit (self, source_changed_signal, 0);
  on_status_changed (self);
}

static void
on_closed (GObject *session, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (LmpPlayer) self = user_data;
  g_autoptr (GError) error = NULL;

  self->closing--;
  if (self->session == NULL && self->source != NULL && !must_wait_for_camera (self))
    start_session (self);
  if (!lmp_session_close_finish (LMP_SESSION (session), result, &error))
    on_failed (self, error);
  g_application_release (g_application_get_default ());
}

/* Takes over @video and @source. */
static void
replace (LmpPlayer *self, LmpVideo *video, const LmpClip *clip, LmpSource *source)
{
  /* These last until every listener has heard of the change. */
  G_GNUC_UNUSED g_autoptr (LmpVideo) old_video = self->video;
  G_GNUC_UNUSED g_autoptr (LmpClip) old_clip = self->clip;
  G_GNUC_UNUSED g_autoptr (LmpSource) old_source = self->source;
  g_autoptr (LmpSession) old_session = g_steal_pointer (&self->session);

  if (old_session != NULL) {
    self->closing++;
    g_application_hold (g_application_get_default ());
    lmp_session_close (old_session, on_closed, g_object_ref (self));
  }
  self->video = video;
  self->clip = clip != NULL ? lmp_clip_ref (clip) : NULL;
  self->source = source;
  start_session (self);
}

static void
lmp_player_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  if (id == PROP_SELECTED)
    g_value_set_uint (value, LMP_PLAYER (object)->selected);
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
lmp_player_finalize (GObject *object)
{
  LmpPlayer *self = LMP_PLAYER (object);

  g_clear_object (&self->session);
  g_clear_pointer (&self->video, lmp_video_free);
  g_clear_pointer (&self->clip, lmp_clip_unref);
  g_clear_pointer (&self->source, lmp_source_unref);
  g_free (self->device);
  G_OBJECT_CLASS (lmp_player_parent_class)->finalize (object);
}

static void
lmp_player_class_init (LmpPlayerClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS (class);

  object_class->get_property = lmp_player_get_property;
  object_class->finalize = lmp_player_finalize;

  properties[PROP_SELECTED] = g_param_spec_uint ("selected", NULL, NULL, 0, G_MAXUINT, 0,
                                                 G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_properties (object_class, N_PROPS, properties);

  lmp_session_install_signals (LMP_TYPE_PLAYER, signals);
  source_changed_signal = g_signal_new ("source-changed", LMP_TYPE_PLAYER, G_SIGNAL_RUN_LAST, 0,
                                        NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
lmp_player_init (LmpPlayer *self)
{
  self->settings = lmp_tracker_settings_default ();
}

LmpPlayer *
lmp_player_new (void)
{
  return g_object_new (LMP_TYPE_PLAYER, NULL);
}

void
lmp_player_set_video (LmpPlayer *self, LmpVideo *video, const LmpClip *clip)
{
  replace (self, video, clip, NULL);
}

void
lmp_player_set_source (LmpPlayer *self, LmpSource *source)
{
  replace (self, NULL, NULL, lmp_source_ref (source));
}

void
lmp_player_close (LmpPlayer *self)
{
  replace (self, NULL, NULL, NULL);
}

LmpSession *
lmp_player_get_session (LmpPlayer *self)
{
  return self->session;
}

LmpVideo *
lmp_player_get_video (LmpPlayer *self)
{
  return self->video;
}

const LmpClip *
lmp_player_get_clip (LmpPlayer *self)
{
  return self->clip;
}

LmpSource *
lmp_player_get_source (LmpPlayer *self)
{
  return self->source;
}

LmpUpdate *
lmp_player_get_update (LmpPlayer *self)
{
  return self->session != NULL ? lmp_session_get_update (self->session) : NULL;
}

const LmpSessionStatus *
lmp_player_get_status (LmpPlayer *self)
{
  return self->session != NULL ? lmp_session_get_status (self->session) : NULL;
}

guint
lmp_player_get_selected (LmpPlayer *self)
{
  return self->selected;
}

void
lmp_player_set_selected (LmpPlayer *self, guint id)
{
  if (self->selected == id)
    return;
  self->selected = id;
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_SELECTED]);
}

const char *
lmp_player_get_device (LmpPlayer *self)
{
  return self->device;
}

void
lmp_player_set_device (LmpPlayer *self, const char *wish)
{
  g_free (self->device);
  self->device = wish != NULL && *wish != '\0' ? g_strdup (wish) : NULL;
}

const LmpTrackerSettings *
lmp_player_get_settings (LmpPlayer *self)
{
  return &self->settings;
}

void
lmp_player_set_settings (LmpPlayer *self, const LmpTrackerSettings *settings)
{
  self->settings = *settings;
  if (self->session != NULL)
    lmp_session_set_settings (self->session, settings);
}
