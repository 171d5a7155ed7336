"""limpet-cli sweep, against detect and evaluate."""
import csv

import cv2
import pytest

from annotation.files import cvat_box, make_project
from detect.oracle import crowd, opencv_hits
from support.programs import run_cli
from tuning.footage import write_frames, write_project

CASCADE = "--cascade", "lbp_frontalface"


@pytest.fixture(scope="module")
def faces(tmp_path_factory):
    """Three frames with many faces. Two are annotated, with the largest face alone."""
    folder, picture = tmp_path_factory.mktemp("faces"), crowd(480, 270)
    hits = opencv_hits(cv2.CascadeClassifier("/usr/share/opencv4/lbpcascades/lbpcascade_frontalface.xml"), picture)
    largest = max(hits, key=lambda hit: hit[2])[:4]
    return write_project(folder / "faces.limpet", write_frames(folder / "frames", [picture] * 3), [largest] * 2)


def sweep(*args):
    return list(csv.DictReader(run_cli("sweep", *args, *CASCADE).stdout.splitlines()))


def test_each_row_is_what_detect_and_evaluate_give(faces, tmp_path):
    rows = sweep(faces, "--scale-factor", "1.3, 1.1", "--min-neighbors", "6,1")
    settings = [(row["scale_factor"], row["min_neighbors"]) for row in rows]
    assert settings == [("1.1", "1"), ("1.1", "6"), ("1.3", "1"), ("1.3", "6")]
    assert len({row["precision"] for row in rows}) > 1

    for row in rows[:2]:
        flags = "--scale-factor", row["scale_factor"], "--min-neighbors", row["min_neighbors"]
        (tmp_path / "hits.csv").write_text(run_cli("detect", faces.parent / "frames", *CASCADE, *flags).stdout)
        lines = run_cli("evaluate", tmp_path / "hits.csv", faces).stdout.splitlines()
        score = dict(line.split("\t") for line in lines)
        assert float(row["precision"]) == pytest.approx(float(score["precision"]), abs=1e-3)
        assert float(row["recall"]) == pytest.approx(float(score["recall"]), abs=1e-3)
        assert float(row["milliseconds"]) > 0


def test_the_default_grid_and_other_flags(faces):
    rows = sweep(faces, "--frames", 1, "--min-size", 250)
    assert len(rows) == 32
    assert {(row["precision"], row["recall"]) for row in rows} == {("", "0.0000")}


def test_one_class(faces, tmp_path):
    face = [int(number) for number in faces.with_suffix(".txt").read_text().split()[0].split(",")]
    tracks = "".join(
        f'<track id="{n}" label="{label}">{cvat_box(0, box)}{cvat_box(1, box, outside=1)}</track>'
        for n, (label, box) in enumerate([("wall", (0, 0, 5, 5)), ("face", face)])
    )
    project = make_project(tmp_path / "p.limpet", faces.parent / "frames", f"<annotations>{tracks}</annotations>")
    flags = "--scale-factor", 1.1, "--min-neighbors", 3
    assert sweep(project, *flags)[0]["recall"] == "0.5000"
    assert sweep(project, *flags, "--class", "face")[0]["recall"] == "1.0000"
    assert "only: wall, face" in run_cli("sweep", project, *CASCADE, "--class", "cat", status=1).stderr


def test_frames_that_nobody_annotated(faces):
    assert "None of frames 2 to 2" in run_cli("sweep", faces, *CASCADE, "--from", 2, status=1).stderr


@pytest.mark.parametrize("flag, text", [("--scale-factor", "1.1,1"), ("--min-neighbors", "1,,2")])
def test_wrong_lists(faces, flag, text):
    run_cli("sweep", faces, *CASCADE, flag, text, status=2)
