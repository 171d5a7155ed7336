#include "ui/annotate/crop-strip.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/annotation/reviewed.h"
#include "core/jobs/faces/portrait.h"
#include "ui/annotate/crop-loader.h"

#define CROP_HEIGHT 60
#define CAPTION_HEIGHT 16
#define NARROWEST 44
#define GAP 2
#define CURSOR_WIDTH 3

struct _LmpCropStrip {
  GtkWidget parent;

  LmpEditor *editor;
  LmpCropLoader *loader;
  GArray *items, *crops;
  double pitch; /* from one crop to the next */

  /* What @crops was chosen for. */
  LmpAnnotation *seen;
  guint id;
  gint64 first, last;
};

G_DEFINE_FINAL_TYPE (LmpCropStrip, lmp_crop_strip, GTK_TYPE_WIDGET)

#define CROP(self, index) (&g_array_index ((self)->crops, LmpCrop, index))

/* Choosing */

/* A tall object gets narrow crops, and so more of them. */
static int
choose_width (const LmpTrack *track)
{
  const LmpMark *mark = lmp_track_find (track, 0, 1, LMP_MARKS_WITH_BOX);

  return mark != NULL && mark->box.w < 0.7 * mark->box.h ? NARROWEST : CROP_HEIGHT;
}

static void
choose (LmpCropStrip *self)
{
  const LmpTrack *track = lmp_editor_get_track (self->editor);
  int width = gtk_widget_get_width (GTK_WIDGET (self));

  g_clear_pointer (&self->seen, lmp_annotation_free);
  g_array_unref (self->crops);
  if (track != NULL && gtk_widget_get_mapped (GTK_WIDGET (self))) {
    int count = MAX (width / (choose_width (track) + GAP), 1);

    self->seen = lmp_annotation_copy (lmp_editor_get_annotation (self->editor));
    self->id = track->id;
    self->pitch = (double) MAX (width + GAP, NARROWEST) / count;
    lmp_editor_get_range (self->editor, &self->first, &self->last);
    self->crops = lmp_crops_choose (track, self->first, self->last, count, self->items);
  } else {
    self->crops = g_array_new (FALSE, FALSE, sizeof (LmpCrop));
  }
  lmp_crop_loader_want (self->loader, self->crops);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_changed (LmpCropStrip *self)
{
  gint64 first, last;

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  lmp_editor_get_range (self->editor, &first, &last);
  if (self->seen == NULL || first != self->first || last != self->last ||
      lmp_editor_get_selected (self->editor) != self->id ||
      lmp_editor_get_track (self->editor) != lmp_annotation_find_track (self->seen, self->id))
    choose (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* Painting */

static GdkRGBA
get_named_colour (LmpCropStrip *self, const char *name)
{
  GdkRGBA colour = { 0 };

  gtk_style_context_lookup_color (gtk_widget_get_style_context (GTK_WIDGET (self)), name, &colour);
  return colour;
}

static void
paint_text (LmpCropStrip *self, GtkSnapshot *snapshot, const char *text, const GdkRGBA *colour,
            const graphene_rect_t *area)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), text);
  int width, height;

  pango_layout_get_pixel_size (layout, &width, &height);
  gtk_snapshot_push_clip (snapshot, area);
  gtk_snapshot_translate (snapshot,
                          &GRAPHENE_POINT_INIT (area->origin.x + (area->size.width - width) / 2,
                                                area->origin.y + (area->size.height - height) / 2));
  gtk_snapshot_append_layout (snapshot, layout, colour);
  gtk_snapshot_pop (snapshot);
}

/* The box, where it lies in the picture that lmp_portrait_crop() has made of its hull. */
static void
paint_outline (LmpCropStrip *self, GtkSnapshot *snapshot, const LmpMark *mark,
               const graphene_rect_t *area, double side)
{
  const LmpViewport *viewport =
      lmp_picture_get_viewport (lmp_view_get_picture (lmp_editor_get_view (self->editor)));
  LmpBox hull = lmp_mark_get_hull (mark);
  double scale = lmp_portrait_get_scale (&hull, viewport->pixel_aspect, side);
  cairo_t *cr = gtk_snapshot_append_cairo (snapshot, area);

  cairo_save (cr);
  cairo_translate (cr, area->size.width / 2, area->size.height / 2);
  cairo_scale (cr, scale * viewport->pixel_aspect, scale);
  cairo_rotate (cr, mark->angle * G_PI / 180);
  cairo_rectangle (cr, -mark->box.w / 2, -mark->box.h / 2, mark->box.w, mark->box.h);
  cairo_restore (cr);
  gdk_cairo_set_source_rgba (cr, lmp_colour_for_id (self->id));
  cairo_set_line_width (cr, 1);
  cairo_stroke (cr);
  cairo_destroy (cr);
}

static void
paint_picture (LmpCropStrip *self, GtkSnapshot *snapshot, const LmpMark *mark, float width,
               GdkRGBA ink)
{
  graphene_rect_t area = GRAPHENE_RECT_INIT (0, 0, width, CROP_HEIGHT);
  GdkTexture *texture = lmp_mark_has_box (mark) ? lmp_crop_loader_get (self->loader, mark) : NULL;
  float side = MAX (width, CROP_HEIGHT);

  if (texture == NULL) {
    gtk_snapshot_append_color (snapshot, &(GdkRGBA){ ink.red, ink.green, ink.blue, 0.08F }, &area);
    if (!lmp_mark_has_box (mark))
      paint_text (self, snapshot, "–", &ink, &area);
    return;
  }
  gtk_snapshot_push_clip (snapshot, &area);
  gtk_snapshot_append_texture (
      snapshot, texture,
      &GRAPHENE_RECT_INIT ((width - side) / 2, (CROP_HEIGHT - side) / 2, side, side));
  gtk_snapshot_pop (snapshot);
  paint_outline (self, snapshot, mark, &area, side);
}

/* Each kind has a sign as well as a colour. */
static void
paint_caption (LmpCropStrip *self, GtkSnapshot *snapshot, const LmpCrop *crop, float width,
               GdkRGBA ink)
{
  graphene_rect_t area = GRAPHENE_RECT_INIT (0, CROP_HEIGHT, width, CAPTION_HEIGHT);
  const char *sign = "", *style = NULL;

  if (lmp_track_is_reviewed (lmp_annotation_find_track (self->seen, self->id), crop->mark.frame)) {
    sign = "✓";
  } else if (crop->is_worst) {
    sign = "! ";
    style = "error";
  } else if (crop->mark.kind == LMP_MARK_DOUBTFUL) {
    sign = "? ";
    style = "warning";
  } else if (crop->mark.kind == LMP_MARK_PLACED) {
    sign = "◆";
  }
  if (crop->is_listed && !crop->is_worst) {
    GdkRGBA red = get_named_colour (self, "error_bg_color");

    gtk_snapshot_append_color (snapshot, &red,
                               &GRAPHENE_RECT_INIT (0, CROP_HEIGHT - GAP, width, GAP));
  }
  if (style != NULL) {
    g_autofree char *back = g_strconcat (style, "_bg_color", NULL);
    g_autofree char *front = g_strconcat (style, "_fg_color", NULL);
    GdkRGBA paper = get_named_colour (self, back);

    gtk_snapshot_append_color (snapshot, &paper, &area);
    ink = get_named_colour (self, front);
  }

  g_autofree char *text = g_strdup_printf ("%s%lld", sign, (long long) crop->mark.frame);
  paint_text (self, snapshot, text, &ink, &area);
}

static void
paint_cursor (LmpCropStrip *self, GtkSnapshot *snapshot, float width)
{
  GdkRGBA accent = get_named_colour (self, "accent_bg_color");
  GskRoundedRect outline;

  gsk_rounded_rect_init_from_rect (&outline, &GRAPHENE_RECT_INIT (0, 0, width, CROP_HEIGHT), 0);
  gtk_snapshot_append_border (snapshot, &outline,
                              (float[]){ CURSOR_WIDTH, CURSOR_WIDTH, CURSOR_WIDTH, CURSOR_WIDTH },
                              (GdkRGBA[]){ accent, accent, accent, accent });
}

static void
snapshot_strip (GtkWidget *widget, GtkSnapshot *snapshot)
{
  LmpCropStrip *self = LMP_CROP_STRIP (widget);
  gint64 frame = lmp_editor_get_position (self->editor);
  GdkRGBA ink;

  gtk_style_context_get_color (gtk_widget_get_style_context (widget), &ink);
  if (self->crops->len == 0)
    paint_text (
        self, snapshot, _ ("Select a track to see it at a glance"), &ink,
        &GRAPHENE_RECT_INIT (0, 0, gtk_widget_get_width (widget), gtk_widget_get_height (widget)));
  for (guint i = 0; i < self->crops->len; i++) {
    const LmpCrop *crop = CROP (self, i);
    float left = round (i * self->pitch), width = round ((i + 1) * self->pitch) - left - GAP;

    gtk_snapshot_save (snapshot);
    gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (left, 0));
    paint_picture (self, snapshot, &crop->mark, width, ink);
    paint_caption (self, snapshot, crop, width, ink);
    if (frame >= crop->first && frame <= crop->last)
      paint_cursor (self, snapshot, width);
    gtk_snapshot_restore (snapshot);
  }
}

/* The widget */

static void
on_pressed (LmpCropStrip *self, int presses, double x, double y)
{
  if (x >= 0 && x < self->pitch * self->crops->len)
    lmp_editor_seek (self->editor, CROP (self, (guint) (x / self->pitch))->mark.frame);
}

void
lmp_crop_strip_set_items (LmpCropStrip *self, const GArray *items)
{
  g_array_unref (self->items);
  self->items = g_array_copy ((GArray *) items);
  choose (self);
}

void
lmp_crop_strip_set_editor (LmpCropStrip *self, LmpEditor *editor)
{
  self->editor = editor;
  self->loader = lmp_crop_loader_new (editor);
  g_signal_connect_swapped (self->loader, "loaded", G_CALLBACK (gtk_widget_queue_draw), self);
  g_signal_connect_object (editor, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
}

static void
allocate (GtkWidget *widget, int width, int height, int baseline)
{
  choose (LMP_CROP_STRIP (widget));
}

static void
map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (lmp_crop_strip_parent_class)->map (widget);
  gtk_widget_queue_allocate (widget);
}

static void
lmp_crop_strip_finalize (GObject *object)
{
  LmpCropStrip *self = LMP_CROP_STRIP (object);

  g_clear_object (&self->loader);
  g_clear_pointer (&self->seen, lmp_annotation_free);
  g_array_unref (self->items);
  g_array_unref (self->crops);
  G_OBJECT_CLASS (lmp_crop_strip_parent_class)->finalize (object);
}

static void
lmp_crop_strip_class_init (LmpCropStripClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = lmp_crop_strip_finalize;
  widget_class->snapshot = snapshot_strip;
  widget_class->size_allocate = allocate;
  widget_class->map = map;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
lmp_crop_strip_init (LmpCropStrip *self)
{
  GtkGesture *click = gtk_gesture_click_new ();

  self->items = g_array_new (FALSE, FALSE, sizeof (LmpReviewItem));
  self->crops = g_array_new (FALSE, FALSE, sizeof (LmpCrop));
  g_signal_connect_swapped (click, "pressed", G_CALLBACK (on_pressed), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
  gtk_widget_set_size_request (GTK_WIDGET (self), -1, CROP_HEIGHT + CAPTION_HEIGHT);
}
