#include "tests/fuzz/cascades.h"

#include "tests/detect/samples.h"
#include "tests/reference/scan.h"

#define SEED_STAGES 2

void
fuzz_add_cascades (GPtrArray *seeds, LmpCascadeFormat format)
{
  for (SampleTraits traits = 0; traits < SAMPLE_CARRIED; traits++) {
    g_autoptr (LmpCascade) whole = sample_cascade (traits, 12, 9);

    for (int stages = 1; stages <= SEED_STAGES; stages++) {
      LmpCascade fields = *whole;

      fields.n_stages = stages;
      fields.n_nodes = whole->stages[stages].first;
      g_autoptr (LmpCascade) part = lmp_cascade_new (&fields, NULL);
      GBytes *seed = lmp_cascade_serialize (part, format, NULL);
      if (seed != NULL)
        g_ptr_array_add (seeds, seed);
    }
  }
}

/* The kernels' plain twin, on a picture of just the window's size: a sanitizer sees any read that
 * would take a kernel out of bounds. */
static ReferenceVerdict
judge (const LmpCascade *cascade)
{
  g_autoptr (LmpFrame) picture = sample_picture (cascade->width, cascade->height);

  return reference_judge (cascade, &(LmpScanArea){ .width = picture->width }, picture->planes[0], 0,
                          0);
}

static void
check_round_trip (LmpCascade *cascade, LmpCascadeFormat format, ReferenceVerdict verdict)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) first = lmp_cascade_serialize (cascade, format, &error);
  g_assert_no_error (error);
  g_autoptr (LmpCascade) copy = lmp_cascade_parse (first, NULL, &error);
  g_assert_no_error (error);
  g_autoptr (GBytes) second = lmp_cascade_serialize (copy, format, NULL);

  g_assert_true (g_bytes_equal (first, second));
  g_assert_cmpint (judge (copy).depth, ==, verdict.depth);
}

gboolean
fuzz_cascade (GBytes *input)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (LmpCascade) cascade = lmp_cascade_parse (input, NULL, &error);

  if (cascade == NULL)
    return fuzz_check_refusal (error);

  ReferenceVerdict verdict = judge (cascade);
  check_round_trip (cascade, LMP_CASCADE_XML, verdict);
  if (cascade->kind == LMP_CASCADE_HAAR)
    check_round_trip (cascade, LMP_CASCADE_NVBIN, verdict);
  return TRUE;
}
