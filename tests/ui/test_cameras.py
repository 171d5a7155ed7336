"""The Track view on a camera, a pipeline and a stream."""
import json
import re
import signal
import socket
import subprocess

import cv2
import pytest
from pytest import approx

from live.cameras import Controls, mjpeg, raw
from ui.scene import Sight, count_samples, draw_square, plug_still, where


def test_cameras_come_and_go_on_the_start_page(window, cameras, tmp_path):
    app = window(env=cameras.env)
    app.find("No camera is plugged in")
    plug_still(cameras, tmp_path, name="Desk <Cam> & Co")
    cameras.plug(slot="video1", name="Door")
    app.find("Door")
    cameras.unplug("video1")
    app.wait_gone("Door")
    app.click("Desk <Cam> & Co")
    draw_square(app)
    assert app.text("name_label") == "Desk <Cam> & Co"
    app.wait_text("pace_label", r"\d+ fps · \d+ ms delay")

    # Opening the camera that is open must wait for it to be free.
    app.choose("Cameras, Streams and Recent Files", "Desk <Cam> & Co")
    app.find("Draw a Box")
    app.wait_text("live_label", "Live")


def test_a_camera_that_is_faster_than_drawing_leaves_the_window_time(window, cameras):
    cameras.plug(raw(640, 480))
    app = window("--camera", env={**cameras.env, "GSK_RENDERER": "opengl", "GDK_DEBUG": "", "GDK_DISABLE": ""})
    app.wait_text("pace_label", r"\d+ fps")


def test_a_busy_camera_gets_a_page_and_can_be_tried_again(window, cameras):
    cameras.plug(busy=True)
    app = window("--camera", env=cameras.env)
    app.wait_text("failure_page", "(?i)busy|another program")
    cameras.plug()
    app.click("Try Again")
    app.picture()


def raise_exposure(app, cameras, slot="video0"):
    app.click("Camera Settings")
    assert not app.find("exposure_scale").sensitive
    app.click("exposure_automatic")
    app.click("exposure_scale", across=0.9)
    app.wait(lambda: cameras.read_controls(slot).exposure >= 1500)


def test_size_and_exposure(window, cameras, tmp_path):
    plug_still(cameras, tmp_path, raw(320, 240, 30), mjpeg(160, 120, 30), controls=True)
    app = window("--camera", env=cameras.env)
    assert app.picture().texture_width == 320
    raise_exposure(app, cameras)
    app.choose("mode_list", re.compile("160×120"))
    app.wait(lambda: app.find("picture").texture_width == 160)
    assert cameras.read_controls().exposure >= 1500
    app.process.terminate()
    app.wait_exit()
    assert cameras.read_controls() == Controls()


@pytest.mark.slow
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGHUP])
def test_each_camera_is_left_as_it_was_found(window, cameras, tmp_path, ending):
    plug_still(cameras, tmp_path, controls=True)
    cameras.plug(raw(160, 90, 15), slot="video2", name="Door", controls=True)
    app = window("--camera", env=cameras.env)
    app.picture()
    raise_exposure(app, cameras)
    app.key("Escape")
    app.wait_gone("exposure_scale")
    app.choose("Cameras, Streams and Recent Files", "Door")
    app.wait(lambda: app.picture().texture_width == 160)
    assert cameras.read_controls() == cameras.read_controls("video2") == Controls()

    raise_exposure(app, cameras, "video2")
    app.process.send_signal(ending)
    app.wait_exit()
    assert cameras.read_controls("video2") == Controls()


@pytest.mark.slow
def test_cameras_behind_pipewire(window, cameras, pipewire, sandbox):
    device = cameras.plug(raw(160, 90, 15))
    pipewire.add_camera(device, "Desk")
    app = window(env={**sandbox, **pipewire.env})
    app.find("Desk")
    pipewire.remove_camera(device)
    app.find("No camera is plugged in")
    pipewire.add_camera(device, "Desk")
    app.click("Desk")
    app.wait_text("live_label", "Live")

    cameras.unplug()
    pipewire.remove_camera(device)
    app.wait_text("status_label", "Desk: the camera was unplugged")
    pipewire.add_camera(cameras.plug(raw(320, 240, 15)), "Desk")
    app.wait(lambda: app.picture().texture_width == 320)

    # Closing must be safe while PipeWire is still trying to start a camera.
    pipewire.add_camera(cameras.plug(slot="video2", busy=True), "Door")
    app.choose("Cameras, Streams and Recent Files", "Door")
    app.wait_text("name_label", "Door")
    app.close()


def test_an_unplugged_camera_gives_one_message_and_a_recording(window, cameras, tmp_path):
    plug_still(cameras, tmp_path)
    app = window("--camera", env=cameras.env)
    draw_square(app)
    app.click("record_button")
    app.wait_text("record_button", "0:0[1-9]")
    cameras.unplug()
    app.wait_text("status_label", "Test Camera")
    assert not app.all("error_label")
    assert app.text("name_label") == "Test Camera"

    plug_still(cameras, tmp_path)
    app.wait_gone("status_label")
    app.wait_text("live_label", "Live")
    app.find("Target 1, Tracked")
    app.click("record_button")
    app.wait_text("AdwToastWidget", r"Saved “Recording .*\.limpet”")
    (video,) = app.home.glob("Recording *.mkv")
    assert video.with_suffix(".limpet").exists()
    subprocess.run(["ffmpeg", "-v", "error", "-xerror", "-i", video, "-f", "null", "-"], check=True)


def test_snapshots_and_the_log_are_not_mirrored(window, cameras, tmp_path):
    plug_still(cameras, tmp_path, frame=40)
    app = window("--camera", env=cameras.env)
    app.picture()  # The buttons move when the camera has opened.
    app.click("Mirror")
    app.wait(lambda: app.picture().texture[0] > app.picture().texture[2], "a mirrored picture")
    assert Sight(app).square() == approx(where(40), abs=2)
    app.drag(*where(40))
    app.wait_text("state_label", "Tracked")

    log = tmp_path / "log.jsonl"
    app.choose("Main Menu", "Log Positions…")
    app.choose_file(log)
    app.wait(lambda: log.exists() and "\n" in log.read_text())
    assert json.loads(log.read_text().split("\n")[0])["x"] == approx(where(40)[0], abs=3)

    app.key("s", "s")
    app.wait(lambda: len(list(app.home.glob("Snapshot *.png"))) == 2, "two snapshots")
    x, y = map(int, where(40)[:2])
    assert cv2.imread(str(next(app.home.glob("Snapshot *.png"))))[y + 3, x + 3].min() > 240


def test_a_saved_target_is_found_again_and_a_damaged_one_is_refused(window, cameras, tmp_path):
    plug_still(cameras, tmp_path)
    app = window("--camera", env=cameras.env)
    draw_square(app)
    saved = tmp_path / "square.target"
    app.click("Save…")
    app.choose_file(saved)
    app.find("Saved “square.target”")
    app.click("Remove Target")
    app.find("Draw a Box")

    app.click("Load a Saved Target")
    app.choose_file(saved)
    app.find("Target 2, Tracked")

    saved.write_bytes(saved.read_bytes()[:-100])
    app.click("Load a Saved Target")
    app.choose_file(saved)
    app.wait_text("error_label", "square.target")
    assert len(app.all("LmpTargetRow")) == 1


def test_freeze_forget_and_insight(window):
    app = window("--demo")
    app.wait_text("state_label", "Tracked")
    app.wait_text("detail_label", r"\d+ px/s")
    app.wait(lambda: app.find("positive_grid").all("Forget This Sample"), "a learned sample")
    app.click("Freeze")
    app.find("Learning Is Frozen")
    app.wait(lambda: app.find("freeze_button").checked)
    app.click("Pause")
    app.wait_text("pace_label", "Paused")

    before = count_samples(app)
    app.click(app.find("positive_grid").all("Forget This Sample")[0])
    app.wait_text("positive_label", rf"\({before - 1}\)")
    app.xdotool("mousemove", 0, 0)
    app.wait(lambda: count_samples(app) == before - 1)


def test_how_it_works_draws_its_layers(window, scene):
    app = window(scene)
    draw_square(app)
    app.key("h", "Right")
    app.wait_frame(1)

    def yellow():
        blue, green, red = Sight(app).pixels.transpose(2, 0, 1)
        return ((red - blue > 80) & (green - blue > 80)).sum()

    app.wait(yellow, "the filter's peak")
    app.click("Filter response")
    app.wait(lambda: not yellow(), "the peak to go")


def test_a_stock_cascade_starts_targets(window, cameras):
    cameras.plug(raw(400, 226, 15))
    app = window("--camera", env=cameras.env)
    app.picture()
    app.choose("Find Automatically", "Faces")
    app.find("Target 1, Tracked")
    assert app.text("choice_label") == "Faces"


def test_a_pipeline_opens_and_a_password_stays_hidden(window):
    app = window()
    app.click("Open Stream…")
    app.settled("stream_entry")
    app.type("videotestsrc is-live=true ! video/x-raw,width=176,height=144")
    app.key("Return")
    assert app.picture().texture_width == 176

    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        app.key("ctrl+l")
        app.settled("stream_entry")
        app.type(f"rtsp://ann:s3cret@127.0.0.1:{closed.getsockname()[1]}/door")
        app.key("Return")
        app.wait_text("failure_page", "127.0.0.1")
    assert "s3cret" not in app.shown() + app.output
    app.close()
    assert not any(b"s3cret" in path.read_bytes() for path in app.home.rglob("*") if path.is_file())
