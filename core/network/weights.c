#include "core/network/weights.h"

/* Appends @count zeros, and returns where they start. */
static int
append_zeros (GArray *weights, int count)
{
  int start = weights->len;

  g_array_set_size (weights, start + count);
  memset (&g_array_index (weights, float, start), 0, count * sizeof (float));
  return start;
}

/* The graph has [output][input][tap], and a pixel's terms go by tap and then by input. */
static LmpFilterView
pack_filter (GArray *weights, const LmpFilter *filter, int outputs, int inputs, int taps,
             gboolean gpu_form)
{
  int padded = lmp_round_up (outputs, LMP_PANEL), panel = gpu_form ? padded : LMP_PANEL;
  LmpFilterView view = { LMP_NONE, LMP_NONE, filter->activation };

  if (!filter->present)
    return view;
  view.bias = append_zeros (weights, padded);
  if (filter->bias != NULL)
    memcpy (&g_array_index (weights, float, view.bias), filter->bias, outputs * sizeof (float));
  if (filter->weights == NULL)
    return view;

  view.weights = append_zeros (weights, padded * inputs * taps);
  for (int o = 0; o < outputs; o++) {
    float *to = &g_array_index (weights, float, view.weights + (o - o % panel) * inputs * taps);

    for (int i = 0; i < inputs; i++)
      for (int t = 0; t < taps; t++)
        to[(t * inputs + i) * panel + o % panel] =
            filter->weights[o * filter->pitch + i * taps + t];
  }
  return view;
}

void
lmp_weights_pack (GArray *weights, const LmpPlan *plan, const LmpStep *step, gboolean gpu_form,
                  LmpLayer *layer)
{
  int inputs = lmp_plan_get_map (plan, step->input)->channels;
  int outputs = lmp_plan_get_map (plan, step->output)->channels;
  int taps = step->window.width * step->window.height;

  layer->depthwise = pack_filter (weights, &step->depthwise, inputs, 1, taps, gpu_form);
  layer->dense = pack_filter (weights, &step->dense, outputs, inputs,
                              step->depthwise.present ? 1 : taps, gpu_form);
}
