/* Cascades as files, and the stock ones by name. Safe to call from any thread. */
#pragma once

#include "core/detect/cascade.h"

#define LMP_MAX_CASCADE_FILE_MIB 32
/* The stock cascade that finds faces where no other detector is named. */
#define LMP_FACE_CASCADE "frontalface_default"

typedef enum {
  LMP_CASCADE_XML,     /* OpenCV's current XML */
  LMP_CASCADE_OLD_XML, /* "opencv-haar-classifier": read, never written */
  LMP_CASCADE_NVBIN,   /* NVIDIA's binary format, for Haar only */
} LmpCascadeFormat;

/* Loads a stock cascade by its short name, such as "frontalface_default" or "lbp_frontalface", or
 * else a file of any format. Errors name the file, the place and the cause. */
LmpCascade *lmp_cascade_load (const char *name_or_path, GError **error);

/* The file that lmp_cascade_load() would read. */
char *lmp_cascade_find (const char *name_or_path, GError **error);
/* The short names of the stock cascades that are installed, sorted. */
GStrv lmp_cascade_list_stock (void);

/* Reads a file, and tells its @format (nullable). */
LmpCascade *lmp_cascade_read (const char *path, LmpCascadeFormat *format, GError **error);
/* The same from memory. The format is told from the content. */
LmpCascade *lmp_cascade_parse (GBytes *bytes, LmpCascadeFormat *format, GError **error);

/* The contents of a file. No format holds a floor; a carried sum is written as
 * lmp_cascade_restart_sums() leaves it. */
GBytes *lmp_cascade_serialize (LmpCascade *self, LmpCascadeFormat format, GError **error);
