/* Imports. The first byte says which format is named, if any, and whether there is a video. */
#include "core/annotation/formats/read/import.h"

#include "core/annotation/formats/write/export.h"
#include "tests/fuzz/annotations.h"

#define NO_VIDEO 16

static const char *const formats[NO_VIDEO] = { NULL,     "csv", "mot",  "cvat", "boxes",
                                               "otb",    "vot", "coco", "yolo", "voc",
                                               "opencv", "mlt", "jsonl" };

/* What other programs and people write. */
static const char *const dialects[] = {
  "\xef\xbb\xbfRun 3\r\n\r\nh;w;y;x\r\n\"40\";30;20;10,5\r\nnan;nan;nan;nan\r\n# end\r\n",
  ",x,y,w,h\n0,1,2,3,4\n1,,,,\n",
  "# frame x y w h\n0 1 2 3 4\n",
  "1,2,9,2,9,8,1,8\n1,2,3,4\n2\nm3,2,3,4,0,5,9\n",
  "frame,x,y,w,h,neighbors,score\n0,1,2,9,9,3,0.5\n0,5,2,9,9,3,0.5\n2,1,2,9,9,3,0.5\n",
  "1\t-1\t2\t3\t9\t9\t0.5\t-1\t-1\t-1\n2 0 2 3 9 9 1 -1 -1 -1\n",
  ("<annotations><meta><task><size>9</size></task></meta><track id='0' label='a'>"
   "<box frame='1' xtl='1' ytl='2' xbr='9' ybr='8' rotation='30'><attribute>x</attribute></box>"
   "<box frame='3' xtl='1' ytl='2' xbr='7' ybr='8' keyframe='0'/>"
   "<box frame='6' xtl='1' ytl='2' xbr='9' ybr='9' outside='true'/></track></annotations>"),
  "frame,time,id,x,y,w,h,confidence,state,angle\n0,0,1,1,2,9,8,1,tracked,-30\n",
  "1,1,2,3,9,9,1,1,0.37\n",
  "10,6,18,12,16.5,14,8.5,8\n",
  ("<annotations><meta><job><start_frame>2</start_frame><frame_filter>step=2</frame_filter><labels>"
   "<label><name>a</name><color>#123456</color><attributes><attribute><name>p</name>"
   "<input_type>radio</input_type><values>x\ny</values></attribute></attributes></label>"
   "<label><name>b</name><parent>a</parent></label></labels></job></meta>"
   "<track id='0' label='a' group_id='1' source='file'>"
   "<box frame='2' xtl='1' ytl='2' xbr='9' ybr='8' z_order='1'><attribute name='p'>z</attribute>"
   "</box></track><track id='1' label='a'><skeleton frame='4'><points label='b' points='1,2'/>"
   "</skeleton></track><image id='4'><tag label='c'/><box xtl='1' ytl='2' xbr='9' ybr='8'/></image>"
   "</annotations>"),
  ("<annotations><image id='0' name='a_0.png' width='160' height='120'><tag label='b'/>"
   "<box label='a' xtl='1' ytl='2' xbr='9' ybr='8' rotation='30' group_id='2'>"
   "<attribute name='x'>1</attribute></box></image><image id='1' name='frame_000002'>"
   "<polygon label='a' points='1,2;3,4;5,9'/></image></annotations>"),
  ("<annotation><filename>0_jpg.rf.1f.jpg</filename><object><name>a</name><difficult>1</difficult>"
   "<bndbox><xmin>1</xmin><ymin>2</ymin><xmax>9</xmax><ymax>8</ymax></bndbox><attributes>"
   "<attribute><name>track_id</name><value>b</value></attribute></attributes></object></"
   "annotation>"),
  ("[{\"image_id\":1,\"category_id\":2,\"bbox\":[1,2,9,9],\"score\":0.5},\n"
   "{\"image_id\":2,\"segmentation\":[[1,2,9,2,5,8]],\"iscrowd\":1,\"attributes\":{\"a\":"
   "\"\\u00e9\"}}]"),
  "img/0.png 2 1 2 9 9 20 2 9 9\nimg/1.png 0\n",
  "0~=1 2 9 9 0;3~=5 2 9 9 0\n",
};

/* These need a video. */
static const char *const shares[] = {
  "0 0.5 0.5 0.1 0.2\n1 0.2 0.2 0.1 0.1 0.9 3\n",
  "2 0.5 0.1 0.6 0.2 0.5 0.38 0.4 0.28\n0 0.1 0.1 0.3 0.1 0.2 0.4\n",
};

static void
add_seed (GPtrArray *seeds, const char *text)
{
  for (char choice = 0; choice <= NO_VIDEO; choice += NO_VIDEO)
    g_ptr_array_add (seeds,
                     g_string_free_to_bytes (g_string_prepend_c (g_string_new (text), choice)));
}

void
fuzz_add_seeds (GPtrArray *seeds)
{
  static const char *const written[] = { "csv",         "boxes", "mot",   "mot-gt", "cvat",
                                         "cvat-images", "coco",  "jsonl", "mlt" };
  g_autoptr (LmpAnnotation) annotation = fuzz_make_annotation ();

  for (guint i = 0; i < G_N_ELEMENTS (written); i++) {
    const LmpFormat *format = lmp_format_find (written[i], NULL);
    LmpExportOptions options = { format, sample_memory_file ("", 0),
                                 .track = (format->traits & LMP_FORMAT_ONE_TRACK) != 0 };
    g_autofree char *text = NULL;

    g_assert_true (lmp_export_write (annotation, &options, &(LmpExportHooks){ NULL }, NULL, NULL));
    g_assert_true (g_file_get_contents (options.path, &text, NULL, NULL));
    add_seed (seeds, text);
  }
  for (guint i = 0; i < G_N_ELEMENTS (dialects); i++)
    add_seed (seeds, dialects[i]);
  for (guint i = 0; i < G_N_ELEMENTS (shares); i++)
    g_ptr_array_add (seeds,
                     g_string_free_to_bytes (g_string_prepend_c (g_string_new (shares[i]), 0)));
}

gboolean
fuzz_run (GBytes *input)
{
  gsize size;
  const guint8 *data = g_bytes_get_data (input, &size);

  if (size == 0)
    return FALSE;

  g_autoptr (LmpAnnotation) empty = sample_new (FUZZ_FRAMES);
  g_autoptr (GError) error = NULL;
  g_autoptr (LmpImport) import =
      lmp_import (sample_memory_file (data + 1, size - 1), formats[data[0] % NO_VIDEO],
                  data[0] & NO_VIDEO ? NULL : lmp_annotation_get_clip (empty), &error);
  if (import == NULL)
    return fuzz_check_refusal (error);
  fuzz_use_annotation (import->annotation);
  return TRUE;
}
