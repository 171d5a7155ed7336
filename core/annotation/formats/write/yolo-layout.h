/* What a YOLO dataset's folder has settled already, in classes.txt and data.yaml: the numbers of
 * its classes, and where its pictures go. Labels hold numbers, so classes are only ever added. */
#pragma once

#include "core/annotation/formats/write/writer.h"
#include "core/annotation/formats/yolo-description.h"

typedef struct {
  GPtrArray *classes;      /* their names, with those of the export */
  char *train, *val;       /* the folders of the pictures */
  guint listed;            /* how many of the classes classes.txt has */
  gboolean is_of_the_user; /* data.yaml is not Limpet's, and stays as it is */
} LmpYoloLayout;

/* Fills in @self, which is zeroed. It fails where the export would contradict those files. */
gboolean lmp_yolo_layout_read (LmpYoloLayout *self, const LmpExport *export, GError **error);
void lmp_yolo_layout_clear (LmpYoloLayout *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LmpYoloLayout, lmp_yolo_layout_clear)

/* Puts the two files into the dataset, where they have to change. */
gboolean lmp_yolo_layout_put (const LmpYoloLayout *self, LmpExport *export, gboolean validated,
                              GError **error);
