/* The window's views: which is the current one, and what it is told. */
#include <glib/gi18n.h>

#include "ui/shell/window-private.h"

#define CALL_VIEW(view, method, ...)                                                               \
  G_STMT_START                                                                                     \
  {                                                                                                \
    if ((view) != NULL && LMP_VIEW_GET_CLASS (view)->method != NULL)                               \
      LMP_VIEW_GET_CLASS (view)->method ((view), ##__VA_ARGS__);                                   \
  }                                                                                                \
  G_STMT_END

static void
on_updated (LmpWindow *self, LmpUpdate *update)
{
  CALL_VIEW (self->view, updated, update);
}

static void
on_draw (LmpWindow *self, const LmpCanvas *canvas)
{
  CALL_VIEW (self->view, draw, canvas);
}

static void
on_pointer (LmpWindow *self, const LmpPointer *pointer)
{
  CALL_VIEW (self->view, pointer, pointer);
}

/* The two pictures share their space equally, so the place of a hidden one must hide too. */
static void
on_companion_changed (LmpWindow *self)
{
  GtkWidget *companion = adw_bin_get_child (self->companion_bin);

  g_clear_pointer (&self->companion_binding, g_binding_unbind);
  gtk_widget_hide (GTK_WIDGET (self->companion_bin));
  if (companion != NULL)
    self->companion_binding = g_object_bind_property (companion, "visible", self->companion_bin,
                                                      "visible", G_BINDING_SYNC_CREATE);
}

/* The items are copied, since a section inside a section gets no separator. */
static void
append_items (GMenu *menu, GMenuModel *items)
{
  for (int i = 0; items != NULL && i < g_menu_model_get_n_items (items); i++) {
    g_autoptr (GMenuItem) item = g_menu_item_new_from_model (items, i);

    g_menu_append_item (menu, item);
  }
}

/* GTK's popover keeps the page of a submenu that is removed, so the menu is made anew. */
static void
on_view_menu_changed (LmpWindow *self)
{
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GMenuModel) own = NULL;

  if (self->view != NULL && lmp_player_get_session (self->player) != NULL)
    g_object_get (self->view, "menu", &own, NULL);
  append_items (menu, own);
  append_items (menu, G_MENU_MODEL (self->main_menu));
  gtk_menu_button_set_menu_model (self->menu_button, G_MENU_MODEL (menu));
}

static void
on_source_changed (LmpWindow *self)
{
  for (guint i = 0; i < self->views->len; i++)
    CALL_VIEW (LMP_VIEW (self->views->pdata[i]), source_changed);
  on_view_menu_changed (self);
}

static void
on_view_changed (LmpWindow *self)
{
  lmp_picture_cancel_drag (self->picture);
  if (self->view != NULL)
    lmp_view_set_current (g_steal_pointer (&self->view), FALSE);
  self->view = LMP_VIEW (adw_view_stack_get_visible_child (self->view_stack));
  g_binding_group_set_source (self->view_bindings, self->view);
  on_view_menu_changed (self);
  lmp_picture_set_substitute (self->picture, NULL);
  lmp_view_set_current (self->view, TRUE);
}

static void
add_view (LmpWindow *self, GType type)
{
  LmpView *view =
      g_object_new (type, "window", self, "player", self->player, "picture", self->picture, NULL);
  const LmpViewClass *class = LMP_VIEW_GET_CLASS (view);

  g_ptr_array_add (self->views, view);
  adw_view_stack_add_titled_with_icon (self->view_stack, GTK_WIDGET (view), class->name,
                                       _ (class->title), class->icon_name);
  gtk_widget_insert_action_group (GTK_WIDGET (self), class->name,
                                  G_ACTION_GROUP (lmp_view_get_actions (view)));
  g_signal_connect_object (view, "notify::menu", G_CALLBACK (on_view_menu_changed), self,
                           G_CONNECT_SWAPPED);
}

void
lmp_window_add_views (LmpWindow *self, const GType *types, guint count)
{
  g_signal_connect_swapped (self->player, "source-changed", G_CALLBACK (on_source_changed), self);
  g_signal_connect_swapped (self->player, "updated", G_CALLBACK (on_updated), self);
  g_signal_connect_swapped (self->picture, "draw", G_CALLBACK (on_draw), self);
  g_signal_connect_swapped (self->picture, "pointer", G_CALLBACK (on_pointer), self);
  g_signal_connect_swapped (self->companion_bin, "notify::child", G_CALLBACK (on_companion_changed),
                            self);

  self->view_bindings = g_binding_group_new ();
  for (guint i = 0; i < count; i++)
    add_view (self, types[i]);
  g_binding_group_bind (self->view_bindings, "bottom", self->bottom_bin, "child", 0);
  g_binding_group_bind (self->view_bindings, "companion", self->companion_bin, "child", 0);
  g_binding_group_bind (self->view_bindings, "shows-picture",
                        gtk_widget_get_parent (GTK_WIDGET (self->picture)), "visible", 0);
  g_binding_group_bind (self->view_bindings, "subtitle", self->subtitle_label, "label", 0);
  g_binding_group_bind (self->view_bindings, "tools",
                        lmp_playback_bar_get_tools_bin (self->playback_bar), "child", 0);
  g_signal_connect_swapped (self->view_stack, "notify::visible-child", G_CALLBACK (on_view_changed),
                            self);
  on_view_changed (self);
}

void
lmp_window_start_up (LmpWindow *self, const LmpStartup *startup)
{
  for (guint i = 0; i < self->views->len; i++)
    CALL_VIEW (LMP_VIEW (self->views->pdata[i]), start_up, startup);
}

LmpView *
lmp_window_get_view (LmpWindow *self, const char *name)
{
  return LMP_VIEW (adw_view_stack_get_child_by_name (self->view_stack, name));
}

LmpView *
lmp_window_get_current_view (LmpWindow *self)
{
  return self->view;
}

void
lmp_window_show_view (LmpWindow *self, const char *name)
{
  GtkWidget *view = adw_view_stack_get_child_by_name (self->view_stack, name);

  if (view != NULL)
    adw_view_stack_set_visible_child (self->view_stack, view);
}
