#include "app/gstreamer/report.h"

#include <gst/video/video.h>
#include <limpet.h>
#include <math.h>

#define NO_CLASS "target"

static const char *
name_class (const LmpResult *result)
{
  return result->class_name != NULL ? result->class_name : NO_CLASS;
}

static GstStructure *
describe (const char *name, const LmpResult *result, const LmpBox *box)
{
  GstStructure *fields = gst_structure_new_empty (name);

  gst_structure_set (fields, "id", G_TYPE_UINT, result->id, NULL);
  gst_structure_set (fields, "class", G_TYPE_STRING, name_class (result), NULL);
  gst_structure_set (fields, "state", G_TYPE_STRING, lmp_state_to_string (result->state), NULL);
  gst_structure_set (fields, "confidence", G_TYPE_DOUBLE, result->confidence, NULL);
  gst_structure_set (fields, "x", G_TYPE_DOUBLE, box->x, "y", G_TYPE_DOUBLE, box->y, NULL);
  gst_structure_set (fields, "width", G_TYPE_DOUBLE, box->w, "height", G_TYPE_DOUBLE, box->h, NULL);
  return fields;
}

/* Where @box is in a picture that shows @crop. It is empty if it is not there. */
static LmpBox
move_into_crop (const LmpBox *box, const LmpLiveScene *scene, const LmpBox *crop)
{
  double x = scene->width / crop->w, y = scene->height / crop->h;
  LmpBox moved = { x * (box->x - crop->x), y * (box->y - crop->y), x * box->w, y * box->h };

  return lmp_box_clip (&moved, scene->width, scene->height);
}

/* FALSE if no whole pixel is left. */
static gboolean
set_region (GstVideoRegionOfInterestMeta *region, const LmpBox *box)
{
  region->x = lround (box->x);
  region->y = lround (box->y);
  region->w = lround (box->x + box->w) - region->x;
  region->h = lround (box->y + box->h) - region->y;
  return region->w > 0 && region->h > 0;
}

typedef struct {
  const LmpLiveScene *scene;
  const LmpBox *crop;
} View;

static gboolean
move_region (GstBuffer *buffer, GstMeta **meta, gpointer data)
{
  GstVideoRegionOfInterestMeta *region = (GstVideoRegionOfInterestMeta *) *meta;
  const View *view = data;

  if ((*meta)->info->api != GST_VIDEO_REGION_OF_INTEREST_META_API_TYPE)
    return TRUE;

  LmpBox box = move_into_crop (&(LmpBox){ region->x, region->y, region->w, region->h }, view->scene,
                               view->crop);
  if (!set_region (region, &box))
    *meta = NULL;
  return TRUE;
}

void
lmp_gst_report_regions (GstBuffer *buffer, const LmpLiveScene *scene, const LmpBox *crop)
{
  if (crop->w < scene->width)
    gst_buffer_foreach_meta (buffer, move_region, &(View){ scene, crop });
  for (guint i = 0; i < scene->results->len; i++) {
    const LmpResult *result = &g_array_index (scene->results, LmpResult, i);
    LmpBox box = move_into_crop (&result->box, scene, crop);
    GstVideoRegionOfInterestMeta place;

    if (result->state == LMP_STATE_LOST || !set_region (&place, &box))
      continue;

    GstVideoRegionOfInterestMeta *region = gst_buffer_add_video_region_of_interest_meta (
        buffer, name_class (result), place.x, place.y, place.w, place.h);
    region->id = result->id;
    region->parent_id = -1;
    gst_video_region_of_interest_meta_add_param (region, describe ("limpet", result, &box));
  }
}

static void
add_objects (GstStructure *fields, const GArray *results)
{
  GValue objects = G_VALUE_INIT;

  gst_value_array_init (&objects, results->len);
  for (guint i = 0; i < results->len; i++) {
    const LmpResult *result = &g_array_index (results, LmpResult, i);
    GValue object = G_VALUE_INIT;

    g_value_take_boxed (g_value_init (&object, GST_TYPE_STRUCTURE),
                        describe ("object", result, &result->box));
    gst_value_array_append_and_take_value (&objects, &object);
  }
  gst_structure_take_value (fields, "objects", &objects);
}

void
lmp_gst_report_frame (GstBaseTransform *element, GstBuffer *buffer, guint64 number,
                      const LmpLiveScene *scene, const LmpBox *crop)
{
  const GstSegment *segment = &element->segment;
  GstClockTime time = GST_BUFFER_PTS (buffer);
  GstClockTime stream_time = GST_CLOCK_TIME_NONE, running_time = GST_CLOCK_TIME_NONE;
  GstStructure *fields = gst_structure_new_empty ("limpettrack");

  if (segment->format == GST_FORMAT_TIME) {
    stream_time = gst_segment_to_stream_time (segment, GST_FORMAT_TIME, time);
    running_time = gst_segment_to_running_time (segment, GST_FORMAT_TIME, time);
  }
  gst_structure_set (fields, "frame", G_TYPE_UINT64, number, NULL);
  gst_structure_set (fields, "timestamp", G_TYPE_UINT64, time, NULL);
  gst_structure_set (fields, "stream-time", G_TYPE_UINT64, stream_time, NULL);
  gst_structure_set (fields, "running-time", G_TYPE_UINT64, running_time, NULL);
  gst_structure_set (fields, "width", G_TYPE_INT, scene->width, NULL);
  gst_structure_set (fields, "height", G_TYPE_INT, scene->height, NULL);
  gst_structure_set (fields, "crop-x", G_TYPE_DOUBLE, crop->x, NULL);
  gst_structure_set (fields, "crop-y", G_TYPE_DOUBLE, crop->y, NULL);
  gst_structure_set (fields, "zoom", G_TYPE_DOUBLE, scene->width / crop->w, NULL);
  add_objects (fields, scene->results);
  gst_element_post_message (GST_ELEMENT (element),
                            gst_message_new_element (GST_OBJECT (element), fields));
}

void
lmp_gst_report_failure (gpointer element, GstMessageType type, const GError *error)
{
  GQuark domain = GST_RESOURCE_ERROR;
  int code = GST_RESOURCE_ERROR_FAILED;

  if (g_error_matches (error, LIMPET_ERROR, LIMPET_ERROR_INVALID)) {
    code = GST_RESOURCE_ERROR_SETTINGS;
  } else if (g_error_matches (error, LIMPET_ERROR, LIMPET_ERROR_UNAVAILABLE)) {
    code = GST_RESOURCE_ERROR_NOT_FOUND;
  } else if (g_error_matches (error, LIMPET_ERROR, LIMPET_ERROR_FORMAT)) {
    domain = GST_STREAM_ERROR;
    code = GST_STREAM_ERROR_FORMAT;
  }
  gst_element_message_full (element, type, domain, code, g_utf8_make_valid (error->message, -1),
                            NULL, __FILE__, G_STRFUNC, __LINE__);
}
