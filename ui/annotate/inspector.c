#include "ui/annotate/inspector.h"

#include <glib/gi18n.h>
#include <math.h>

#include "ui/annotate/attribute-fields.h"
#include "ui/annotate/box-numbers.h"
#include "ui/annotate/name-list.h"
#include "ui/shell/open-menu.h"

#define MAX_PARTNERS 20

struct _LmpInspector {
  AdwBin parent;

  GtkStack *stack;
  AdwStatusPage *empty_page;
  GtkWidget *track_controls;
  GtkEntry *name_entry;
  GtkDropDown *class_list;
  GtkStringList *classes;
  GtkLabel *state_label, *hint_label;
  GtkCheckButton *occluded_check, *turns_check;
  LmpAttributeFields *attribute_fields;
  LmpBoxNumbers *box_numbers;
  GtkMenuButton *merge_button, *swap_button;

  LmpEditor *editor;
  gboolean updating; /* the widgets are following the editor, not the user */
};

G_DEFINE_FINAL_TYPE (LmpInspector, lmp_inspector, ADW_TYPE_BIN)

static char *
describe_mark (const LmpMark *mark)
{
  int percent = lround (100 * mark->confidence);

  switch (mark->kind) {
  case LMP_MARK_PLACED:
    return g_strdup (_ ("Hand-placed"));
  case LMP_MARK_TRACKED:
    return g_strdup_printf (_ ("Tracked, %d%%"), percent);
  case LMP_MARK_DOUBTFUL:
    /* A box that the tracker did not find has no confidence to show. */
    return mark->confidence > 0 ? g_strdup_printf (_ ("Doubtful, %d%%"), percent)
                                : g_strdup (_ ("Doubtful"));
  case LMP_MARK_INTERPOLATED:
    return g_strdup (_ ("Interpolated"));
  case LMP_MARK_LOST:
    return g_strdup (_ ("Lost"));
  case LMP_MARK_ABSENT:
    return g_strdup (_ ("Absent"));
  default:
    return g_strdup (_ ("No box"));
  }
}

static const char *
get_hint (LmpInspector *self, const LmpTrack *track, const LmpMark *mark)
{
  if (lmp_editor_is_locked (self->editor, track->id))
    return _ ("This track is locked. Press X to unlock it.");
  if (lmp_mark_has_box (mark) && lmp_track_count_marks (track) == 1)
    return _ ("Go some frames ahead and drag around it again, or press Enter to track it.");
  if (lmp_mark_has_box (mark))
    return _ ("Shift+arrows move the box, and Ctrl+arrows resize it. Ctrl+drag draws it again.");
  if (mark->kind == LMP_MARK_ABSENT)
    return _ ("Ctrl+drag around it if it is back. A plain drag starts a new track.");
  return _ ("Drag around it to place it here. Shift+drag starts a new track instead.");
}

static void
update_classes (LmpInspector *self, const LmpAnnotation *annotation)
{
  guint count = lmp_annotation_count_classes (annotation);
  guint shown = g_list_model_get_n_items (G_LIST_MODEL (self->classes)), same = 0;

  while (same < MIN (count, shown) && g_str_equal (gtk_string_list_get_string (self->classes, same),
                                                   lmp_annotation_get_class (annotation, same)))
    same++;
  if (same < shown)
    gtk_string_list_splice (self->classes, same, shown - same, NULL);
  for (guint i = same; i < count; i++)
    gtk_string_list_append (self->classes, lmp_annotation_get_class (annotation, i));
}

static void
show_track (LmpInspector *self, const LmpAnnotation *annotation, const LmpTrack *track)
{
  LmpMark mark = lmp_editor_get_mark (self->editor);
  LmpTrack unnamed = { track->id, "", track->class_index };
  g_autofree char *placeholder = lmp_annotation_describe_track (annotation, &unnamed);
  g_autofree char *state = describe_mark (&mark);
  g_autofree char *typed =
      g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->name_entry))));

  /* Names are trimmed, and a space that has just been typed must stay. */
  if (!g_str_equal (typed, track->name))
    gtk_editable_set_text (GTK_EDITABLE (self->name_entry), track->name);
  if (g_strcmp0 (gtk_entry_get_placeholder_text (self->name_entry), placeholder) != 0)
    gtk_entry_set_placeholder_text (self->name_entry, placeholder);
  update_classes (self, annotation);
  gtk_drop_down_set_selected (self->class_list, track->class_index);
  g_object_set (self->state_label, "label", state, NULL);
  g_object_set (self->hint_label, "label", get_hint (self, track, &mark), NULL);
  gtk_check_button_set_active (self->occluded_check, mark.occluded);
  gtk_widget_set_sensitive (GTK_WIDGET (self->occluded_check), lmp_mark_has_box (&mark));
  gtk_check_button_set_active (self->turns_check, track->turns);
  gtk_widget_set_sensitive (self->track_controls, !lmp_editor_is_locked (self->editor, track->id));
  gtk_widget_set_sensitive (GTK_WIDGET (self->merge_button),
                            lmp_annotation_count_tracks (annotation) > 1);
}

static void
on_changed (LmpInspector *self)
{
  const LmpAnnotation *annotation = lmp_editor_get_annotation (self->editor);
  const LmpTrack *track = lmp_editor_get_track (self->editor);

  lmp_view_enable_action (lmp_editor_get_view (self->editor), "rename", track != NULL);
  gtk_stack_set_visible_child_name (self->stack, track != NULL ? "track" : "empty");
  self->updating = TRUE;
  if (track != NULL) {
    show_track (self, annotation, track);
  } else if (annotation != NULL) {
    adw_status_page_set_title (self->empty_page, lmp_annotation_count_tracks (annotation) > 0
                                                     ? _ ("Click or Draw a Box")
                                                     : _ ("Draw a Box"));
  }
  self->updating = FALSE;
}

static void
focus_picture (LmpInspector *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (lmp_view_get_picture (lmp_editor_get_view (self->editor))));
}

static gboolean
leave_field (GtkWidget *widget, GVariant *arguments, gpointer unused)
{
  focus_picture (LMP_INSPECTOR (widget));
  return GDK_EVENT_STOP;
}

static void
on_name_changed (LmpInspector *self)
{
  if (self->updating || lmp_editor_get_track (self->editor) == NULL)
    return;
  lmp_annotation_set_name (lmp_editor_edit_on (self->editor, _ ("Rename"), 0),
                           lmp_editor_get_selected (self->editor),
                           gtk_editable_get_text (GTK_EDITABLE (self->name_entry)));
  lmp_editor_commit (self->editor);
}

static void
on_class_chosen (LmpInspector *self)
{
  if (!self->updating && self->editor != NULL)
    gtk_widget_activate_action (GTK_WIDGET (self), "annotate.class", "i",
                                (int) gtk_drop_down_get_selected (self->class_list));
}

static void
on_occluded_toggled (LmpInspector *self)
{
  if (!self->updating)
    gtk_widget_activate_action (GTK_WIDGET (self), "annotate.occlude", NULL);
}

static void
on_turns_toggled (LmpInspector *self)
{
  guint id = lmp_editor_get_selected (self->editor);

  if (self->updating)
    return;
  lmp_annotation_set_turns (lmp_editor_edit (self->editor, _ ("Turning"), id), id,
                            gtk_check_button_get_active (self->turns_check));
  lmp_editor_commit (self->editor);
}

static void
rename_track (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_widget_grab_focus (GTK_WIDGET (LMP_INSPECTOR (self)->name_entry));
}

typedef struct {
  guint id;
  double distance;
} Partner;

static int
compare_partners (gconstpointer first, gconstpointer second)
{
  const Partner *a = first, *b = second;

  return (a->distance > b->distance) - (a->distance < b->distance);
}

/* How far @track is from the box @from at about its frame, with a frame counting as a pixel. */
static double
measure_distance (const LmpTrack *track, const LmpMark *from)
{
  const LmpMark *nearest = lmp_track_find_nearest_box (track, from->frame);
  LmpMark mark = lmp_track_get (track, from->frame);

  if (nearest == NULL)
    return INFINITY;
  if (!lmp_mark_has_box (&mark))
    mark = *nearest;
  return ABS (mark.frame - from->frame) +
         hypot (mark.box.x - from->box.x, mark.box.y - from->box.y);
}

/* The other tracks, the likeliest first. */
static void
fill_partner_menu (GtkMenuButton *button, gpointer data)
{
  LmpInspector *self = data;
  const LmpAnnotation *annotation = lmp_editor_get_annotation (self->editor);
  const LmpTrack *selected = lmp_editor_get_track (self->editor);
  LmpMark here = lmp_editor_get_mark (self->editor);
  const LmpMark *nearest = lmp_track_find_nearest_box (selected, here.frame);
  g_autoptr (GArray) partners = g_array_new (FALSE, FALSE, sizeof (Partner));
  g_autoptr (GMenu) menu = g_menu_new ();

  if (!lmp_mark_has_box (&here) && nearest != NULL)
    here.box = nearest->box;
  for (guint i = 0; i < lmp_annotation_count_tracks (annotation); i++) {
    const LmpTrack *track = lmp_annotation_get_track (annotation, i);
    if (track != selected)
      g_array_append_vals (partners, &(Partner){ track->id, measure_distance (track, &here) }, 1);
  }
  g_array_sort (partners, compare_partners);
  for (guint i = 0; i < MIN (partners->len, MAX_PARTNERS); i++) {
    guint id = g_array_index (partners, Partner, i).id;
    g_autofree char *name = lmp_editor_describe (self->editor, id);
    lmp_menu_append_named (menu, name,
                           button == self->merge_button ? "annotate.merge" : "annotate.swap",
                           g_variant_new_uint32 (id));
  }
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

void
lmp_inspector_set_editor (LmpInspector *self, LmpEditor *editor)
{
  static const GActionEntry entry = { "rename", rename_track };

  self->editor = editor;
  lmp_attribute_fields_set_editor (self->attribute_fields, editor);
  lmp_box_numbers_set_editor (self->box_numbers, editor);
  g_action_map_add_action_entries (lmp_view_get_actions (lmp_editor_get_view (editor)), &entry, 1,
                                   self);
  g_signal_connect_object (editor, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
}

static void
lmp_inspector_dispose (GObject *object)
{
  LMP_INSPECTOR (object)->updating = TRUE;
  G_OBJECT_CLASS (lmp_inspector_parent_class)->dispose (object);
}

static void
lmp_inspector_class_init (LmpInspectorClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = lmp_inspector_dispose;
  g_type_ensure (LMP_TYPE_ATTRIBUTE_FIELDS);
  g_type_ensure (LMP_TYPE_BOX_NUMBERS);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/limpet/Limpet/annotate/inspector.ui");
  gtk_widget_class_bind_template_child (widget_class, LmpInspector, stack);
  gtk_widget_class_bind_template_child (widget_class, LmpInspector, empty_page);
  gtk_widget_class_bind_template_child (widget_class, LmpInspector, name_entry);
  gtk_widget_class_bind_template_child (widget_class, LmpInspector, class_list);
  gtk_widget_class_bind_template_child (widget_class, LmpInspector, classes);
  gtk_widget_class_bind_template_child (widget_class, LmpInspector, state_label);
  gtk_widget_class_bind_template_child (widget_class, LmpInspector, hint_label);
  gtk_widget_class_bind_template_child (widget_class, LmpInspector, occluded_check);
  gtk_widget_class_bind_template_child (widget_class, LmpInspector, turns_check);
  gtk_widget_class_bind_template_child (widget_class, LmpInspector, track_controls);
  gtk_widget_class_bind_template_child (widget_class, LmpInspector, attribute_fields);
  gtk_widget_class_bind_template_child (widget_class, LmpInspector, box_numbers);
  gtk_widget_class_bind_template_child (widget_class, LmpInspector, merge_button);
  gtk_widget_class_bind_template_child (widget_class, LmpInspector, swap_button);
  gtk_widget_class_bind_template_callback (widget_class, on_name_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_class_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_occluded_toggled);
  gtk_widget_class_bind_template_callback (widget_class, focus_picture);
  gtk_widget_class_bind_template_callback (widget_class, on_turns_toggled);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Escape, 0, leave_field, NULL);
}

static void
lmp_inspector_init (LmpInspector *self)
{
  g_autoptr (GtkListItemFactory) factory = lmp_name_list_new_factory ();

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drop_down_set_factory (self->class_list, factory);
  gtk_menu_button_set_create_popup_func (self->merge_button, fill_partner_menu, self, NULL);
  gtk_menu_button_set_create_popup_func (self->swap_button, fill_partner_menu, self, NULL);
}
