/* The YAML file that describes a YOLO dataset, most often "data.yaml". */
#pragma once

#include <glib.h>

typedef struct {
  GPtrArray *names;   /* of the classes, by number; a number that is left out is "class N" */
  char *root;         /* its "path", or NULL */
  char *train, *val;  /* NULL unless each is one text */
  gboolean has_train; /* of any kind */
  GPtrArray *subsets; /* every folder of pictures, or file that lists them */
  gboolean has_keypoints;
} LmpYoloDescription;

/* Start @self zeroed. An error names @path. */
gboolean lmp_yolo_description_read (LmpYoloDescription *self, const char *text, const char *path,
                                    GError **error);
void lmp_yolo_description_clear (LmpYoloDescription *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LmpYoloDescription, lmp_yolo_description_clear)

/* The folder of labels that goes with the folder @images. Free it with g_free(). */
char *lmp_yolo_locate_labels (const char *images);
