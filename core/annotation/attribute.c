/* The attributes that classes declare. */
#include <math.h>
#include <string.h>

#include "core/annotation/annotation-private.h"
#include "core/base/input.h"

/* A choice that a file's values have made longer than this is text. */
#define MOST_ADMITTED_CHOICES 1000

static GPtrArray *
get_list (const LmpAnnotation *self, guint class_index)
{
  return self->attributes->pdata[class_index];
}

static gboolean
is_true (const char *value)
{
  return g_ascii_strcasecmp (value, "true") == 0;
}

static gboolean
is_flag (const char *value)
{
  return is_true (value) || g_ascii_strcasecmp (value, "false") == 0;
}

/* As JSON spells one, so that "007" stays the text that it is. */
static gboolean
is_plain_number (const char *value)
{
  return g_regex_match_simple ("^-?(0|[1-9][0-9]*)(\\.[0-9]+)?$", value,
                               G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0);
}

static gboolean
is_number (const char *value)
{
  char *end;

  return value[strspn (value, "0123456789+-.eE")] == '\0' &&
         isfinite (g_ascii_strtod (value, &end)) && *end == '\0';
}

static gboolean
is_storable (const char *value)
{
  return strlen (value) <= LMP_MAX_VALUE_BYTES && g_utf8_validate (value, -1, NULL);
}

gboolean
lmp_attribute_accepts (const LmpAttribute *self, const char *value)
{
  if (value == NULL || !is_storable (value))
    return FALSE;
  switch (self->type) {
  case LMP_ATTRIBUTE_CHOICE:
    return self->values != NULL && g_strv_contains (self->values, value);
  case LMP_ATTRIBUTE_FLAG:
    return is_flag (value);
  case LMP_ATTRIBUTE_NUMBER:
    return is_number (value);
  default:
    return TRUE;
  }
}

const char *
lmp_attribute_fit (const LmpAttribute *self, const char *value)
{
  if (!lmp_attribute_accepts (self, value))
    return NULL;
  if (self->type == LMP_ATTRIBUTE_FLAG)
    return is_true (value) ? "true" : "false";
  return value;
}

static void
clear_attribute (gpointer data)
{
  LmpAttribute *self = data;

  g_free ((char *) self->name);
  g_free ((char *) self->default_value);
  g_strfreev ((GStrv) self->values);
}

static void
release_attribute (gpointer self)
{
  g_atomic_rc_box_release_full (self, clear_attribute);
}

static GStrv
copy_distinct (const char *const *values)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  for (; values != NULL && *values != NULL; values++) {
    if (is_storable (*values) && g_hash_table_add (seen, (gpointer) *values))
      g_strv_builder_add (builder, *values);
  }
  return g_strv_builder_end (builder);
}

static GStrv
copy_storable (const char *const *values)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  for (; values != NULL && *values != NULL; values++) {
    if (is_storable (*values))
      g_strv_builder_add (builder, *values);
  }
  return g_strv_builder_end (builder);
}

/* NULL if @model cannot be an attribute. */
static LmpAttribute *
new_attribute (const LmpAttribute *model)
{
  gboolean is_choice = model->type == LMP_ATTRIBUTE_CHOICE;
  LmpAttribute *self = g_atomic_rc_box_new0 (LmpAttribute);

  self->name = lmp_input_make_line (model->name != NULL ? model->name : "");
  self->type = model->type;
  self->changes = model->changes != FALSE;
  self->values = (const char *const *) (is_choice ? copy_distinct : copy_storable) (model->values);
  self->radio = is_choice && model->radio;

  const char *const own[] = { [LMP_ATTRIBUTE_CHOICE] = self->values[0],
                              [LMP_ATTRIBUTE_FLAG] = "false",
                              [LMP_ATTRIBUTE_NUMBER] = "0",
                              [LMP_ATTRIBUTE_TEXT] = "" };
  const char *wanted = lmp_attribute_fit (self, model->default_value);
  self->default_value = g_strdup (wanted != NULL ? wanted : own[self->type]);
  if (*self->name == '\0' || !is_storable (self->name) || self->default_value == NULL)
    g_clear_pointer (&self, release_attribute);
  return self;
}

/* Puts @attribute (nullable), whose reference it takes, in the place @index of a class's list. */
static void
replace (LmpAnnotation *self, guint class_index, guint index, LmpAttribute *attribute)
{
  g_autoptr (GPtrArray) before = get_list (self, class_index);
  GPtrArray *list = g_ptr_array_new_with_free_func (release_attribute);

  for (guint i = 0; i < MAX (before->len, index + 1); i++) {
    if (i != index)
      g_ptr_array_add (list, g_atomic_rc_box_acquire (before->pdata[i]));
    else if (attribute != NULL)
      g_ptr_array_add (list, attribute);
  }
  self->attributes->pdata[class_index] = list;
}

guint
lmp_annotation_count_attributes (const LmpAnnotation *self, guint class_index)
{
  return get_list (self, class_index)->len;
}

const LmpAttribute *
lmp_annotation_get_attribute (const LmpAnnotation *self, guint class_index, guint index)
{
  return get_list (self, class_index)->pdata[index];
}

int
lmp_annotation_find_attribute (const LmpAnnotation *self, guint class_index, const char *name)
{
  const GPtrArray *list = get_list (self, class_index);

  for (guint i = 0; i < list->len; i++) {
    if (g_str_equal (((const LmpAttribute *) list->pdata[i])->name, name))
      return i;
  }
  return -1;
}

const LmpAttribute *
lmp_annotation_look_up_attribute (const LmpAnnotation *self, guint class_index, const char *name)
{
  int index = lmp_annotation_find_attribute (self, class_index, name);

  return index >= 0 ? lmp_annotation_get_attribute (self, class_index, index) : NULL;
}

gboolean
lmp_annotation_declare (LmpAnnotation *self, guint class_index, guint index,
                        const LmpAttribute *model)
{
  if (model == NULL) {
    replace (self, class_index, index, NULL);
    return TRUE;
  }
  LmpAttribute *attribute = new_attribute (model);
  if (attribute == NULL)
    return FALSE;
  int holder = lmp_annotation_find_attribute (self, class_index, attribute->name);
  if (index >= LMP_MAX_ATTRIBUTES || (holder >= 0 && holder != (int) index)) {
    release_attribute (attribute);
    return FALSE;
  }
  replace (self, class_index, index, attribute);
  return TRUE;
}

gboolean
lmp_annotation_add_attribute (LmpAnnotation *self, guint class_index, const LmpAttribute *attribute)
{
  return lmp_annotation_declare (self, class_index, get_list (self, class_index)->len, attribute);
}

gboolean
lmp_annotation_admit_value (LmpAnnotation *self, guint class_index, const char *name,
                            const char *value)
{
  g_autofree char *clean = lmp_input_make_line (name);
  int index = lmp_annotation_find_attribute (self, class_index, clean);

  if (!is_storable (value))
    return FALSE;
  if (index < 0) {
    LmpAttribute fresh = { clean, is_flag (value)           ? LMP_ATTRIBUTE_FLAG
                                  : is_plain_number (value) ? LMP_ATTRIBUTE_NUMBER
                                                            : LMP_ATTRIBUTE_TEXT };
    return lmp_annotation_add_attribute (self, class_index, &fresh);
  }

  LmpAttribute wider = *lmp_annotation_get_attribute (self, class_index, index);
  if (lmp_attribute_accepts (&wider, value))
    return TRUE;
  guint count = g_strv_length ((GStrv) wider.values);
  g_autofree const char **values = g_new0 (const char *, count + 2);
  if (wider.type == LMP_ATTRIBUTE_CHOICE && count < MOST_ADMITTED_CHOICES) {
    memcpy (values, wider.values, count * sizeof *values);
    values[count] = value;
  } else {
    wider.type = LMP_ATTRIBUTE_TEXT;
  }
  wider.values = values;
  return lmp_annotation_declare (self, class_index, index, &wider);
}

void
lmp_annotation_let_change (LmpAnnotation *self, guint class_index, guint index)
{
  LmpAttribute changing = *lmp_annotation_get_attribute (self, class_index, index);

  if (!changing.changes) {
    changing.changes = TRUE;
    lmp_annotation_declare (self, class_index, index, &changing);
  }
}

void
lmp_annotation_adopt_attributes (LmpAnnotation *self, guint class_index, const LmpAnnotation *other,
                                 guint other_index)
{
  for (guint i = 0; i < lmp_annotation_count_attributes (other, other_index); i++) {
    const LmpAttribute *theirs = lmp_annotation_get_attribute (other, other_index, i);
    int index = lmp_annotation_find_attribute (self, class_index, theirs->name);

    if (index < 0) {
      lmp_annotation_add_attribute (self, class_index, theirs);
      continue;
    }
    LmpAttribute ours = *lmp_annotation_get_attribute (self, class_index, index);
    if (ours.type != theirs->type && ours.type != LMP_ATTRIBUTE_TEXT) {
      ours.type = LMP_ATTRIBUTE_TEXT;
      ours.values = NULL;
      lmp_annotation_declare (self, class_index, index, &ours);
    }
    for (guint v = 0; theirs->type == LMP_ATTRIBUTE_CHOICE && theirs->values[v] != NULL; v++)
      lmp_annotation_admit_value (self, class_index, theirs->name, theirs->values[v]);
    if (theirs->changes)
      lmp_annotation_let_change (self, class_index, index);
  }
}
