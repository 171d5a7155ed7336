/* A GIO module that lets a test read the running window. It is no part of the product.
 *
 * It listens on the Unix socket $LIMPET_PROBE. Each connection sends one line, and gets the mapped
 * widgets of every window as JSON, with their places on the screen. If the line is a widget's key,
 * that widget is first scrolled into sight; if it is "sync", the answer is empty. No answer comes
 * before the program has handled all the input that the display had for it.
 *
 * The line "paste TEXT" puts that text into the entry in focus.
 *
 * With $LIMPET_PROBE_STALLS, the program stands still before each frame, as on a busy machine. */
#include <gdk/x11/gdkx.h>
#include <gio/gunixsocketaddress.h>
#include <gtk/gtk.h>
#include <json-glib/json-glib.h>

#define PASTE "paste "
#define STALL (50 * G_TIME_SPAN_MILLISECOND)

static void
scroll_to (GtkWidget *widget)
{
  GtkWidget *viewport = gtk_widget_get_ancestor (widget, GTK_TYPE_VIEWPORT);
  graphene_rect_t at;

  if (viewport != NULL && gtk_widget_get_native (viewport) == gtk_widget_get_native (widget) &&
      gtk_widget_compute_bounds (widget, gtk_viewport_get_child (GTK_VIEWPORT (viewport)), &at))
    gtk_adjustment_clamp_page (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (viewport)),
                               at.origin.y, at.origin.y + at.size.height + 24);
}

static void
locate_on_x11 (GdkSurface *surface, int *origin)
{
  Display *display = gdk_x11_display_get_xdisplay (gdk_surface_get_display (surface));
  Window child;

  XTranslateCoordinates (display, gdk_x11_surface_get_xid (surface), DefaultRootWindow (display), 0,
                         0, &origin[0], &origin[1], &child);
}

/* A program is not told where its windows are, so the compositor must keep them in the corner. */
static void
locate_on_wayland (GtkNative *native, int *origin)
{
  GdkSurface *surface = gtk_native_get_surface (native);
  double inset_x, inset_y;

  for (; GDK_IS_POPUP (surface); surface = gdk_popup_get_parent (GDK_POPUP (surface))) {
    origin[0] += gdk_popup_get_position_x (GDK_POPUP (surface));
    origin[1] += gdk_popup_get_position_y (GDK_POPUP (surface));
  }
  gtk_native_get_surface_transform (gtk_native_get_for_surface (surface), &inset_x, &inset_y);
  origin[0] -= (int) inset_x;
  origin[1] -= (int) inset_y;
}

/* Asking the server takes a round trip, so it is done once for a window or popover. */
static void
locate (GtkNative *native)
{
  int *origin = g_new0 (int, 2);

  if (GDK_IS_X11_SURFACE (gtk_native_get_surface (native)))
    locate_on_x11 (gtk_native_get_surface (native), origin);
  else
    locate_on_wayland (native, origin);
  g_object_set_data_full (G_OBJECT (native), "probe-origin", origin, g_free);
}

/* From the pixels of @widget to those of the screen. */
static void
to_screen (GtkWidget *widget, double *x, double *y)
{
  GtkNative *native = gtk_widget_get_native (widget);
  const int *origin = g_object_get_data (G_OBJECT (native), "probe-origin");
  int scale = gtk_widget_get_scale_factor (widget);
  double inset_x, inset_y;

  gtk_widget_translate_coordinates (widget, GTK_WIDGET (native), *x, *y, x, y);
  gtk_native_get_surface_transform (native, &inset_x, &inset_y);
  *x = origin[0] + (*x + inset_x) * scale;
  *y = origin[1] + (*y + inset_y) * scale;
}

/* Two opposite corners, as x0, y0, x1, y1. */
static void
add_corners (JsonObject *object, const char *name, GtkWidget *widget, const graphene_point_t at[2])
{
  JsonArray *numbers = json_array_new ();

  for (int i = 0; i < 2; i++) {
    double x = at[i].x, y = at[i].y;
    to_screen (widget, &x, &y);
    json_array_add_double_element (numbers, x);
    json_array_add_double_element (numbers, y);
  }
  json_object_set_array_member (object, name, numbers);
}

/* Says where the picture really draws its texture: the first corner is that of pixel 0, 0. */
static gboolean
add_texture (JsonObject *object, GtkWidget *widget, GskRenderNode *node, GskTransform *transform)
{
  GskRenderNodeType type = gsk_render_node_get_node_type (node);

  if (type == GSK_CONTAINER_NODE)
    return add_texture (object, widget, gsk_container_node_get_child (node, 0), transform);
  if (type == GSK_TRANSFORM_NODE)
    return add_texture (object, widget, gsk_transform_node_get_child (node),
                        gsk_transform_node_get_transform (node));
  if (type != GSK_TEXTURE_NODE)
    return FALSE;

  GdkTexture *texture = gsk_texture_node_get_texture (node);
  graphene_rect_t bounds;
  graphene_point_t at[2];
  gsk_render_node_get_bounds (node, &bounds);
  graphene_rect_get_top_left (&bounds, &at[0]);
  graphene_rect_get_bottom_right (&bounds, &at[1]);
  for (int i = 0; i < 2; i++)
    gsk_transform_transform_point (transform, &at[i], &at[i]);
  add_corners (object, "texture", widget, at);
  json_object_set_int_member (object, "texture_width", gdk_texture_get_width (texture));
  json_object_set_int_member (object, "texture_height", gdk_texture_get_height (texture));
  return TRUE;
}

static void
add_picture (JsonObject *object, GtkWidget *widget)
{
  GtkSnapshot *snapshot = gtk_snapshot_new ();

  GTK_WIDGET_GET_CLASS (widget)->snapshot (widget, snapshot);
  g_autoptr (GskRenderNode) node = gtk_snapshot_free_to_node (snapshot);
  if (node != NULL)
    add_texture (object, widget, node, NULL);
}

static gboolean
takes_focus (GtkWidget *widget)
{
  for (GtkWidget *each = widget; each != NULL; each = gtk_widget_get_parent (each))
    if (!gtk_widget_get_can_focus (each))
      return FALSE;
  return gtk_widget_get_focusable (widget);
}

static gboolean
is_cut (GtkWidget *widget)
{
  return GTK_IS_LABEL (widget) &&
         pango_layout_is_ellipsized (gtk_label_get_layout (GTK_LABEL (widget)));
}

static void
add_state (JsonObject *object, GtkWidget *widget)
{
  GtkStateFlags flags = gtk_widget_get_state_flags (widget);

  json_object_set_boolean_member (object, "sensitive", gtk_widget_is_sensitive (widget));
  json_object_set_boolean_member (object, "focused", gtk_widget_is_focus (widget));
  json_object_set_boolean_member (object, "focusable", takes_focus (widget));
  json_object_set_boolean_member (object, "cut", is_cut (widget));
  json_object_set_boolean_member (object, "checked", flags & GTK_STATE_FLAG_CHECKED);
  json_object_set_boolean_member (object, "selected", flags & GTK_STATE_FLAG_SELECTED);
  if (GTK_IS_ACTIONABLE (widget))
    json_object_set_string_member (object, "action",
                                   gtk_actionable_get_action_name (GTK_ACTIONABLE (widget)));
  if (GTK_IS_RANGE (widget))
    json_object_set_double_member (object, "value", gtk_range_get_value (GTK_RANGE (widget)));
  if (GTK_IS_PROGRESS_BAR (widget))
    json_object_set_double_member (object, "value",
                                   gtk_progress_bar_get_fraction (GTK_PROGRESS_BAR (widget)));
  if (GTK_IS_WINDOW (widget) && GDK_IS_X11_DISPLAY (gtk_widget_get_display (widget)))
    json_object_set_int_member (
        object, "xid",
        (gint64) gdk_x11_surface_get_xid (gtk_native_get_surface (GTK_NATIVE (widget))));
  if (g_str_equal (G_OBJECT_TYPE_NAME (widget), "LmpPicture"))
    add_picture (object, widget);
}

static const char *
get_text (GtkWidget *widget)
{
  if (GTK_IS_LABEL (widget))
    return gtk_label_get_text (GTK_LABEL (widget));
  if (GTK_IS_EDITABLE (widget))
    return gtk_editable_get_text (GTK_EDITABLE (widget));
  if (GTK_IS_TEXT_VIEW (widget)) {
    char *text;
    g_object_get (gtk_text_view_get_buffer (GTK_TEXT_VIEW (widget)), "text", &text, NULL);
    g_object_set_data_full (G_OBJECT (widget), "probe-text", text, g_free);
    return text;
  }
  return GTK_IS_WINDOW (widget) ? gtk_window_get_title (GTK_WINDOW (widget)) : NULL;
}

/* The only way to read it in GTK 4.8 is a comparison that fails. */
static char *
get_accessible_label (GtkWidget *widget)
{
  GtkAccessible *accessible = GTK_ACCESSIBLE (widget);

  if (!gtk_test_accessible_has_property (accessible, GTK_ACCESSIBLE_PROPERTY_LABEL))
    return NULL;
  return gtk_test_accessible_check_property (accessible, GTK_ACCESSIBLE_PROPERTY_LABEL, "\1");
}

/* What a screen reader calls it: its label, or else that of the first widget that labels it. A
 * failed comparison gives those as TYPE<ADDRESS>. */
static char *
get_accessible_name (GtkWidget *widget)
{
  GtkAccessible *accessible = GTK_ACCESSIBLE (widget);
  g_autofree char *label = get_accessible_label (widget);

  /* From GTK 4.12 on, the button within a menu button goes by that one's name. */
  if (label == NULL && gtk_get_minor_version () >= 12 && GTK_IS_TOGGLE_BUTTON (widget) &&
      GTK_IS_MENU_BUTTON (gtk_widget_get_parent (widget)))
    label = get_accessible_label (gtk_widget_get_parent (widget));
  if ((label != NULL && *label != '\0') ||
      !gtk_test_accessible_has_relation (accessible, GTK_ACCESSIBLE_RELATION_LABELLED_BY))
    return g_steal_pointer (&label);

  g_autofree char *list = gtk_test_accessible_check_relation (
      accessible, GTK_ACCESSIBLE_RELATION_LABELLED_BY, accessible, accessible, NULL);
  void *other;
  if (list == NULL || sscanf (list, "%*[^<]<%p>", &other) != 1)
    return NULL;
  return get_accessible_label (other);
}

static JsonObject *
describe (GtkWidget *widget, const char *wanted)
{
  JsonObject *object = json_object_new ();
  JsonArray *children = json_array_new ();
  g_autofree char *key = g_strdup_printf ("%p", (void *) widget);
  g_autofree char *label = get_accessible_label (widget);
  g_autofree char *name = get_accessible_name (widget);
  graphene_point_t at[2] = {
    { 0, 0 },
    { gtk_widget_get_width (widget), gtk_widget_get_height (widget) },
  };

  if (GTK_IS_NATIVE (widget))
    locate (GTK_NATIVE (widget));
  if (g_str_equal (key, wanted))
    scroll_to (widget);
  json_object_set_string_member (object, "key", key);
  json_object_set_string_member (object, "type", G_OBJECT_TYPE_NAME (widget));
  json_object_set_string_member (object, "id",
                                 gtk_buildable_get_buildable_id (GTK_BUILDABLE (widget)));
  json_object_set_string_member (object, "own_text", get_text (widget));
  json_object_set_string_member (object, "tooltip", gtk_widget_get_tooltip_text (widget));
  json_object_set_string_member (object, "label", label);
  json_object_set_string_member (object, "name", name);
  add_corners (object, "corners", widget, at);
  add_state (object, widget);

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (gtk_widget_get_mapped (child) &&
        !g_str_equal (G_OBJECT_TYPE_NAME (child), "GtkTooltipWindow"))
      json_array_add_object_element (children, describe (child, wanted));
  json_object_set_array_member (object, "children", children);
  return object;
}

/* Replaces the text of the entry that has the focus in the newest window. */
static void
paste (GListModel *windows, const char *text)
{
  for (guint i = g_list_model_get_n_items (windows); i-- > 0;) {
    g_autoptr (GtkWindow) window = g_list_model_get_item (windows, i);
    GtkWidget *focus = gtk_window_get_focus (window);

    if (gtk_widget_get_mapped (GTK_WIDGET (window)) && GTK_IS_EDITABLE (focus)) {
      gtk_editable_set_text (GTK_EDITABLE (focus), text);
      gtk_editable_set_position (GTK_EDITABLE (focus), -1);
      return;
    }
  }
}

static gboolean
answer (gpointer connection)
{
  GIOStream *stream = G_IO_STREAM (connection);
  g_autoptr (GDataInputStream) input =
      g_data_input_stream_new (g_io_stream_get_input_stream (stream));
  g_autofree char *wanted = g_data_input_stream_read_line (input, NULL, NULL, NULL);
  g_autoptr (JsonNode) root = json_node_new (JSON_NODE_ARRAY);
  GListModel *windows = gtk_window_get_toplevels ();

  if (wanted != NULL && g_str_has_prefix (wanted, PASTE))
    paste (windows, wanted + strlen (PASTE));
  json_node_take_array (root, json_array_new ());
  gboolean describes = wanted != NULL && !g_str_equal (wanted, "sync");
  for (guint i = 0; describes && i < g_list_model_get_n_items (windows); i++) {
    g_autoptr (GtkWidget) window = g_list_model_get_item (windows, i);
    if (gtk_widget_get_mapped (window))
      json_array_add_object_element (json_node_get_array (root), describe (window, wanted));
  }
  g_autofree char *text = json_to_string (root, FALSE);
  g_output_stream_write_all (g_io_stream_get_output_stream (stream), text, strlen (text), NULL,
                             NULL, NULL);
  g_io_stream_close (stream, NULL, NULL);
  return G_SOURCE_REMOVE;
}

static gboolean
on_incoming (GSocketService *service, GSocketConnection *connection)
{
  gdk_display_sync (gdk_display_get_default ());
  g_idle_add_full (GDK_PRIORITY_EVENTS + 1, answer, g_object_ref (connection), g_object_unref);
  return TRUE;
}

static gboolean
stall (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer unused)
{
  g_usleep (STALL);
  return TRUE;
}

static void
start (gpointer unused)
{
  static GSocketService *service;
  g_autoptr (GSocketAddress) address = g_unix_socket_address_new (g_getenv ("LIMPET_PROBE"));
  g_autoptr (GError) error = NULL;

  service = g_socket_service_new ();
  g_socket_listener_add_address (G_SOCKET_LISTENER (service), address, G_SOCKET_TYPE_STREAM,
                                 G_SOCKET_PROTOCOL_DEFAULT, NULL, NULL, &error);
  g_assert_no_error (error);
  g_signal_connect (service, "incoming", G_CALLBACK (on_incoming), NULL);
  if (g_getenv ("LIMPET_PROBE_STALLS") != NULL) {
    g_autoptr (GTypeClass) class = g_type_class_ref (GDK_TYPE_FRAME_CLOCK);

    g_signal_add_emission_hook (g_signal_lookup ("flush-events", G_TYPE_FROM_CLASS (class)), 0,
                                stall, NULL, NULL);
  }
}

void
g_io_module_load (GIOModule *module)
{
  /* Programs that the window starts inherit its environment. */
  if (g_strcmp0 (g_get_prgname (), "limpet") != 0)
    return;
  static GTypeModule *volatile kept; /* in reach, so that it is no leak */
  kept = G_TYPE_MODULE (module);
  g_type_module_use (kept);
  g_idle_add_once (start, NULL);
}

void
g_io_module_unload (GIOModule *module)
{
}
