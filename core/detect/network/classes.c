#include "core/detect/network/classes.h"

#include "core/base/input.h"

#define LONGEST_NAME 100 /* characters */

const char *const lmp_coco_classes[] = { "person",        "bicycle",      "car",
                                         "motorcycle",    "airplane",     "bus",
                                         "train",         "truck",        "boat",
                                         "traffic light", "fire hydrant", "stop sign",
                                         "parking meter", "bench",        "bird",
                                         "cat",           "dog",          "horse",
                                         "sheep",         "cow",          "elephant",
                                         "bear",          "zebra",        "giraffe",
                                         "backpack",      "umbrella",     "handbag",
                                         "tie",           "suitcase",     "frisbee",
                                         "skis",          "snowboard",    "sports ball",
                                         "kite",          "baseball bat", "baseball glove",
                                         "skateboard",    "surfboard",    "tennis racket",
                                         "bottle",        "wine glass",   "cup",
                                         "fork",          "knife",        "spoon",
                                         "bowl",          "banana",       "apple",
                                         "sandwich",      "orange",       "broccoli",
                                         "carrot",        "hot dog",      "pizza",
                                         "donut",         "cake",         "chair",
                                         "couch",         "potted plant", "bed",
                                         "dining table",  "toilet",       "tv",
                                         "laptop",        "mouse",        "remote",
                                         "keyboard",      "cell phone",   "microwave",
                                         "oven",          "toaster",      "sink",
                                         "refrigerator",  "book",         "clock",
                                         "vase",          "scissors",     "teddy bear",
                                         "hair drier",    "toothbrush",   NULL };

static char
fold (char c)
{
  return c == '_' || c == '-' ? ' ' : g_ascii_tolower (c);
}

static gboolean
are_alike (const char *a, const char *b)
{
  for (; *a != '\0' && fold (*a) == fold (*b); a++)
    b++;
  return *a == *b;
}

int
lmp_classes_find (const char *const *classes, const char *name)
{
  int found = -1;

  for (int i = 0; classes[i] != NULL; i++) {
    if (g_str_equal (classes[i], name))
      return i;
    if (found < 0 && are_alike (classes[i], name))
      found = i;
  }
  return found;
}

/* Appends what the escape after the backslash at @at stands for, and returns its last character. */
static const char *
read_escape (const char *at, GString *name)
{
  int digits = at[1] == 'x' ? 2 : at[1] == 'u' ? 4 : at[1] == 'U' ? 8 : 0;
  gunichar code = 0;

  at++;
  if (digits == 0) {
    g_string_append_c (name, strchr ("nrt", *at) != NULL ? ' ' : *at);
    return at;
  }
  for (; digits > 0 && g_ascii_isxdigit (at[1]); digits--)
    code = code * 16 + g_ascii_xdigit_value (*++at);
  g_string_append_unichar (name, code != 0 && g_unichar_validate (code) ? code : ' ');
  return at;
}

/* Reads the string whose opening quote is at @cursor, and moves that past it. */
static char *
read_string (const char **cursor)
{
  g_autoptr (GString) name = g_string_new (NULL);
  const char *at = *cursor + 1;

  for (; *at != '\0' && *at != **cursor; at++) {
    if (*at == '\\' && at[1] != '\0')
      at = read_escape (at, name);
    else
      g_string_append_c (name, *at);
  }
  *cursor = *at != '\0' ? at + 1 : at;
  return lmp_input_fit (name->str, LONGEST_NAME);
}

GStrv
lmp_classes_parse (const char *text, int count)
{
  GStrv classes = g_new0 (char *, count + 1);
  guint64 next = 0;

  for (const char *at = text != NULL ? text : ""; *at != '\0';) {
    if (g_ascii_isdigit (*at)) {
      next = g_ascii_strtoull (at, (char **) &at, 10);
    } else if (*at == '\'' || *at == '"') {
      g_autofree char *name = read_string (&at);

      if (*at == ':') {
        next = g_ascii_strtoull (name, NULL, 10);
        continue;
      }
      if (next < (guint64) count && classes[next] == NULL && *name != '\0')
        classes[next] = g_steal_pointer (&name);
      next++;
    } else {
      at++;
    }
  }
  for (int i = 0; i < count; i++)
    if (classes[i] == NULL)
      classes[i] = g_strdup_printf ("%d", i);
  return classes;
}
