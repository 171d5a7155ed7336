"""`fill` and `review` on two made-up objects that swing about."""
import csv

import cv2
import numpy as np
import pytest

from support.programs import run_cli

FRAMES = 31
SIDE = 32


def truth(track, frame):
    return [round(20 + 3 * frame), round((20 if track == 1 else 110) + 25 * np.sin(np.pi * frame / 15) ** 2)]


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    folder, random = tmp_path_factory.mktemp("swing"), np.random.default_rng(1)
    background = cv2.resize(random.integers(90, 130, (9, 8, 3), np.uint8), (160, 180))
    looks = random.integers(0, 256, (2, 4, 4, 3), np.uint8).repeat(SIDE // 4, 1).repeat(SIDE // 4, 2)
    for frame in range(FRAMES):
        picture = background.copy()
        for track, look in enumerate(looks, 1):
            x, y = truth(track, frame)
            picture[y:y + SIDE, x:x + SIDE] = look
        cv2.imwrite(str(folder / f"{frame:03}.png"), picture)
    return folder


def make_project(folder, video, rows):
    lines = [f"{frame},{track},{x},{y},{SIDE},{SIDE}\n" for frame, track, x, y in rows]
    (folder / "boxes.csv").write_text("frame,id,x,y,w,h\n" + "".join(lines))
    run_cli("import", folder / "boxes.csv", "--video", video, "-o", folder / "work.limpet")
    return folder / "work.limpet"


def read(*args):
    return list(csv.DictReader(run_cli(*args).stdout.splitlines()))


def test_stretches_that_overlap_are_filled_and_can_be_taken_back(tmp_path, video):
    keys = [(0, 1), (15, 1), (30, 1), (4, 2), (26, 2)]
    project = make_project(tmp_path, video, [(frame, track, *truth(track, frame)) for frame, track in keys])
    run_cli("fill", project)
    rows = read("export", project, "--format", "csv")

    assert len(rows) == FRAMES + 23
    for row in rows:
        frame, track = int(row["frame"]), int(row["id"])
        tolerance = 0 if (frame, track) in keys else 2
        expected = [*truth(track, frame), SIDE, SIDE]
        assert [float(row[name]) for name in "xywh"] == pytest.approx(expected, abs=tolerance)
        assert row["state"] == "tracked"
    run_cli("restore", project)
    assert len(read("export", project, "--format", "csv")) == len(keys)
    run_cli("fill", project, "--track", 2)
    assert len(read("export", project, "--format", "csv")) == 3 + 23


def test_fill_names_what_it_cannot_do(tmp_path, video):
    project = make_project(tmp_path, video, [(0, 1, *truth(1, 0))])
    before = project.read_bytes()

    assert "no stretch between two hand-placed boxes" in run_cli("fill", project).stderr
    assert "no track 7" in run_cli("fill", project, "--track", 7, status=1).stderr
    assert "missing.limpet" in run_cli("fill", tmp_path / "missing.limpet", status=1).stderr
    assert project.read_bytes() == before and not (tmp_path / "missing.limpet").exists()


def test_review_lists_a_box_that_slides_off_and_nothing_of_the_right_track(tmp_path, video):
    rows = [[frame, track, *truth(track, frame)] for track in (1, 2) for frame in range(FRAMES)]
    for step, row in enumerate(rows[12:20]):
        row[3] += 4 * step
    places = read("review", make_project(tmp_path, video, rows))

    assert list(places[0]) == ["id", "from", "to", "reason"]
    assert int(places[0]["from"]) <= 19 <= int(places[0]["to"])
    assert {place["id"] for place in places} == {"1"}
