#include "ui/annotate/copying.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/annotation/attribute.h"

/* A twin on its own frame is moved aside by this share of its size, so that both can be seen. */
#define TWIN_SHIFT 0.25

typedef struct {
  guint id; /* 0 once its track has gone, since the id may be given out again */
  char *class_name;
  LmpMark mark;
  gboolean turns;
  GHashTable *values; /* those of its attributes on that frame, by name */
} Copy;

typedef struct {
  LmpEditor *editor; /* which owns this */
  GArray *copies;
  guint64 revision;
} Copying;

static void
clear_copy (gpointer copy)
{
  g_free (((Copy *) copy)->class_name);
  g_hash_table_unref (((Copy *) copy)->values);
}

static Copy
make_copy (const LmpAnnotation *annotation, const LmpTrack *track, const LmpMark *mark)
{
  Copy copy = { track->id, g_strdup (lmp_annotation_get_class (annotation, track->class_index)),
                *mark, track->turns || mark->angle != 0,
                g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free) };

  for (guint i = 0; i < lmp_annotation_count_attributes (annotation, track->class_index); i++) {
    const char *name = lmp_annotation_get_attribute (annotation, track->class_index, i)->name;

    g_hash_table_insert (
        copy.values, g_strdup (name),
        g_strdup (lmp_annotation_get_value (annotation, track, name, mark->frame)));
  }
  return copy;
}

static void
free_copying (gpointer self)
{
  g_array_unref (((Copying *) self)->copies);
  g_free (self);
}

static void
update (Copying *self)
{
  LmpView *view = lmp_editor_get_view (self->editor);
  const LmpAnnotation *annotation = lmp_editor_get_annotation (self->editor);

  for (guint i = 0;
       self->revision != lmp_editor_get_revision (self->editor) && i < self->copies->len; i++) {
    Copy *copy = &g_array_index (self->copies, Copy, i);

    if (lmp_annotation_find_track (annotation, copy->id) == NULL)
      copy->id = 0;
  }
  self->revision = lmp_editor_get_revision (self->editor);
  lmp_view_enable_action (view, "copy",
                          annotation != NULL && lmp_annotation_count_tracks (annotation) > 0);
  lmp_view_enable_action (view, "paste", self->copies->len > 0);
  lmp_view_enable_action (view, "paste-new", self->copies->len > 0);
}

/* The selected boxes, or with no selection all that are shown. */
static void
copy_boxes (GSimpleAction *action, GVariant *parameter, gpointer copying)
{
  Copying *self = copying;
  LmpEditor *editor = self->editor;
  const LmpAnnotation *annotation = lmp_editor_get_annotation (editor);
  g_autoptr (GArray) marks = g_array_new (FALSE, FALSE, sizeof (LmpTrackMark));
  guint earlier = self->copies->len;

  lmp_annotation_list (annotation, lmp_editor_get_frame (editor), LMP_MARKS_WITH_BOX, marks);
  for (guint i = 0; i < marks->len; i++) {
    const LmpTrackMark *each = &g_array_index (marks, LmpTrackMark, i);
    guint id = each->track->id;

    if (lmp_editor_get_selected (editor) != 0 ? lmp_editor_is_selected (editor, id)
                                              : !lmp_editor_is_hidden (editor, id)) {
      Copy copy = make_copy (annotation, each->track, &each->mark);
      g_array_append_val (self->copies, copy);
    }
  }

  guint count = self->copies->len - earlier;
  g_autofree char *title =
      count > 0 ? g_strdup_printf (ngettext ("Copied %u box", "Copied %u boxes", count), count)
                : g_strdup (_ ("There is no box to copy on this frame"));
  if (count > 0)
    g_array_remove_range (self->copies, 0, earlier);
  lmp_editor_tell (editor, title);
  update (self);
}

static guint
start_track (LmpAnnotation *annotation, const Copy *copy, gint64 frame)
{
  const LmpClip *clip = lmp_annotation_get_clip (annotation);
  guint id = lmp_annotation_next_id (annotation);
  guint class_index = lmp_annotation_add_class (annotation, copy->class_name);
  LmpBox box = copy->mark.box;
  GHashTableIter values;

  /* Towards the middle, where there is room. */
  if (frame == copy->mark.frame && copy->id != 0) {
    box.x += copysign (TWIN_SHIFT * box.w, clip->width / 2.0 - lmp_box_centre_x (&box));
    box.y += copysign (TWIN_SHIFT * box.h, clip->height / 2.0 - lmp_box_centre_y (&box));
  }
  lmp_annotation_place_turned (annotation, id, frame, &box, copy->mark.angle);
  lmp_annotation_set_class (annotation, id, class_index);
  lmp_annotation_set_turns (annotation, id, copy->turns);
  g_hash_table_iter_init (&values, copy->values);
  for (gpointer name, value; g_hash_table_iter_next (&values, &name, &value);)
    lmp_annotation_set_value (annotation, id, name, frame, value);
  return id;
}

/* Each box goes to its own track, unless that has gone or @as_new. */
static void
paste_boxes (Copying *self, gboolean as_new)
{
  LmpEditor *editor = self->editor;
  gint64 frame = lmp_editor_get_frame (editor);
  g_autoptr (GArray) wanted = g_array_new (FALSE, FALSE, sizeof (Copy));
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (guint));
  guint locked = 0;

  for (guint i = 0; i < self->copies->len; i++) {
    const Copy *copy = &g_array_index (self->copies, Copy, i);

    if (!as_new && lmp_editor_is_locked (editor, copy->id))
      locked = copy->id;
    else
      g_array_append_vals (wanted, copy, 1);
  }
  if (wanted->len > 0) {
    guint touched = wanted->len > 1 ? LMP_EVERY_TRACK : g_array_index (wanted, Copy, 0).id;

    lmp_editor_seek (editor, frame);
    LmpAnnotation *annotation = lmp_editor_edit (editor, _ ("Paste"), as_new ? 0 : touched);
    for (guint i = 0; i < wanted->len; i++) {
      const Copy *copy = &g_array_index (wanted, Copy, i);
      guint id = copy->id;

      if (as_new || id == 0)
        id = start_track (annotation, copy, frame);
      else
        lmp_annotation_place_turned (annotation, id, frame, &copy->mark.box, copy->mark.angle);
      g_array_append_val (ids, id);
    }
    lmp_editor_commit (editor);
    lmp_editor_select_many (editor, ids, g_array_index (ids, guint, ids->len - 1));
  }
  for (guint i = 0; i < ids->len; i++)
    lmp_editor_tell_placed (editor, g_array_index (ids, guint, i));
  lmp_editor_refuse_locked (editor, locked);
}

/* To paste a box where it is would do nothing, so there it is meant as another object. */
static void
paste (GSimpleAction *action, GVariant *parameter, gpointer copying)
{
  Copying *self = copying;
  const Copy *first = &g_array_index (self->copies, Copy, 0);
  const LmpTrack *track =
      lmp_annotation_find_track (lmp_editor_get_annotation (self->editor), first->id);
  gint64 frame = lmp_editor_get_frame (self->editor);
  LmpMark here = track != NULL ? lmp_track_get (track, frame) : (LmpMark){ frame };

  paste_boxes (self, frame == first->mark.frame && lmp_mark_has_box (&here) &&
                         lmp_box_equal (&here.box, &first->mark.box));
}

static void
paste_new (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  paste_boxes (self, TRUE);
}

static void
forget (Copying *self)
{
  g_array_set_size (self->copies, 0);
}

void
lmp_copying_add (LmpEditor *editor)
{
  static const GActionEntry entries[] = {
    { "copy", copy_boxes },
    { "paste", paste },
    { "paste-new", paste_new },
  };
  Copying *self = g_new (Copying, 1);

  *self = (Copying){ editor, g_array_new (FALSE, FALSE, sizeof (Copy)) };
  g_array_set_clear_func (self->copies, clear_copy);
  g_object_set_data_full (G_OBJECT (editor), "lmp-copying", self, free_copying);
  g_action_map_add_action_entries (lmp_view_get_actions (lmp_editor_get_view (editor)), entries,
                                   G_N_ELEMENTS (entries), self);
  g_signal_connect_swapped (editor, "changed", G_CALLBACK (update), self);
  g_signal_connect_swapped (editor, "replacing", G_CALLBACK (forget), self);
}
