"""limpettrack in gst-launch-1.0, beside the command line."""
import csv
import subprocess

import numpy as np
import pytest

from faces.footage import make_clip, surviving
from gstreamer.launch import PLUGIN, decode, launch, report
from media.ffmpeg import ffmpeg, their_frames
from support.programs import run_cli


def assert_same_rows(messages, output):
    rows = list(csv.DictReader(output.splitlines()))
    objects = [(number, each) for number, message in enumerate(messages) for each in message]
    assert [(str(number), each["id"], each["state"]) for number, each in objects] == [
        (row["frame"], row["id"], row["state"]) for row in rows
    ]
    pairs = [(each, row) for (_, each), row in zip(objects, rows) if row["state"] != "lost"]
    ours = [[each[name] for name in ("x", "y", "width", "height", "confidence")] for each, _ in pairs]
    theirs = [[row[name] for name in ("x", "y", "w", "h", "confidence")] for _, row in pairs]
    assert np.abs(np.array(ours, float) - np.array(theirs, float)).max() <= 0.0101  # a row rounds both edges
    return rows


@pytest.fixture(scope="module")
def visit(tmp_path_factory):
    """A face comes in, walks, is gone for a moment, and is back further on. Gives the clip and its places."""
    places = [None if number < 2 or 12 <= number < 15 else (70 + 7 * number, 120, 110) for number in range(24)]
    clip = tmp_path_factory.mktemp("visit") / "visit.mp4"
    return make_clip(clip, [[place] if place else [] for place in places]), places


def test_the_boxes_are_those_of_the_command_line(visit, tmp_path):
    clip, target = tmp_path / "clip.mp4", tmp_path / "face.target"
    ffmpeg("-i {} -vf trim=start_frame=2,setpts=PTS-STARTPTS,setparams=colorspace=bt709 -r 25 {}", visit[0], clip)
    output = run_cli("track", clip, "--box", "54,85,60,70", "--box", "10,10,30.5,30").stdout
    rows = assert_same_rows(report(f"{decode(clip)} ! limpettrack boxes=54,85,60,70;10,10,30.5,30"), output)
    assert len(rows) == 44 and {"tracked", "lost"} <= {row["state"] for row in rows}

    run_cli("track", clip, "--box", "54,85,60,70", "--to", 8, "--save-target", target)
    messages = report(f"{decode(clip)} ! limpettrack targets={target} effect=pixelate")
    assert assert_same_rows(messages, run_cli("track", clip, "--target", target).stdout)[8]["state"] == "tracked"


def test_found_objects_are_those_of_the_command_line(visit, with_models):
    # Like the element, a live source has no hindsight.
    output = run_cli("track", "--pipeline", decode(visit[0]), "--find", "face").stdout
    messages = report(f"{decode(visit[0])} ! limpettrack find=face")
    assert len(assert_same_rows(messages, output)) > 15
    assert len(messages) == 24 and messages[0] == [] and messages[-1][-1]["class"] == "face"


def test_a_face_is_hidden_from_its_first_frame(visit, with_models, tmp_path):
    clip, places = visit
    launch(f"{decode(clip)} ! limpettrack effect=blur ! matroskamux ! filesink location={tmp_path}/hidden.mkv")
    before, after = their_frames(clip), their_frames(tmp_path / "hidden.mkv")
    assert max(surviving(*frame) for frame in zip(before, after, places, strict=True) if frame[2]) < 0.1
    changed = (before != after).any(axis=3).sum(axis=(1, 2))
    assert changed[0] == 0 and 0 < changed[11] < changed[12] < changed[14] < 320 * 240 / 2


def test_the_plugin_holds_no_tracker_and_exports_only_itself():
    def list_symbols(*flags):
        lines = subprocess.run(["nm", "-P", *flags, PLUGIN], capture_output=True, text=True, check=True).stdout
        return {line.split()[0] for line in lines.splitlines() if not line.startswith("_")}

    assert list_symbols("-D", "--defined-only") == {"gst_plugin_limpet_get_desc", "gst_plugin_limpet_register"}
    own = list_symbols("--defined-only")
    assert "lmp_mask_apply" in own
    assert not [name for name in own if name.startswith(("lmp_tracker_", "lmp_queue_", "lmp_annotation_"))]
    assert not [name for name in own if name.startswith("lmp_") and name.endswith("_get_type")]
