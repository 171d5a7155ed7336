#include "ui/tune/lesson/steps.h"

#include <glib/gi18n.h>

static const LmpLessonStep steps[] = {
  {
      N_ ("The Sliding Window"),
      N_ ("A cascade never sees the whole picture. It moves one small window over it, and asks at "
          "each place whether this is a face. Watch how soon most places are given up; W pauses, "
          "and Shift+W takes one step."),
      "see",
      "slide_figure",
      .asks_about_face = TRUE,
      .actions = { "explain('slide')", "slide-rewind", "slide" },
  },
  {
      N_ ("The Pyramid"),
      N_ ("The window is always 24 pixels wide, so the picture is shrunk again and again until a "
          "large face fits into it. The arrow marks the level on which this face was found. Click "
          "a level to count its windows."),
      "see",
      "pyramid_figure",
      LMP_LAYER_GROUPED,
      .asks_about_face = TRUE,
      .actions = { "explain('pyramid')" },
  },
  {
      N_ ("The Grey Window"),
      N_ ("These few grey pixels are all that is judged. A feature lays white and black rectangles "
          "over them, for instance to ask whether the eyes are darker than the cheeks. Press ] and "
          "[ to see other features."),
      "see",
      "window_figure",
      .asks_about_face = TRUE,
      .actions = { "explain('window')", "stage(1)" },
  },
  {
      N_ ("A Feature’s Value"),
      N_ ("A feature’s value is the brightness under its white part less that under its black "
          "part. The side of the threshold on which it falls decides the feature’s vote. Press ] "
          "a few times, and see that not every feature votes for the face."),
      "see",
      "value_figure",
      .asks_about_face = TRUE,
      .actions = { "explain('value')", "stage(1)" },
  },
  {
      N_ ("The Integral Image"),
      N_ ("Adding up every rectangle’s pixels would be too slow. So each pixel first gets the sum "
          "of all that lies above it and to its left, and any rectangle then takes only four "
          "numbers. Click a corner’s letter to see what it sums."),
      "see",
      "integral_figure",
      .asks_about_face = TRUE,
      .actions = { "explain('integral')", "stage(1)" },
  },
  {
      N_ ("A Stage’s Votes"),
      N_ ("One feature alone is often wrong, so a stage adds up the votes of several. The window "
          "goes on only if the sum reaches the stage’s threshold. Draw a box where there is no "
          "face, and see the sum fall short."),
      "see",
      "votes_figure",
      .asks_about_face = TRUE,
      .actions = { "explain('votes')", "stage(1)" },
  },
  {
      N_ ("The Cascade"),
      N_ ("Here the cascade stops after five stages, and each orange box is a window that is left. "
          "The first stages are small and throw out most windows, which makes the method quick. "
          "Press E to add stages until little but the face is left."),
      "adjust",
      "stage_chart",
      LMP_LAYER_RAW,
      .actions = { "stop-after(5)" },
  },
  {
      N_ ("Grouping"),
      N_ ("Many windows near a real face pass every stage, while a false hit is mostly alone. So "
          "hits are grouped, and the green label counts them. Raise Neighbours above that count, "
          "and the face is lost."),
      "adjust",
      NULL,
      LMP_LAYER_RAW | LMP_LAYER_GROUPED,
  },
  {
      N_ ("Where It Fails"),
      N_ ("This cascade has learned only upright faces, so it misses one that is turned far "
          "enough. Limpet tries remedies, and offers only those that work. Press Shift+T to turn "
          "the picture back, and find the angle at which the face returns."),
      "see",
      NULL,
      LMP_LAYER_RAW | LMP_LAYER_GROUPED,
      .asks_about_face = TRUE,
      .actions = { "explain('window')", "turn(45)" },
  },
};

int
lmp_lesson_count_steps (void)
{
  return G_N_ELEMENTS (steps);
}

const LmpLessonStep *
lmp_lesson_get_step (int index)
{
  return &steps[index];
}
