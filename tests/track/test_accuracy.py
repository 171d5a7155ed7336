"""A quick guard on real video; `./dev bench accuracy` is the measure."""
import numpy as np
import pytest
from bench.score import read_boxes, score

from support.programs import CLIPS, run_cli

NAMES = "crossing deer jogging1 man mot_tud_stadtmitte tld_pedestrian2 vot_bicycle".split()


@pytest.mark.skipif(not CLIPS.is_dir(), reason="the research clips are not here")
def test_accuracy_has_not_dropped(tmp_path):
    scores = []
    for name in NAMES:
        truth = read_boxes(CLIPS / name / "truth.txt")
        box = ",".join(map(str, truth[0]))
        run_cli("track", CLIPS / name / "video.mp4", f"--box={box}", "--format", "boxes", "-o", tmp_path / name)
        scores.append(score(truth, read_boxes(tmp_path / name)))
    auc, f, absent = np.nanmean(scores, axis=0)
    assert auc > 0.66 and f > 0.88 and absent > 0.8, scores
