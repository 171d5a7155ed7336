#include "core/annotation/formats/read/sniff.h"

#include <string.h>

#include "core/annotation/formats/read/datasets/formats.h"

#define SPACES " \t\r\n"
#define SAMPLE_BYTES 4096

#define LINE "(^|[\\r\\n])[ \\t]*"
#define NUMBER "-?[0-9.,]+%?"
#define KEYFRAME LINE "\"?-?[0-9][0-9:.,]*[^\\s=]? ?= ?" NUMBER " +" NUMBER " +" NUMBER " +" NUMBER
#define SAMPLE_LINE "\\.(jpe?g|png|bmp|p[gp]m|tiff?|webp)[ \\t]+[0-9]+([ \\t]+" NUMBER "){4}"
/* No JSON, but it is meant as such, and its reader names the fault. */
#define JSON_AFTER_REMARKS "^((//|#|```)[^\\r\\n]*\\s+)+(\\[\\s*)?\\{\\s*\""
#define XML_PREAMBLE "^(\\s|<\\?.*?\\?>|<!--.*?-->|<!DOCTYPE.*?>)*+"

static gboolean
matches (const char *pattern, const char *sample)
{
  return g_regex_match_simple (pattern, sample, G_REGEX_RAW | G_REGEX_CASELESS | G_REGEX_DOTALL, 0);
}

static gboolean
has_tag (const char *text, const char *opening)
{
  while ((text = strstr (text, opening)) != NULL) {
    text += strlen (opening);
    if (strchr (SPACES ">", *text) != NULL)
      return TRUE;
  }
  return FALSE;
}

LmpSyntax
lmp_sniff (const char *text)
{
  const char *start = text + strspn (text, SPACES);
  g_autofree char *sample = g_strndup (start, SAMPLE_BYTES);

  if (*start == '<' && matches (XML_PREAMBLE "<annotation[\\s>/]", sample))
    return LMP_SYNTAX_VOC;
  if (*start == '<')
    return has_tag (text, "<image") && !has_tag (text, "<track") ? LMP_SYNTAX_CVAT_IMAGES
                                                                 : LMP_SYNTAX_CVAT;
  if (*start == '{' || matches (JSON_AFTER_REMARKS, sample))
    return matches ("^\\{[^\\r\\n[]*\\}[ \\t]*([\\r\\n]|$)", sample) ? LMP_SYNTAX_JSONL
                                                                     : LMP_SYNTAX_COCO;
  if (matches ("^\\[\\s*[]{]", sample))
    return LMP_SYNTAX_COCO;
  if (matches (KEYFRAME, sample))
    return LMP_SYNTAX_MLT;
  if (matches (SAMPLE_LINE, sample))
    return LMP_SYNTAX_OPENCV;
  return lmp_text_is_yolo (text) ? LMP_SYNTAX_YOLO : LMP_SYNTAX_UNKNOWN;
}
