/* A step absorbs the one that makes its input, if nothing else reads that input. Each map is
 * written once, so the earlier step's work can always wait until the later step's turn. */
#include "core/network/plan/passes.h"

typedef struct {
  int readers; /* steps, and also a parent, a part or the caller */
  LmpStep *writer;
} Use;

/* Whether @later could become @merged, which does the work of both. */
typedef gboolean (*Rule) (const LmpStep *earlier, const LmpStep *later, LmpStep *merged);

static gboolean
is_pointwise (const LmpStep *step)
{
  return step->zoom == 1 &&
         memcmp (&step->window, &(LmpKernelWindow){ 1, 1, 1, 1 }, sizeof (LmpKernelWindow)) == 0;
}

static gboolean
is_slice (const LmpStep *step)
{
  return step->kind == LMP_STEP_RESAMPLE && step->window.width == 1 && step->window.height == 1 &&
         step->zoom == 1 && step->activation == LMP_ACTIVATION_NONE && step->other == LMP_NONE;
}

static gboolean
is_elementwise (const LmpStep *step)
{
  return step->kind == LMP_STEP_RESAMPLE && is_pointwise (step);
}

/* The activation that the step applies last. */
static int *
last_activation (LmpStep *step)
{
  return step->dense.present       ? &step->dense.activation
         : step->depthwise.present ? &step->depthwise.activation
                                   : &step->activation;
}

/* The sigmoid of x, times x. */
static gboolean
merge_silu (const LmpStep *earlier, const LmpStep *later, LmpStep *merged)
{
  *merged = *earlier;
  merged->activation = LMP_ACTIVATION_SILU;
  return is_elementwise (earlier) && earlier->activation == LMP_ACTIVATION_SIGMOID &&
         is_elementwise (later) && later->multiplies && later->other == earlier->input;
}

static gboolean
merge_activation (const LmpStep *earlier, const LmpStep *later, LmpStep *merged)
{
  *merged = *earlier;
  if (!is_elementwise (later) || later->other != LMP_NONE ||
      *last_activation (merged) != LMP_ACTIVATION_NONE)
    return FALSE;
  *last_activation (merged) = later->activation;
  return TRUE;
}

static gboolean
merge_sum (const LmpStep *earlier, const LmpStep *later, LmpStep *merged)
{
  *merged = *earlier;
  merged->other = later->other;
  return is_elementwise (later) && later->other != LMP_NONE && !later->multiplies &&
         later->activation == LMP_ACTIVATION_NONE;
}

static gboolean
merge_separable (const LmpStep *earlier, const LmpStep *later, LmpStep *merged)
{
  *merged = *later;
  merged->input = earlier->input;
  merged->window = earlier->window;
  merged->depthwise = earlier->depthwise;
  return earlier->depthwise.present && !earlier->dense.present && later->dense.present &&
         !later->depthwise.present && is_pointwise (later);
}

/* One slice takes rows and the other columns, so that no stride grows. */
static gboolean
merge_slices (const LmpStep *earlier, const LmpStep *later, LmpStep *merged)
{
  const LmpKernelWindow *a = &earlier->window, *b = &later->window;

  if (!is_slice (earlier) || !is_slice (later) || MIN (a->stride_x, b->stride_x) > 1 ||
      MIN (a->stride_y, b->stride_y) > 1)
    return FALSE;
  *merged = *earlier;
  merged->window = (LmpKernelWindow){ 1,
                                      1,
                                      a->stride_x * b->stride_x,
                                      a->stride_y * b->stride_y,
                                      a->left + b->left * a->stride_x,
                                      a->top + b->top * a->stride_y };
  return TRUE;
}

static void
count_reads (Use *uses, const LmpStep *step, int change)
{
  const int maps[] = { step->input, step->other, step->packed };

  for (gsize i = 0; i < G_N_ELEMENTS (maps); i++)
    if (maps[i] != LMP_NONE)
      uses[maps[i]].readers += change;
}

static gboolean
have_same_size (const LmpPlan *plan, const LmpStep *step)
{
  const LmpMap *a = lmp_plan_get_map (plan, step->input),
               *b = lmp_plan_get_map (plan, step->output);

  return a->width == b->width && a->height == b->height;
}

/* Merges into @step the writer of the input of @seen, which is @step or its equal. A step that is
 * absorbed is left with no output. */
static gboolean
absorb (const LmpPlan *plan, Use *uses, LmpStep *step, const LmpStep *seen, Rule rule)
{
  LmpStep *earlier = uses[seen->input].writer, merged;

  if (earlier == NULL || uses[seen->input].readers != 1 || earlier->other != LMP_NONE ||
      earlier->kind == LMP_STEP_PACK || earlier->kind == LMP_STEP_ATTEND ||
      !rule (earlier, seen, &merged))
    return FALSE;
  /* A slice from the first pixel on looks elementwise, but has fewer pixels. */
  if (rule != merge_slices && !have_same_size (plan, seen))
    return FALSE;
  merged.output = step->output;
  count_reads (uses, earlier, -1);
  count_reads (uses, step, -1);
  count_reads (uses, &merged, 1);
  earlier->output = LMP_NONE;
  *step = merged;
  return TRUE;
}

static void
apply (LmpPlan *plan, Use *uses, Rule rule)
{
  for (guint i = 0; i < plan->steps->len; i++) {
    LmpStep *step = lmp_plan_get_step (plan, i);

    if (step->output == LMP_NONE || absorb (plan, uses, step, step, rule))
      continue;
    if (is_elementwise (step) && step->other != LMP_NONE &&
        step->activation == LMP_ACTIVATION_NONE) {
      LmpStep commuted = *step;

      commuted.input = step->other;
      commuted.other = step->input;
      absorb (plan, uses, step, &commuted, rule);
    }
  }
}

void
lmp_plan_fuse (LmpPlan *plan)
{
  static const Rule rules[] = { merge_silu, merge_slices, merge_activation, merge_separable,
                                merge_sum };
  g_autofree Use *uses = g_new0 (Use, plan->maps->len);
  guint kept = 0;

  for (guint i = 0; i < plan->maps->len; i++) {
    int parent = lmp_plan_get_map (plan, i)->parent;

    if (parent != LMP_NONE) {
      uses[i].readers++;
      uses[parent].readers++;
    }
  }
  for (guint i = 0; i < plan->outputs->len; i++)
    uses[g_array_index (plan->outputs, int, i)].readers++;
  for (guint i = 0; i < plan->steps->len; i++) {
    LmpStep *step = lmp_plan_get_step (plan, i);

    count_reads (uses, step, 1);
    uses[step->output].writer = step;
  }

  for (gsize i = 0; i < G_N_ELEMENTS (rules); i++)
    apply (plan, uses, rules[i]);
  for (guint i = 0; i < plan->steps->len; i++)
    if (lmp_plan_get_step (plan, i)->output != LMP_NONE)
      *lmp_plan_get_step (plan, kept++) = *lmp_plan_get_step (plan, i);
  g_array_set_size (plan->steps, kept);
}
