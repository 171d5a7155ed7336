"""A thrown ball, twins that pass through each other and a spinning card, with and without the network."""
import csv

import numpy as np
import pytest
from bench import lab_clips

from support.programs import run_cli

NAMES = "throw", "twins", "card"


@pytest.fixture(scope="module")
def clips(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(lab_clips, "CLIPS", {"throw": lab_clips.CLIPS["throw"], "twins": (30, 60, lab_clips.twins),
                                           "card": (30, 40, lab_clips.slide)})
        lab_clips.main(str(folder))
    return folder


@pytest.mark.parametrize("network", [False, True])
@pytest.mark.parametrize("name", NAMES)
def test_centres_stay_on_their_objects(clips, name, network, request):
    if network:
        request.getfixturevalue("with_models")
    centres = np.loadtxt(clips / name / "centres.txt", delimiter=",")
    truth = centres.reshape(len(centres), -1, 2)
    (w, h), limit = (lab_clips.CARD, 5) if name == "card" else ((lab_clips.BOX, lab_clips.BOX), 3)
    boxes = [f"--box={x - w / 2},{y - h / 2},{w},{h}" for x, y in truth[0]]
    rows = list(csv.DictReader(run_cli("track", clips / name / "video.mp4", *boxes).stdout.splitlines()))
    found = np.array([[float(row[key] or "nan") for key in "xywh"] for row in rows]).reshape(*truth.shape[:2], 4)
    errors = np.linalg.norm(found[..., :2] + found[..., 2:] / 2 - truth, axis=2)
    assert (errors < limit).mean() >= 0.9
    assert (errors[-3] < limit).all()
