"""Track's virtual camera, as a second program receives it through PipeWire."""
import re

import numpy as np
from pytest import approx

from faces.footage import make_clip, surviving
from media.ffmpeg import their_frames
from support.programs import run_cli
from ui.scene import HEIGHT, SIDE, WIDTH, draw_square, plug_still

SWITCH = "Share as a Camera"


def find_square(picture):
    """The centre and the height of what is white, or None."""
    rows, columns = np.nonzero((picture > 245).all(axis=2))
    if len(rows) == 0:
        return None
    return (columns.min() + columns.max()) / 2, (rows.min() + rows.max()) / 2, np.ptp(rows)


def test_a_second_program_receives_the_target_followed_and_hidden(window, cameras, pipewire, tmp_path):
    def receive():
        return find_square(pipewire.receive(WIDTH, HEIGHT))

    plug_still(cameras, tmp_path)
    app = window("--camera", env={**cameras.env, **pipewire.env})
    draw_square(app)
    assert not app.all("LmpVirtualCameraButton")
    app.choose("Main Menu", "Virtual Camera", SWITCH)
    assert receive() == approx((WIDTH / 2, HEIGHT / 2, HEIGHT / 2.5), abs=10)
    assert pipewire.list_cameras() == ["Limpet"]

    # Limpet lists its own camera too, and can read it.
    whole = ["--box", "0,0,9999,9999", "--to", 0, "--format", "boxes"]
    done = run_cli("track", "--camera=Limpet", *whole, env={**cameras.env, **pipewire.env})
    assert done.stdout == f"0,0,{WIDTH},{HEIGHT}\n"
    # It goes on while the window is paused.
    app.click("win.play")
    app.choose("LmpVirtualCameraButton", "Draw the Boxes")
    app.wait(lambda: receive()[2] <= SIDE, "the whole picture")
    app.choose("LmpVirtualCameraButton", "Blur the Targets")
    app.wait(lambda: receive() is None, "the blur")
    app.click("clear_button")
    app.find("The virtual camera hides everything until there is a target")
    assert receive() is None

    # With no model, faces are found by a cascade, which is not trusted to hide them.
    app.choose("LmpVirtualCameraButton", "Pixelate the Targets")
    app.find("The virtual camera hides everything until a network does the finding")
    assert receive() is None
    app.choose("LmpVirtualCameraButton", SWITCH)
    app.wait_gone("LmpVirtualCameraButton")
    pipewire.wait(lambda: not pipewire.list_cameras())

    app.choose("Main Menu", "Virtual Camera", SWITCH)
    assert receive() is None
    app.click("win.play")
    pipewire.stop()
    app.wait_text("error_label", "cannot reach PipeWire")
    app.wait_gone("LmpVirtualCameraButton")
    app.click("Dismiss")
    app.wait_gone("error_label")
    app.choose("Main Menu", "Virtual Camera", SWITCH)
    app.wait_text("error_label", "cannot reach PipeWire")
    assert not app.all("LmpVirtualCameraButton")


def test_faces_are_hidden_from_the_first_frame(window, pipewire, with_models, tmp_path):
    face, wall = (200, 100, 110), (60, 180, 110)
    clip = make_clip(tmp_path / "face.mp4", [[face]] * 3)
    source = their_frames(clip)[0]
    app = window(clip, env=pipewire.env)

    def shows_wall():
        picture = pipewire.receive(WIDTH, HEIGHT)
        assert surviving(source, picture, face) < 0.1
        return surviving(source, picture, wall) > 0.7

    app.picture()
    app.choose("Main Menu", "Virtual Camera", "Blur the Targets")
    app.choose("Main Menu", "Virtual Camera", SWITCH)
    app.wait(shows_wall, "the face to be found")
    assert app.text("choice_label") == "Faces"

    app.drag(20, 20, 60, 60)
    app.choose("finder_menu_button", "Nothing")
    app.find(re.compile("Finding has stopped"))
    app.wait(lambda: not shows_wall(), "all to be hidden")
