"""The window must outlast any use. `./dev test --full` raises the count under the sanitizers."""
import os
import random

import pytest

from ui.scene import draw_square, plug_still
from ui.tour import close_dialogs

EVENTS = int(os.environ.get("LIMPET_RANDOM_EVENTS", 100))
SEED = os.environ.get("LIMPET_RANDOM_SEED", "")
KEYS = """space space Left Right Up Down Home End Page_Up Page_Down Delete Escape plus minus 0 f t h m
    F9 Tab alt+1 alt+1 alt+1 alt+2 alt+3 shift+Delete ctrl+z ctrl+shift+z""".split()
MOST_TARGETS = 6


def anywhere(widget, rng):
    return widget.point(rng.uniform(0.01, 0.99), rng.uniform(0.01, 0.99))


def on_any_widget(page, rng):
    """A widget that is scrolled out of sight may lie under the window's border, which is left alone.

    A press there starts a resize, for which GTK 4.8 itself logs "Broken accounting of active state".
    """
    x, y = anywhere(rng.choice([each for each in page.walk() if not each.children]), rng)
    x0, y0, x1, y1 = page.corners
    return min(max(x, x0 + 1), x1 - 2), min(max(y, y0 + 1), y1 - 2)


def act(app, main, rng):
    """One click, drag, seek or key."""
    (page,) = main.all("picture_page")
    # In Tune, a large figure may have taken the picture's place.
    (picture,) = main.all("picture") or main.all("LmpLargeFigure")
    scales = main.all("seek_scale")
    kind = rng.random()
    if kind < 0.2:
        app.drag_between(anywhere(picture, rng), anywhere(page, rng), button=rng.choice([1, 1, 1, 3]),
                         hold=rng.choice([None, None, "shift"]))
    elif kind < 0.3:
        app.click_at(anywhere(picture, rng), button=rng.choice([1, 4, 5]))
    elif kind < 0.4 and scales:
        app.drag_between(anywhere(scales[0], rng), anywhere(page, rng))
    elif kind < 0.65:
        app.click_at(on_any_widget(page, rng))
    else:
        app.xdotool("windowfocus", main.xid, "key", rng.choice(KEYS))


def keep_tracking(app, main):
    """Left to chance, the picture would mostly stand still, under ever more targets."""
    if main.all("Play"):
        app.click_at(main.all("Play")[0].point())
    if len(main.all("LmpTargetRow")) > MOST_TARGETS:
        app.click_at(main.all("clear_button")[0].point())


@pytest.mark.parametrize("source, share", [("file", 0.7), ("camera", 0.3)])
def test_random_clicks_drags_seeks_and_keys(window, scene, cameras, tmp_path, source, share):
    rng = random.Random(source + SEED)
    plug_still(cameras, tmp_path, controls=True)
    app = window(scene if source == "file" else "--camera", env=cameras.env)
    draw_square(app)
    for number in range(round(EVENTS * share)):
        # Nothing is done in a dialog, which could reach any file.
        main = close_dialogs(app)
        if number % 10 == 0:
            keep_tracking(app, main)
        act(app, main, rng)
    close_dialogs(app)
    # Whatever has happened, a box is still followed.
    app.key("alt+1")
    if not app.all("LmpTrackView"):
        # It is hidden after an odd number of F9, and the list of targets is in it.
        app.key("F9")
    app.find("LmpTrackView")
    app.click_at(app.picture().point())
    if source == "file":
        # Boxes that still wait for a busy tracker are in the list once a later seek has been shown.
        app.key("End", "Left")
        app.wait_frame(148)
        app.key("Home")
        app.wait_frame(0)
    elif app.all("Play"):
        app.key("space")
    app.key("0", "shift+Delete")
    app.wait_gone("LmpTargetRow")
    draw_square(app)
    if source == "file":
        app.key(*["Right"] * 3)
        app.wait_frame(3)
    app.wait_text("state_label", "Tracked")
    assert len(app.all("LmpTargetRow")) == 1
