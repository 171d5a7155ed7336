#include "ui/track/target-list.h"

#include <glib/gi18n.h>

#include "ui/track/target-row.h"

/* Rows change more slowly than the picture: their figures can then be read, and cost little. */
#define REFRESH_MS 125

struct _LmpTargetList {
  AdwBin parent_instance;

  LmpPlayer *player;
  GPtrArray *targets; /* in the order of the rows */
  GtkListBox *rows;
  GtkAdjustment *scroll;

  guint refresh_source;
  gboolean stale;
  guint ticks_to_reveal;
  guint next_to_fetch;
};

G_DEFINE_FINAL_TYPE (LmpTargetList, lmp_target_list, ADW_TYPE_BIN)

static LmpTargetRow *
get_row (LmpTargetList *self, guint position)
{
  return LMP_TARGET_ROW (gtk_list_box_get_row_at_index (self->rows, (int) position));
}

guint
lmp_target_list_get_id (LmpTargetList *self, guint position)
{
  return lmp_shown_target_get_result (self->targets->pdata[position])->id;
}

static gboolean
find_selected (LmpTargetList *self, guint *position)
{
  for (*position = 0; *position < self->targets->len; ++*position)
    if (lmp_target_list_get_id (self, *position) == lmp_player_get_selected (self->player))
      return TRUE;
  return FALSE;
}

/* For the selected target and one other in turn, so that many targets cost no more than two. */
static gboolean
fetch_some_samples (LmpTargetList *self)
{
  guint count = self->targets->len, selected;
  gboolean fetched =
      find_selected (self, &selected) && lmp_target_row_fetch_samples (get_row (self, selected));

  for (guint tried = 0; tried < count; tried++)
    if (lmp_target_row_fetch_samples (get_row (self, self->next_to_fetch++ % count)))
      return TRUE;
  return fetched;
}

static void
scroll_to_selected (LmpTargetList *self)
{
  graphene_rect_t bounds;
  guint position;

  if (find_selected (self, &position) &&
      gtk_widget_compute_bounds (GTK_WIDGET (get_row (self, position)), GTK_WIDGET (self->rows),
                                 &bounds))
    gtk_adjustment_clamp_page (self->scroll, bounds.origin.y, bounds.origin.y + bounds.size.height);
}

static gboolean
refresh (gpointer list)
{
  LmpTargetList *self = list;
  gboolean busy = FALSE;

  if (gtk_widget_get_mapped (GTK_WIDGET (self))) {
    for (guint i = 0; self->stale && i < self->targets->len; i++)
      lmp_target_row_refresh (get_row (self, i));
    /* A row that has just opened has its new size only by the next time. */
    if (self->ticks_to_reveal > 0 && --self->ticks_to_reveal == 0)
      scroll_to_selected (self);
    busy = fetch_some_samples (self) || self->stale || self->ticks_to_reveal > 0;
  }
  self->stale = FALSE;
  if (!busy)
    self->refresh_source = 0;
  return busy;
}

void
lmp_target_list_refresh (LmpTargetList *self)
{
  self->stale = TRUE;
  if (self->refresh_source == 0)
    self->refresh_source = g_timeout_add (REFRESH_MS, refresh, self);
}

static void
show_selection (LmpTargetList *self)
{
  guint position;
  GtkListBoxRow *row =
      find_selected (self, &position) ? GTK_LIST_BOX_ROW (get_row (self, position)) : NULL;

  gtk_list_box_select_row (self->rows, row);
}

static void
on_selection_changed (LmpTargetList *self)
{
  show_selection (self);
  self->ticks_to_reveal = 2;
  lmp_target_list_refresh (self);
}

static void
on_row_selected (LmpTargetList *self, LmpTargetRow *row)
{
  if (row != NULL)
    lmp_player_set_selected (self->player, lmp_target_row_get_id (row));
}

static void
remove_target (LmpTargetList *self, guint position)
{
  if (lmp_target_list_get_id (self, position) == lmp_player_get_selected (self->player))
    lmp_player_set_selected (self->player, 0);
  g_ptr_array_remove_index (self->targets, position);
  gtk_list_box_remove (self->rows, GTK_WIDGET (get_row (self, position)));
}

/* The results and the targets are both in the order of their ids. */
static void
on_updated (LmpTargetList *self, LmpUpdate *update)
{
  for (guint i = 0; i < update->results->len; i++) {
    const LmpResult *result = &g_array_index (update->results, LmpResult, i);

    while (i < self->targets->len && lmp_target_list_get_id (self, i) < result->id)
      remove_target (self, i);
    if (i < self->targets->len && lmp_target_list_get_id (self, i) == result->id) {
      lmp_shown_target_update (self->targets->pdata[i], update, result);
    } else {
      LmpShownTarget *target = lmp_shown_target_new (result->id);
      lmp_shown_target_update (target, update, result);
      g_ptr_array_insert (self->targets, (int) i, target);
      gtk_list_box_insert (self->rows, lmp_target_row_new (target, self->player), (int) i);
    }
  }
  while (self->targets->len > update->results->len)
    remove_target (self, self->targets->len - 1);
  show_selection (self);
  lmp_target_list_refresh (self);
}

static void
on_source_changed (LmpTargetList *self)
{
  while (self->targets->len > 0)
    remove_target (self, self->targets->len - 1);
}

static void
lmp_target_list_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (lmp_target_list_parent_class)->map (widget);
  lmp_target_list_refresh (LMP_TARGET_LIST (widget));
}

static void
lmp_target_list_dispose (GObject *object)
{
  LmpTargetList *self = LMP_TARGET_LIST (object);

  g_clear_handle_id (&self->refresh_source, g_source_remove);
  g_clear_pointer (&self->targets, g_ptr_array_unref);
  G_OBJECT_CLASS (lmp_target_list_parent_class)->dispose (object);
}

static void
lmp_target_list_class_init (LmpTargetListClass *class)
{
  G_OBJECT_CLASS (class)->dispose = lmp_target_list_dispose;
  GTK_WIDGET_CLASS (class)->map = lmp_target_list_map;
}

static void
lmp_target_list_init (LmpTargetList *self)
{
  self->targets = g_ptr_array_new_with_free_func (g_object_unref);
  self->rows = GTK_LIST_BOX (gtk_list_box_new ());
  gtk_widget_add_css_class (GTK_WIDGET (self->rows), "navigation-sidebar");
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->rows), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Targets"), -1);
  g_signal_connect_object (self->rows, "row-selected", G_CALLBACK (on_row_selected), self,
                           G_CONNECT_SWAPPED);

  GtkScrolledWindow *scrolled = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                                              GTK_POLICY_NEVER, "child", self->rows, NULL);
  self->scroll = gtk_scrolled_window_get_vadjustment (scrolled);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (scrolled));
}

void
lmp_target_list_set_player (LmpTargetList *self, LmpPlayer *player)
{
  self->player = player;
  g_signal_connect_object (player, "updated", G_CALLBACK (on_updated), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (player, "source-changed", G_CALLBACK (on_source_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (player, "status-changed", G_CALLBACK (lmp_target_list_refresh), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (player, "notify::selected", G_CALLBACK (on_selection_changed), self,
                           G_CONNECT_SWAPPED);
}

guint
lmp_target_list_count (LmpTargetList *self)
{
  return self->targets->len;
}

LmpShownTarget *
lmp_target_list_get (LmpTargetList *self, guint position)
{
  return self->targets->pdata[position];
}

LmpShownTarget *
lmp_target_list_get_selected (LmpTargetList *self)
{
  guint position;

  return find_selected (self, &position) ? self->targets->pdata[position] : NULL;
}
