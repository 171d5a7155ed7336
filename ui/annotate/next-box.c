#include "ui/annotate/next-box.h"

#include <glib/gi18n.h>

#include "core/jobs/fill/fill.h"

struct _LmpNextBox {
  AdwBin parent;

  GtkWidget *button;
  LmpEditor *editor;
  LmpAnnotation *seen;   /* a copy, which shares each track that has not changed since */
  const LmpTrack *track; /* the one of @seen that @frame is for */
  gint64 frame;
};

G_DEFINE_FINAL_TYPE (LmpNextBox, lmp_next_box, ADW_TYPE_BIN)

static void
go (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LmpNextBox *self = data;

  lmp_editor_seek (self->editor, self->frame);
}

static void
suggest (LmpNextBox *self, const LmpTrack *track)
{
  g_clear_pointer (&self->seen, lmp_annotation_free);
  self->track = track;
  if (track == NULL)
    return;
  self->seen = lmp_annotation_copy (lmp_editor_get_annotation (self->editor));
  self->frame = lmp_fill_suggest_frame (track);

  /* Translators: the number is a frame's. There is room for about 15 letters. */
  g_autofree char *text = g_strdup_printf (_ ("Next Box: %lld"), (long long) self->frame);
  gtk_button_set_label (GTK_BUTTON (self->button), text);
  gtk_label_set_ellipsize (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (self->button))),
                           PANGO_ELLIPSIZE_START);
}

static void
on_changed (LmpNextBox *self)
{
  const LmpTrack *track = lmp_editor_get_track (self->editor);
  gint64 first, last;

  if (track != self->track)
    suggest (self, track);
  lmp_editor_get_range (self->editor, &first, &last);

  gboolean is_offered = track != NULL && !lmp_editor_is_locked (self->editor, track->id) &&
                        self->frame >= first && self->frame <= last;
  gtk_widget_set_visible (self->button, is_offered);
  lmp_view_enable_action (lmp_editor_get_view (self->editor), "next-box", is_offered);
}

void
lmp_next_box_set_editor (LmpNextBox *self, LmpEditor *editor)
{
  static const GActionEntry entry = { "next-box", go };

  self->editor = editor;
  g_action_map_add_action_entries (lmp_view_get_actions (lmp_editor_get_view (editor)), &entry, 1,
                                   self);
  g_signal_connect_object (editor, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
}

static void
lmp_next_box_finalize (GObject *object)
{
  g_clear_pointer (&LMP_NEXT_BOX (object)->seen, lmp_annotation_free);
  G_OBJECT_CLASS (lmp_next_box_parent_class)->finalize (object);
}

static void
lmp_next_box_class_init (LmpNextBoxClass *class)
{
  G_OBJECT_CLASS (class)->finalize = lmp_next_box_finalize;
}

static void
lmp_next_box_init (LmpNextBox *self)
{
  self->button = g_object_new (
      GTK_TYPE_BUTTON, "action-name", "annotate.next-box", "focus-on-click", FALSE, "tooltip-text",
      _ ("Go to the Frame Where One More Box Would Help This Track Most (G)"), NULL);
  adw_bin_set_child (ADW_BIN (self), self->button);
}
