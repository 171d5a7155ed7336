#include "ui/annotate/box-painter.h"

#include <glib/gi18n.h>
#include <math.h>

#include "ui/annotate/label-layout.h"
#include "ui/annotate/trails.h"

/* With more boxes than this in sight, only the selected one has a label and a trail. */
#define MOST_ADORNED 150
/* With more selected than this, their labels give way as any other does. */
#define MOST_URGENT 3
#define MOST_LAYOUTS 1000
/* A label that is further than this from its box is tied to it by a line. */
#define LEADER_REACH 6

struct LmpBoxPainter {
  LmpEditor *editor;
  gboolean draws_trails, draws_labels;
  GHashTable *layouts; /* text to PangoLayout */
  GHashTable *places;  /* a track's id to the LmpLabelPlace that it had last */
};

/* A box that is in sight. */
typedef struct {
  const LmpTrack *track;
  LmpMark mark;
  LmpBox shown; /* its hull in the widget */
  gboolean is_selected, is_primary;
} Item;

static void
change_switch (GSimpleAction *action, GVariant *state, gpointer painter)
{
  LmpBoxPainter *self = painter;
  gboolean is_trails = g_str_equal (g_action_get_name (G_ACTION (action)), "trails");

  g_simple_action_set_state (action, state);
  *(is_trails ? &self->draws_trails : &self->draws_labels) = g_variant_get_boolean (state);
  lmp_view_redraw (lmp_editor_get_view (self->editor));
}

LmpBoxPainter *
lmp_box_painter_new (LmpEditor *editor)
{
  static const GActionEntry entries[] = {
    { "trails", .state = "false", .change_state = change_switch },
    { "labels", .state = "true", .change_state = change_switch },
  };
  LmpBoxPainter *self = g_new (LmpBoxPainter, 1);

  *self = (LmpBoxPainter){
    editor,
    .draws_labels = TRUE,
    .layouts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref),
    .places = g_hash_table_new_full (NULL, NULL, NULL, g_free),
  };
  g_action_map_add_action_entries (lmp_view_get_actions (lmp_editor_get_view (editor)), entries,
                                   G_N_ELEMENTS (entries), self);
  return self;
}

void
lmp_box_painter_free (LmpBoxPainter *self)
{
  g_hash_table_unref (self->layouts);
  g_hash_table_unref (self->places);
  g_free (self);
}

static LmpBox
get_bounds (const LmpCanvas *canvas)
{
  return (LmpBox){ 0, 0, canvas->viewport->width, canvas->viewport->height };
}

static void
add_item (const LmpBoxPainter *self, const LmpCanvas *canvas, GArray *items, const LmpTrack *track,
          const LmpMark *mark)
{
  LmpBox hull = lmp_box_hull (&mark->box, mark->angle), bounds = get_bounds (canvas);
  Item item = { track, *mark, lmp_viewport_box_to_widget (canvas->viewport, &hull),
                lmp_editor_is_selected (self->editor, track->id),
                track->id == lmp_editor_get_selected (self->editor) };

  if (!lmp_editor_is_hidden (self->editor, track->id) &&
      (item.is_primary || lmp_box_overlap (&item.shown, &bounds) > 0))
    g_array_append_val (items, item);
}

/* The selected track comes last, so that it is on top. */
static GArray *
list_items (const LmpBoxPainter *self, const LmpCanvas *canvas, const LmpDraft *draft)
{
  g_autoptr (GArray) marks = g_array_new (FALSE, FALSE, sizeof (LmpTrackMark));
  GArray *items = g_array_new (FALSE, FALSE, sizeof (Item));
  const LmpTrack *selected = lmp_editor_get_track (self->editor);
  LmpMark mark = lmp_editor_get_mark (self->editor);

  lmp_annotation_list (lmp_editor_get_annotation (self->editor), mark.frame, LMP_MARKS_WITH_BOX,
                       marks);
  for (guint i = 0; i < marks->len; i++) {
    const LmpTrackMark *each = &g_array_index (marks, LmpTrackMark, i);
    if (each->track != selected)
      add_item (self, canvas, items, each->track, &each->mark);
  }
  if (draft != NULL && draft->id != 0)
    mark = (LmpMark){ mark.frame, LMP_MARK_PLACED, .box = draft->box, .angle = draft->angle };
  if (selected != NULL && lmp_mark_has_box (&mark))
    add_item (self, canvas, items, selected, &mark);
  return items;
}

/* Those of a selection stand out from the rest. */
static void
draw_trails (const LmpBoxPainter *self, const LmpCanvas *canvas, const GArray *items)
{
  const LmpClip *clip = lmp_annotation_get_clip (lmp_editor_get_annotation (self->editor));
  LmpTrailLook others = LMP_TRAIL_PLAIN;

  if (items->len > 0 && g_array_index (items, Item, items->len - 1).is_primary)
    others = LMP_TRAIL_FAINT;
  for (guint i = 0; i < items->len; i++) {
    const Item *item = &g_array_index (items, Item, i);

    if (item->is_primary || items->len <= MOST_ADORNED)
      lmp_trail_draw (canvas, clip, item->track, item->mark.frame,
                      item->is_selected ? LMP_TRAIL_STRONG : others);
  }
}

static void
draw_box (const LmpBoxPainter *self, const LmpCanvas *canvas, const Item *item, gboolean is_idle)
{
  guint id = item->track->id;
  LmpBoxStyle style = {
    .colour = lmp_colour_for_id (id),
    .state = item->mark.kind == LMP_MARK_DOUBTFUL ? LMP_STATE_DOUBTFUL : LMP_STATE_TRACKED,
    .selected = item->is_selected,
    .handles = item->is_primary && is_idle && !lmp_editor_is_locked (self->editor, id),
    .angle = item->mark.angle,
  };

  /* Among many, a heavier line alone would not tell which are selected. */
  if (item->is_selected && lmp_editor_count_selected (self->editor) > 1)
    lmp_canvas_tint_box (canvas, &item->mark.box, item->mark.angle, style.colour);
  lmp_canvas_draw_box (canvas, &item->mark.box, &style);
}

/* Where the selected track has been lost, the corners of its last box. */
static void
draw_lost (const LmpBoxPainter *self, const LmpCanvas *canvas)
{
  const LmpTrack *track = lmp_editor_get_track (self->editor);
  LmpMark mark = lmp_editor_get_mark (self->editor);

  if (mark.kind != LMP_MARK_LOST || lmp_editor_is_hidden (self->editor, track->id))
    return;

  const LmpMark *last = lmp_track_find_nearest_box (track, mark.frame);
  if (last != NULL)
    lmp_canvas_draw_box (
        canvas, &last->box,
        &(LmpBoxStyle){ lmp_colour_for_id (track->id), LMP_STATE_LOST, .angle = last->angle });
}

static char *
get_text (const LmpBoxPainter *self, const Item *item, LmpLabelForm form)
{
  if (form == LMP_LABEL_SHORT)
    return g_strdup_printf ("%u", item->track->id);

  g_autofree char *name = lmp_editor_describe (self->editor, item->track->id);
  return item->mark.occluded ? g_strdup_printf (_ ("%s (occluded)"), name) : g_strdup (name);
}

static PangoLayout *
get_layout (LmpBoxPainter *self, const LmpCanvas *canvas, const Item *item, LmpLabelForm form)
{
  g_autofree char *text = get_text (self, item, form);
  PangoLayout *layout = g_hash_table_lookup (self->layouts, text);

  if (layout == NULL) {
    layout = lmp_canvas_lay_out_label (canvas, text);
    g_hash_table_insert (self->layouts, g_steal_pointer (&text), layout);
  }
  return layout;
}

static LmpLabel
ask_for_label (LmpBoxPainter *self, const LmpCanvas *canvas, const Item *item, guint count)
{
  const LmpLabelPlace *last =
      g_hash_table_lookup (self->places, GUINT_TO_POINTER (item->track->id));
  LmpLabel label = { item->shown };

  label.is_urgent = item->is_primary ||
                    (item->is_selected && lmp_editor_count_selected (self->editor) <= MOST_URGENT);
  if (label.is_urgent || (self->draws_labels && count <= MOST_ADORNED)) {
    lmp_label_get_size (get_layout (self, canvas, item, LMP_LABEL_SHORT), &label.short_width,
                        &label.height);
    lmp_label_get_size (get_layout (self, canvas, item, LMP_LABEL_FULL), &label.width,
                        &label.height);
  }
  if (last != NULL)
    label.place = *last;
  return label;
}

static void
draw_leader (cairo_t *cr, const LmpLabel *label, const GdkRGBA *colour)
{
  const LmpBox *box = &label->box, *area = &label->area;
  double x = round (CLAMP (lmp_box_centre_x (area), box->x, box->x + box->w));
  double y = CLAMP (lmp_box_centre_y (area), box->y, box->y + box->h);

  if (fabs (y - lmp_box_centre_y (area)) < area->h / 2 + LEADER_REACH)
    return;
  cairo_save (cr);
  cairo_new_path (cr);
  cairo_move_to (cr, x, y);
  cairo_line_to (cr, x, lmp_box_centre_y (area));
  gdk_cairo_set_source_rgba (cr, colour);
  cairo_stroke (cr);
  cairo_restore (cr);
}

static void
draw_labels (LmpBoxPainter *self, const LmpCanvas *canvas, const GArray *items)
{
  g_autofree LmpLabel *labels = g_new (LmpLabel, items->len + 1);
  const Item *item = (const Item *) items->data;
  LmpBox bounds = get_bounds (canvas);

  if (g_hash_table_size (self->layouts) > MOST_LAYOUTS)
    g_hash_table_remove_all (self->layouts);
  for (guint i = 0; i < items->len; i++)
    labels[i] = ask_for_label (self, canvas, &item[i], items->len);
  lmp_labels_place (labels, items->len, &bounds);

  for (guint i = 0; i < items->len; i++) {
    if (labels[i].place.form != LMP_LABEL_NONE)
      draw_leader (canvas->cr, &labels[i], lmp_colour_for_id (item[i].track->id));
  }
  g_hash_table_remove_all (self->places);
  for (guint i = 0; i < items->len; i++) {
    const LmpLabel *label = &labels[i];
    guint id = item[i].track->id;

    if (label->place.form == LMP_LABEL_NONE)
      continue;
    lmp_canvas_draw_label_at (canvas, get_layout (self, canvas, &item[i], label->place.form),
                              label->area.x, label->area.y, lmp_colour_for_id (id));
    g_hash_table_insert (self->places, GUINT_TO_POINTER (id),
                         g_memdup2 (&label->place, sizeof label->place));
  }
}

void
lmp_box_painter_draw (LmpBoxPainter *self, const LmpCanvas *canvas, const LmpDraft *draft)
{
  g_autoptr (GArray) items = list_items (self, canvas, draft);

  if (self->draws_trails)
    draw_trails (self, canvas, items);
  for (guint i = 0; i < items->len; i++)
    draw_box (self, canvas, &g_array_index (items, Item, i), draft == NULL);
  if (draft == NULL || draft->id == 0)
    draw_lost (self, canvas);
  draw_labels (self, canvas, items);

  if (draft != NULL && draft->id == 0) {
    guint id = lmp_annotation_next_id (lmp_editor_get_annotation (self->editor));

    lmp_canvas_draw_box (canvas, &draft->box,
                         &(LmpBoxStyle){ lmp_colour_for_id (id), .label = _ ("New track") });
  }
}
