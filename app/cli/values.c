#include "app/cli/values.h"

#include <glib/gi18n.h>

#include "app/cli/cli.h"
#include "core/base/frame.h"
#include "core/base/reals.h"

/* A value that a script has cut from a file may bring a space or a carriage return along. */
static gboolean
read_whole (const char *text, gint64 least, gint64 most, gint64 *number)
{
  g_autofree char *trimmed = g_strstrip (g_strdup (text));

  return g_ascii_string_to_signed (trimmed, 10, least, most, number, NULL);
}

/* Returns how many sides @text gives, or 0 if it is no size. */
static guint
read_size (const char *text, int least, int most, int *width, int *height)
{
  g_auto (GStrv) sides = g_regex_split_simple ("[xX,]|×", text, G_REGEX_RAW, 0);
  guint count = g_strv_length (sides);
  gint64 first, last;

  if (count < 1 || count > 2 || !read_whole (sides[0], least, most, &first) ||
      !read_whole (sides[count - 1], least, most, &last))
    return 0;
  *width = first;
  *height = last;
  return count;
}

static gboolean
parse_from (const char *flag, const char *text, int least, gint64 *number, GError **error)
{
  return text == NULL || read_whole (text, least, G_MAXINT, number) ||
         lmp_cli_usage_error (error, _ ("%s takes a whole number from %d, not “%s”"), flag, least,
                              text);
}

gboolean
lmp_cli_parse_frame (const char *flag, const char *text, gint64 *number, GError **error)
{
  *number = -1;
  return text == NULL || read_whole (text, 0, G_MAXINT64, number) ||
         lmp_cli_usage_error (error, _ ("%s takes a frame number from 0, not “%s”"), flag, text);
}

gboolean
lmp_cli_parse_part (const char *from, const char *to, LmpPart *part, GError **error)
{
  gint64 first, last;

  if (!lmp_cli_parse_frame ("--from", from, &first, error) ||
      !lmp_cli_parse_frame ("--to", to, &last, error))
    return FALSE;
  if (last >= 0 && last < first)
    return lmp_cli_usage_error (error, _ ("--to must not come before --from"));
  part->first = MAX (first, 0);
  part->frames = last >= 0 && last < G_MAXINT64 ? last - part->first + 1 : 0;
  return TRUE;
}

gboolean
lmp_cli_parse_whole (const char *flag, const char *text, int *number, GError **error)
{
  gint64 value = *number;
  gboolean parsed = parse_from (flag, text, 0, &value, error);

  *number = value;
  return parsed;
}

gboolean
lmp_cli_parse_count (const char *flag, const char *text, guint *number, GError **error)
{
  gint64 value = *number;
  gboolean parsed = parse_from (flag, text, 1, &value, error);

  *number = value;
  return parsed;
}

gboolean
lmp_cli_parse_real (const char *flag, const char *text, double *number, GError **error)
{
  return text == NULL || lmp_reals_read (text, number, 1) ||
         lmp_cli_usage_error (error, _ ("%s takes a number with a decimal point, not “%s”"), flag,
                              text);
}

gboolean
lmp_cli_parse_choice (const char *flag, const char *text, const char *const *names, int *index,
                      GError **error)
{
  if (text == NULL)
    return TRUE;
  for (int i = 0; names[i] != NULL; i++) {
    if (g_ascii_strcasecmp (text, names[i]) == 0) {
      *index = i;
      return TRUE;
    }
  }

  g_autofree char *list = g_strjoinv (", ", (GStrv) names);
  return lmp_cli_usage_error (error, _ ("%s takes one of %s, not “%s”"), flag, list, text);
}

gboolean
lmp_cli_parse_size (const char *flag, const char *text, int *width, int *height, GError **error)
{
  return text == NULL || read_size (text, 0, G_MAXINT, width, height) > 0 ||
         lmp_cli_usage_error (error, _ ("%s takes a size such as 40x40, not “%s”"), flag, text);
}

gboolean
lmp_cli_parse_picture_size (const char *flag, const char *text, int least, int *width, int *height,
                            GError **error)
{
  return text == NULL || read_size (text, least, LMP_MAX_FRAME_SIDE, width, height) == 2 ||
         lmp_cli_usage_error (
             error, _ ("%s takes a size such as 640x480, with sides from %d to %d, not “%s”"), flag,
             least, LMP_MAX_FRAME_SIDE, text);
}

gboolean
lmp_cli_parse_box (const char *flag, const char *text, LmpBox *box, GError **error)
{
  if (text == NULL)
    return TRUE;

  g_autofree char *trimmed = g_strstrip (g_strdup (text));
  double numbers[4];

  if (!lmp_reals_read (text, numbers, G_N_ELEMENTS (numbers)))
    return lmp_cli_usage_error (error, _ ("%s takes four numbers, X,Y,W,H, not “%s”"), flag, text);
  if (numbers[2] <= 0 || numbers[3] <= 0)
    return lmp_cli_usage_error (error, _ ("%s %s has no width or no height"), flag, trimmed);
  *box = (LmpBox){ numbers[0], numbers[1], numbers[2], numbers[3] };
  return TRUE;
}
