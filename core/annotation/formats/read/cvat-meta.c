#include "core/annotation/formats/read/cvat-meta.h"

#include <glib/gi18n.h>
#include <string.h>

#include "core/annotation/formats/cvat-labels.h"

#define TASK(tasks, index) (&g_array_index (tasks, LmpCvatTask, index))
#define STEP_PREFIX "step="
/* Decoders differ by so many frames in where a video ends. */
#define LOOSE_END 2

/* Sets @number if @parent (nullable) has the field @name. The first that is wrong goes to @fault.
 */
static void
read_number (const LmpElement *parent, const char *name, gint64 *number, const LmpElement **fault)
{
  g_autofree char *text = g_strstrip (g_strdup (lmp_element_find_text (parent, name)));
  gboolean is_step = g_str_equal (name, "frame_filter");
  const char *digits =
      text + (is_step && g_str_has_prefix (text, STEP_PREFIX) ? strlen (STEP_PREFIX) : 0);
  gint64 value;

  if (g_ascii_string_to_signed (digits, 10, is_step, G_MAXINT32, &value, NULL))
    *number = value;
  else if (*text != '\0' && *fault == NULL)
    *fault = lmp_element_find (parent, name);
}

/* A job has its size and source beside it, in @meta. Both elements are nullable. */
static LmpCvatTask
read_task (const LmpElement *meta, const LmpElement *element, const LmpElement **fault)
{
  const gint64 none = LMP_CVAT_UNSAID;
  const LmpElement *segments = lmp_element_find (element, "segments");
  const LmpElement *owners[] = { meta, element };
  LmpCvatTask task = { element != NULL && lmp_element_is (element, "job"),
                       none,
                       lmp_element_find_text (element, "name"),
                       "",
                       lmp_element_find_text (element, "subset"),
                       none,
                       0,
                       none,
                       1,
                       none,
                       none,
                       none,
                       .element = element };

  if (!task.is_job)
    read_number (element, "id", &task.id, fault);
  read_number (element, "size", &task.size, fault);
  read_number (element, "start_frame", &task.start, fault);
  read_number (element, "stop_frame", &task.stop, fault);
  read_number (element, "frame_filter", &task.step, fault);
  for (guint i = 0; segments != NULL && i < segments->children->len; i++) {
    gint64 stop = none;

    read_number (lmp_element_get_child (segments, i), "stop", &stop, fault);
    task.last_segment = MAX (task.last_segment, stop);
  }
  for (guint i = 0; i < G_N_ELEMENTS (owners); i++) {
    read_number (lmp_element_find (owners[i], "original_size"), "width", &task.width, fault);
    read_number (lmp_element_find (owners[i], "original_size"), "height", &task.height, fault);
    if (*lmp_element_find_text (owners[i], "source") != '\0')
      task.source = lmp_element_find_text (owners[i], "source");
  }
  return task;
}

static gboolean
is_task (const LmpElement *element)
{
  return lmp_element_is (element, "task") || lmp_element_is (element, "job");
}

static void
list_tasks (const LmpElement *meta, const LmpElement *parent, GArray *tasks,
            const LmpElement **fault)
{
  for (guint i = 0; parent != NULL && i < parent->children->len; i++) {
    const LmpElement *child = lmp_element_get_child (parent, i);

    if (is_task (child)) {
      LmpCvatTask task = read_task (meta, child, fault);
      g_array_append_val (tasks, task);
    } else {
      list_tasks (meta, child, tasks, fault);
    }
  }
}

LmpCvatTask
lmp_cvat_meta_get_task (const LmpElement *meta)
{
  const LmpElement *job = lmp_element_find (meta, "job"), *fault = NULL;

  return read_task (meta, job != NULL ? job : lmp_element_find (meta, "task"), &fault);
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
  g_autofree char *given = g_strstrip (g_path_get_basename (name));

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

  if (clip->width > 0 && ((task->width > 0 && task->width != clip->width) ||
                          (task->height > 0 && task->height != clip->height)))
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

static gboolean
read_labels (LmpReader *reader, const LmpElement *labels, GError **error)
{
  for (guint i = 0; labels != NULL && i < labels->children->len; i++) {
    const LmpElement *label = lmp_element_get_child (labels, i);
    const char *name = lmp_element_find_text (label, "name");
    guint index;

    if (*name == '\0' || lmp_cvat_label_is_part (label))
      continue;
    if (!lmp_reader_add_class (reader, name, &index, error))
      return FALSE;
    if (!lmp_cvat_label_read (label, reader->annotation, index))
      lmp_reader_note (reader, N_ ("An attribute of this label has no name, or is one too many"),
                       name);
  }
  return TRUE;
}

gboolean
lmp_cvat_meta_read (LmpReader *reader, const LmpElement *meta, LmpCvatTask *task, GError **error)
{
  g_autoptr (GArray) tasks = g_array_new (FALSE, FALSE, sizeof (LmpCvatTask));
  const LmpElement *fault = NULL;

  list_tasks (meta, meta, tasks, &fault);
  if (tasks->len == 0) {
    *task = read_task (meta, NULL, &fault);
    g_array_append_vals (tasks, task, 1);
  }
  if (fault != NULL)
    return lmp_reader_fail (reader, error, _ ("“%s” should be a whole number from %d to %d"),
                            fault->text, lmp_element_is (fault, "frame_filter"), G_MAXINT32);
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
  task->has_siblings = tasks->len > 1;
  return (reader->clip == NULL || check_video (reader, task, error)) &&
         read_labels (reader, lmp_cvat_find_labels (meta), error) &&
         read_labels (reader, lmp_element_find (task->element, "labels"), error);
}

void
lmp_cvat_meta_keep (LmpReader *reader, const LmpElement *meta, const LmpCvatTask *task)
{
  if (meta == NULL)
    return;

  g_autoptr (LmpElement) kept = lmp_element_new (meta->name, NULL, NULL);
  g_autoptr (LmpElement) own = task->element != NULL ? lmp_element_copy (task->element)
                                                     : lmp_element_new ("task", NULL, NULL);
  const LmpElement *labels = lmp_cvat_find_labels (meta);

  if (labels != NULL && lmp_element_find (own, "labels") == NULL)
    lmp_cvat_set_child (own, labels);
  if (task->step == 1 &&
      g_str_has_prefix (lmp_element_find_text (own, "frame_filter"), STEP_PREFIX))
    lmp_cvat_set_field (own, "frame_filter", "");
  lmp_cvat_set_child (kept, own);
  for (guint i = 0; i < meta->children->len; i++) {
    const LmpElement *child = lmp_element_get_child (meta, i);

    if (!is_task (child) && !lmp_element_is (child, "project") && child != labels)
      g_ptr_array_add (kept->children, lmp_element_ref (child));
  }
  lmp_annotation_keep (reader->annotation, kept);
}
