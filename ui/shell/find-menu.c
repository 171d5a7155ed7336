#include "ui/shell/find-menu.h"

#include <glib/gi18n.h>

#include "core/base/input.h"
#include "core/detect/cascade-file.h"
#include "core/jobs/faces/faces.h"
#include "ui/shell/chooser.h"
#include "ui/shell/open-menu.h"
#include "ui/shell/text.h"
#include "ui/shell/tuned.h"

#define CLASSES "classes:"
#define FILE_NAMED "file:"
#define MENU_KEY "lmp-find-menu"

typedef enum {
  IN_MAIN,
  IN_CASCADES,
  ELSEWHERE
} Place;

static const struct {
  const char *choice, *title;
  Place place;
} named[] = {
  { "", N_ ("Nothing"), ELSEWHERE },
  { "tuned", N_ ("As Set in Tune"), ELSEWHERE },
  { "faces", N_ ("Faces") },
  { CLASSES "person", N_ ("People") },
  { CLASSES "car,truck,bus,motorcycle,bicycle", N_ ("Vehicles") },
  { CLASSES "bird,cat,dog,horse,sheep,cow,elephant,bear,zebra,giraffe", N_ ("Animals") },
  { FILE_NAMED "profileface", N_ ("Faces in Profile"), IN_CASCADES },
  { FILE_NAMED "upperbody", N_ ("Heads and Shoulders"), IN_CASCADES },
  { FILE_NAMED "fullbody", N_ ("Whole People"), IN_CASCADES },
  { FILE_NAMED "frontalcatface", N_ ("Cats’ Faces"), IN_CASCADES },
};

char *
lmp_find_choice_new (const char *detector, const char *classes)
{
  if (detector != NULL ? g_str_equal (detector, LMP_FACE_CASCADE)
                       : g_str_equal (classes, LMP_FACE_CLASS))
    return g_strdup ("faces");
  return detector != NULL ? g_strconcat (FILE_NAMED, detector, NULL)
                          : g_strconcat (CLASSES, classes, NULL);
}

char *
lmp_find_choice_get_title (const char *choice)
{
  for (guint i = 0; i < G_N_ELEMENTS (named); i++)
    if (g_str_equal (choice, named[i].choice))
      return g_strdup (_ (named[i].title));
  return lmp_text_for_file (strchr (choice, ':') + 1);
}

static LmpSetting *
make_setting (const char *choice)
{
  LmpSetting *setting = lmp_setting_new (LMP_FACE_CASCADE);
  g_auto (LmpFindSettings) faces = lmp_find_settings_for_classes (LMP_FACE_CLASS);

  if (g_str_has_prefix (choice, CLASSES))
    lmp_setting_set_network (setting, choice + strlen (CLASSES), NULL);
  else if (lmp_name_has_suffix (choice, ".onnx"))
    lmp_setting_set_network (setting, "", choice + strlen (FILE_NAMED));
  else if (g_str_has_prefix (choice, FILE_NAMED))
    lmp_setting_set_cascade (setting, choice + strlen (FILE_NAMED), NULL);
  else if (lmp_find_settings_check_installed (&faces, NULL))
    lmp_setting_set_network (setting, LMP_FACE_CLASS, NULL);
  return setting;
}

LmpSetting *
lmp_find_choice_get_setting (const char *choice, GSettings *settings)
{
  g_autoptr (LmpSetting) plain = make_setting (choice);
  g_autoptr (LmpSetting) tuned = lmp_tuned_get (settings);
  gboolean was_tuned = tuned != NULL && (g_str_equal (choice, "tuned") ||
                                         (g_strcmp0 (tuned->name, plain->name) == 0 &&
                                          g_strcmp0 (tuned->classes, plain->classes) == 0 &&
                                          g_strcmp0 (tuned->model_path, plain->model_path) == 0));

  return lmp_setting_ref (was_tuned ? tuned : plain);
}

/* The menu */

typedef struct {
  LmpFindChosenFunc chosen;
  gpointer widget;
} Listener;

static void
tell (gpointer button, const char *choice)
{
  const Listener *listener = g_object_get_data (button, MENU_KEY);

  listener->chosen (listener->widget, choice);
}

static void
find (GSimpleAction *action, GVariant *choice, gpointer button)
{
  tell (button, g_variant_get_string (choice, NULL));
}

static void
on_file_chosen (gpointer button, const char *path)
{
  g_autofree char *choice = g_strconcat (FILE_NAMED, path, NULL);

  tell (button, choice);
}

static void
find_file (GSimpleAction *action, GVariant *parameter, gpointer button)
{
  lmp_choose_file (button,
                   &(LmpChoice){ GTK_FILE_CHOOSER_ACTION_OPEN, _ ("Open Detector"), NULL,
                                 _ ("Cascades and Networks"), "*.xml *.nvbin *.onnx" },
                   on_file_chosen);
}

static void
add_choice (GMenu *menu, const char *action, const char *choice)
{
  g_autofree char *title = lmp_find_choice_get_title (choice);

  lmp_menu_append_named (menu, title, action, g_variant_new_string (choice));
}

static void
add_named (GMenu *menu, const char *action, Place place)
{
  for (guint i = 0; i < G_N_ELEMENTS (named); i++)
    if (named[i].place == place)
      add_choice (menu, action, named[i].choice);
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

/* Takes over @names. */
static void
add_list (GMenu *menu, const char *action, const char *prefix, GStrv names)
{
  g_autoptr (GMenu) section = g_menu_new ();

  qsort (names, g_strv_length (names), sizeof *names, compare_names);
  for (char **name = names; *name != NULL; name++) {
    g_autofree char *choice = g_strconcat (prefix, *name, NULL);
    lmp_menu_append_named (section, *name, action, g_variant_new_string (choice));
  }
  g_menu_append_section (menu, NULL, G_MENU_MODEL (section));
  g_strfreev (names);
}

static GMenuModel *
make_menu (const char *view, gboolean offers_nothing)
{
  g_autofree char *action = g_strconcat (view, ".find", NULL);
  g_autofree char *file_action = g_strconcat (view, ".find-file", NULL);
  g_autoptr (GMenu) common = g_menu_new ();
  g_autoptr (GMenu) others = g_menu_new ();
  g_autoptr (GMenu) classes = g_menu_new ();
  g_autoptr (GMenu) cascades = g_menu_new ();
  GMenu *menu = g_menu_new ();

  if (offers_nothing)
    add_choice (common, action, "");
  add_named (common, action, IN_MAIN);
  add_list (classes, action, CLASSES, lmp_setting_list_classes ());
  add_named (cascades, action, IN_CASCADES);
  add_list (cascades, action, FILE_NAMED, lmp_cascade_list_stock ());
  g_menu_append_submenu (others, _ ("_Other Objects"), G_MENU_MODEL (classes));
  g_menu_append_submenu (others, _ ("_Stock Cascades"), G_MENU_MODEL (cascades));
  add_choice (others, action, "tuned");
  g_menu_append (others, _ ("Detector _File…"), file_action);
  g_menu_append_section (menu, NULL, G_MENU_MODEL (common));
  g_menu_append_section (menu, NULL, G_MENU_MODEL (others));
  return G_MENU_MODEL (menu);
}

void
lmp_find_menu_attach (GtkMenuButton *button, LmpView *view, gboolean is_lasting,
                      LmpFindChosenFunc chosen, gpointer widget)
{
  const GActionEntry entries[] = { { "find", find, "s", is_lasting ? "''" : NULL },
                                   { "find-file", find_file } };
  g_autoptr (GMenuModel) menu = make_menu (LMP_VIEW_GET_CLASS (view)->name, is_lasting);
  Listener listener = { chosen, widget };

  g_object_set_data_full (G_OBJECT (button), MENU_KEY, g_memdup2 (&listener, sizeof listener),
                          g_free);
  g_action_map_add_action_entries (lmp_view_get_actions (view), entries, G_N_ELEMENTS (entries),
                                   button);
  gtk_menu_button_set_menu_model (button, menu);
}
