"""Drawing, selecting and removing targets on a file."""
import csv
import re
from pathlib import Path

import cv2
import numpy as np
import pytest
from pytest import approx

from ui.scene import FRAMES, HEIGHT, HIDDEN, WIDTH, Sight, draw_square, make_clip, where


def rows(app):
    return app.all("LmpTargetRow")


def wait_rows(app, count):
    app.wait(lambda: len(rows(app)) == count, f"{count} targets")


def wait_box(app, corners, tolerance=3):
    app.wait(lambda: Sight(app).box() == approx(corners, abs=tolerance), f"a box at {corners}")


def test_a_box_is_followed_lost_and_found_again(window, scene, tmp_path):
    app = window(scene)
    app.wait_frame(0)
    assert app.find("play_button").tooltip == "Play"
    draw_square(app)
    app.wait_text("confidence_label", r"^\d+%$")
    app.find("From a Box That You Drew")
    assert app.text("device_label")

    app.choose("Main Menu", "Log Positions…")
    app.choose_file(tmp_path / "log.csv")
    app.find("Logging")
    app.key("t")
    app.click("Play")
    app.wait_frame(FRAMES - 1)
    app.click("Logging")
    app.find("Saved “log.csv”")
    wait_box(app, where(FRAMES - 1), tolerance=6)

    logged = {int(row["frame"]): row for row in csv.DictReader((tmp_path / "log.csv").open())}
    assert set(range(1, FRAMES)) <= set(logged)
    assert logged[HIDDEN[10]]["state"] == "lost"
    for number in range(1, HIDDEN[0]):
        assert float(logged[number]["x"]) == approx(where(number)[0], abs=5), number


def test_the_box_belongs_to_the_frame_on_show(window, scene):
    app = window(scene)
    draw_square(app)
    app.key("t")
    for number in range(1, 5):
        app.key("Right")
        app.wait_frame(number)

        # The first screenshot with the new frame must have the new box too.
        def look():
            sight = Sight(app)
            return sight if sight.square() == approx(where(number), abs=3) else None

        assert app.wait(look).box() == approx(where(number), abs=5)


def test_a_box_lands_under_the_pointer_at_any_size_mirrored_and_zoomed(window, scene):
    app = window(scene)
    corners = 130, 100, 190, 140
    for change in (lambda: app.resize(760, 820), lambda: app.resize(1024, 600), lambda: app.key("m"),
                   lambda: app.key("plus", "plus"), lambda: app.key("ctrl+shift+Left")):
        before = app.picture().texture
        change()
        app.wait(lambda: app.picture().texture != before)
        app.drag(*corners)
        app.wait_text("state_label", "Tracked")
        assert app.wait(lambda: box_of_any_colour(app)) == approx(corners, abs=3)
        app.key("Delete")
        wait_rows(app, 0)


def box_of_any_colour(app):
    sight = Sight(app)
    return sight.box(sight.pixels.max(axis=2) - sight.pixels.min(axis=2) > 80)


def test_wide_pixels_are_shown_wide_and_boxes_stay_in_stored_pixels(window, tmp_path):
    app = window(make_clip(tmp_path / "wide.mp4", "-vf", "setsar=4/3", "-frames:v", "5"))
    x0, y0, x1, y1 = app.picture().texture
    assert (x1 - x0) / (y1 - y0) == approx(16 / 9, abs=0.01)
    draw_square(app)
    wait_box(app, where(0))


def test_awkward_boxes(window, scene):
    app = window(scene)
    app.resize(1380, 880)

    # A click creates nothing, so the box that is dragged up and left is the first.
    app.click_frame(50, 50)
    x0, y0, x1, y1 = where(0)
    app.drag(x1, y1, x0, y0)
    app.wait_text("state_label", "Tracked")
    wait_box(app, where(0))
    assert [row.label for row in rows(app)] == ["Target 1, Tracked"]

    app.drag(20, 20, 21.5, 21.5)
    assert "4" in app.wait_text("AdwToastWidget", r".+").string
    assert len(rows(app)) == 1

    for corners in [(20, 20, 24.6, 24.6), (10, 200, 310, 204.6), (280, 30, WIDTH + 8, 90)]:
        app.drag(*corners)
    app.drag(0.3, 0.3, WIDTH + 8, HEIGHT + 8)
    wait_rows(app, 5)
    app.key("Right", "Right", "Right")
    app.wait_frame(3)
    assert len(rows(app)) == 5 and not app.all("error_label")
    app.find("Target 1, Tracked")


def test_escape_gives_up_a_box(window, scene):
    app = window(scene)
    start, end = app.to_screen(20, 20), app.to_screen(80, 80)
    app.xdotool("mousemove", *map(round, start), "mousedown", 1, "mousemove", *map(round, end))
    app.wait(lambda: Sight(app).square()[1] < 30, "the box being drawn")
    app.key("Escape")
    app.xdotool("mouseup", 1)
    draw_square(app)
    assert [row.label for row in rows(app)] == ["Target 1, Tracked"]


def test_select_correct_and_remove(window, scene):
    app = window(scene)
    draw_square(app)
    app.drag(20, 20, 80, 70)
    app.wait(lambda: [row.selected for row in rows(app)] == [False, True])
    app.click_frame(160, 120)
    app.wait(lambda: [row.selected for row in rows(app)] == [True, False])
    app.drag(126, 86, 194, 154, hold="shift")
    wait_box(app, (126, 86, 194, 154))
    assert len(rows(app)) == 2

    app.click_frame(300, 220)
    app.wait(lambda: not any(row.selected for row in rows(app)))
    app.key("Up")
    app.wait(lambda: rows(app)[1].selected)
    app.click("Remove Target")
    wait_rows(app, 1)
    assert rows(app)[0].label.startswith("Target 1,")
    app.click("Remove All Targets")
    app.find("Draw a Box")


def test_a_removal_can_be_undone(window, scene):
    app = window(scene)
    draw_square(app)
    app.wait_text("hint_label", "Press Space")
    app.key("t", "f")
    app.find("Learning Is Frozen")
    app.key("Delete")
    app.find("Removed target 1")
    wait_rows(app, 0)
    app.key("Right", "Right", "Right", "ctrl+z")
    app.find("Target 1, Tracked")
    app.find("Learning Is Frozen")
    wait_box(app, where(3), tolerance=5)

    app.drag(20, 20, 80, 70)
    wait_rows(app, 2)
    app.click("Remove All Targets")
    app.find("Removed 2 targets")
    app.click("Undo")
    wait_rows(app, 2)

    # The next removal makes the one before it final.
    app.click_frame(50, 45)
    app.key("Delete")
    wait_rows(app, 1)
    app.key("Down", "Delete")
    wait_rows(app, 0)
    app.key("ctrl+z", "ctrl+z", "Right")
    app.wait_frame(4)
    assert [row.label for row in rows(app)] == ["Target 1, Tracked"]


def test_at_double_scale_the_picture_is_sharp_and_a_box_lands_under_the_pointer(window, scene, tmp_path):
    stripes = np.zeros((1000, 1200), np.uint8)
    stripes[:, ::4] = stripes[:, 1::4] = 255
    cv2.imwrite(str(tmp_path / "stripes.png"), stripes)
    app = window(tmp_path / "stripes.png", scale=2)
    app.resize(1024, 600)
    # Drawn at single scale, stripes this fine would blur into grey.
    assert np.percentile(Sight(app).pixels[300:700, 500:900], [10, 90]) == approx((0, 255), abs=20)

    app.key("ctrl+o")
    app.choose_file(scene)
    app.wait(lambda: app.picture().texture_width == WIDTH)
    assert Sight(app).square() == approx(where(0), abs=1)
    draw_square(app)
    wait_box(app, where(0), tolerance=2)


def test_seeking(window, scene):
    app = window(scene)
    app.wait_frame(0)
    for key, number in [("End", FRAMES - 1), ("Left", FRAMES - 2), ("Home", 0), ("Page_Down", 25)]:
        app.key(key)
        app.wait_frame(number)
    app.click("seek_scale", across=0.4)
    number = int(app.wait_text("frame_label", r"Frame ([56]\d)")[1])
    app.wait(lambda: Sight(app).square() == approx(where(number), abs=2))
    assert app.text("time_label") == f"0:{number / 30:06.3f} / 0:05"

    app.key("space")
    app.wait_frame(FRAMES - 1)
    app.wait_text("pace_label", "Paused")


def resident_megabytes(app):
    return int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{app.process.pid}/status").read_text())[1]) / 1024


@pytest.mark.slow
def test_fifty_boxes_in_a_row_while_playing(window, cameras):
    cameras.plug()
    app = window("--camera", env=cameras.env)
    picture = app.picture()
    memory = []
    for first in (1, 51):
        for i in range(50):
            x, y = 10 + 38 * (i % 10), 8 + 42 * (i // 10)
            app.drag_between(app.to_screen(x, y, picture), app.to_screen(x + 32, y + 32, picture))
        app.wait(lambda: len(rows(app)) == 50 and not app.all("Waiting"), "50 targets")
        assert [int(re.search(r"\d+", row.label)[0]) for row in rows(app)] == list(range(first, first + 50))
        memory.append(resident_megabytes(app))
        app.click("Remove All Targets")
        wait_rows(app, 0)
        app.wait_gone("Undo")
    assert not app.all("error_label")
    assert memory[1] - memory[0] < 60
