"""The recipes of the manual, with a file in place of the camera."""
import re
import shlex
import socket
import subprocess
import sys

import cv2
import numpy as np
import pytest

from faces.footage import make_clip, surviving
from gstreamer.launch import PATIENCE, decode, environment
from media.ffmpeg import their_frames
from support.programs import ROOT

WIDTH, HEIGHT = 320, 240
PLACE = 200, 100, 110


def read_recipe(heading):
    text = (ROOT / "docs/gstreamer.md").read_text().partition(f"### {heading}\n")[2]
    return re.search(r"```\w+\n(.*?)```", text, re.DOTALL)[1]


def read_command(heading, still):
    """The command's words, with a camera that looks at a still picture."""
    camera = f"{decode(still)} ! imagefreeze is-live=true"
    return shlex.split(read_recipe(heading).replace("\\\n", "").replace("v4l2src", camera))


@pytest.fixture(scope="module")
def still(tmp_path_factory):
    return make_clip(tmp_path_factory.mktemp("still") / "still.mp4", [[PLACE]])


def shows_face_close_up(picture, still):
    """Whether the middle of `picture` is the face, and enlarged."""
    x, y, side = PLACE
    face = their_frames(still)[0][y - side // 4:y + side // 4, x - side // 4:x + side // 4]
    fits = []
    for zoom in np.arange(1, 3, 0.05):
        larger = cv2.resize(face, None, fx=zoom, fy=zoom)
        _, likeness, _, corner = cv2.minMaxLoc(cv2.matchTemplate(picture, larger, cv2.TM_CCOEFF_NORMED))
        fits.append((likeness, zoom, np.hypot(*np.add(corner, len(larger) / 2) - (WIDTH / 2, HEIGHT / 2))))
    likeness, zoom, offset = max(fits)
    return likeness > 0.95 and zoom > 1.3 and offset < 25


def test_a_second_program_receives_the_followed_picture(pipewire, still, with_models):
    pipewire.spawn(read_command("A camera that follows the speaker", still), environment())
    # A reader that stays keeps the camera alive on PipeWire 1.4, while the others come and go.
    pipewire.keep_reading()
    for _ in range(2):
        pipewire.wait(lambda: shows_face_close_up(pipewire.receive(WIDTH, HEIGHT), still))
    assert pipewire.list_cameras() == ["Limpet"]
    assert not shows_face_close_up(their_frames(still)[0].copy(), still)


def test_a_second_program_receives_no_face(pipewire, still, with_models):
    pipewire.spawn(read_command("A camera that hides faces", still), environment())
    pipewire.keep_reading()
    picture, source = pipewire.receive(WIDTH, HEIGHT), their_frames(still)[0]
    assert surviving(source, picture, PLACE) < 0.1
    assert surviving(source, picture, (60, 180, 110)) > 0.7


def test_following_for_video4linux_needs_no_model(still, tmp_path):
    *command, sink, sync, device = read_command("For programs that know only Video4Linux", still)
    assert (sink, device) == ("v4l2sink", "device=/dev/video10")
    command[command.index("is-live=true")] = "num-buffers=1"
    subprocess.run([*command, "filesink", sync, f"location={tmp_path}/out"], env=environment(), check=True,
                   timeout=PATIENCE)
    picture = np.fromfile(tmp_path / "out", np.uint8).reshape(HEIGHT, WIDTH, 2)
    assert shows_face_close_up(cv2.cvtColor(picture, cv2.COLOR_YUV2BGR_YUY2), still)


def test_a_pan_tilt_head_turns_towards_the_face_and_stops(with_models, tmp_path):
    places = [[(260 - 7 * number, 70, 100)] for number in range(28)] + [[]] * 12
    source = decode(make_clip(tmp_path / "walk.mp4", places))
    script = read_recipe("A pan-tilt head over UDP").replace("v4l2src ! queue leaky=downstream", source)
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as head:
        head.bind(("127.0.0.1", 0))
        subprocess.run([sys.executable, "-c", script, *map(str, head.getsockname())], env=environment(),
                       check=True, timeout=PATIENCE)
        head.sendto(b"end", head.getsockname())
        commands = list(iter(lambda: head.recv(64), b"end"))

    assert len(commands) > len(places)
    assert all(re.fullmatch(b"\x81\x01\x06\x01[\x01-\x0c]{2}[\x01-\x03]{2}\xff", each) for each in commands)
    moves = [tuple(each[6:8]) for each in commands if each[6:8] != b"\x03\x03"]
    assert list(dict.fromkeys(moves)) == [(2, 1), (3, 1), (1, 1)]  # up, and right, straight and left
    assert [each[6:8] for each in commands[-2:]] == [b"\x03\x03"] * 2
