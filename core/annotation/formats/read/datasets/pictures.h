/* The pictures that a dataset gives boxes for. Its reader lists them, and adds rows whose frame is
 * the index of their picture. frames.c then finds the frame that each picture shows, and placing.c
 * moves the rows there. */
#pragma once

#include "core/annotation/element.h"
#include "core/annotation/formats/read/reader.h"

#define LMP_NO_FRAME (-1)

typedef struct {
  const char *name; /* as the dataset gives it; kept in the reader's strings */
  guint line;
  int width, height; /* 0 if they are not told */
  gint64 id;         /* or LMP_NO_ID */
  /* Its frame is not sought: the reader has set it, or only the picture's file is there, which
   * still shows how pictures are numbered. */
  gboolean is_settled;
  gint64 frame; /* LMP_NO_FRAME if it is of another video */
} LmpPicture;

/* What the pictures of a Roboflow dataset went through, by its README. */
typedef enum {
  LMP_RESIZE_UNSAID,
  LMP_RESIZE_STRETCHED,
  LMP_RESIZE_REFRAMED, /* padded or cropped */
} LmpResize;

/* Ids that are text, such as "car_7", count down from here until the numbers are all known. */
#define LMP_FIRST_TEXT_ID (LMP_NO_ID - 1)

typedef struct {
  guint picture;
  LmpElement *element;
} LmpKeptShape;

typedef struct {
  LmpReader *reader;
  const LmpImportOptions *options;
  GArray *all;             /* of LmpPicture */
  gboolean ids_are_frames; /* of a CVAT task */
  gboolean are_results;    /* of a detector, which counts the frames that it is given from 1 */
  LmpResize resize;

  /*< private >*/
  GArray *kept;
  GPtrArray *values;         /* names and values in turn, for the row that was begun */
  const char *const *latest; /* those of the row before */
  GHashTable *ids;           /* the number of each track id that is text */
} LmpPictures;

void lmp_pictures_init (LmpPictures *self, LmpReader *reader, const LmpImportOptions *options);
void lmp_pictures_clear (LmpPictures *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LmpPictures, lmp_pictures_clear)

static inline LmpPicture *
lmp_pictures_get (const LmpPictures *self, guint index)
{
  return &g_array_index (self->all, LmpPicture, index);
}

/* Adds a picture that is named on the reader's line, and returns its index. A size that no picture
 * can have counts as not told. */
guint lmp_pictures_add (LmpPictures *self, const char *name, double width, double height,
                        gint64 id);
/* A hand-placed box on that line, and on @picture, with no place, class or id yet. */
LmpRow lmp_pictures_begin_row (LmpPictures *self, guint picture);
/* Gives the row that was begun an attribute. */
void lmp_pictures_add_value (LmpPictures *self, const char *name, const char *value);
/* Gives @row what a dataset says of its box under @name. Such names as "track_id", "occluded" and
 * "rotation" have their meaning, and the others are attributes. FALSE if it rejects the row. */
gboolean lmp_pictures_take_value (LmpPictures *self, LmpRow *row, const char *name,
                                  const char *value);
void lmp_pictures_add_row (LmpPictures *self, LmpRow *row);
/* Keeps @element, which gets the attribute "frame", if @picture is of the video. */
void lmp_pictures_keep (LmpPictures *self, guint picture, LmpElement *element);

/* Sets the frame of each picture. */
gboolean lmp_pictures_find_frames (LmpPictures *self, GError **error);
/* The size of the video's @frame. There must be a video. */
gboolean lmp_pictures_measure_frame (const LmpPictures *self, gint64 frame, int *width, int *height,
                                     GError **error);
/* Once they have frames, placing.c moves each row to that of its picture, and scales it to the
 * video. */
gboolean lmp_pictures_place_rows (LmpPictures *self, GError **error);
