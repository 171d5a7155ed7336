"""`limpet-cli anonymize`, judged by what is left of a face in its output."""
import shutil
import sqlite3
from contextlib import closing

import pytest

from annotation.files import make_project, make_video
from faces.footage import exposed_frames, make_clip
from media.ffmpeg import difference, their_frames
from support.programs import run_cli

LEFT, RIGHT = (80, 120, 110), (240, 120, 110)
FRAMES = 8


def anonymize(video, *options, status=0):
    return run_cli("anonymize", video, "-o", video.with_name("out.mp4"), *options, status=status).stderr


def exposed(video, places):
    return exposed_frames(video, video.with_name("out.mp4"), places)


def query(project, sql):
    with closing(sqlite3.connect(project)) as database, database:
        return database.execute(sql).fetchall()


@pytest.fixture
def pair(tmp_path):
    return make_clip(tmp_path / "pair.mp4", [[LEFT, RIGHT]] * FRAMES)


def test_it_refuses_without_the_model(pair, tmp_path):
    assert "models get" in anonymize(pair, "--project", tmp_path / "p.limpet", status=1)
    assert list(tmp_path.iterdir()) == [pair]


@pytest.mark.parametrize("options, cause", [
    (["--effect", "boxes"], "--effect"), (["--strength", "6"], "1 to 5"), (["--project", "-"], "--project")])
def test_wrong_usage(pair, options, cause):
    assert cause in anonymize(pair, *options, status=2)


def test_the_source_is_never_replaced(pair, tmp_path):
    before = pair.read_bytes()
    assert "models get" not in run_cli("anonymize", pair, "-o", pair, status=1).stderr
    assert "models get" not in anonymize(pair, "--project", pair, status=1)
    assert pair.read_bytes() == before


def test_a_face_is_hidden_from_edge_to_edge(with_models, tmp_path):
    places = [(x, 120, 110) for x in range(-70, 390, 10)]
    video = make_clip(tmp_path / "walk.mp4", [[place] for place in places])
    anonymize(video)
    assert exposed(video, [place if -10 <= place[0] <= 330 else None for place in places]) == []


def test_a_face_on_a_single_frame_is_hidden(with_models, tmp_path):
    places = [None] * 30 + [LEFT] + [None] * 30
    video = make_clip(tmp_path / "flash.mp4", [[place] if place else [] for place in places])
    assert "Tracks hidden: 1;" in anonymize(video)
    assert exposed(video, places) == []
    assert difference(their_frames(video)[0], their_frames(tmp_path / "out.mp4")[0]) < 3


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_a_face_on_its_side_or_upside_down(with_models, tmp_path, turns):
    video = make_clip(tmp_path / "turned.mp4", [[LEFT]] * FRAMES, turns=turns)
    anonymize(video)
    assert exposed(video, [LEFT] * FRAMES) == []


@pytest.mark.parametrize("first", [10, 13])
def test_a_face_that_is_on_its_side_for_three_frames(with_models, tmp_path, first):
    """The search tries that turn in one of the two stretches, and the rescan in the other."""
    places = [None] * first + [LEFT] * 3 + [None] * 3
    video = make_clip(tmp_path / "turned.mp4", [[place] if place else [] for place in places], turns=3)
    anonymize(video)
    assert exposed(video, places) == []


@pytest.mark.parametrize("place", [(1500, 300, 48), (900, 540, 1500)], ids=["24 pixels", "750 pixels"])
def test_the_smallest_and_the_largest_face_in_1080p(with_models, tmp_path, place):
    video = make_clip(tmp_path / "large.mp4", [[place]] * 2, size=(1920, 1080))
    anonymize(video, "--effect", "solid")
    x, y, side = place
    half = side // 6
    assert their_frames(tmp_path / "out.mp4")[:, y - half:y + half, x - half:x + half].max() < 20


@pytest.mark.parametrize("options", [["--effect", "pixelate"], ["--ellipse"]])
def test_other_masks(with_models, pair, options):
    anonymize(pair, *options)
    assert exposed(pair, [LEFT] * FRAMES) == exposed(pair, [RIGHT] * FRAMES) == []


def test_no_face_is_said(with_models, tmp_path):
    video = make_clip(tmp_path / "wall.mp4", [[]] * FRAMES)
    assert "No face was found" in anonymize(video)
    assert len(their_frames(tmp_path / "out.mp4")) == FRAMES


def test_a_project_keeps_its_boxes_and_its_choices(with_models, pair, tmp_path):
    project = make_project(tmp_path / "p.limpet", pair, "130,0,60,50\n" * FRAMES)
    assert "Tracks hidden: 3;" in anonymize(pair, "--project", project)
    assert exposed(pair, [(160, 25, 110)] * FRAMES) == []

    query(project, "UPDATE track SET left_visible = id IN (SELECT track FROM mark WHERE x < 100)")
    marks = query(project, "SELECT * FROM mark")
    assert "Tracks hidden: 2; left visible: 1" in anonymize(pair, "--project", project)
    assert query(project, "SELECT * FROM mark") == marks
    assert exposed(pair, [LEFT] * FRAMES) == list(range(FRAMES))
    assert exposed(pair, [RIGHT] * FRAMES) == []


def test_the_project_of_another_video_is_refused(with_models, pair, tmp_path):
    project = make_project(tmp_path / "p.limpet", make_video(tmp_path / "other.mp4"), "1,2,30,40\n")
    before = project.read_bytes()
    assert "pair.mp4" in anonymize(pair, "--project", project, status=1)
    assert project.read_bytes() == before and not (tmp_path / "out.mp4").exists()


def test_the_video_of_the_project_is_never_replaced(with_models, pair, tmp_path):
    original = shutil.copy(pair, tmp_path / "original.mp4")
    project = make_project(tmp_path / "p.limpet", original, "1,2,30,40\n")
    run_cli("anonymize", pair, "--project", project, "-o", original, status=1)
    assert original.read_bytes() == pair.read_bytes()


def test_a_failure_of_the_device_leaves_the_earlier_file(with_models, pair, tmp_path):
    earlier = make_video(tmp_path / "out.mp4", frames=2).read_bytes()
    assert "no such device" in anonymize(pair, "--device", "no such device", status=1)
    assert (tmp_path / "out.mp4").read_bytes() == earlier
