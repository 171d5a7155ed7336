#include "ui/track/removal.h"

#include <glib/gi18n.h>

#include "core/jobs/live/commands/targets.h"
#include "ui/shell/window.h"

#define OFFER_SECONDS 10
#define REMOVAL_KEY "lmp-removal"

struct LmpRemoval {
  LmpView *view;
  LmpProjectLink *link;
  GArray *ids;     /* of the hidden targets */
  AdwToast *offer; /* while there are any */
};

static LmpSession *
get_session (LmpRemoval *self)
{
  return lmp_player_get_session (lmp_view_get_player (self->view));
}

static void
close_offer (LmpRemoval *self)
{
  g_autoptr (AdwToast) offer = g_steal_pointer (&self->offer);

  g_array_set_size (self->ids, 0);
  lmp_view_enable_action (self->view, "undo", FALSE);
  if (offer != NULL)
    adw_toast_dismiss (offer);
}

void
lmp_removal_finish (LmpRemoval *self)
{
  for (guint i = 0; i < self->ids->len; i++)
    lmp_session_remove (get_session (self), g_array_index (self->ids, guint, i));
  close_offer (self);
  lmp_project_link_conclude_leaving (self->link);
}

static void
on_dismissed (LmpView *view, AdwToast *toast)
{
  LmpRemoval *self = g_object_get_data (G_OBJECT (view), REMOVAL_KEY);

  if (toast != self->offer)
    return;
  g_clear_object (&self->offer);
  lmp_removal_finish (self);
}

static void
set_hidden (LmpRemoval *self, gboolean hidden)
{
  for (guint i = 0; i < self->ids->len; i++) {
    guint id = g_array_index (self->ids, guint, i);

    lmp_session_hide (get_session (self), id, hidden);
    lmp_project_link_set_leaving (self->link, id, hidden);
  }
}

static void
undo (GSimpleAction *action, GVariant *parameter, gpointer removal)
{
  set_hidden (removal, FALSE);
  close_offer (removal);
}

static void
on_source_changed (LmpView *view)
{
  close_offer (g_object_get_data (G_OBJECT (view), REMOVAL_KEY));
}

static void
removal_free (gpointer removal)
{
  LmpRemoval *self = removal;

  g_array_unref (self->ids);
  g_clear_object (&self->offer);
  g_free (self);
}

LmpRemoval *
lmp_removal_attach (LmpView *view, LmpProjectLink *link)
{
  static const GActionEntry entries[] = { { "undo", undo } };
  LmpRemoval *self = g_new (LmpRemoval, 1);

  *self = (LmpRemoval){ view, link, g_array_new (FALSE, FALSE, sizeof (guint)) };
  g_object_set_data_full (G_OBJECT (view), REMOVAL_KEY, self, removal_free);
  g_action_map_add_action_entries (lmp_view_get_actions (view), entries, G_N_ELEMENTS (entries),
                                   self);
  g_signal_connect_object (lmp_view_get_player (view), "source-changed",
                           G_CALLBACK (on_source_changed), view, G_CONNECT_SWAPPED);
  close_offer (self);
  return self;
}

static char *
describe (LmpRemoval *self, const GArray *ids)
{
  guint kept = 0;

  for (guint i = 0; i < ids->len; i++)
    kept += lmp_project_link_keeps_track (self->link, g_array_index (ids, guint, i));
  if (kept > 0)
    return g_strdup_printf (ngettext ("No longer followed; %u track stays in the project",
                                      "No longer followed; %u tracks stay in the project", kept),
                            kept);
  if (ids->len == 1)
    return g_strdup_printf (_ ("Removed target %u"), g_array_index (ids, guint, 0));
  return g_strdup_printf (ngettext ("Removed %u target", "Removed %u targets", ids->len), ids->len);
}

void
lmp_removal_start (LmpRemoval *self, const GArray *ids)
{
  g_autofree char *title = describe (self, ids);

  /* A key that repeats can name the same targets again before the list has lost them. */
  if (ids->len == self->ids->len &&
      memcmp (ids->data, self->ids->data, ids->len * sizeof (guint)) == 0)
    return;
  lmp_removal_finish (self);
  g_array_append_vals (self->ids, ids->data, ids->len);
  set_hidden (self, TRUE);

  self->offer = g_object_new (ADW_TYPE_TOAST, "title", title, "button-label", _ ("_Undo"),
                              "action-name", "track.undo", "timeout", OFFER_SECONDS, NULL);
  g_signal_connect_object (self->offer, "dismissed", G_CALLBACK (on_dismissed), self->view,
                           G_CONNECT_SWAPPED);
  lmp_view_enable_action (self->view, "undo", TRUE);
  lmp_window_add_toast (lmp_view_get_window (self->view), g_object_ref (self->offer));
}
