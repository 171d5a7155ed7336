"""`track --find` and `--auto-start`: many objects, each with its id."""
import csv
import json

import cv2
import numpy as np
import pytest

from cli.test_tracking_scenes import assert_sane, faces, film, overlap, states, track  # noqa: F401
from support.programs import run_cli

CASCADE = ("--cascade", "frontalface_default")
COLUMNS = "frame,time,id,x,y,w,h,confidence,state"


def walking(n):
    return 30 + n, 40, 70, 70


@pytest.fixture(scope="module")
def two(tmp_path_factory, faces):  # noqa: F811
    """One face walks all along, and a second comes on frame 20."""
    return film(
        tmp_path_factory.mktemp("two"), 45,
        lambda n: [(faces[0], walking(n))] + [(faces[0][:, ::-1], (230 - n, 140, 66, 66))] * (n >= 20),
    )


@pytest.fixture(scope="module")
def portrait(faces):  # noqa: F811
    return faces[0]


def of_id(rows, number):
    return [row for row in rows if row["id"] == str(number)]


def export(project):
    return list(csv.DictReader(run_cli("export", project, "--format", "csv").stdout.splitlines()))


def through_project(tmp_path, *args):
    run_cli("track", *args, "-o", tmp_path / "found.limpet")
    return export(tmp_path / "found.limpet")


def test_rows_gain_a_class(with_models, two):
    rows = track(two, "--find", "face")
    assert_sane(rows)
    assert ",".join(rows[0]) == COLUMNS + ",class"
    assert {(row["id"], row["class"]) for row in rows} == {("1", "face"), ("2", "face")}
    assert all(overlap(row, walking(n)) > 0.35 for n, row in enumerate(of_id(rows, 1)))


def test_auto_start_keeps_its_columns_and_takes_the_network(with_models, two):
    rows = track(two, "--auto-start", "--to", 5)
    assert ",".join(rows[0]) == COLUMNS
    assert [row["x"] for row in rows] == [row["x"] for row in track(two, "--find", "face", "--to", 5)]


def test_a_class_stays_text(two):
    name = '=a "b"'
    assert track(two, *CASCADE, "--find", name, "--to", 0)[0]["class"] == "'" + name
    lines = run_cli("track", two, *CASCADE, "--find", name, "--to", 0, "--format", "jsonl").stdout
    assert json.loads(lines)["class"] == name


def test_hindsight_begins_a_track_before_it_was_confirmed(tmp_path, two):
    assert int(of_id(track(two, "--auto-start"), 2)[0]["frame"]) > 20
    rows = through_project(tmp_path, two, "--auto-start")
    assert {row["id"] for row in rows} == {"1", "2"}
    assert [int(row["frame"]) for row in of_id(rows, 2)] == list(range(20, 45))
    assert '<track id="1" label="face"' in run_cli("export", tmp_path / "found.limpet", "--format", "cvat").stdout


@pytest.mark.parametrize("hindsight", [False, True])
def test_a_drawn_box_keeps_its_object_and_its_id(tmp_path, two, hindsight):
    options = (two, "--auto-start", "--box", "30,40,70,70")
    rows = through_project(tmp_path, *options) if hindsight else track(*options)
    assert {row["id"] for row in rows} == {"1", "2"}
    assert all(overlap(row, walking(n)) > 0.7 for n, row in enumerate(of_id(rows, 1)))
    assert overlap(of_id(rows, 2)[-1], (186, 140, 66, 66)) > 0.5


def test_the_detector_brings_a_drawn_box_back(with_models, tmp_path, portrait):
    """With no detector of its own, the tracker cannot find a face that returns far away."""
    places = [[walking(n)] for n in range(20)] + [[]] * 20 + [[(220, 150, 70, 70)]] * 20
    video = film(tmp_path, 60, lambda n: [(portrait, box) for box in places[n]])
    options = ("--box", "30,40,70,70", "--without", "detector", "--without", "network")
    assert track(video, *options)[41]["state"] == "lost"
    rows = track(video, *options, "--find", "face")
    assert {(row["id"], row["class"]) for row in rows[1:]} == {("1", "face")}
    assert all(overlap(row, (220, 150, 70, 70)) > 0.7 for row in rows[41:])


def test_the_tracker_bridges_a_face_that_leans(tmp_path, portrait):
    def arrange(n):
        turn = cv2.getRotationMatrix2D((80, 80), 3 * np.clip(n - 25, 0, 15), 1)
        return [(cv2.warpAffine(portrait, turn, (160, 160), borderMode=cv2.BORDER_REPLICATE), walking(n))]

    video = film(tmp_path, 55, arrange)
    assert run_cli("detect", video, *CASCADE, "--from", 45).stdout.count("\n") == 1
    rows = track(video, "--auto-start")
    assert [row["id"] for row in rows] == ["1"] * 55
    assert all(overlap(row, walking(n)) > 0.4 for n, row in enumerate(rows))


def test_what_has_gone_is_retired(tmp_path, portrait):
    video = film(tmp_path, 200, lambda n: [(portrait, walking(0))] * (n < 10))
    rows = track(video, "--auto-start", "--min-size", "50x50")
    assert states(rows[20:]) == {"lost"}
    assert len(rows) < 200


def test_a_still_object_whose_score_wavers_is_no_scenery(with_models, tmp_path, portrait):
    """Noise moves the score, and the least score is chosen so that only two detections in five are sure."""
    video = film(tmp_path, 70, lambda n: [(portrait, walking(0))])
    found = csv.DictReader(run_cli("detect", video, "--find", "face", "--largest").stdout.splitlines())
    sure = np.quantile([float(row["score"]) for row in found], 0.6)
    rows = track(video, "--find", "face", "--min-score", sure / (3.5 - 2.5 * sure))
    assert [(row["frame"], row["id"]) for row in rows[-10:]] == [(str(n), "1") for n in range(60, 70)]


def test_a_cut_ends_a_track(tmp_path, portrait):
    video = film(tmp_path, 12, lambda n: [(portrait, walking(0))])
    for path in sorted(video.iterdir())[6:]:
        before = cv2.imread(str(path))
        after = 255 - before
        after[40:110, 30:100] = before[40:110, 30:100]
        cv2.imwrite(str(path), after)
    assert [row["id"] for row in track(video, "--auto-start")] == ["1"] * 6 + ["2"] * 6


def test_the_detectors_flags_apply(two):
    rows = track(two, "--auto-start", "--region", "150,120,170,120")
    assert {row["id"] for row in rows} == {"1"}
    assert overlap(rows[-1], (186, 140, 66, 66)) > 0.5


def test_found_objects_can_be_saved(tmp_path, two):
    run_cli("track", two, "--auto-start", "--save-target", tmp_path / "face.target")
    assert (tmp_path / "face-2.target").exists()
    assert overlap(track(two, "--target", tmp_path / "face.target", "--to", 10)[-1], walking(10)) > 0.4


@pytest.mark.parametrize("options, status, cause", [
    ("--find unicorn", 2, "unicorn"),
    ("--find person", 1, "models get"),
    ("--box 1,1,9,9 --min-score 0.5", 2, "--find or --auto-start"),
])
@pytest.mark.parametrize("live", [False, True])
def test_refusals(two, options, status, cause, live):
    assert cause in run_cli("track", "--demo" if live else two, *options.split(), status=status).stderr


def test_a_detector_that_fails_on_a_live_frame_says_so():
    assert "region" in run_cli("track", "--demo", "--auto-start", "--region", "900,900,50,50", status=2).stderr


def test_live_rows_gain_a_class(with_models):
    rows = track("--demo", "--find", "face", "--to", 10)
    assert {(row["id"], row["class"]) for row in rows} == {("1", "face")}


def test_imported_detections_are_linked(tmp_path, two):
    """Two boxes that cross, in changing order and with a gap, and a stray."""
    lines = ["frame,x,y,w,h,class", "7,250,180,20,20,cat"]
    for n in range(40):
        pair = [f"{n},{10 + 4 * n},50,30,60,dog"] * (n not in (30, 31)) + [f"{n},{170 - 4 * n},60,30,60,cat"]
        lines += pair[::-1] if n % 2 else pair
    (tmp_path / "boxes.csv").write_text("\n".join(lines))
    done = run_cli("import", tmp_path / "boxes.csv", "--video", two, "-o", tmp_path / "p.limpet")
    assert "linked by their motion" in done.stderr and "commonest" not in done.stderr
    rows = export(tmp_path / "p.limpet")
    boxes = [(row["id"], row["y"]) for row in rows if row["x"]]
    assert len(boxes) == 79
    assert set(boxes) == {("1", "50"), ("2", "60"), ("3", "180")}


@pytest.mark.slow
def test_a_shelf_is_no_face_for_long(clips):
    rows = track(clips / "faceocc2" / "video.mp4", "--auto-start")
    assert sum(overlap(row, (244, 26, 70, 70)) > 0.3 for row in rows) <= 50
