#include "core/annotation/formats/read/cvat-meta.h"

#include <glib/gi18n.h>
#include <string.h>

#define TASK(tasks, index) (&g_array_index (tasks, LmpCvatTask, index))
#define STEP_PREFIX "step="
/* Decoders differ by so many frames in where a video ends. */
#define LOOSE_END 2

void
lmp_cvat_meta_start (LmpReader *reader, GArray *tasks, const char *element)
{
  const gint64 none = LMP_CVAT_UNSAID;
  LmpCvatTask task = {
    g_str_equal (element, "job"), none, "", "", "", none, 0, none, 1, none, none, none
  };

  g_array_append_val (tasks, task);
}

static gint64 *
find_number (LmpCvatTask *task, const char *parent, const char *element)
{
  const struct {
    const char *parent, *element;
    gint64 *number;
  } fields[] = {
    { "task", "id", &task->id },
    { "task", "size", &task->size },
    { "task", "start_frame", &task->start },
    { "task", "stop_frame", &task->stop },
    { "task", "frame_filter", &task->step },
    { "segment", "stop", &task->last_segment },
    { "original_size", "width", &task->width },
    { "original_size", "height", &task->height },
  };

  for (guint i = 0; i < G_N_ELEMENTS (fields); i++) {
    if (g_str_equal (parent, fields[i].parent) && g_str_equal (element, fields[i].element))
      return fields[i].number;
  }
  return NULL;
}

gboolean
lmp_cvat_meta_take (LmpReader *reader, GArray *tasks, const char *parent, const char *element,
                    const char *text, GError **error)
{
  guint index;

  if (g_str_equal (parent, "label") && g_str_equal (element, "name"))
    return lmp_reader_add_class (reader, text, &index, error);
  if (tasks->len == 0)
    lmp_cvat_meta_start (reader, tasks, "task");
  LmpCvatTask *task = TASK (tasks, tasks->len - 1);
  gboolean is_own = g_str_equal (parent, "task") || g_str_equal (parent, "job");
  gint64 *number = find_number (task, is_own ? "task" : parent, element), value;

  if (g_str_equal (element, "source") && (is_own || g_str_equal (parent, "meta")))
    task->source = g_string_chunk_insert (reader->strings, text);
  else if (g_str_equal (element, "name") && is_own)
    task->name = g_string_chunk_insert (reader->strings, text);
  else if (g_str_equal (element, "subset") && is_own)
    task->subset = g_string_chunk_insert (reader->strings, text);
  if (number == NULL)
    return TRUE;

  if (number == &task->step && g_str_has_prefix (text, STEP_PREFIX))
    text += strlen (STEP_PREFIX);
  if (!g_ascii_string_to_signed (text, 10, number == &task->step, G_MAXINT32, &value, NULL))
    return lmp_reader_fail (reader, error, _ ("“%s” should be a whole number from %d to %d"), text,
                            number == &task->step, G_MAXINT32);
  *number = number == &task->last_segment ? MAX (*number, value) : value;
  return TRUE;
}

gint64
lmp_cvat_task_get_last (const LmpCvatTask *task)
{
  /* A job's segment counts the frames of its whole task. Old files give 0 for no stop. */
  gint64 bounds[] = {
    task->stop > 0 ? task->stop : LMP_CVAT_UNSAID,
    task->size > 0 && (task->stop <= 0 || task->step > 1)
        ? task->start + (task->size - 1) * task->step
        : LMP_CVAT_UNSAID,
    task->last_segment >= 0 && !task->is_job ? task->start + task->last_segment * task->step
                                             : LMP_CVAT_UNSAID,
  };
  gint64 last = LMP_CVAT_UNSAID;

  for (guint i = 0; i < G_N_ELEMENTS (bounds); i++) {
    if (bounds[i] != LMP_CVAT_UNSAID && (last == LMP_CVAT_UNSAID || bounds[i] < last))
      last = bounds[i];
  }
  return last;
}

static gboolean
names_video (const char *name, const LmpClip *clip)
{
  g_autofree char *file = g_path_get_basename (clip->path);
  g_autofree char *title = lmp_clip_get_title (clip);
  g_autofree char *given = g_path_get_basename (name);

  return g_str_equal (given, file) || g_str_equal (given, title);
}

/* Of a project's tasks, the only one whose source, or else whose name, is that of the video. */
static const LmpCvatTask *
find_task (LmpReader *reader, const GArray *tasks, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);
  const LmpCvatTask *found = NULL;
  guint count = 0;

  for (guint i = 0; i < tasks->len; i++) {
    const LmpCvatTask *task = TASK (tasks, i);
    const char *name = *task->source != '\0' ? task->source : task->name;

    g_string_append_printf (names, "%s%s", i > 0 ? ", " : "", name);
    if (reader->clip != NULL && reader->clip->path != NULL && names_video (name, reader->clip)) {
      found = task;
      count++;
    }
  }
  if (count != 1)
    lmp_reader_fail (
        reader, error,
        _ ("This is a project of several tasks (%s), and the video’s name does not tell "
           "which is meant; export the one task"),
        names->str);
  return count == 1 ? found : NULL;
}

static gboolean
check_video (LmpReader *reader, const LmpCvatTask *task, GError **error)
{
  const LmpClip *clip = reader->clip;
  gint64 last = lmp_cvat_task_get_last (task);

  if ((task->width > 0 && task->width != clip->width) ||
      (task->height > 0 && task->height != clip->height))
    return lmp_reader_fail (
        reader, error, _ ("The boxes are for a picture of %lld×%lld, and the video is %d×%d"),
        (long long) task->width, (long long) task->height, clip->width, clip->height);
  if (last >= clip->frames + LOOSE_END)
    return lmp_reader_fail (reader, error,
                            _ ("The boxes are for a video that goes on to frame %lld, and this one "
                               "ends with frame %lld"),
                            (long long) last, (long long) clip->frames - 1);
  if (*task->source != '\0' && clip->path != NULL && !names_video (task->source, clip))
    lmp_reader_note (reader, N_ ("The boxes were drawn on a video of another name"), task->source);
  return TRUE;
}

gboolean
lmp_cvat_meta_choose (LmpReader *reader, GArray *tasks, LmpCvatTask *task, GError **error)
{
  if (tasks->len == 0)
    lmp_cvat_meta_start (reader, tasks, "task");
  for (guint i = 1; i < tasks->len; i++) {
    const LmpCvatTask *before = TASK (tasks, i - 1);

    if (g_str_equal (before->subset, TASK (tasks, i)->subset))
      TASK (tasks, i)->offset =
          MIN (before->offset + before->start + before->step * MAX (before->size, 0), G_MAXINT32);
  }
  const LmpCvatTask *chosen = tasks->len == 1 ? TASK (tasks, 0) : find_task (reader, tasks, error);
  if (chosen == NULL)
    return FALSE;
  *task = *chosen;
  return reader->clip == NULL || check_video (reader, task, error);
}
