/* A user's own detector, in ONNX. */
#include "core/detect/network/model.h"
#include "tests/detect/toys.h"
#include "tests/fuzz/networks.h"

void
fuzz_add_seeds (GPtrArray *seeds)
{
  for (Toy toy = 0; toy < N_TOYS; toy++)
    g_ptr_array_add (seeds, toy_encode (toy));
}

gboolean
fuzz_run (GBytes *input)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (LmpDetectorModel) model = lmp_detector_model_parse ("input", input, &error);

  if (model == NULL)
    return fuzz_check_refusal (error);
  g_assert_cmpint (g_strv_length (model->classes), ==, model->layout.n_classes);
  for (char **name = model->classes; *name != NULL; name++)
    g_assert_true (g_utf8_validate (*name, -1, NULL) && strchr (*name, '\n') == NULL);
  return fuzz_plan (model->graph, (LmpPlanOptions){ 96, 64 });
}
