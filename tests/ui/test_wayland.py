"""The window as a client of a Wayland compositor, with no X server in reach."""
import pytest
from pytest import approx

from ui.scene import Sight, draw_square, where
from ui.wayland import HEIGHT, WIDTH, Compositor


@pytest.fixture(scope="module")
def displays():
    compositor = Compositor()
    yield lambda scale: compositor
    compositor.close()


def test_a_box_a_menu_and_a_dialog(window, scene):
    app = window(scene)
    app.wait(lambda: Sight(app).square() == approx(where(0), abs=2), "the first frame on the screen")
    assert app.find("LmpWindow").xid is None

    draw_square(app)
    app.key(*["Right"] * 5)
    app.wait_frame(5)
    # The trail hides where the box's left side is.
    app.wait(lambda: Sight(app).box()[1:] == approx(where(5)[1:], abs=5), "the box to follow the square")
    assert app.text("state_label") == "Tracked"

    app.choose("speed_button", "2×")
    app.wait_gone("GtkPopoverMenu")
    app.wait_text("speed_button", "2×")

    app.key("ctrl+l")
    app.click("Cancel")
    app.wait_gone("AdwMessageDialog")

    app.click("Close")
    app.wait_exit()


@pytest.mark.slow
def test_presenting_fills_the_screen(window, scene):
    app = window(scene)
    before = app.picture().corners
    app.key("F5")
    app.wait(lambda: tuple(app.find("LmpWindow").corners) == (0, 0, WIDTH, HEIGHT), "the whole screen")
    app.key("Escape")
    app.wait(lambda: app.picture().corners == before, "the window as it was")
