"""The Tune view with an altered picture or a shortened cascade, and its advice for a miss."""
import cv2
import numpy
import pytest

from detect.oracle import opencv_hits
from ui.test_access import SCREEN, out_of_sight, unnamed
from ui.test_tune import DIM, FACES, PLAIN, ask_about, make_picture, open_tune, part, set_number, wait_hits

# Where the largest face lies once it is tilted.
TILTED = 115, 75, 90


def save(folder, picture):
    cv2.imwrite(str(folder / "faces.png"), picture)
    return folder / "faces.png"


def tilt_face(degrees):
    x, y, side = PLAIN
    picture = numpy.full((240, 320), 128, numpy.uint8)
    picture[TILTED[1]:TILTED[1] + side, TILTED[0]:TILTED[0] + side] = make_picture()[y:y + side, x:x + side]
    turn = cv2.getRotationMatrix2D((160, 120), -degrees, 1)
    return cv2.warpAffine(picture, turn, (320, 240), borderValue=128)


def unfold(app):
    app.click("what_if_expander")


def grey_at(app, x, y):
    across, down = map(int, app.to_screen(x, y))
    return int(app.screenshot()[down, across, 1])


def test_changes_are_scanned_and_shown_only_where_they_belong(window, tmp_path):
    app = open_tune(window, save(tmp_path, make_picture()))
    wait_hits(app)
    unfold(app)
    app.click("equalise_check")
    equalised = cv2.equalizeHist(make_picture())
    raw = len(opencv_hits(FACES, equalised, minNeighbors=0))
    app.wait_text("summary_label", f"^{len(opencv_hits(FACES, equalised))} objects from {raw} raw")
    app.wait(lambda: grey_at(app, 300, 120) == equalised[120, 300], "the equalised picture")
    app.choose("copy_button", "Copy as a Command")
    app.find("Copied, but this is left out: Equalised")

    app.click("Measure")
    wait_hits(app)
    app.wait(lambda: grey_at(app, 300, 120) == 128, "the plain picture")
    app.click("Adjust")
    app.wait_text("summary_label", f" from {raw} raw")
    app.click("Track")
    app.wait(lambda: grey_at(app, 300, 120) == 128, "the plain picture")
    app.click("Tune")
    app.key("BackSpace")
    wait_hits(app)

    app.key("e", "e")
    passed = app.wait_text("summary_label", r" from (\d{4,}) raw")[1]
    app.key("shift+e")
    app.wait_text("summary_label", rf" from (?!{passed})\d{{4,}} raw")
    assert part(app, "stages", "GtkScale").value == 1
    app.click("normal_button")
    wait_hits(app)
    app.wait_gone("normal_button")


def test_a_tilted_face_is_advised_a_turn(window, tmp_path):
    app = open_tune(window, save(tmp_path, tilt_face(-30)))
    ask_about(app, TILTED)
    app.wait_text("trial_label", "^This was tried, and finds it:$")
    app.wait_text("remedies", r"^Turn the picture by (30|45)°\nFound with \d+ hits$")
    app.tab_to("tune.remedy")
    app.key("Return")
    app.wait_text("reason_label", "^Found$")
    app.wait_text("trial_label", "^Applied: Turn")
    app.key("Return")
    app.wait_text("reason_label", "^Rejected")
    app.wait_gone("normal_button")

    app.key("Delete", *["t"] * 6)
    app.wait_text("summary_label", "^1 object")
    app.drag(20, 100, 60, 140)
    app.wait_text("trial_label", "^No remedy was found. Tried: turning the picture, ")


@pytest.mark.slow
def test_the_box_follows_a_turn(window, tmp_path):
    app = open_tune(window, save(tmp_path, make_picture()))
    unfold(app)
    set_number(app, "angle", 180)
    x, y, side = PLAIN
    ask_about(app, (320 - x - side, 240 - y - side, side))
    app.wait_text("remedies", "^Turn the picture back")
    app.click("normal_button")
    app.wait_text("reason_label", "^Found$")


@pytest.mark.slow
def test_live_video_is_altered_and_advice_waits_for_a_pause(window):
    app = open_tune(window, "--demo")
    app.wait_text("summary_label", "^[1-9]")
    unfold(app)
    set_number(app, "dimming", 100)
    app.wait_text("summary_label", "^0 objects from 0 raw")
    app.wait(lambda: grey_at(app, 400, 300) == 0, "a black picture")
    app.drag(300, 100, 400, 200)
    app.wait_text("trial_label", "^Pause")
    app.click("play_button")
    app.wait_text("trial_label", "^No remedy was found.* no dimming|tried, and")


@pytest.mark.slow
def test_it_fits_a_small_screen_in_german(window, tmp_path):
    app = window(save(tmp_path, make_picture()), language="de")
    app.picture()
    app.resize(*SCREEN)
    app.key("alt+3")
    app.wait_text("summary_label", r"\d")
    unfold(app)
    set_number(app, "blur", 1)
    app.find("normal_button")
    assert not [*unnamed(app), *out_of_sight(app)]
    ask_about(app, DIM)
    app.settled("tune.remedy")
    assert not [*unnamed(app), *out_of_sight(app)]
