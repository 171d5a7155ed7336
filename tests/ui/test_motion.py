"""Motion in Annotate, and markers and speeds in Track."""
import csv
import re
import subprocess

import cv2
import numpy as np
import pytest

from live.cameras import raw
from support.programs import run_cli
from ui.scene import Sight

RATE, FRAMES, PER_METRE = 60, 24, 200
ACCELERATION = r"(−?[\d.,]+) ± \S+ m/s²"


def centre(frame):
    t = frame / RATE
    return 40 + 3 * PER_METRE * t, 200 - PER_METRE * (3 * t - 9.81 * t * t / 2)


def encode(frames, path):
    command = "ffmpeg -v error -f rawvideo -pix_fmt bgr24 -s 320x240 -r 15 -i - -crf 8 -pix_fmt yuv420p"
    subprocess.run([*command.split(), "-preset", "ultrafast", path], input=frames.tobytes(), check=True)
    return path


def film(centres):
    """An orange ball on grey."""
    frames = np.full((len(centres), 240, 320, 3), 90, np.uint8)
    for frame, place in zip(frames, centres):
        cv2.circle(frame, [round(16 * (v - 0.5)) for v in place], 16 * 8, (20, 120, 255), -1, cv2.LINE_AA, 4)
    return frames


@pytest.fixture
def throw(tmp_path):
    """Filmed at RATE, and stored at 15 frames a second."""
    return encode(film([centre(frame) for frame in range(FRAMES)]), tmp_path / "throw.mp4")


def wait_acceleration(app, wanted):
    def look():
        found = re.search(ACCELERATION, app.text("result_label"))
        return found and float(found[1].replace("−", "-").replace(",", ".")) == pytest.approx(wanted, rel=0.02)

    app.wait(look, f"an acceleration of {wanted}")


def test_a_marker_and_its_speed_on_a_camera(window, cameras, tmp_path):
    """The ball goes round a circle at 30 pixels a second."""
    frames = film([(160 + 60 * np.cos(frame / 30), 120 + 60 * np.sin(frame / 30)) for frame in range(188)])
    cameras.plug(raw(320, 240, 15), clip=encode(frames, tmp_path / "circle.mp4"))
    app = window("--camera", env=cameras.env)
    app.picture()
    app.key("space")
    app.wait_text("pace_label", "Paused")
    sight = Sight(app)
    x0, y0, x1, y1 = sight.extent(sight.pixels[..., 2] - sight.pixels[..., 0] > 150)
    app.click_frame(20, 20)
    app.click_frame((x0 + x1) / 2, (y0 + y1) / 2)
    app.find("Target 1, Tracked")

    app.choose("menu_button", "Set Scale for Speeds…")
    app.drag(10, 30, 310, 30)
    app.find("length_entry")
    app.type("500 cm")
    app.key("Return")
    app.wait_gone("length_entry")
    app.key("space")
    app.wait_text("detail_label", r"0\.(4[89]|5[0-2]) m/s")
    assert len(app.all("LmpTargetRow")) == 1


def test_from_a_click_to_g(window, throw, tmp_path):
    app = window(throw, language="de")
    app.picture()
    app.key("alt+2", "ctrl+m")
    app.settled("LmpMotionPlot")
    app.click_frame(250, 40)
    app.click_frame(43, 198)
    app.wait_text("motion_label", " 1")
    app.key("Return")
    app.wait_frame(FRAMES - 1)

    app.click("annotate.draw-scale")
    app.drag(10, 30, 310, 30)
    app.wait(lambda: app.find("length_entry").focus_path(), "the length to be asked for")
    app.type("1,5x")
    app.wait_text("fault_label", "1,5x")
    app.key("BackSpace", "Return")
    plot = app.settled("LmpMotionPlot")
    app.drag_between(plot.point(0.98, 0.5), plot.point(0.01, 0.5))
    wait_acceleration(app, -9.81 / 16)
    app.wait_frame(0)
    app.click("rate_entry")
    app.type("60")
    wait_acceleration(app, -9.81)

    app.drag(310, 30, 160, 30)
    wait_acceleration(app, -2 * 9.81)
    app.key("ctrl+z")
    wait_acceleration(app, -9.81)
    app.click("annotate.place-axes")
    app.click_frame(*centre(0))

    app.click("annotate.save-plot")
    app.choose_file(tmp_path / "plot.svg")
    app.wait((tmp_path / "plot.svg").exists, "the plot")
    app.key("ctrl+shift+s")
    app.choose_file(tmp_path / "throw.limpet")
    app.wait_text("subtitle_label", "throw.limpet")
    app.key("ctrl+m")
    app.find("LmpTimeline")
    app.close()

    table = run_cli("export", tmp_path / "throw.limpet", "--format", "motion").stdout
    rows = list(csv.DictReader(table.splitlines()))
    assert len(rows) == FRAMES
    found = [float(rows[12][key]) for key in ("time", "x", "y", "vx")]
    assert found == pytest.approx([0.2, 0.6, 0.404, 3], abs=0.03)
