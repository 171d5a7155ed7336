#include "core/annotation/annotation-private.h"
#include "core/base/input.h"

const char *
lmp_track_get_detail (const LmpTrack *self, const char *name, gint64 frame)
{
  return lmp_series_get (lmp_track_find_series (self, LMP_SERIES_DETAIL, name), frame);
}

void
lmp_annotation_set_detail (LmpAnnotation *self, guint id, const char *name, gint64 frame,
                           const char *value)
{
  LmpTrack *track = lmp_annotation_edit_track (self, id);

  if (track != NULL)
    lmp_track_set_series (track, LMP_SERIES_DETAIL, name, frame, LMP_LAST_FRAME, value);
}

const LmpElement *
lmp_annotation_get_kept (const LmpAnnotation *self)
{
  return self->kept;
}

static LmpElement *
edit_kept (LmpAnnotation *self)
{
  self->kept = lmp_element_unshare (self->kept);
  return self->kept;
}

void
lmp_annotation_keep (LmpAnnotation *self, const LmpElement *element)
{
  if (!lmp_element_is (element, "meta") || lmp_element_find (self->kept, "meta") == NULL)
    g_ptr_array_add (edit_kept (self)->children, lmp_element_ref (element));
}

static gboolean
is_shape (const LmpElement *element)
{
  return !lmp_element_is (element, "meta") && !lmp_element_is (element, "image");
}

guint
lmp_annotation_count_kept_shapes (const LmpAnnotation *self)
{
  guint count = 0;

  for (guint i = 0; i < self->kept->children->len; i++)
    count += is_shape (lmp_element_get_child (self->kept, i));
  return count;
}

/* Whether @text, as a file had it, has become the name @name. */
static gboolean
names (const char *text, const char *name)
{
  g_autofree char *clean = lmp_input_make_line (text);

  return g_str_equal (clean, name);
}

static gboolean
has_label (const LmpElement *element, const char *label)
{
  return is_shape (element) && names (lmp_element_get (element, "label", ""), label);
}

/* The parts of a skeleton are labels too, which name it as their parent. */
static void
rename_declared_label (LmpElement *element, const char *from, const char *to)
{
  gboolean is_label = lmp_element_is (element, "label");
  const char *field = *lmp_element_find_text (element, "parent") != '\0' ? "parent" : "name";

  for (guint i = 0; i < element->children->len; i++) {
    LmpElement *child = lmp_element_edit_child (element, i);

    if (!is_label)
      rename_declared_label (child, from, to);
    else if (lmp_element_is (child, field) && names (child->text, from))
      lmp_element_set_text (child, to);
  }
}

void
lmp_kept_rename_label (LmpAnnotation *self, const char *from, const char *to)
{
  for (guint i = 0; i < self->kept->children->len; i++) {
    const LmpElement *element = lmp_element_get_child (self->kept, i);

    if (lmp_element_is (element, "meta"))
      rename_declared_label (lmp_element_edit_child (edit_kept (self), i), from, to);
    else if (has_label (element, from))
      lmp_element_set (lmp_element_edit_child (edit_kept (self), i), "label", to);
  }
}

static void
fit_values (LmpElement *element, const char *name, const LmpAttribute *attribute)
{
  for (guint i = element->children->len; i-- > 0;) {
    const LmpElement *child = lmp_element_get_child (element, i);

    /* A child with a label is a part of a skeleton, and has attributes of its own. */
    if (!lmp_element_is (child, "attribute")) {
      if (lmp_element_get (child, "label", NULL) == NULL)
        fit_values (lmp_element_edit_child (element, i), name, attribute);
    } else if (names (lmp_element_get (child, "name", ""), name)) {
      if (attribute != NULL && lmp_attribute_accepts (attribute, child->text))
        lmp_element_set (lmp_element_edit_child (element, i), "name", attribute->name);
      else
        g_ptr_array_remove_index (element->children, i);
    }
  }
}

void
lmp_kept_change_attribute (LmpAnnotation *self, const char *label, const char *name,
                           const LmpAttribute *attribute)
{
  for (guint i = 0; i < self->kept->children->len; i++) {
    if (has_label (lmp_element_get_child (self->kept, i), label))
      fit_values (lmp_element_edit_child (edit_kept (self), i), name, attribute);
  }
}

void
lmp_annotation_drop_kept_shapes (LmpAnnotation *self, const char *spared)
{
  g_autoptr (LmpElement) before = self->kept;

  self->kept = lmp_element_new (before->name, NULL, NULL);
  for (guint i = 0; i < before->children->len; i++) {
    const LmpElement *element = lmp_element_get_child (before, i);

    if (!is_shape (element) || (spared != NULL && has_label (element, spared)))
      lmp_annotation_keep (self, element);
  }
}
