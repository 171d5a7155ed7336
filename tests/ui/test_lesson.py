"""The guided lesson."""
import re

import cv2
import pytest

from ui.scene import draw_square, plug_still
from ui.test_tune import make_picture, open_tune, set_number, wait_hits

DEMO = 800, 450


def begin(app):
    app.choose("menu_button", "Lesson on the Detector")
    app.wait_text("large_title", "^Sliding Window$")


def go_on(app, steps, title):
    app.key(*["Page_Down" if steps > 0 else "Page_Up"] * abs(steps))
    app.wait_text("lesson_title", title)


def wait_size(app, size):
    app.wait(lambda: (app.picture().texture_width, app.picture().texture_height) == size, f"a picture of {size}")


def raw_hits(app):
    return int(re.search(r"(\d+) raw hit", app.wait_text("summary_label", r"from \d+ raw hit").string)[1])


def test_each_step_shows_what_it_speaks_of(window):
    app = window()
    app.click("Learn the Detector")
    figures = ["Sliding Window", "Pyramid", "Grey Window", "Feature’s Value", "Integral Image", "Stage’s Votes"]
    for title in figures:
        app.wait_text("large_title", f"^{title}$")
        app.wait_text("large_caption", r"\d")
        app.key("Page_Down")
    app.wait_text("lesson_title", "^7 of 9")
    app.wait(lambda: raw_hits(app) > 500, "the hits of a short cascade")
    app.click("Next")
    app.wait(lambda: raw_hits(app) < 200, "the hits of the whole cascade")
    set_number(app, "neighbors", 50)
    app.wait_text("summary_label", "^0 objects")

    go_on(app, 1, "^9 of 9")
    app.wait_text("remedies", "Turn")
    go_on(app, -1, "^8 of 9")
    app.wait_text("summary_label", "^1 object")
    go_on(app, 1, "^9 of 9")
    app.click("Finish")
    app.find("LmpStartPage")
    app.close()
    assert "cascade" not in (app.home / ".config/limpet/settings.ini").read_text()


@pytest.mark.slow
def test_it_takes_the_users_picture_and_gives_the_setting_back(window, tmp_path):
    cv2.imwrite(str(tmp_path / "faces.png"), make_picture())
    app = open_tune(window, tmp_path / "faces.png")
    set_number(app, "neighbors", 60)
    wait_hits(app, minNeighbors=60)
    app.click("compare_button")
    settings = app.home / ".config/limpet/settings.ini"
    stored = app.wait(lambda: "60" in settings.read_text() and settings.read_text(), "the stored setting")

    begin(app)
    wait_size(app, (320, 240))
    go_on(app, 7, "Grouping")
    wait_hits(app)
    set_number(app, "neighbors", 0)
    wait_hits(app, minNeighbors=0)
    app.click("End the Lesson")
    wait_hits(app, minNeighbors=60)
    app.find("kept_picture")
    assert settings.read_text() == stored


@pytest.mark.slow
def test_it_needs_no_face_and_no_working_detector(window, tmp_path):
    cv2.imwrite(str(tmp_path / "bare.png"), make_picture()[120:, :150])
    settings = tmp_path / "home/.config/limpet/settings.ini"
    settings.parent.mkdir(parents=True)
    settings.write_text("[limpet]\ntuned-detector={'classes': <b'face'>}\n")  # and there are no models
    app = window(tmp_path / "bare.png")
    app.picture()
    begin(app)
    wait_size(app, DEMO)
    app.click("End the Lesson")
    app.find("LmpTrackView")
    app.click("Tune")
    app.wait_text("failure_label", "needs the model yunet")
    begin(app)
    app.key("ctrl+w")
    app.find("LmpStartPage")


@pytest.mark.slow
@pytest.mark.parametrize("live", [False, True])
def test_a_target_that_is_being_followed_is_still_there_afterwards(window, scene, cameras, tmp_path, live):
    if live:
        plug_still(cameras, tmp_path)
    app = window("--camera", env=cameras.env) if live else window(scene)
    draw_square(app)
    size = app.picture().texture_width, app.picture().texture_height
    app.key("r" if live else "space")
    begin(app)
    wait_size(app, DEMO)
    go_on(app, 8, "^9 of 9")
    app.wait_text("remedies", "Turn")
    app.click("Finish")
    app.find(re.compile("^Target 1, "))
    wait_size(app, size)
    assert not live or app.find("record_button").checked
