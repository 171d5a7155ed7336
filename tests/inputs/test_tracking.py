"""Awkward clips and boxes, followed from `track` through to an export."""
import csv
import json

import pytest

from media.ffmpeg import ffmpeg, turn
from support.programs import run_cli


def track(video, box, *options):
    """The box of each frame, or None where it is lost."""
    rows = csv.DictReader(run_cli("track", video, "--box", box, *options).stdout.splitlines())
    return [[float(row[key]) for key in "xywh"] if row["x"] else None for row in rows]


@pytest.mark.parametrize("name", ["leave.mp4", "leave_textured.mp4"])
def test_nothing_is_exported_while_the_target_is_away(awkward, tmp_path, name):
    run_cli("track", awkward / name, "--box", "130,96,48,48", "-o", tmp_path / "a.limpet")
    rows = list(csv.reader(run_cli("export", tmp_path / "a.limpet", "--format", "mot").stdout.splitlines()))
    frames = {int(row[0]) - 1 for row in rows}
    assert frames >= {*range(30), *range(150, 180)} and not frames & set(range(47, 134))
    assert {row[1] for row in rows} == {"1"}
    assert min(float(side) for row in rows for side in row[4:6]) >= 1


@pytest.mark.parametrize(
    "degrees, start, end",
    [(90, "96,142,48,48", [96, 97]), (180, "142,96,48,48", [97, 96]), (270, "96,130,48,48", [96, 175])],
)
def test_boxes_are_upright_at_every_turn(awkward, tmp_path, degrees, start, end):
    """In the stored picture, the target goes from 130,96 to 175,96."""
    turn(awkward / "leave.mp4", degrees, tmp_path / "a.mp4")
    assert track(tmp_path / "a.mp4", start, "--to", 10)[-1] == pytest.approx([*end, 48, 48], abs=4)


def test_anamorphic_boxes_and_exports_are_in_stored_pixels(awkward, tmp_path):
    ffmpeg("-i {} -frames:v 11 -vf setsar=2 -crf 12 {}", awkward / "leave.mp4", tmp_path / "wide.mp4")
    run_cli("track", tmp_path / "wide.mp4", "--box", "130,96,48,48", "-o", tmp_path / "a.limpet")
    coco = json.loads(run_cli("export", tmp_path / "a.limpet", "--format", "coco").stdout)
    assert {(image["width"], image["height"]) for image in coco["images"]} == {(320, 240)}
    assert coco["annotations"][-1]["bbox"] == pytest.approx([175, 96, 48, 48], abs=4)


def test_tiny_box_is_told_the_minimum(awkward):
    assert "the minimum is 4×4" in run_cli("track", awkward / "base.mp4", "--box", "9,9,1,1", status=2).stderr


@pytest.mark.parametrize(
    "box, first",
    [
        ("140,104,4,4", [140, 104, 4, 4]), ("10,40,300,4", [10, 40, 300, 4]), ("-20,-10,130,50", [0, 0, 110, 40]),
        ("0,0,320,240", [0, 0, 320, 240]), ("-50,-50,500,500", [0, 0, 320, 240]),
    ],
)
def test_awkward_box_is_followed_inside_the_picture(awkward, box, first):
    boxes = track(awkward / "leave_textured.mp4", box, "--to", 5)
    assert boxes[0] == first and len(boxes) == 6 and None not in boxes
    for x, y, w, h in boxes:
        assert 0 <= x < x + w <= 320.01 and 0 <= y < y + h <= 240.01
