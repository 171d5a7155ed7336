#include "core/jobs/tuning/network-verdict.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/jobs/tuning/hits.h"

LmpNetworkVerdict
lmp_network_verdict_at (const LmpBox *box, const LmpDetection *detection, const LmpSetting *setting)
{
  const LmpDetectOptions *options = &setting->options;
  const LmpHit *hit = lmp_hits_find (detection->hits, box);
  const LmpHit *seen = lmp_hits_find (detection->raw, box);

  if (hit != NULL)
    return (LmpNetworkVerdict){ LMP_NETWORK_FOUND, hit->score };
  if (seen != NULL)
    return (LmpNetworkVerdict){ seen->score < setting->least_score ? LMP_NETWORK_WEAK
                                                                   : LMP_NETWORK_NOT_LARGEST,
                                seen->score };
  if (options->region.w > 0 &&
      !lmp_box_contains (&options->region, lmp_box_centre_x (box), lmp_box_centre_y (box)))
    return (LmpNetworkVerdict){ LMP_NETWORK_OUTSIDE };
  if (box->w < options->min_width)
    return (LmpNetworkVerdict){ LMP_NETWORK_TOO_SMALL };
  if (options->max_width > 0 && box->w > options->max_width)
    return (LmpNetworkVerdict){ LMP_NETWORK_TOO_LARGE };
  return (LmpNetworkVerdict){ LMP_NETWORK_UNSEEN };
}

const char *
lmp_network_verdict_get_title (const LmpNetworkVerdict *self)
{
  static const char *const titles[] = {
    [LMP_NETWORK_FOUND] = N_ ("Found"),
    [LMP_NETWORK_WEAK] = N_ ("Score too low"),
    [LMP_NETWORK_NOT_LARGEST] = N_ ("Not the largest"),
    [LMP_NETWORK_OUTSIDE] = N_ ("Not searched"),
    [LMP_NETWORK_TOO_SMALL] = N_ ("Too small"),
    [LMP_NETWORK_TOO_LARGE] = N_ ("Too large"),
    [LMP_NETWORK_UNSEEN] = N_ ("Not seen"),
  };

  return _ (titles[self->fate]);
}

char *
lmp_network_verdict_explain (const LmpNetworkVerdict *self, const LmpSetting *setting)
{
  switch (self->fate) {
  case LMP_NETWORK_FOUND:
    return g_strdup_printf (_ ("The network gives it a score of %.2f, and it needs %.2f."),
                            self->score, setting->least_score);
  case LMP_NETWORK_WEAK:
    /* Rounded down, so that it does not seem to reach what it needs. */
    return g_strdup_printf (_ ("The network gives it a score of %.2f, but it needs %.2f."),
                            floorf (100 * self->score) / 100, setting->least_score);
  case LMP_NETWORK_NOT_LARGEST:
    return g_strdup (_ ("Its score is high enough, but only the largest object is kept."));
  case LMP_NETWORK_OUTSIDE:
    return g_strdup (_ ("The box lies outside the search region."));
  case LMP_NETWORK_TOO_SMALL:
    return g_strdup (_ ("The smallest width rules it out."));
  case LMP_NETWORK_TOO_LARGE:
    return g_strdup (_ ("The largest width rules it out."));
  default:
    return g_strdup (
        setting->mask_path != NULL
            ? _ ("The mask hides it, or the network sees none of the chosen classes here.")
            : _ ("The network sees none of the chosen classes here."));
  }
}
