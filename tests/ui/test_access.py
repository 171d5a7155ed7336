"""The window for those who use a screen reader, a keyboard, a small screen or another language."""
import re

import pytest

from ui import tour
from ui.driver import gtk_is_at_least
from ui.scene import HIDDEN, count_samples, draw_square, plug_still

SCREEN = 1024, 600
# Their text comes from outside, and can have any length.
MAY_BE_CUT = {"name_label", "motion_label", "device_label"}

# GTK gives the focus to a part of these, and the name belongs on the whole.
COMPOSITES = {"GtkDropDown", "GtkEntry", "GtkSpinButton", "AdwEntryRow"}
# These take the focus only to scroll or to pass it on.
CONTAINERS = {"GtkScrolledWindow", "GtkPaned", "GtkListBox", "GtkListView"}
# The toolkit makes all that is in these.
FOREIGN = {"GtkShortcutsWindow", "AdwToastWidget"}


def controls(widget):
    if widget.type in COMPOSITES:
        yield widget
    elif widget.type not in FOREIGN:
        if widget.focusable and widget.type not in CONTAINERS:
            yield widget
        for child in widget.children:
            yield from controls(child)


def is_named_by_its_text(widget):
    """Newer versions of GTK work out such a name when they are asked, where the probe cannot see it."""
    return gtk_is_at_least("4.12") and widget.type in ("GtkModelButton", "GtkToggleButton") and widget.text


def unnamed(app):
    return {
        f"{each.type} {each.id or each.text or each.tooltip} has no name"
        for window in app.windows()
        for each in controls(window)
        if not (each.name or is_named_by_its_text(each))
    }


def out_of_sight(app):
    """Windows and menus that outgrow the small screen, and text that has lost its end."""
    for window in app.windows():
        for each in window.walk():
            x0, y0, x1, y1 = each.corners
            too_tall = y1 - y0 > SCREEN[1] and each.type != "GtkPopoverMenu"  # which scrolls
            if (each is window or each.type in tour.POPOVERS) and (x1 - x0 > SCREEN[0] or too_tall):
                yield f"{each.type} is {x1 - x0:.0f} by {y1 - y0:.0f}"
            elif each.cut and each.id not in MAY_BE_CUT:
                yield f"“{each.text}” is cut short"


def faults(app, walk):
    found = {}
    app.resize(*SCREEN)
    for place in walk:
        app.settled(app.windows()[-1])
        for fault in (*unnamed(app), *out_of_sight(app)):
            found.setdefault(fault, place)
    return found


LANGUAGES = ["de", pytest.param(None, marks=pytest.mark.slow), pytest.param("es", marks=pytest.mark.slow)]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_control_has_a_name_and_fits_a_small_screen(window, scene, language):
    app = window(language=language)
    assert (app.text("open_button") == "Open") == (language is None)
    assert faults(app, tour.file_views(app, scene)) == {}


@pytest.mark.parametrize("language", LANGUAGES)
def test_so_do_those_of_a_camera(window, cameras, tmp_path, language):
    plug_still(cameras, tmp_path, controls=True)
    app = window("--camera", env=cameras.env, language=language)
    assert faults(app, tour.camera_views(app)) == {}


def test_tab_reaches_every_control_of_the_track_view(window, scene):
    app = window(scene)
    draw_square(app)
    app.key("h")
    app.find("search_check")
    app.find("From a Box That You Drew")
    reached = set()
    while not (path := app.move_focus()) or path[-1].key not in reached:
        reached |= {each.key for each in path}
    # From libadwaita 1.3 on, a switcher is one stop, and the arrows move within it.
    for switcher in app.all("AdwViewSwitcher"):
        if switcher.key in reached:
            reached |= {each.key for each in switcher.walk()}
    missed = [each.name for each in controls(app.windows()[0]) if each.sensitive and each.key not in reached]
    assert missed == []


def test_the_job_by_keyboard_alone(window, tmp_path):
    app = window()
    app.tab_to("Try the Demo")
    app.key("Return")
    app.find("Target 1, Tracked")
    app.wait(lambda: len(app.find("positive_grid").all("Forget This Sample")) > 1, "learned samples")
    app.key("f", "space")
    app.find("Learning Is Frozen")
    app.wait_text("pace_label", "Paused")

    before = count_samples(app)
    app.tab_to("positive_grid")
    for forgotten in (1, 2):
        app.key("Return")
        app.wait(lambda: count_samples(app) == before - forgotten, "the sample to go")

    app.tab_to("finder_menu_button")
    app.key("space")
    app.tab_to("Faces", "Down")
    app.key("Return")
    app.wait_text("choice_label", "Faces")

    app.key("F10")
    app.tab_to("Log Positions…", "Down")
    app.key("Return")
    app.choose_file(tmp_path / "log.csv")
    app.find("Logging")
    app.key("ctrl+s")
    app.choose_file(tmp_path / "face")
    app.find("Saved “face.target”")
    app.tab_to("play_button")
    app.key("space")
    app.wait_text("live_label", "Live")


def test_each_state_is_told_in_words(window, scene):
    app = window(scene, dark=True)
    draw_square(app)
    assert app.screenshot()[10, 200].max() < 80
    app.key(*["Page_Down"] * (HIDDEN[0] // 25))
    app.find("Target 1, Lost")
    assert app.text("state_label") == "Lost"
    app.find(re.compile("hold Shift"))
