"""The window must outlast any use."""
import os
import random

import pytest

EVENTS = int(os.environ.get("LIMPET_RANDOM_EVENTS", 100))
KEYS = """space space Left Right Up Down Home End Page_Up Page_Down Delete Escape plus minus 0 f t h m
    F9 alt+1 alt+1 alt+1 alt+2 alt+3 shift+Delete ctrl+z ctrl+shift+z""".split()


def close_dialogs(app):
    """Nothing is clicked in a dialog, which could reach any file."""
    while len(windows := app.windows()) > 1 or any("Popover" in each.type for each in windows[0].walk()):
        app.key("Escape")
    return windows[0]


def anywhere(widget, rng):
    return widget.point(rng.uniform(0.01, 0.99), rng.uniform(0.01, 0.99))


@pytest.mark.slow
@pytest.mark.parametrize("source", ["file", "camera"])
def test_random_clicks_drags_and_keys(window, scene, cameras, source):
    rng = random.Random(os.environ.get("LIMPET_RANDOM_SEED", source))
    cameras.plug()
    app = window(scene if source == "file" else "--camera", env=cameras.env)
    app.picture()
    for _ in range(EVENTS):
        main = close_dialogs(app)
        (picture,), (page,) = main.all("picture"), main.all("picture_page")
        kind = rng.random()
        if kind < 0.3:
            app.drag_between(anywhere(picture, rng), anywhere(page, rng), button=rng.choice([1, 1, 1, 3]))
        elif kind < 0.4:
            app.click_at(anywhere(picture, rng), button=rng.choice([1, 4, 5]))
        elif kind < 0.65 and not main.all("AdwToastWidget"):
            app.click_at(anywhere(rng.choice([each for each in page.walk() if not each.children]), rng))
        else:
            app.key(*rng.choices(KEYS, k=3))
    close_dialogs(app)
    app.key("alt+1")
    assert app.picture().texture_width == (320 if source == "file" else 400)
