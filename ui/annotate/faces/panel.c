#include "ui/annotate/faces/panel.h"

#include <glib/gi18n.h>

#include "core/jobs/faces/doubts.h"
#include "core/jobs/faces/faces.h"
#include "ui/annotate/faces/dialog.h"
#include "ui/annotate/faces/people.h"
#include "ui/annotate/faces/preview.h"
#include "ui/annotate/faces/search-bar.h"

static const LmpEffect effects[] = { LMP_EFFECT_BLUR, LMP_EFFECT_PIXELATE, LMP_EFFECT_SOLID };

struct _LmpFacesPanel {
  GtkBox parent;

  LmpFaceSearchBar *search_bar;
  LmpPeople *people;
  GtkDropDown *mask_list;
  GtkStringList *mask_names;
  GtkCheckButton *ellipse_check;
  GtkRange *strength_scale;
  GtkMenuButton *doubts_button;

  LmpEditor *editor;
  gboolean is_new_document; /* the search bar has yet to hear of it */
};

G_DEFINE_FINAL_TYPE (LmpFacesPanel, lmp_faces_panel, GTK_TYPE_BOX)

static LmpRenderOptions
read_masks (LmpFacesPanel *self)
{
  LmpRenderOptions masks = lmp_faces_default_masks ();

  masks.effect = effects[gtk_drop_down_get_selected (self->mask_list)];
  masks.strength = (guint) gtk_range_get_value (self->strength_scale);
  masks.ellipse = gtk_check_button_get_active (self->ellipse_check);
  return masks;
}

static void
list_doubts (LmpFacesPanel *self)
{
  g_autoptr (GArray) doubts = lmp_faces_list_doubts (lmp_editor_get_annotation (self->editor));
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autofree char *title = g_strdup_printf (_ ("To Check: %u"), doubts->len);

  for (guint i = 0; i < doubts->len; i++) {
    const LmpFaceDoubt *doubt = &g_array_index (doubts, LmpFaceDoubt, i);
    g_autofree char *label =
        g_strdup_printf (_ ("Frames %lld–%lld: %s"), (long long) doubt->first,
                         (long long) doubt->last, lmp_face_doubt_describe (doubt));
    g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

    g_menu_item_set_action_and_target (item, "annotate.go-to", "(xu)",
                                       lmp_face_doubt_get_frame (doubt), doubt->id);
    g_menu_append_item (menu, item);
  }
  gtk_menu_button_set_label (self->doubts_button, title);
  gtk_menu_button_set_menu_model (self->doubts_button,
                                  doubts->len > 0 ? G_MENU_MODEL (menu) : NULL);
}

static void
update (LmpFacesPanel *self)
{
  LmpView *view = lmp_editor_get_view (self->editor);
  gboolean has_document = lmp_editor_get_document (self->editor) != NULL;
  gboolean is_on = has_document && gtk_widget_get_visible (GTK_WIDGET (self));
  LmpRenderOptions masks = read_masks (self);

  if (is_on && self->is_new_document) {
    self->is_new_document = FALSE;
    lmp_face_search_bar_begin (self->search_bar);
  }
  lmp_view_enable_action (view, "hide-faces", has_document);
  lmp_view_enable_action (view, "save-hidden",
                          is_on && lmp_face_search_bar_is_ready (self->search_bar));
  gtk_widget_set_sensitive (GTK_WIDGET (self->strength_scale), masks.effect != LMP_EFFECT_SOLID);
  lmp_preview_show (self->editor, is_on ? &masks : NULL);
  if (is_on && lmp_people_update (self->people))
    list_doubts (self);
}

static void
set_on (LmpFacesPanel *self, gboolean on)
{
  GActionMap *actions = lmp_view_get_actions (lmp_editor_get_view (self->editor));

  g_simple_action_set_state (G_SIMPLE_ACTION (g_action_map_lookup_action (actions, "hide-faces")),
                             g_variant_new_boolean (on));
  gtk_widget_set_visible (GTK_WIDGET (self), on);
  if (on)
    lmp_face_search_bar_begin (self->search_bar);
  else
    lmp_face_search_bar_stop (self->search_bar);
  update (self);
}

static void
change_hiding (GSimpleAction *action, GVariant *state, gpointer self)
{
  set_on (self, g_variant_get_boolean (state));
}

void
lmp_faces_panel_save (LmpFacesPanel *self)
{
  LmpRenderOptions masks = read_masks (self);

  lmp_faces_dialog_present (self->editor, &masks,
                            lmp_face_search_bar_has_searched (self->search_bar));
}

/* Earlier work on a video takes the place of its empty document a moment after it has opened. */
static void
on_replacing (LmpFacesPanel *self)
{
  self->is_new_document = TRUE;
}

static void
on_source_changed (LmpFacesPanel *self)
{
  if (gtk_widget_get_visible (GTK_WIDGET (self)))
    set_on (self, FALSE);
}

void
lmp_faces_panel_set_editor (LmpFacesPanel *self, LmpEditor *editor)
{
  static const GActionEntry entries[] = {
    { "hide-faces", .state = "false", .change_state = change_hiding },
  };
  LmpView *view = lmp_editor_get_view (editor);

  self->editor = editor;
  g_action_map_add_action_entries (lmp_view_get_actions (view), entries, G_N_ELEMENTS (entries),
                                   self);
  lmp_face_search_bar_set_editor (self->search_bar, editor);
  lmp_people_set_editor (self->people, editor);
  g_signal_connect_object (editor, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (editor, "replacing", G_CALLBACK (on_replacing), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (lmp_view_get_player (view), "source-changed",
                           G_CALLBACK (on_source_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_swapped (self->mask_list, "notify::selected", G_CALLBACK (update), self);
  g_signal_connect_swapped (self->ellipse_check, "toggled", G_CALLBACK (update), self);
  g_signal_connect_swapped (self->strength_scale, "value-changed", G_CALLBACK (update), self);
}

static void
lmp_faces_panel_class_init (LmpFacesPanelClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  g_type_ensure (LMP_TYPE_FACE_SEARCH_BAR);
  g_type_ensure (LMP_TYPE_PEOPLE);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/limpet/Limpet/annotate/faces/panel.ui");
  gtk_widget_class_bind_template_child (widget_class, LmpFacesPanel, search_bar);
  gtk_widget_class_bind_template_child (widget_class, LmpFacesPanel, people);
  gtk_widget_class_bind_template_child (widget_class, LmpFacesPanel, mask_list);
  gtk_widget_class_bind_template_child (widget_class, LmpFacesPanel, mask_names);
  gtk_widget_class_bind_template_child (widget_class, LmpFacesPanel, ellipse_check);
  gtk_widget_class_bind_template_child (widget_class, LmpFacesPanel, strength_scale);
  gtk_widget_class_bind_template_child (widget_class, LmpFacesPanel, doubts_button);
}

static void
lmp_faces_panel_init (LmpFacesPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  for (guint i = 0; i < G_N_ELEMENTS (effects); i++)
    gtk_string_list_append (self->mask_names, lmp_effect_get_label (effects[i]));
  gtk_range_set_range (self->strength_scale, 1, LMP_MAX_STRENGTH);
  gtk_range_set_increments (self->strength_scale, 1, 1);
  gtk_range_set_value (self->strength_scale, lmp_faces_default_masks ().strength);
}
