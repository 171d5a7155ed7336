/* Finds objects in a frame, with a cascade or with networks. A finder belongs to its queue's
 * thread.
 *
 *   g_auto (LmpFindSettings) settings = lmp_find_settings_for_classes ("person,car");
 *   g_autoptr (LmpObjectFinder) finder = lmp_object_finder_new (queue, &settings, error);
 *
 *   lmp_image_upload (&image, queue, frame, LMP_IMAGE_COLOUR | LMP_IMAGE_OCTAVES);
 *   g_autoptr (GArray) objects = lmp_object_finder_find (finder, &image, error);
 */
#pragma once

#include "core/detect/find-settings.h"
#include "core/detect/object.h"
#include "core/image/image.h"

typedef struct LmpObjectFinder LmpObjectFinder;

/* Reads the models, and copies @settings. A model that is not in the store gives
 * LMP_ERROR_UNAVAILABLE, and a class that no model knows LMP_ERROR_INVALID. @queue must outlive the
 * finder. */
LmpObjectFinder *lmp_object_finder_new (LmpQueue *queue, const LmpFindSettings *settings,
                                        GError **error);
void lmp_object_finder_free (LmpObjectFinder *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpObjectFinder, lmp_object_finder_free)

/* A new array of LmpObject, best first, down to the minimum score. Boxes are clipped to the frame.
 * A cascade's score grows with the hits in a group: 4 give 0.5, and 12 give 0.75.
 *
 * @image needs LMP_IMAGE_COLOUR and LMP_IMAGE_OCTAVES. Frames may differ in size, but each new size
 * is planned anew. It finishes the queue. */
GArray *lmp_object_finder_find (LmpObjectFinder *self, const LmpImage *image, GError **error);
/* These do beforehand what would make the first frame slow: compile the kernels, and plan the
 * networks for frames of the size of @frame. */
gboolean lmp_object_finder_warm_up (LmpObjectFinder *self, GError **error);
gboolean lmp_object_finder_plan (LmpObjectFinder *self, const LmpFrame *frame, GError **error);

/* Classes are numbered from 0 in the order of the settings, without repeats. Their names are spelt
 * as the model spells them, and last as long as the finder. */
int lmp_object_finder_count_classes (const LmpObjectFinder *self);
const char *lmp_object_finder_get_class_name (const LmpObjectFinder *self, int class);
