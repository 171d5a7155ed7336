/* Attributes: what a class asks of each of its tracks besides boxes, such as a colour or a pose.
 *
 * Values are text: a choice is one of its values, a flag is "true" or "false", and a number has a
 * decimal point. A track has the default until it is given a value. When its class changes, it
 * keeps the values that fit an attribute of the same name there. */
#pragma once

#include "core/annotation/annotation.h"

#define LMP_MAX_ATTRIBUTES 1000 /* of one class */
#define LMP_MAX_VALUE_BYTES 65536

/* Project files store these numbers. */
typedef enum {
  LMP_ATTRIBUTE_CHOICE,
  LMP_ATTRIBUTE_FLAG, /* yes or no */
  LMP_ATTRIBUTE_NUMBER,
  LMP_ATTRIBUTE_TEXT,
} LmpAttributeType;

/* An annotation copies what it is given, and never gives back a NULL field. */
typedef struct {
  const char *name;
  LmpAttributeType type;
  gboolean changes;          /* along a track; otherwise a track has one value */
  const char *default_value; /* one that is NULL or does not fit becomes the type's own */
  /* Ends with NULL. Those of a choice. A number from CVAT has its least, its most and its step. */
  const char *const *values;
  gboolean radio; /* CVAT shows the choice as radio buttons */
} LmpAttribute;

/* Whether @value can be one of @self. A number may be empty. */
gboolean lmp_attribute_accepts (const LmpAttribute *self, const char *value);

/* A class's attributes have an order and distinct names. */
guint lmp_annotation_count_attributes (const LmpAnnotation *self, guint class_index);
const LmpAttribute *lmp_annotation_get_attribute (const LmpAnnotation *self, guint class_index,
                                                  guint index);
/* -1 if there is none. */
int lmp_annotation_find_attribute (const LmpAnnotation *self, guint class_index, const char *name);

/* It goes last. FALSE if its name is empty or taken, if it is a choice of nothing, or if the class
 * has too many. */
gboolean lmp_annotation_add_attribute (LmpAnnotation *self, guint class_index,
                                       const LmpAttribute *attribute);
/* Fails in the same way. Tracks keep the values that still fit, the old default among them. If the
 * attribute no longer changes, each keeps the value on its first box. */
gboolean lmp_annotation_change_attribute (LmpAnnotation *self, guint class_index, guint index,
                                          const LmpAttribute *attribute);
void lmp_annotation_remove_attribute (LmpAnnotation *self, guint class_index, guint index);

/* What @track has on @frame for the attribute @name; NULL if its class has no such attribute. */
const char *lmp_annotation_get_value (const LmpAnnotation *self, const LmpTrack *track,
                                      const char *name, gint64 frame);
/* A value that changes holds from @frame up to its next change, and one that is set on the first
 * box also holds before it. A fixed one holds everywhere. FALSE if @value does not fit. */
gboolean lmp_annotation_set_value (LmpAnnotation *self, guint id, const char *name, gint64 frame,
                                   const char *value);
/* The nearest frame beyond @frame in @direction (1 or -1) on which the value changes, or -1. */
gint64 lmp_track_find_value_change (const LmpTrack *self, const char *name, gint64 frame,
                                    int direction);

/* For a reader: sets a value as a file gives it, in the order of the track's frames. Whatever the
 * attribute lacks for that, it gets: it is declared, gains a choice, becomes text, or changes along
 * tracks. FALSE only past a limit, or with no name. */
gboolean lmp_annotation_take_value (LmpAnnotation *self, guint id, const char *name, gint64 frame,
                                    const char *value);
/* The same for the declaration alone, so that the attribute @name of a class accepts @value. */
gboolean lmp_annotation_admit_value (LmpAnnotation *self, guint class_index, const char *name,
                                     const char *value);
