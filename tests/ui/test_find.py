"""Find Automatically, in Track and in Annotate."""
import csv
import re

import cv2
import pytest

from cli.test_tracking_scenes import PICTURES, film
from support.programs import run_cli


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    """Two faces that walk."""
    face = cv2.imread(PICTURES + "opencv4/html/face_swapped.jpg")[56:216, 75:235]
    folder = tmp_path_factory.mktemp("faces")
    return film(folder, 30, lambda n: [(face, (30 + n, 40, 70, 70)), (face, (220 - n, 140, 70, 70))])


def wait_rows(app, count):
    app.wait(lambda: len(app.all("LmpTargetRow")) == count, f"{count} targets")


def test_track_finds_on_the_paused_frame_and_keeps_what_is_frozen(window, video, with_models):
    app = window(video)
    app.picture()
    app.choose("finder_menu_button", "Faces")
    wait_rows(app, 2)
    app.wait_text("detail_label", "^face")
    app.click_frame(65, 75)
    app.click("freeze_button")
    app.find("frozen_icon")
    app.choose("finder_menu_button", "Nothing")
    wait_rows(app, 1)


def test_a_box_on_a_found_object_takes_its_place(window, video):
    app = window(video)
    app.picture()
    app.choose("finder_menu_button", "Faces")
    wait_rows(app, 2)
    app.drag(25, 35, 100, 110)
    app.find("Target 3, Tracked")
    wait_rows(app, 2)


def test_a_missing_model_is_said(window, video):
    app = window(video)
    app.picture()
    app.choose("finder_menu_button", "People")
    app.find(re.compile("models get"))
    app.wait_text("choice_label", "Nothing")


def test_annotate_adds_tracks_in_one_step_and_keeps_the_users(window, video, tmp_path):
    project = tmp_path / "faces.limpet"
    run_cli("track", video, "--box", "30,40,70,70", "--to", 4, "-o", project)

    def export():
        return list(csv.DictReader(run_cli("export", project, "--format", "csv").stdout.splitlines()))

    before = export()
    app = window(project)
    app.find("LmpAnnotateView")
    app.choose("find_menu_button", "Faces")
    app.find("Found 1 new track")
    app.wait(lambda: len(export()) == 60, "both tracks to be whole")
    assert [row for row in export() if row["id"] == "1"][:5] == before
    app.key("ctrl+z")
    app.wait(lambda: export() == before, "the undo")
