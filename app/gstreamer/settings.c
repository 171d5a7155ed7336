#include "app/gstreamer/settings.h"

#include <glib/gi18n-lib.h>
#include <limpet.h>

#include "core/base/reals.h"
#include "core/detect/find-settings.h"

enum {
  PROP_BOXES = 1,
  PROP_TARGETS,
  PROP_FIND,
  PROP_DEVICE,
  PROP_MIN_SCORE,
  PROP_DETAIL,
  PROP_EFFECT,
  PROP_STRENGTH,
  PROP_PADDING,
  PROP_SUBJECT,
  PROP_POST_MESSAGES,
  N_PROPS
};

/* Programs may use these numbers, so they never change. */
enum {
  EFFECT_NONE,
  EFFECT_BOXES,
  EFFECT_BLUR,
  EFFECT_PIXELATE,
  EFFECT_FOLLOW,
  EFFECT_SOLID,
};

static GType
register_effects (void)
{
  static const GEnumValue values[] = {
    { EFFECT_NONE, "Leave the picture as it is", "none" },
    { EFFECT_BOXES, "Draw boxes and labels", "boxes" },
    { EFFECT_BLUR, "Hide with a blur", "blur" },
    { EFFECT_PIXELATE, "Hide with large pixels", "pixelate" },
    { EFFECT_FOLLOW, "Crop and follow one object", "follow" },
    { EFFECT_SOLID, "Hide with black", "solid" },
    { 0 },
  };

  return g_enum_register_static ("GstLimpetTrackEffect", values);
}

void
lmp_gst_settings_install (GObjectClass *class)
{
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_CONSTRUCT | G_PARAM_STATIC_STRINGS;
  const GParamFlags live = flags | GST_PARAM_MUTABLE_PLAYING;
  GParamSpec *properties[N_PROPS] = {
    [PROP_BOXES] = g_param_spec_string (
        "boxes", "Boxes", "Targets on the next frame, as X,Y,W,H with ; between", NULL, live),
    [PROP_TARGETS] = g_param_spec_string ("targets", "Saved targets",
                                          "Target files to find, with ; between", NULL, live),
    [PROP_FIND] = g_param_spec_string (
        "find", "Classes",
        "Classes to find, such as face or person,car, or none; faces if an effect has nothing else",
        NULL, live),
    [PROP_DEVICE] = g_param_spec_string (
        "device", "Device", "The OpenCL device: its number, gpu, cpu, or part of its name", NULL,
        flags | GST_PARAM_MUTABLE_READY),
    [PROP_MIN_SCORE] =
        g_param_spec_double ("min-score", "Minimum score", "How sure the detector must be",
                             LMP_MIN_LEAST_SCORE, 1, LMP_DEFAULT_LEAST_SCORE, live),
    [PROP_DETAIL] = g_param_spec_double (
        "detail", "Detail", "At 2, objects of half the size are found, for four times the work",
        LMP_MIN_DETAIL, LMP_MAX_DETAIL, 1, live),
    [PROP_EFFECT] = g_param_spec_enum ("effect", "Effect", "What is done to the picture",
                                       register_effects (), EFFECT_NONE, live),
    [PROP_STRENGTH] = g_param_spec_uint ("strength", "Strength",
                                         "Of blur and pixelate; below 3 a face may be recognised",
                                         1, LMP_MAX_STRENGTH, LMP_DEFAULT_STRENGTH, live),
    [PROP_PADDING] = g_param_spec_double (
        "padding", "Padding", "How far a mask reaches past each side, as a share of its box", 0,
        LMP_MAX_PADDING, LMP_DEFAULT_PADDING, live),
    [PROP_SUBJECT] = g_param_spec_uint (
        "subject", "Subject", "The id to follow; 0 for the first target, or the largest object", 0,
        G_MAXUINT, 0, live),
    [PROP_POST_MESSAGES] = g_param_spec_boolean (
        "post-messages", "Post messages", "Post a message on the bus for each frame", TRUE, live),
  };

  g_object_class_install_properties (class, N_PROPS, properties);
}

static void
replace (char **text, const GValue *value)
{
  g_free (*text);
  *text = g_value_dup_string (value);
}

void
lmp_gst_settings_set (LmpGstSettings *self, guint id, const GValue *value)
{
  self->boxes_serial += id == PROP_BOXES;
  self->targets_serial += id == PROP_TARGETS;
  switch (id) {
  case PROP_BOXES:
    replace (&self->boxes, value);
    break;
  case PROP_TARGETS:
    replace (&self->targets, value);
    break;
  case PROP_FIND:
    replace (&self->find, value);
    break;
  case PROP_DEVICE:
    replace (&self->device, value);
    break;
  case PROP_MIN_SCORE:
    self->min_score = g_value_get_double (value);
    break;
  case PROP_DETAIL:
    self->detail = g_value_get_double (value);
    break;
  case PROP_EFFECT:
    self->effect = g_value_get_enum (value);
    break;
  case PROP_STRENGTH:
    self->strength = g_value_get_uint (value);
    break;
  case PROP_PADDING:
    self->padding = g_value_get_double (value);
    break;
  case PROP_SUBJECT:
    self->subject = g_value_get_uint (value);
    break;
  case PROP_POST_MESSAGES:
    self->post_messages = g_value_get_boolean (value);
    break;
  default:
    g_return_if_reached ();
  }
}

void
lmp_gst_settings_get (const LmpGstSettings *self, guint id, GValue *value)
{
  switch (id) {
  case PROP_BOXES:
    g_value_set_string (value, self->boxes);
    break;
  case PROP_TARGETS:
    g_value_set_string (value, self->targets);
    break;
  case PROP_FIND:
    g_value_set_string (value, self->find);
    break;
  case PROP_DEVICE:
    g_value_set_string (value, self->device);
    break;
  case PROP_MIN_SCORE:
    g_value_set_double (value, self->min_score);
    break;
  case PROP_DETAIL:
    g_value_set_double (value, self->detail);
    break;
  case PROP_EFFECT:
    g_value_set_enum (value, self->effect);
    break;
  case PROP_STRENGTH:
    g_value_set_uint (value, self->strength);
    break;
  case PROP_PADDING:
    g_value_set_double (value, self->padding);
    break;
  case PROP_SUBJECT:
    g_value_set_uint (value, self->subject);
    break;
  case PROP_POST_MESSAGES:
    g_value_set_boolean (value, self->post_messages);
    break;
  default:
    g_return_if_reached ();
  }
}

LmpGstSettings
lmp_gst_settings_copy (const LmpGstSettings *self)
{
  LmpGstSettings copy = *self;

  copy.boxes = g_strdup (self->boxes);
  copy.targets = g_strdup (self->targets);
  copy.find = g_strdup (self->find);
  copy.device = g_strdup (self->device);
  return copy;
}

void
lmp_gst_settings_clear (LmpGstSettings *self)
{
  g_clear_pointer (&self->boxes, g_free);
  g_clear_pointer (&self->targets, g_free);
  g_clear_pointer (&self->find, g_free);
  g_clear_pointer (&self->device, g_free);
}

gboolean
lmp_gst_settings_get_effect (const LmpGstSettings *self, LmpRenderOptions *options)
{
  static const LmpEffect effects[] = {
    [EFFECT_BOXES] = LMP_EFFECT_BOXES,       [EFFECT_BLUR] = LMP_EFFECT_BLUR,
    [EFFECT_PIXELATE] = LMP_EFFECT_PIXELATE, [EFFECT_FOLLOW] = LMP_EFFECT_FOLLOW,
    [EFFECT_SOLID] = LMP_EFFECT_SOLID,
  };

  *options = (LmpRenderOptions){ .effect = effects[self->effect],
                                 .track = self->subject,
                                 .padding = self->padding,
                                 .strength = self->strength };
  return self->effect != EFFECT_NONE;
}

/* The items of @list (nullable), without the spaces round them, and without empty ones. */
static GStrv
split (const char *list)
{
  g_auto (GStrv) items = g_strsplit (list != NULL ? list : "", ";", -1);
  g_autoptr (GStrvBuilder) kept = g_strv_builder_new ();

  for (char **item = items; *item != NULL; item++) {
    if (*g_strstrip (*item) != '\0')
      g_strv_builder_add (kept, *item);
  }
  return g_strv_builder_end (kept);
}

GArray *
lmp_gst_settings_parse_boxes (const LmpGstSettings *self, GError **error)
{
  g_autoptr (GArray) boxes = g_array_new (FALSE, FALSE, sizeof (LmpBox));
  g_auto (GStrv) items = split (self->boxes);
  double numbers[4];

  for (char **item = items; *item != NULL; item++) {
    if (!lmp_reals_read (*item, numbers, G_N_ELEMENTS (numbers)) || numbers[2] <= 0 ||
        numbers[3] <= 0) {
      g_autofree char *shown = g_utf8_make_valid (*item, -1);

      g_set_error (error, LIMPET_ERROR, LIMPET_ERROR_INVALID,
                   _ ("boxes: “%s” is not a box; write X,Y,W,H with a positive width and height, "
                      "and “;” between boxes"),
                   shown);
      return NULL;
    }
    g_array_append_vals (boxes, &(LmpBox){ numbers[0], numbers[1], numbers[2], numbers[3] }, 1);
  }
  return g_steal_pointer (&boxes);
}

GStrv
lmp_gst_settings_list_targets (const LmpGstSettings *self)
{
  return split (self->targets);
}

static gboolean
is_empty (const char *list)
{
  g_auto (GStrv) items = split (list);

  return items[0] == NULL;
}

/* An empty "find" counts as unset, so that a script's unset variable uncovers no face. */
gboolean
lmp_gst_settings_imply_faces (const LmpGstSettings *self)
{
  return self->effect != EFFECT_NONE && self->effect != EFFECT_BOXES && is_empty (self->find) &&
         is_empty (self->boxes) && is_empty (self->targets);
}
