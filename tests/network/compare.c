#include "tests/network/compare.h"

#include <math.h>

#include "tests/reference/network.h"
#include "tests/support/support.h"

#define TOLERANCE 5e-5

static gsize
count_floats (const LmpMap *map)
{
  return (gsize) map->width * map->height * map->channels;
}

void
compare_floats (const float *got, const GArray *expected, double tolerance)
{
  float largest = 1;

  for (guint i = 0; i < expected->len; i++)
    largest = MAX (largest, fabsf (g_array_index (expected, float, i)));
  test_assert_floats (got, (const float *) expected->data, expected->len, tolerance * largest);
}

static GPtrArray *
make_inputs (const LmpNetwork *network, guint items, float reach)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  GPtrArray *inputs = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; lmp_network_get_input (network, i) != NULL; i++) {
    gsize count = items * count_floats (lmp_network_get_input (network, i));
    float *values = g_new (float, count);

    for (gsize k = 0; k < count; k++)
      values[k] = g_rand_double_range (random, -reach, reach);
    g_ptr_array_add (inputs, values);
  }
  return inputs;
}

/* The part of each of @inputs that starts with @item. */
static void
select_item (const LmpNetwork *network, const GPtrArray *inputs, guint item, const float **parts)
{
  for (guint i = 0; i < inputs->len; i++)
    parts[i] =
        (float *) inputs->pdata[i] + item * count_floats (lmp_network_get_input (network, i));
}

static GPtrArray *
run (LmpQueue *queue, LmpNetwork *network, const GPtrArray *inputs, guint first, guint items)
{
  g_autoptr (GError) error = NULL;
  GPtrArray *outputs = g_ptr_array_new_with_free_func (g_free);
  const float *parts[LMP_MAX_PORTS];

  select_item (network, inputs, first, parts);
  lmp_network_begin (network, items);
  for (guint i = 0; i < inputs->len; i++)
    lmp_network_write (network, i, parts[i]);
  lmp_network_run (network);
  for (guint i = 0; lmp_network_get_output (network, i) != NULL; i++) {
    g_ptr_array_add (outputs,
                     g_new (float, items *count_floats (lmp_network_get_output (network, i))));
    lmp_network_read (network, i, outputs->pdata[i]);
  }
  lmp_queue_finish (queue, &error);
  g_assert_no_error (error);
  return outputs;
}

void
compare_resized (LmpQueue *queue, LmpGraph *graph, const LmpGraph *twin, int width, int height,
                 guint items, float reach)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (LmpNetwork) network =
      lmp_network_new (queue, graph, &(LmpPlanOptions){ width, height }, &error);
  g_assert_no_error (error);

  g_autoptr (GPtrArray) inputs = make_inputs (network, items, reach);
  g_autoptr (GPtrArray) outputs = run (queue, network, inputs, 0, items);
  for (guint item = 0; item < items; item++) {
    const float *parts[LMP_MAX_PORTS];

    select_item (network, inputs, item, parts);

    g_autoptr (GPtrArray) expected = reference_run_graph (twin, width, height, parts);
    g_assert_cmpuint (outputs->len, ==, expected->len);
    for (guint i = 0; i < expected->len; i++) {
      const GArray *floats = expected->pdata[i];

      g_assert_cmpuint (count_floats (lmp_network_get_output (network, i)), ==, floats->len);
      compare_floats ((float *) outputs->pdata[i] + item * floats->len, floats, TOLERANCE);
    }
  }
  if (test_is_simulated (queue))
    return;

  g_autoptr (GPtrArray) alone = run (queue, network, inputs, items - 1, 1);
  for (guint i = 0; i < alone->len; i++) {
    gsize size = count_floats (lmp_network_get_output (network, i)) * sizeof (float);

    g_assert_cmpmem (alone->pdata[i], size, (char *) outputs->pdata[i] + (items - 1) * size, size);
  }
}

void
compare_graph (LmpQueue *queue, LmpGraph *graph)
{
  const gint64 *sides =
      lmp_graph_get_value (graph, g_array_index (graph->inputs, int, 0))->shape.at;

  compare_resized (queue, graph, graph, sides[3], sides[2], 2, 1);
}
