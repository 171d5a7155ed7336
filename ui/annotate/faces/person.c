#include "ui/annotate/faces/person.h"

#include "core/jobs/faces/portrait.h"
#include "ui/annotate/faces/preview.h"

struct _LmpPerson {
  GObject parent;

  guint id;
  char *name;
  gboolean hidden;
  LmpMark mark;
  GdkTexture *portrait;
  gboolean needs_portrait;
};

enum {
  PROP_NAME = 1,
  PROP_HIDDEN,
  PROP_PORTRAIT,
};

G_DEFINE_FINAL_TYPE (LmpPerson, lmp_person, G_TYPE_OBJECT)

LmpPerson *
lmp_person_new (guint id)
{
  LmpPerson *self = g_object_new (LMP_TYPE_PERSON, NULL);

  self->id = id;
  return self;
}

static gboolean
shows (LmpPerson *self, const LmpMark *mark)
{
  return mark->frame == self->mark.frame && lmp_box_equal (&mark->box, &self->mark.box);
}

void
lmp_person_update (LmpPerson *self, const LmpAnnotation *annotation, const LmpTrack *track)
{
  const LmpMark *clearest = lmp_portrait_choose (track), none = { 0 };

  if (!shows (self, clearest != NULL ? clearest : &none)) {
    self->mark = clearest != NULL ? *clearest : none;
    self->needs_portrait = clearest != NULL;
    g_clear_object (&self->portrait);
    g_object_notify (G_OBJECT (self), "portrait");
  }
  g_free (self->name);
  self->name = lmp_annotation_describe_track (annotation, track);
  self->hidden = !track->left_visible;
  g_object_notify (G_OBJECT (self), "name");
  g_object_notify (G_OBJECT (self), "hidden");
}

guint
lmp_person_get_id (LmpPerson *self)
{
  return self->id;
}

const LmpMark *
lmp_person_get_mark (LmpPerson *self)
{
  return &self->mark;
}

gboolean
lmp_person_needs_portrait (LmpPerson *self)
{
  return self->needs_portrait;
}

void
lmp_person_set_portrait (LmpPerson *self, const LmpMark *mark, const LmpFrame *portrait)
{
  if (!shows (self, mark))
    return;
  self->needs_portrait = FALSE;
  g_clear_object (&self->portrait);
  self->portrait = portrait != NULL ? lmp_texture_new_for_frame (portrait) : NULL;
  g_object_notify (G_OBJECT (self), "portrait");
}

static void
lmp_person_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  LmpPerson *self = LMP_PERSON (object);

  if (id == PROP_NAME)
    g_value_set_string (value, self->name);
  else if (id == PROP_HIDDEN)
    g_value_set_boolean (value, self->hidden);
  else
    g_value_set_object (value, self->portrait);
}

static void
lmp_person_finalize (GObject *object)
{
  g_free (LMP_PERSON (object)->name);
  g_clear_object (&LMP_PERSON (object)->portrait);
  G_OBJECT_CLASS (lmp_person_parent_class)->finalize (object);
}

static void
lmp_person_class_init (LmpPersonClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS (class);
  const GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;

  object_class->get_property = lmp_person_get_property;
  object_class->finalize = lmp_person_finalize;
  g_object_class_install_property (object_class, PROP_NAME,
                                   g_param_spec_string ("name", NULL, NULL, NULL, flags));
  g_object_class_install_property (object_class, PROP_HIDDEN,
                                   g_param_spec_boolean ("hidden", NULL, NULL, FALSE, flags));
  g_object_class_install_property (
      object_class, PROP_PORTRAIT,
      g_param_spec_object ("portrait", NULL, NULL, GDK_TYPE_PAINTABLE, flags));
}

static void
lmp_person_init (LmpPerson *self)
{
}
