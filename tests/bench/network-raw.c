/* Runs a network on floats from standard input, and writes its outputs to standard output:
 *
 *   network-raw FILE WIDTH HEIGHT ROUNDS [--steps]
 *
 * Both are in the order of network.h. The first input is pixels, to be scaled as the graph asks. On
 * standard error it prints the time of each round with its transfers, or else each step's least. */
#include <stdio.h>

#include "core/network/network.h"

static gsize
count_floats (const LmpMap *map)
{
  return (gsize) map->width * map->height * map->channels;
}

static GPtrArray *
read_inputs (const LmpNetwork *network)
{
  const LmpGraph *graph = lmp_network_get_plan (network)->graph;
  GPtrArray *inputs = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; lmp_network_get_input (network, i) != NULL; i++) {
    gsize count = count_floats (lmp_network_get_input (network, i));
    float *values = g_new (float, count);

    if (fread (values, sizeof (float), count, stdin) != count)
      g_error ("Input %u is cut short", i);
    for (gsize k = 0; i == 0 && k < count; k++)
      values[k] = values[k] * graph->scale[k % 3] + graph->bias[k % 3];
    g_ptr_array_add (inputs, values);
  }
  return inputs;
}

static const char *
describe_step (const LmpPlan *plan, guint index)
{
  const LmpStep *step = lmp_plan_get_step (plan, index);
  const LmpMap *output = lmp_plan_get_map (plan, step->output);
  g_autofree char *text = g_strdup_printf (
      "%3u %3dx%-3d %4d to %-5d window %dx%d/%d %-9s %-5s", index, output->width, output->height,
      lmp_plan_get_map (plan, step->input)->channels, output->channels, step->window.width,
      step->window.height, step->window.stride_x, step->depthwise.present ? "depthwise" : "",
      step->dense.present ? "dense" : "");

  return g_intern_string (text);
}

static void
run_steps (LmpQueue *queue, LmpNetwork *network)
{
  const LmpPlan *plan = lmp_network_get_plan (network);

  for (guint i = 0; i < plan->steps->len; i++) {
    lmp_queue_set_stage (queue, describe_step (plan, i));
    lmp_network_run_step (network, i);
  }
  lmp_queue_set_stage (queue, "");
}

/* Adds the latest round's times to @least, which may be NULL, and returns it. */
static GArray *
keep_least (LmpQueue *queue, GArray *least)
{
  g_autoptr (GArray) timings = lmp_queue_take_timings (queue);

  if (least == NULL)
    return g_steal_pointer (&timings);
  for (guint i = 0; i < timings->len; i++) {
    LmpTiming *row = &g_array_index (least, LmpTiming, i);

    row->seconds = MIN (row->seconds, g_array_index (timings, LmpTiming, i).seconds);
  }
  return least;
}

static void
print_steps (const GArray *least)
{
  for (guint i = 0; least != NULL && i < least->len; i++) {
    const LmpTiming *row = &g_array_index (least, LmpTiming, i);

    fprintf (stderr, "%-8s %8.1f us %s\n", row->kernel, 1e6 * row->seconds, row->stage);
  }
}

static gboolean
run_rounds (LmpQueue *queue, LmpNetwork *network, int rounds, gboolean by_step, GError **error)
{
  g_autoptr (GPtrArray) inputs = read_inputs (network);
  g_autoptr (GPtrArray) outputs = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GArray) least = NULL;

  for (guint i = 0; lmp_network_get_output (network, i) != NULL; i++)
    g_ptr_array_add (outputs, g_new (float, count_floats (lmp_network_get_output (network, i))));

  /* Round 0 builds the kernels, and does not count. */
  for (int round = 0; round <= rounds; round++) {
    gint64 start = g_get_monotonic_time ();

    lmp_network_begin (network, 1);
    for (guint i = 0; i < inputs->len; i++)
      lmp_network_write (network, i, inputs->pdata[i]);
    if (by_step)
      run_steps (queue, network);
    else
      lmp_network_run (network);
    for (guint i = 0; i < outputs->len; i++)
      lmp_network_read (network, i, outputs->pdata[i]);
    if (!lmp_queue_finish (queue, error))
      return FALSE;
    if (round == 0)
      g_array_unref (lmp_queue_take_timings (queue));
    else if (by_step)
      least = keep_least (queue, least);
    else
      fprintf (stderr, "%.3f ms\n", (g_get_monotonic_time () - start) / 1e3);
  }
  print_steps (least);
  for (guint i = 0; i < outputs->len; i++)
    fwrite (outputs->pdata[i], sizeof (float), count_floats (lmp_network_get_output (network, i)),
            stdout);
  return TRUE;
}

static gboolean
run (char **argv, GError **error)
{
  gboolean by_step = g_strcmp0 (argv[5], "--steps") == 0;
  LmpPlanOptions options = { strtol (argv[2], NULL, 10), strtol (argv[3], NULL, 10) };
  g_autoptr (GMappedFile) file = g_mapped_file_new (argv[1], FALSE, error);
  if (file == NULL)
    return FALSE;

  g_autoptr (GBytes) contents = g_mapped_file_get_bytes (file);
  g_autoptr (LmpGraph) graph = lmp_graph_read (contents, error);
  if (graph == NULL)
    return FALSE;

  g_autoptr (LmpQueue) queue = lmp_queue_open (NULL, by_step ? LMP_QUEUE_TIMED : 0, error);
  if (queue == NULL)
    return FALSE;

  g_autoptr (LmpNetwork) network = lmp_network_new (queue, graph, &options, error);
  return network != NULL && run_rounds (queue, network, strtol (argv[4], NULL, 10), by_step, error);
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;

  if (argc >= 5 && run (argv, &error))
    return 0;
  g_printerr ("%s\n", error != NULL ? error->message : "Too few arguments");
  return 1;
}
