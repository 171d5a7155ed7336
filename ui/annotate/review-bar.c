#include "ui/annotate/review-bar.h"

#include <glib/gi18n.h>

#include "core/annotation/reviewed.h"
#include "core/jobs/annotation/tour.h"
#include "ui/annotate/crop-strip.h"
#include "ui/annotate/ranking.h"

struct _LmpReviewBar {
  GtkBox parent;

  GtkLabel *place_label;
  GtkProgressBar *reading_progress;
  LmpCropStrip *crop_strip;

  LmpEditor *editor;
  LmpRanking *ranking;
  LmpTour *tour;
  gboolean is_ranked; /* the tour has had a list */
  int owed;           /* steps that wait for the list; negative ones go back */

  /* What the list was narrowed by. */
  gint64 first, last;
  guint flagged[LMP_N_FLAGS];
  guint solo; /* the selected track, if it is solo */
};

G_DEFINE_FINAL_TYPE (LmpReviewBar, lmp_review_bar, GTK_TYPE_BOX)

static GAction *
get_action (LmpReviewBar *self, const char *name)
{
  return g_action_map_lookup_action (lmp_view_get_actions (lmp_editor_get_view (self->editor)),
                                     name);
}

static char *
describe_place (LmpReviewBar *self, const LmpReviewItem *place)
{
  g_autofree char *name = lmp_editor_describe (self->editor, place->id);
  g_autofree char *frames = place->from == place->to
                                ? g_strdup_printf (_ ("frame %lld"), (long long) place->from)
                                : g_strdup_printf (_ ("frames %lld–%lld"), (long long) place->from,
                                                   (long long) place->to);

  /* Translators: as in "3 of 17: the box jumps (person 4, frames 30–42)". */
  return g_strdup_printf (_ ("%u of %u: %s (%s, %s)"), lmp_tour_get_position (self->tour),
                          lmp_tour_count (self->tour), lmp_reason_describe (place->reason), name,
                          frames);
}

static char *
describe (LmpReviewBar *self)
{
  const LmpAnnotation *annotation = lmp_editor_get_annotation (self->editor);
  const LmpReviewItem *place = lmp_tour_get_place (self->tour);
  guint count = lmp_tour_get_items (self->tour)->len;

  if (!self->is_ranked)
    return g_strdup (_ ("Looking for likely mistakes…"));
  if (place != NULL && lmp_annotation_find_track (annotation, place->id) != NULL)
    return describe_place (self, place);
  if (count == 0)
    return g_strdup (_ ("Nothing is left to review"));
  return g_strdup_printf (ngettext ("%u place to review; N goes there",
                                    "%u places to review; N goes to the next", count),
                          count);
}

static void
show_text (LmpReviewBar *self)
{
  g_autofree char *text = describe (self);

  if (g_str_equal (text, gtk_label_get_text (self->place_label)))
    return;
  gtk_label_set_text (self->place_label, text);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->place_label), text);
}

static void
go (LmpReviewBar *self, int direction)
{
  const LmpReviewItem *place =
      lmp_tour_step (self->tour, lmp_editor_get_annotation (self->editor), direction);

  if (place != NULL) {
    lmp_editor_seek (self->editor, place->worst);
    lmp_editor_select (self->editor, place->id);
  } else if (direction < 0) {
    lmp_window_toast (lmp_editor_get_window (self->editor), _ ("No place comes before this one"));
  } else if (lmp_tour_count (self->tour) > 0) {
    lmp_window_toast (lmp_editor_get_window (self->editor), _ ("That was the last place"));
  }
}

/* A step waits until the list knows of the last edit. */
static void
pay_steps (LmpReviewBar *self)
{
  while (self->owed != 0 && lmp_ranking_is_current (self->ranking)) {
    int direction = self->owed > 0 ? 1 : -1;

    self->owed -= direction;
    go (self, direction);
  }
  show_text (self);
}

static void
take_list (LmpReviewBar *self)
{
  lmp_tour_set_items (self->tour, lmp_ranking_list (self->ranking));
  lmp_crop_strip_set_items (self->crop_strip, lmp_tour_get_items (self->tour));
}

static void
on_ranked (LmpReviewBar *self)
{
  self->is_ranked = TRUE;
  take_list (self);
  pay_steps (self);
}

static void
on_progressed (LmpReviewBar *self)
{
  double progress = lmp_ranking_get_progress (self->ranking);

  gtk_widget_set_visible (GTK_WIDGET (self->reading_progress), progress >= 0);
  gtk_progress_bar_set_fraction (self->reading_progress, MAX (progress, 0));
}

static void
change_review (GSimpleAction *action, GVariant *state, gpointer data)
{
  LmpReviewBar *self = data;

  g_simple_action_set_state (action, state);
  gtk_widget_set_visible (GTK_WIDGET (self), g_variant_get_boolean (state));
  self->owed = 0;
  lmp_ranking_set_active (self->ranking, g_variant_get_boolean (state));
  lmp_editor_refresh (self->editor);
}

static void
step (GSimpleAction *action, GVariant *direction, gpointer data)
{
  LmpReviewBar *self = data;

  if (!gtk_widget_get_visible (GTK_WIDGET (self)))
    g_action_change_state (get_action (self, "review"), g_variant_new_boolean (TRUE));
  self->owed += g_variant_get_int32 (direction);
  take_list (self);
  pay_steps (self);
}

/* The listed place around @frame, else the frames between the hand-placed boxes or ends of the
 * track on either side. */
static void
find_stretch (LmpReviewBar *self, const LmpTrack *track, gint64 frame, gint64 *from, gint64 *to)
{
  const LmpReviewItem *place = lmp_tour_find (self->tour, track->id, frame);
  const LmpMark *before = lmp_track_find (track, frame - 1, -1, LMP_MARKS (LMP_MARK_PLACED));
  const LmpMark *after = lmp_track_find (track, frame + 1, 1, LMP_MARKS (LMP_MARK_PLACED));
  gint64 first, last;

  if (place != NULL) {
    *from = place->from;
    *to = place->to;
    return;
  }
  lmp_editor_get_range (self->editor, &first, &last);
  lmp_track_get_span (track, from, to);
  *from = MIN (frame, MAX (first, before != NULL ? before->frame : *from));
  *to = MAX (frame, MIN (last, after != NULL ? after->frame : *to));
}

static void
change_reviewed (GSimpleAction *action, GVariant *state, gpointer data)
{
  LmpReviewBar *self = data;
  const LmpTrack *track = lmp_editor_get_track (self->editor);
  gint64 frame = lmp_editor_get_frame (self->editor), from = frame, to = frame;
  gboolean reviewed = g_variant_get_boolean (state);
  guint id = track->id;

  if (lmp_editor_refuse_locked (self->editor, id))
    return;
  find_stretch (self, track, frame, &from, &to);
  lmp_annotation_set_reviewed (
      lmp_editor_edit (self->editor, reviewed ? _ ("Mark as Reviewed") : _ ("Unmark as Reviewed"),
                       0),
      id, from, to, reviewed);
  lmp_editor_commit (self->editor);
}

/* Whether the in and out points, or what is hidden or locked, have changed since the last call. */
static gboolean
has_narrowing_changed (LmpReviewBar *self)
{
  gint64 first = self->first, last = self->last;
  guint id = lmp_editor_get_selected (self->editor);
  /* A solo moves on with the selection, which leaves the counts as they are. */
  guint solo = lmp_editor_has_flag (self->editor, LMP_FLAG_SOLO, id) ? id : 0;
  gboolean changed = solo != self->solo;

  self->solo = solo;

  lmp_editor_get_range (self->editor, &self->first, &self->last);
  for (int flag = 0; flag < LMP_N_FLAGS; flag++) {
    guint count = lmp_editor_count_flagged (self->editor, flag);

    changed |= count != self->flagged[flag];
    self->flagged[flag] = count;
  }
  return changed || first != self->first || last != self->last;
}

static void
on_changed (LmpReviewBar *self)
{
  LmpView *view = lmp_editor_get_view (self->editor);
  const LmpAnnotation *annotation = lmp_editor_get_annotation (self->editor);
  const LmpTrack *track = lmp_editor_get_track (self->editor);
  gboolean has_tracks = annotation != NULL && lmp_annotation_count_tracks (annotation) > 0;
  gboolean is_open = gtk_widget_get_visible (GTK_WIDGET (self));

  lmp_view_enable_action (view, "review", has_tracks || is_open);
  lmp_view_enable_action (view, "review-step", has_tracks);
  lmp_view_enable_action (view, "reviewed", track != NULL);
  g_simple_action_set_state (
      G_SIMPLE_ACTION (get_action (self, "reviewed")),
      g_variant_new_boolean (track != NULL &&
                             lmp_track_is_reviewed (track, lmp_editor_get_frame (self->editor))));
  if (!is_open)
    return;
  if (has_narrowing_changed (self))
    take_list (self);
  show_text (self);
}

static void
on_replacing (LmpReviewBar *self)
{
  g_simple_action_set_state (G_SIMPLE_ACTION (get_action (self, "review")),
                             g_variant_new_boolean (FALSE));
  gtk_widget_hide (GTK_WIDGET (self));
  gtk_widget_hide (GTK_WIDGET (self->reading_progress));
  lmp_ranking_set_active (self->ranking, FALSE);
  lmp_tour_free (self->tour);
  self->tour = lmp_tour_new ();
  self->is_ranked = FALSE;
  lmp_crop_strip_set_items (self->crop_strip, lmp_tour_get_items (self->tour));
}

void
lmp_review_bar_set_editor (LmpReviewBar *self, LmpEditor *editor)
{
  static const GActionEntry entries[] = {
    { "review", .state = "false", .change_state = change_review },
    { "review-step", step, "i" },
    { "reviewed", .state = "false", .change_state = change_reviewed },
  };

  self->editor = editor;
  self->ranking = lmp_ranking_new (editor);
  lmp_crop_strip_set_editor (self->crop_strip, editor);
  g_action_map_add_action_entries (lmp_view_get_actions (lmp_editor_get_view (editor)), entries,
                                   G_N_ELEMENTS (entries), self);
  g_signal_connect_swapped (self->ranking, "ranked", G_CALLBACK (on_ranked), self);
  g_signal_connect_swapped (self->ranking, "progressed", G_CALLBACK (on_progressed), self);
  g_signal_connect_object (editor, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (editor, "replacing", G_CALLBACK (on_replacing), self, G_CONNECT_SWAPPED);
}

static void
lmp_review_bar_dispose (GObject *object)
{
  LmpReviewBar *self = LMP_REVIEW_BAR (object);

  g_clear_object (&self->ranking);
  g_clear_pointer (&self->tour, lmp_tour_free);
  G_OBJECT_CLASS (lmp_review_bar_parent_class)->dispose (object);
}

static void
lmp_review_bar_class_init (LmpReviewBarClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = lmp_review_bar_dispose;
  g_type_ensure (LMP_TYPE_CROP_STRIP);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/limpet/Limpet/annotate/review-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, LmpReviewBar, place_label);
  gtk_widget_class_bind_template_child (widget_class, LmpReviewBar, reading_progress);
  gtk_widget_class_bind_template_child (widget_class, LmpReviewBar, crop_strip);
}

static void
lmp_review_bar_init (LmpReviewBar *self)
{
  self->tour = lmp_tour_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
}
