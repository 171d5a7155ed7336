"""Cameras on a desktop that runs PipeWire, and in a sandbox that has them from PipeWire alone."""
import os
import signal
import subprocess

import pytest

from live.cameras import C920, grey, raw
from live.running import Running
from support.programs import run_cli

FACES = ["detect", "--camera", "--size", "320x180", "--cascade", "frontalface_default"]
RIGHT = 170  # a frame of the demo, from which a camera that is back starts
NODE = "Test Camera (V4L2)"


def list_cameras(env):
    return [line for line in run_cli("cameras", env=env).stdout.splitlines() if not line.startswith(" ")]


def add_libcamera(pipewire, name, path):
    pipewire.add_node(name, {"factory.name": "videotestsrc", "library.name": "videotestsrc/libspa-videotestsrc",
                             "node.name": f"libcamera_input.{name}", "api.libcamera.path": path,
                             "object.path": f"libcamera:{path}"})


def at_left(row):
    return float(row["x"]) < 100


def at_right(row):
    return float(row["x"]) > 200


def test_each_camera_is_listed_once_and_infrared_last(cameras, pipewire, sandbox):
    infrared = cameras.plug(grey(640, 360), name="Lid")
    webcam = cameras.plug(*C920, slot="video2", name="C920")
    pipewire.add_camera(infrared, "Lid (V4L2)")
    pipewire.add_camera(webcam, "C920 (V4L2)")
    add_libcamera(pipewire, "Built-in", "/base/soc/i2c0mux/i2c@1/imx219@10")
    assert list_cameras({**sandbox, **pipewire.env}) == [
        f"0: C920 (V4L2) ({webcam})", "1: Built-in (libcamera_input.Built-in)", f"2: Lid (V4L2) ({infrared})"]

    add_libcamera(pipewire, "C920", "\\_SB_.PCI0.XHC_.RHUB.HS01-1:1.0-046d:082d")
    assert list_cameras({**cameras.env, **pipewire.env}) == [
        f"0: C920 ({webcam})", "1: Built-in (libcamera_input.Built-in)", f"2: Lid ({infrared})"]


def test_busy_unplugged_and_back(cameras, pipewire):
    env = {**cameras.env, **pipewire.env}
    device = cameras.plug(*C920)
    pipewire.add_camera(device, NODE)
    with Running(*FACES, env=env) as run:
        run.read_until(at_left)
        assert "Test Camera: the camera is busy" in run_cli(*FACES, env=env, status=1).stderr

        cameras.unplug()  # PipeWire has yet to hear of it.
        assert "Test Camera: the camera was unplugged" in run.stderr.readline()
        pipewire.remove_camera(device)
        pipewire.add_camera(cameras.plug(*C920, slot="video2", start=RIGHT), NODE)
        run.read_until(at_right)
        assert run.interrupt() == ""


def test_unplugged_and_back_in_a_sandbox(cameras, pipewire, sandbox):
    device = cameras.plug(*C920)
    pipewire.add_camera(device, NODE)
    with Running(*FACES, env={**sandbox, **pipewire.env}) as run:
        run.read_until(at_left)
        cameras.unplug()
        pipewire.remove_camera(device)
        pipewire.add_camera(cameras.plug(*C920, start=RIGHT), NODE)
        # As it is back already, waiting for its frames in vain would give another message.
        assert f"{NODE}: the camera was unplugged" in run.stderr.readline()
        run.read_until(at_right)
        assert run.interrupt() == ""


@pytest.mark.slow
def test_busy_in_a_sandbox(cameras, pipewire, sandbox):
    env = {**sandbox, **pipewire.env}
    pipewire.add_camera(cameras.plug(raw(320, 180), busy=True), NODE)
    assert "close any other program" in run_cli(*FACES, env=env, status=1).stderr

    # Later versions of PipeWire refuse at once, and leave no time to interrupt.
    with Running(*FACES, env=env) as run:
        pipewire.wait(lambda: run.process.poll() is not None or pipewire.list_nodes("Stream/Input/Video"))
        run.process.terminate()
        errors = run.stderr.read()
        assert (run.process.wait(), errors) == (0, "") or "close any other program" in errors


@pytest.mark.slow
def test_a_frozen_pipewire_hides_no_other_camera(cameras, pipewire):
    device = cameras.plug(*C920, name="C920")
    pipewire.processes[0].send_signal(signal.SIGSTOP)
    env = {**cameras.env, **pipewire.env}
    assert list_cameras(env) == [f"0: C920 ({device})"]
    with Running(*FACES, env=env) as run:
        run.read_until(at_left)
        assert run.interrupt() == ""


@pytest.mark.slow
def test_pipewire_starts_again(cameras, pipewire, sandbox):
    device = cameras.plug(raw(320, 180))
    pipewire.add_camera(device, NODE)
    with Running(*FACES, env={**sandbox, **pipewire.env}) as run:
        run.read_until(at_left)
        pipewire.stop()
        assert NODE in run.stderr.readline()
        pipewire.start(cameras.env)
        pipewire.add_camera(cameras.plug(raw(320, 180), start=RIGHT), NODE)
        run.read_until(at_right)
        assert run.interrupt() == ""


@pytest.mark.slow
@pytest.mark.parametrize("way", ["mmap", "dmabuf"])
def test_the_stand_in_gives_gstreamer_whole_frames(cameras, way):
    pipeline = f"v4l2src device={cameras.plug(raw(160, 90))} io-mode={way} num-buffers=8 ! fdsink"
    data = subprocess.check_output(["gst-launch-1.0", "-q", *pipeline.split()], env={**os.environ, **cameras.env})
    size = 160 * 90 * 2
    assert len(data) == 8 * size and len({data[at:at + size] for at in range(0, len(data), size)}) == 8
