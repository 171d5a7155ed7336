/* The readers of the formats that give boxes picture by picture. Each adds to @pictures what one
 * file says. */
#pragma once

#include "core/annotation/formats/read/datasets/bundle.h"
#include "core/annotation/formats/read/datasets/pictures.h"

gboolean lmp_read_coco (LmpPictures *pictures, const char *text, GError **error);
/* @name is that of the file in its bundle. */
gboolean lmp_read_voc (LmpPictures *pictures, const char *name, const char *text, GError **error);
/* One <image> of CVAT for images, which loses its children. cvat.c reads the file around it. */
gboolean lmp_read_cvat_image (LmpPictures *pictures, LmpElement *image, gint64 offset,
                              GError **error);
/* These two cut @text up as they read. */
gboolean lmp_read_cvat_images (LmpPictures *pictures, char *text, GError **error);
gboolean lmp_read_opencv (LmpPictures *pictures, char *text, GError **error);

/* YOLO's boxes are shares of a frame, so this takes all the label files in @names at once, and
 * finds their frames itself. @description (nullable) is the YAML file that the user chose. */
gboolean lmp_read_yolo (LmpPictures *pictures, LmpBundle *bundle, const GPtrArray *names,
                        const char *description, GError **error);
/* Whether @text has YOLO's rows, and no other's. */
gboolean lmp_text_is_yolo (const char *text);
