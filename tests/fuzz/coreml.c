/* Networks in Core ML. */
#include "tests/fuzz/networks.h"
#include "tests/network/samples.h"

void
fuzz_add_seeds (GPtrArray *seeds)
{
  fuzz_add_networks (seeds, coreml_samples);
}

gboolean
fuzz_run (GBytes *input)
{
  return fuzz_network (input);
}
