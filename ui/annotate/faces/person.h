/* What the grid of people shows of one track.
 *
 * Properties: "name", "hidden", and "portrait", a GdkPaintable that is NULL until it is loaded. */
#pragma once

#include <gtk/gtk.h>

#include "core/annotation/annotation.h"
#include "core/base/frame.h"

#define LMP_TYPE_PERSON (lmp_person_get_type ())
G_DECLARE_FINAL_TYPE (LmpPerson, lmp_person, LMP, PERSON, GObject)

#define LMP_PORTRAIT_SIDE 76

LmpPerson *lmp_person_new (guint id);
/* Follows its @track of @annotation. The portrait goes if another box now shows the person best. */
void lmp_person_update (LmpPerson *self, const LmpAnnotation *annotation, const LmpTrack *track);

guint lmp_person_get_id (LmpPerson *self);
/* The box that the portrait shows; its kind is LMP_MARK_NONE if the track has none. */
const LmpMark *lmp_person_get_mark (LmpPerson *self);
gboolean lmp_person_needs_portrait (LmpPerson *self);
/* @portrait is the crop of @mark, or NULL if its frame could not be read. It is ignored if @mark is
 * no longer the person's. */
void lmp_person_set_portrait (LmpPerson *self, const LmpMark *mark, const LmpFrame *portrait);
