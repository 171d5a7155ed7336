#include "ui/annotate/faces/people.h"

#include <glib/gi18n.h>

#include "core/jobs/faces/portrait.h"
#include "core/jobs/worker.h"
#include "ui/annotate/faces/person.h"

#define COLUMNS 3
/* Portraits have this many pixels for each point, so that they are sharp on any screen. */
#define PORTRAIT_SCALE 2

/* The loading of one portrait. Once cancelled, it no longer looks at its owner. */
typedef struct {
  LmpPeople *owner;
  GCancellable *cancellable;
  LmpPerson *person;
  LmpMark mark;
  LmpVideo *video;
  LmpFrame *portrait;
} Load;

struct _LmpPeople {
  AdwBin parent;

  LmpEditor *editor;
  GListStore *people;   /* LmpPerson, in the order of the tracks */
  LmpAnnotation *shown; /* a copy, which shares each track that has not changed since */
  Load *load;
};

G_DEFINE_FINAL_TYPE (LmpPeople, lmp_people, ADW_TYPE_BIN)

/* Portraits */

static void
free_load (gpointer data)
{
  Load *load = data;

  g_object_unref (load->cancellable);
  g_object_unref (load->person);
  g_clear_pointer (&load->video, lmp_video_free);
  g_clear_pointer (&load->portrait, lmp_frame_unref);
  g_free (load);
}

static gboolean
read_portrait (gpointer data, LmpProgressFunc progress, gpointer progress_data,
               GCancellable *cancellable, GError **error)
{
  Load *load = data;
  g_autoptr (LmpVideo) video = g_steal_pointer (&load->video);
  g_autoptr (LmpFrame) frame = lmp_video_read (video, load->mark.frame, cancellable, error);

  if (frame != NULL)
    load->portrait = lmp_portrait_crop (frame, &load->mark.box, PORTRAIT_SCALE * LMP_PORTRAIT_SIDE);
  return frame != NULL;
}

static void load_next (LmpPeople *self);

static void
on_loaded (GObject *unused, GAsyncResult *result, gpointer data)
{
  const Load *load = data;

  if (!g_cancellable_is_cancelled (load->cancellable)) {
    lmp_person_set_portrait (load->person, &load->mark, load->portrait);
    load->owner->load = NULL;
    load_next (load->owner);
  }
  g_application_release (g_application_get_default ());
}

static void
load_next (LmpPeople *self)
{
  LmpPlayer *player = lmp_view_get_player (lmp_editor_get_view (self->editor));
  GListModel *people = G_LIST_MODEL (self->people);

  for (guint i = 0; self->load == NULL && i < g_list_model_get_n_items (people); i++) {
    g_autoptr (LmpPerson) person = g_list_model_get_item (people, i);

    if (!lmp_person_needs_portrait (person))
      continue;
    self->load = g_new (Load, 1);
    *self->load =
        (Load){ self, g_cancellable_new (), g_object_ref (person), *lmp_person_get_mark (person),
                lmp_video_copy (lmp_player_get_video (player)) };
    g_application_hold (g_application_get_default ());
    lmp_worker_run (read_portrait, self->load, free_load, self->load->cancellable, NULL, on_loaded,
                    self->load);
  }
}

/* Following the annotation */

static void
forget (LmpPeople *self)
{
  if (self->load != NULL)
    g_cancellable_cancel (self->load->cancellable);
  self->load = NULL;
  g_clear_pointer (&self->shown, lmp_annotation_free);
  if (self->people != NULL)
    g_list_store_remove_all (self->people);
}

/* Makes the person at @position the one of track @id, and returns a reference to it. */
static LmpPerson *
seat (LmpPeople *self, guint position, guint id)
{
  LmpPerson *person;

  while ((person = g_list_model_get_item (G_LIST_MODEL (self->people), position)) != NULL) {
    guint seated = lmp_person_get_id (person);

    if (seated == id)
      return person;
    g_object_unref (person);
    if (seated > id)
      break;
    g_list_store_remove (self->people, position);
  }
  person = lmp_person_new (id);
  g_list_store_insert (self->people, position, person);
  return person;
}

static gboolean
is_shown (LmpPeople *self, const LmpTrack *track)
{
  return self->shown != NULL && lmp_annotation_find_track (self->shown, track->id) == track;
}

gboolean
lmp_people_update (LmpPeople *self)
{
  const LmpAnnotation *annotation = lmp_editor_get_annotation (self->editor);
  guint count = lmp_annotation_count_tracks (annotation);
  gboolean changed = self->shown == NULL || count != lmp_annotation_count_tracks (self->shown);

  for (guint i = 0; i < count; i++) {
    const LmpTrack *track = lmp_annotation_get_track (annotation, i);

    if (!is_shown (self, track)) {
      g_autoptr (LmpPerson) person = seat (self, i, track->id);

      lmp_person_update (person, annotation, track);
      changed = TRUE;
    } else if (changed) {
      g_object_unref (seat (self, i, track->id));
    }
  }
  if (!changed)
    return FALSE;
  g_list_store_splice (self->people, count,
                       g_list_model_get_n_items (G_LIST_MODEL (self->people)) - count, NULL, 0);
  g_clear_pointer (&self->shown, lmp_annotation_free);
  self->shown = lmp_annotation_copy (annotation);
  load_next (self);
  return TRUE;
}

/* The tiles */

static LmpPeople *
find_owner (gpointer widget)
{
  return LMP_PEOPLE (gtk_widget_get_ancestor (widget, LMP_TYPE_PEOPLE));
}

static void
on_portrait_clicked (GtkButton *button, GtkListItem *item)
{
  LmpEditor *editor = find_owner (button)->editor;
  LmpPerson *person = gtk_list_item_get_item (item);

  if (lmp_mark_has_box (lmp_person_get_mark (person)))
    lmp_editor_seek (editor, lmp_person_get_mark (person)->frame);
  lmp_editor_select (editor, lmp_person_get_id (person));
}

/* The tick also changes when it follows its person, and that is no edit. */
static void
on_tick_toggled (GtkCheckButton *tick, GtkListItem *item)
{
  LmpPerson *person = gtk_list_item_get_item (item);
  gboolean wanted = gtk_check_button_get_active (tick), hidden = wanted;

  if (person != NULL)
    g_object_get (person, "hidden", &hidden, NULL);
  if (hidden == wanted)
    return;

  LmpEditor *editor = find_owner (tick)->editor;
  if (lmp_editor_refuse_locked (editor, lmp_person_get_id (person))) {
    gtk_check_button_set_active (tick, hidden);
    return;
  }
  lmp_annotation_leave_visible (
      lmp_editor_edit (editor, wanted ? C_ ("step of undo", "Hide") : _ ("Leave Visible"), 0),
      lmp_person_get_id (person), !wanted);
  lmp_editor_commit (editor);
}

static void
bind_to_person (GtkListItem *item, const char *from, gpointer widget, const char *to)
{
  GtkExpression *person = gtk_property_expression_new (GTK_TYPE_LIST_ITEM, NULL, "item");

  gtk_expression_bind (gtk_property_expression_new (LMP_TYPE_PERSON, person, from), widget, to,
                       item);
}

/* The tick, and the cell of the grid that holds the tile, are read out by the person's name. */
static void
name_controls (GtkLabel *name)
{
  if (!gtk_widget_get_mapped (GTK_WIDGET (name)))
    return;

  GtkWidget *tick = gtk_widget_get_parent (GTK_WIDGET (name));
  GtkWidget *controls[] = { tick, gtk_widget_get_parent (gtk_widget_get_parent (tick)) };

  for (guint i = 0; i < G_N_ELEMENTS (controls); i++)
    gtk_accessible_update_property (GTK_ACCESSIBLE (controls[i]), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                    gtk_label_get_text (name), -1);
}

static void
set_up_tile (GtkListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *tile = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *image = g_object_new (GTK_TYPE_IMAGE, "pixel-size", LMP_PORTRAIT_SIDE, NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", image, "has-frame", FALSE,
                                    "focus-on-click", FALSE, NULL);
  GtkWidget *name = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END,
                                  "max-width-chars", 1, "hexpand", TRUE, "xalign", 0.0F, NULL);
  GtkWidget *tick = g_object_new (GTK_TYPE_CHECK_BUTTON, "child", name, "tooltip-text",
                                  _ ("Hide This Person"), "focus-on-click", FALSE, NULL);

  gtk_widget_set_tooltip_text (button, _ ("Go to This Person"));
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Go to This Person"), -1);
  gtk_box_append (GTK_BOX (tile), button);
  gtk_box_append (GTK_BOX (tile), tick);
  gtk_list_item_set_child (item, tile);
  gtk_list_item_set_activatable (item, FALSE);
  bind_to_person (item, "portrait", image, "paintable");
  bind_to_person (item, "name", name, "label");
  bind_to_person (item, "hidden", tick, "active");
  g_signal_connect (name, "notify::label", G_CALLBACK (name_controls), NULL);
  g_signal_connect (name, "map", G_CALLBACK (name_controls), NULL);
  g_signal_connect_object (button, "clicked", G_CALLBACK (on_portrait_clicked), item, 0);
  g_signal_connect_object (tick, "toggled", G_CALLBACK (on_tick_toggled), item, 0);
}

void
lmp_people_set_editor (LmpPeople *self, LmpEditor *editor)
{
  self->editor = editor;
  g_signal_connect_object (editor, "replacing", G_CALLBACK (forget), self, G_CONNECT_SWAPPED);
}

static void
lmp_people_dispose (GObject *object)
{
  forget (LMP_PEOPLE (object));
  g_clear_object (&LMP_PEOPLE (object)->people);
  G_OBJECT_CLASS (lmp_people_parent_class)->dispose (object);
}

static void
lmp_people_class_init (LmpPeopleClass *class)
{
  G_OBJECT_CLASS (class)->dispose = lmp_people_dispose;
}

static void
lmp_people_init (LmpPeople *self)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  self->people = g_list_store_new (LMP_TYPE_PERSON);
  g_signal_connect (factory, "setup", G_CALLBACK (set_up_tile), NULL);

  GtkWidget *grid = gtk_grid_view_new (
      GTK_SELECTION_MODEL (gtk_no_selection_new (G_LIST_MODEL (g_object_ref (self->people)))),
      factory);
  gtk_grid_view_set_min_columns (GTK_GRID_VIEW (grid), COLUMNS);
  gtk_grid_view_set_max_columns (GTK_GRID_VIEW (grid), COLUMNS);
  gtk_widget_add_css_class (grid, "people");
  gtk_accessible_update_property (GTK_ACCESSIBLE (grid), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("People"), -1);
  adw_bin_set_child (ADW_BIN (self), g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                                                   GTK_POLICY_NEVER, "child", grid, NULL));
}
