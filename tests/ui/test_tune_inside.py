"""The figures of the See page that show how a cascade works."""
import re

import cv2
import pytest

from detect.oracle import opencv_hits
from ui.test_tune import DIM, FACES, PLAIN, UPSIDE_DOWN, ask_about, make_picture, open_tune

NUMBER = r"([-+]?\d+(?:\.\d+)?)"


@pytest.fixture
def picture(tmp_path):
    cv2.imwrite(str(tmp_path / "faces.png"), make_picture())
    return tmp_path / "faces.png"


def read(app, pattern):
    """The numbers that stand for each # of the pattern, once the figure's caption has it."""
    return [float(each) for each in app.wait_text("inside_label", pattern.replace("#", NUMBER)).groups()]


def count_yellow(app):
    x0, y0, x1, y1 = map(int, app.picture().texture)
    return (abs(app.screenshot()[y0:y1, x0:x1].astype(int) - (46, 212, 245)) < 4).all(axis=2).sum()


def test_each_figure_tells_of_the_same_scan(window, picture):
    app = open_tune(window, picture)
    ask_about(app, UPSIDE_DOWN)
    app.wait_text("trial_label", "[Tt]ried")  # the advice moves the figures down
    score, bar = map(float, app.wait_text("advice_label", f"scored {NUMBER} .* asks for {NUMBER}").groups())
    [level] = read(app, "these 24×24 grey pixels, from level # of")

    app.key("i")
    value, threshold, vote = read(app, "The value # (?:is below|reaches) the threshold #, .* adds #")
    assert ("is below" in app.text("inside_label")) == (value < threshold)

    app.choose("topic", "Stage’s Votes")
    told = read(app, r"Feature 1 adds #\. The sum comes to #, and the stage asks for #")
    assert told == pytest.approx([vote, score, bar], abs=0.0011)
    app.click("votes_figure", across=0.9, down=0.6)
    [last] = read(app, r"Feature (?!1 )# adds")
    app.key("Left")
    read(app, f"Feature {last - 1:.0f} adds")
    assert int(app.text("tree_spin")) == last - 1

    app.key("i")
    from_corners, plain = read(app, r"gives #, and adding up the rectangle’s \d+ pixels gives #")
    assert from_corners == plain > 0

    app.key("i")
    assert read(app, "Level # of .* is on level #") == [level, level]
    app.click("pyramid_figure", down=0.2)
    app.key("Up")
    [side] = read(app, rf"Level {level + 1:.0f} of \d+ looks for objects of #×")
    assert side == round(24 * 1.1 ** level)

    app.key("w", "w")
    read(app, "^Window # of")
    assert count_yellow(app) > 0
    app.click("tune.slide-hit")
    assert read(app, r"Passed every stage\.\nFeatures used: # of #") == [2913, 2913]
    side = round(24 * 1.1 ** (int(app.text("level_spin")) - 1))
    assert side in [hit[2] for hit in opencv_hits(FACES, make_picture(), minNeighbors=0)]
    app.click("tune.slide-rewind")
    read(app, "^Window 1 of")
    app.key("shift+w")
    read(app, "^Window 2 of")

    # The tests turn animations off, so it jumps by a second's worth of windows.
    app.click("slide_button")
    assert read(app, r"^Window (?!2 )# of")[0] >= 102
    app.click("Adjust")
    app.click("See")
    assert not app.find("slide_button").checked


@pytest.mark.slow
def test_other_kinds_of_cascade_and_of_window(window, picture):
    app = open_tune(window, picture)
    ask_about(app, DIM)
    assert read(app, "Its deviation is #")[0] <= 10
    ask_about(app, PLAIN)
    app.key("i")
    for cascade, caption in ("lbp_frontalface", "code # of 256"), ("frontalface_alt2", "goes on to test|adds"):
        app.click("Adjust")
        app.choose("cascade_button", cascade)
        app.wait_text("cascade_label", cascade)
        app.click("See")
        read(app, caption)
        assert bool(app.all("place_spin")) == (cascade == "frontalface_alt2")

    app.click("Adjust")
    assert app.text("cascade_facts").endswith("features: 1047")  # trees of two tests each
    app.click("See")

    # The scan ends with the largest windows, and the sliding window stops there.
    app.key("shift+i", "shift+i")
    app.click(app.find("level_spin").all("GtkText")[0])
    app.key("ctrl+a")
    app.type("99")
    app.key("Return")
    app.wait(lambda: read(app, r"^Window 1 of #")[0] < 100, "the last level")
    app.click("slide_button")
    app.wait(lambda: re.match(r"Window (\d+) of \1:", app.text("inside_label")), "the last window")
    app.wait(lambda: not app.find("slide_button").checked, "the end")
