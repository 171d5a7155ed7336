/* Measures the places where targets may be on one frame: follows, refines and verifies them.
 *
 * Requests of all targets are gathered, and then share each launch and one read-back. A frame may
 * take several such rounds; what earlier rounds found stays on the device until the next frame, to
 * be learned from. */
#pragma once

#include "core/image/image.h"
#include "core/track/models.h"
#include "kernels/track/types.h"

#define LMP_FOLLOW_PROGRAM "track/follow.cl"

/* Only the survey changes these fields. */
typedef struct {
  LmpQueue *queue;
  LmpImage image;
  GArray *probes;   /* LmpProbe */
  GArray *readings; /* LmpReading */
  guint probes_done, readings_done;
  gboolean has_places; /* whether the host has set poses that the device must be told */

  struct {
    LmpBuffer probes, regions, cells, spectra, maps, variants; /* for each probe */
    LmpBuffer readings, thumbnails, descriptors;               /* for each reading */
    LmpBuffer work_pixels, work_cells;
  } device;
} LmpSurvey;

void lmp_survey_init (LmpSurvey *self, LmpQueue *queue);
void lmp_survey_clear (LmpSurvey *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LmpSurvey, lmp_survey_clear)

/* Forgets all requests, and uploads @frame. */
void lmp_survey_begin (LmpSurvey *self, LmpFrame *frame);

/* Asks for everything about the surroundings of a pose. Returns the probe's index. */
int lmp_survey_add_probe (LmpSurvey *self, LmpProbe probe);
/* Asks for NCC alone at a pose. Returns the reading's index. */
int lmp_survey_add_place (LmpSurvey *self, int slot, LmpPose pose);
/* Asks for NCC at @count poses that a kernel will write. Returns the first reading's index. */
int lmp_survey_add_blanks (LmpSurvey *self, int count);

/* Keeps only the first @probes and @readings, which are done, and frees the room of the rest. */
void lmp_survey_rewind (LmpSurvey *self, guint probes, guint readings);
gboolean lmp_survey_has_requests (const LmpSurvey *self);
/* Enqueues the first half of a round. Kernels that fill blanks go between the halves. */
void lmp_survey_follow (LmpSurvey *self, const LmpModels *models, const LmpTuning *tuning,
                        gboolean use_filter);
/* Enqueues the second half, and waits for the readings. */
gboolean lmp_survey_verify (LmpSurvey *self, const LmpModels *models, const LmpTuning *tuning,
                            GError **error);

/* Both stay valid until the next request. */
const LmpProbe *lmp_survey_get_probe (const LmpSurvey *self, int probe);
const LmpReading *lmp_survey_get_reading (const LmpSurvey *self, int reading);
