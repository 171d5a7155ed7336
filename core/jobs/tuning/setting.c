#include "core/jobs/tuning/setting.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/detect/cascade-file.h"
#include "core/detect/network/stock.h"
#include "core/media/picture.h"

GStrv
lmp_setting_list_classes (void)
{
  return lmp_stock_network_list_classes ();
}

LmpSetting *
lmp_setting_new (const char *name)
{
  LmpSetting *self = g_atomic_rc_box_new0 (LmpSetting);

  self->name = g_strdup (name);
  self->options = lmp_detect_options_default ();
  self->least_score = LMP_DEFAULT_LEAST_SCORE;
  self->detail = 1;
  return self;
}

LmpSetting *
lmp_setting_copy (const LmpSetting *self)
{
  LmpSetting *copy = lmp_setting_new (NULL);

  lmp_setting_copy_detector (copy, self);
  copy->least_score = self->least_score;
  copy->detail = self->detail;
  copy->mask_path = g_strdup (self->mask_path);
  copy->options = self->options;
  if (copy->options.mask != NULL)
    lmp_frame_ref (copy->options.mask);
  return copy;
}

LmpSetting *
lmp_setting_ref (LmpSetting *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer self)
{
  lmp_setting_set_cascade (self, NULL, NULL);
  lmp_setting_set_mask (self, NULL);
}

void
lmp_setting_unref (LmpSetting *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

gboolean
lmp_setting_is_cut_by (const LmpSetting *self, int stages)
{
  return self->cascade != NULL && stages > 0 && stages < self->cascade->n_stages;
}

LmpSetting *
lmp_setting_cut (LmpSetting *self, int stages)
{
  if (!lmp_setting_is_cut_by (self, stages))
    return lmp_setting_ref (self);

  LmpSetting *copy = lmp_setting_copy (self);
  LmpCascade fields = *self->cascade;

  fields.n_stages = stages;
  fields.n_nodes = fields.stages[stages].first;
  lmp_cascade_unref (copy->cascade);
  /* The start of a sound cascade is sound. */
  copy->cascade = lmp_cascade_new (&fields, NULL);
  return copy;
}

void
lmp_setting_set_cascade (LmpSetting *self, const char *name, LmpCascade *cascade)
{
  g_free (self->name);
  g_clear_pointer (&self->classes, g_free);
  g_clear_pointer (&self->model_path, g_free);
  g_clear_pointer (&self->cascade, lmp_cascade_unref);
  self->name = g_strdup (name);
  self->cascade = cascade != NULL ? lmp_cascade_ref (cascade) : NULL;
}

void
lmp_setting_set_network (LmpSetting *self, const char *classes, const char *model_path)
{
  lmp_setting_set_cascade (self, NULL, NULL);
  self->classes = g_strdup (classes);
  self->model_path = g_strdup (model_path);
}

void
lmp_setting_copy_detector (LmpSetting *self, const LmpSetting *other)
{
  if (lmp_setting_is_network (other))
    lmp_setting_set_network (self, other->classes, other->model_path);
  else
    lmp_setting_set_cascade (self, other->name, other->cascade);
}

void
lmp_setting_set_mask (LmpSetting *self, const char *path)
{
  g_free (self->mask_path);
  g_clear_pointer (&self->options.mask, lmp_frame_unref);
  self->mask_path = g_strdup (path);
}

static gboolean
load_detector (LmpSetting *self, GError **error)
{
  if (lmp_setting_is_network (self)) {
    g_auto (LmpFindSettings) find = lmp_setting_to_find (self);

    return lmp_find_settings_check_installed (&find, error);
  }
  if (self->cascade == NULL)
    self->cascade = lmp_cascade_load (self->name, error);
  return self->cascade != NULL;
}

gboolean
lmp_setting_load (LmpSetting *self, GError **error)
{
  if (!load_detector (self, error))
    return FALSE;
  if (self->mask_path != NULL && self->options.mask == NULL)
    self->options.mask = lmp_picture_load (self->mask_path, error);
  lmp_setting_fit_sizes (self);
  return self->mask_path == NULL || self->options.mask != NULL;
}

void
lmp_setting_fit_sizes (LmpSetting *self)
{
  if (lmp_setting_is_network (self)) {
    self->options.min_height = MIN (self->options.min_width, 1);
    self->options.max_height = self->options.max_width > 0 ? LMP_MAX_FRAME_SIDE : 0;
  }
  if (self->cascade == NULL)
    return;

  double shape = (double) self->cascade->height / self->cascade->width;
  self->options.min_height = floor (self->options.min_width * shape);
  self->options.max_height = ceil (self->options.max_width * shape);
}

gboolean
lmp_setting_is_loaded (const LmpSetting *self)
{
  return (self->cascade != NULL || lmp_setting_is_network (self)) &&
         (self->mask_path == NULL || self->options.mask != NULL);
}

gboolean
lmp_setting_same_detector (const LmpSetting *a, const LmpSetting *b)
{
  return a->cascade == b->cascade && g_strcmp0 (a->classes, b->classes) == 0 &&
         g_strcmp0 (a->model_path, b->model_path) == 0;
}

LmpFindSettings
lmp_setting_to_find (const LmpSetting *self)
{
  LmpFindSettings find = lmp_setting_is_network (self) && *self->classes != '\0'
                             ? lmp_find_settings_for_classes (self->classes)
                             : lmp_find_settings_default ();

  find.model_path = g_strdup (self->model_path);
  find.cascade = self->cascade != NULL ? lmp_cascade_ref (self->cascade) : NULL;
  find.scan = self->options;
  if (find.scan.mask != NULL)
    lmp_frame_ref (find.scan.mask);
  find.least_score = self->cascade != NULL ? LMP_MIN_LEAST_SCORE : self->least_score;
  find.detail = self->detail;
  return find;
}

GVariant *
lmp_setting_to_variant (const LmpSetting *self)
{
  const LmpDetectOptions *o = &self->options;

  return g_variant_new_parsed (
      "{'cascade': <%^ay>, 'mask': <%^ay>, 'scale-factor': <%d>, 'min-width': <%i>,"
      " 'max-width': <%i>, 'scaling': <%s>, 'step': <%i>, 'region': <(%d, %d, %d, %d)>,"
      " 'largest': <%b>, 'min-neighbors': <%i>, 'group-tolerance': <%d>,"
      " 'classes': <%^ay>, 'model': <%^ay>, 'min-score': <%d>, 'detail': <%d>}",
      self->name != NULL ? self->name : "", self->mask_path != NULL ? self->mask_path : "",
      o->scale_factor, o->min_width, o->max_width, lmp_scaling_names[o->scaling], o->step,
      o->region.x, o->region.y, o->region.w, o->region.h, o->largest_only, o->min_neighbors,
      o->tolerance, self->classes != NULL ? self->classes : "",
      self->model_path != NULL ? self->model_path : "", self->least_score, self->detail);
}

LmpSetting *
lmp_setting_from_variant (GVariant *variant)
{
  const char *name = "", *mask = "", *scaling = "", *classes = "", *model = "";

  g_variant_lookup (variant, "classes", "^&ay", &classes);
  g_variant_lookup (variant, "model", "^&ay", &model);
  g_variant_lookup (variant, "cascade", "^&ay", &name);
  g_variant_lookup (variant, "mask", "^&ay", &mask);
  g_variant_lookup (variant, "scaling", "&s", &scaling);

  LmpSetting *self = lmp_setting_new (name);
  LmpDetectOptions *o = &self->options;
  if (*classes != '\0' || *model != '\0')
    lmp_setting_set_network (self, classes, *model != '\0' ? model : NULL);
  lmp_setting_set_mask (self, *mask != '\0' ? mask : NULL);
  for (int i = 0; lmp_scaling_names[i] != NULL; i++)
    if (g_str_equal (scaling, lmp_scaling_names[i]))
      o->scaling = i;
  g_variant_lookup (variant, "scale-factor", "d", &o->scale_factor);
  g_variant_lookup (variant, "min-width", "i", &o->min_width);
  g_variant_lookup (variant, "max-width", "i", &o->max_width);
  g_variant_lookup (variant, "step", "i", &o->step);
  g_variant_lookup (variant, "region", "(dddd)", &o->region.x, &o->region.y, &o->region.w,
                    &o->region.h);
  g_variant_lookup (variant, "largest", "b", &o->largest_only);
  g_variant_lookup (variant, "min-neighbors", "i", &o->min_neighbors);
  g_variant_lookup (variant, "group-tolerance", "d", &o->tolerance);
  g_variant_lookup (variant, "min-score", "d", &self->least_score);
  g_variant_lookup (variant, "detail", "d", &self->detail);
  lmp_setting_fit_sizes (self);
  return self;
}

static void
append_real (GString *text, const char *before, double value)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append (text, before);
  g_string_append (text, g_ascii_formatd (digits, sizeof digits, "%g", value));
}

/* Stock names read better bare. */
static void
append_name (GString *text, const char *before, const char *name)
{
  g_autofree char *quoted = g_shell_quote (name);
  gboolean is_word = name[strspn (name, G_CSET_a_2_z G_CSET_DIGITS "_,")] == '\0';

  g_string_append_printf (text, "%s%s", before, is_word ? name : quoted);
}

static void
append_flags_beyond_opencv (GString *text, const LmpSetting *self)
{
  const LmpDetectOptions *o = &self->options, defaults = lmp_detect_options_default ();

  if (!lmp_setting_is_network (self)) {
    if (o->tolerance != defaults.tolerance)
      append_real (text, " --group-tolerance ", o->tolerance);
    if (o->scaling != defaults.scaling)
      append_name (text, " --scaling ", lmp_scaling_names[o->scaling]);
    if (o->step != defaults.step)
      g_string_append_printf (text, " --step %d", o->step);
  }
  if (self->mask_path != NULL)
    append_name (text, " --mask ", self->mask_path);
  if (o->largest_only)
    g_string_append (text, " --largest");
}

char *
lmp_setting_format_flags (const LmpSetting *self)
{
  const LmpDetectOptions *o = &self->options, defaults = lmp_detect_options_default ();
  GString *text = g_string_new (NULL);

  if (lmp_setting_is_network (self)) {
    if (self->least_score != LMP_DEFAULT_LEAST_SCORE)
      append_real (text, " --min-score ", self->least_score);
    if (self->detail != 1)
      append_real (text, " --detail ", self->detail);
  } else {
    if (o->scale_factor != defaults.scale_factor)
      append_real (text, " --scale-factor ", o->scale_factor);
    if (o->min_neighbors != defaults.min_neighbors)
      g_string_append_printf (text, " --min-neighbors %d", o->min_neighbors);
  }
  if (o->min_width > 0)
    g_string_append_printf (text, " --min-size %dx%d", o->min_width, o->min_height);
  if (o->max_width > 0)
    g_string_append_printf (text, " --max-size %dx%d", o->max_width, o->max_height);
  if (o->region.w > 0)
    g_string_append_printf (text, " --region %.0f,%.0f,%.0f,%.0f", o->region.x, o->region.y,
                            o->region.w, o->region.h);
  append_flags_beyond_opencv (text, self);
  return g_string_free (text, FALSE);
}

char *
lmp_setting_format_command (const LmpSetting *self, const char *source)
{
  g_autofree char *flags = lmp_setting_format_flags (self);
  GString *text = g_string_new ("limpet-cli detect ");

  g_string_append (text, source);
  if (self->model_path != NULL)
    append_name (text, " --model ", self->model_path);
  if (!lmp_setting_is_network (self))
    append_name (text, " --cascade ", self->name);
  else if (*self->classes != '\0')
    append_name (text, " --find ", self->classes);
  g_string_append (text, flags);
  return g_string_free (text, FALSE);
}

char *
lmp_setting_format_opencv (const LmpSetting *self, GError **error)
{
  const LmpDetectOptions *o = &self->options;
  g_autofree char *path = lmp_cascade_find (self->name, error);

  if (path == NULL)
    return NULL;

  /* GVariant writes a string as Python reads one. */
  g_autoptr (GVariant) string =
      g_variant_ref_sink (g_variant_new_take_string (g_filename_display_name (path)));
  g_autoptr (GString) lacking = g_string_new (NULL);
  GString *text = g_string_new ("cascade = cv2.CascadeClassifier(");

  g_variant_print_string (string, text, FALSE);
  g_string_append (text, ")\nboxes = cascade.detectMultiScale(image");
  if (o->region.w > 0)
    g_string_append_printf (text, "[%.0f:%.0f, %.0f:%.0f]", o->region.y, o->region.y + o->region.h,
                            o->region.x, o->region.x + o->region.w);
  append_real (text, ", scaleFactor=", o->scale_factor);
  g_string_append_printf (text, ", minNeighbors=%d", o->min_neighbors);
  if (o->min_width > 0)
    g_string_append_printf (text, ", minSize=(%d, %d)", o->min_width, o->min_height);
  if (o->max_width > 0)
    g_string_append_printf (text, ", maxSize=(%d, %d)", o->max_width, o->max_height);
  g_string_append (text, ")\n");
  if (o->region.w > 0)
    g_string_append_printf (text, "boxes = [(x + %.0f, y + %.0f, w, h) for x, y, w, h in boxes]\n",
                            o->region.x, o->region.y);
  append_flags_beyond_opencv (lacking, self);
  if (lacking->len > 0)
    g_string_append_printf (text, "# %s%s\n", _ ("OpenCV has nothing for:"),
                            g_strdelimit (lacking->str, "\r\n", ' '));
  return g_string_free (text, FALSE);
}
