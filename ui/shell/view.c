#include "ui/shell/view.h"

enum {
  PROP_BOTTOM = 1,
  PROP_TOOLS,
  PROP_COMPANION,
  PROP_MENU,
  PROP_SUBTITLE,
  PROP_SHOWS_PICTURE,
  PROP_MANUAL_PAGE,
  PROP_WINDOW,
  PROP_PLAYER,
  PROP_PICTURE,
  N_PROPS
};

typedef struct {
  LmpWindow *window; /* which owns the view, the player and the picture */
  LmpPlayer *player;
  LmpPicture *picture;
  gboolean is_current;
  GSimpleActionGroup *actions;
  GObject *parts[PROP_MENU + 1]; /* by property */
  char *subtitle, *manual_page;
  gboolean shows_picture;
} LmpViewPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (LmpView, lmp_view, ADW_TYPE_BIN)

static void
lmp_view_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  LmpViewPrivate *priv = lmp_view_get_instance_private (LMP_VIEW (object));

  if (id <= PROP_MENU)
    g_value_set_object (value, priv->parts[id]);
  else if (id == PROP_SUBTITLE)
    g_value_set_string (value, priv->subtitle);
  else if (id == PROP_SHOWS_PICTURE)
    g_value_set_boolean (value, priv->shows_picture);
  else if (id == PROP_MANUAL_PAGE)
    g_value_set_string (value, priv->manual_page);
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
lmp_view_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  LmpViewPrivate *priv = lmp_view_get_instance_private (LMP_VIEW (object));

  if (id <= PROP_MENU) {
    GObject *part = g_value_get_object (value);
    if (part != NULL)
      g_object_ref_sink (part);
    g_clear_object (&priv->parts[id]);
    priv->parts[id] = part;
  } else if (id == PROP_SUBTITLE) {
    g_free (priv->subtitle);
    priv->subtitle = g_value_dup_string (value);
  } else if (id == PROP_SHOWS_PICTURE) {
    priv->shows_picture = g_value_get_boolean (value);
  } else if (id == PROP_MANUAL_PAGE) {
    g_free (priv->manual_page);
    priv->manual_page = g_value_dup_string (value);
  } else if (id == PROP_WINDOW) {
    priv->window = g_value_get_object (value);
  } else if (id == PROP_PLAYER) {
    priv->player = g_value_get_object (value);
  } else if (id == PROP_PICTURE) {
    priv->picture = g_value_get_object (value);
  } else {
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
  }
}

static void
lmp_view_dispose (GObject *object)
{
  LmpViewPrivate *priv = lmp_view_get_instance_private (LMP_VIEW (object));

  priv->is_current = FALSE;
  for (guint i = 0; i < G_N_ELEMENTS (priv->parts); i++)
    g_clear_object (&priv->parts[i]);
  G_OBJECT_CLASS (lmp_view_parent_class)->dispose (object);
}

static void
lmp_view_finalize (GObject *object)
{
  LmpViewPrivate *priv = lmp_view_get_instance_private (LMP_VIEW (object));

  g_object_unref (priv->actions);
  g_free (priv->subtitle);
  g_free (priv->manual_page);
  G_OBJECT_CLASS (lmp_view_parent_class)->finalize (object);
}

static void
lmp_view_class_init (LmpViewClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS (class);
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;
  const GParamFlags given = G_PARAM_WRITABLE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS;
  static GParamSpec *properties[N_PROPS];

  object_class->get_property = lmp_view_get_property;
  object_class->set_property = lmp_view_set_property;
  object_class->dispose = lmp_view_dispose;
  object_class->finalize = lmp_view_finalize;

  properties[PROP_BOTTOM] = g_param_spec_object ("bottom", NULL, NULL, GTK_TYPE_WIDGET, flags);
  properties[PROP_TOOLS] = g_param_spec_object ("tools", NULL, NULL, GTK_TYPE_WIDGET, flags);
  properties[PROP_COMPANION] =
      g_param_spec_object ("companion", NULL, NULL, GTK_TYPE_WIDGET, flags);
  properties[PROP_MENU] = g_param_spec_object ("menu", NULL, NULL, G_TYPE_MENU_MODEL, flags);
  properties[PROP_SUBTITLE] = g_param_spec_string ("subtitle", NULL, NULL, NULL, flags);
  properties[PROP_SHOWS_PICTURE] = g_param_spec_boolean ("shows-picture", NULL, NULL, TRUE, flags);
  properties[PROP_MANUAL_PAGE] = g_param_spec_string ("manual-page", NULL, NULL, NULL, flags);
  properties[PROP_WINDOW] = g_param_spec_object ("window", NULL, NULL, GTK_TYPE_WINDOW, given);
  properties[PROP_PLAYER] = g_param_spec_object ("player", NULL, NULL, LMP_TYPE_PLAYER, given);
  properties[PROP_PICTURE] = g_param_spec_object ("picture", NULL, NULL, LMP_TYPE_PICTURE, given);
  g_object_class_install_properties (object_class, N_PROPS, properties);
}

static void
lmp_view_init (LmpView *self)
{
  LmpViewPrivate *priv = lmp_view_get_instance_private (self);

  priv->actions = g_simple_action_group_new ();
  priv->shows_picture = TRUE;
}

LmpWindow *
lmp_view_get_window (LmpView *self)
{
  LmpViewPrivate *priv = lmp_view_get_instance_private (self);

  return priv->window;
}

LmpPlayer *
lmp_view_get_player (LmpView *self)
{
  LmpViewPrivate *priv = lmp_view_get_instance_private (self);

  return priv->player;
}

LmpPicture *
lmp_view_get_picture (LmpView *self)
{
  LmpViewPrivate *priv = lmp_view_get_instance_private (self);

  return priv->picture;
}

gboolean
lmp_view_is_current (LmpView *self)
{
  LmpViewPrivate *priv = lmp_view_get_instance_private (self);

  return priv->is_current;
}

void
lmp_view_set_current (LmpView *self, gboolean current)
{
  LmpViewPrivate *priv = lmp_view_get_instance_private (self);
  LmpViewClass *class = LMP_VIEW_GET_CLASS (self);
  void (*tell) (LmpView * self) = current ? class->enter : class->leave;

  priv->is_current = current;
  lmp_view_set_cursor (self, NULL);
  lmp_view_redraw (self);
  if (tell != NULL)
    tell (self);
}

void
lmp_view_redraw (LmpView *self)
{
  if (lmp_view_is_current (self))
    gtk_widget_queue_draw (GTK_WIDGET (lmp_view_get_picture (self)));
}

void
lmp_view_set_cursor (LmpView *self, const char *name)
{
  if (!lmp_view_is_current (self))
    return;

  GtkWidget *picture = GTK_WIDGET (lmp_view_get_picture (self));
  const char *wanted = name != NULL ? name : "crosshair";
  if (g_strcmp0 (gdk_cursor_get_name (gtk_widget_get_cursor (picture)), wanted) != 0)
    gtk_widget_set_cursor_from_name (picture, wanted);
}

void
lmp_view_add_actions (LmpView *self, const GActionEntry *entries, int count)
{
  g_action_map_add_action_entries (lmp_view_get_actions (self), entries, count, self);
}

GActionMap *
lmp_view_get_actions (LmpView *self)
{
  LmpViewPrivate *priv = lmp_view_get_instance_private (self);

  return G_ACTION_MAP (priv->actions);
}

void
lmp_view_enable_action (LmpView *self, const char *name, gboolean enabled)
{
  GAction *action = g_action_map_lookup_action (lmp_view_get_actions (self), name);

  g_simple_action_set_enabled (G_SIMPLE_ACTION (action), enabled);
}
