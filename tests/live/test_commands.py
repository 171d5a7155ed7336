"""The live commands, on the demo, pipelines, cameras and servers on loopback."""
import csv
import json
import re
import subprocess
import sys

import cv2
import numpy as np
import pytest

from live.cameras import mjpeg, raw
from live.running import Running
from live.servers import PASSWORD, MjpegCamera, RtspCamera
from support.programs import CLI, ROOT, run_cli

FACE = "45,68,54,54"  # on frame 0 of the demo, at the test camera's default size
TRACK_FACE = ["track", "--camera", "--box", FACE]
BALL = "videotestsrc pattern=ball {} ! video/x-raw,width=160,height=120"
BALL_BOX = "56,36,48,48"
NO_PROXY = {"no_proxy": "127.0.0.1", "http_proxy": "", "GIO_USE_PROXY_RESOLVER": "dummy"}


@pytest.fixture(params=[RtspCamera, MjpegCamera])
def server(request, tmp_path):
    camera = request.param()
    camera.start(make_picture(tmp_path / "first.jpg", 40))
    yield camera
    camera.stop()


def make_picture(path, x):
    """A patterned square of 64 pixels at x, 60 on a calm background."""
    random = np.random.default_rng(1)
    picture = cv2.resize(random.integers(100, 140, (6, 8, 3), np.uint8), (320, 240))
    picture[60:124, x:x + 64] = cv2.resize(random.integers(0, 256, (6, 6, 3), np.uint8), (64, 64))
    cv2.imwrite(str(path), picture)
    return path


def address(server, password=PASSWORD):
    return f"{server.scheme}://ann:{password}@127.0.0.1:{server.port}/live"


def rows_of(done):
    return list(csv.DictReader(done.stdout.splitlines()))


def centre(row):
    return float(row["x"]) + float(row["w"]) / 2, float(row["y"]) + float(row["h"]) / 2


def tracked_near(x, y):
    return lambda row: row["state"] == "tracked" and centre(row) == pytest.approx((x, y), abs=12)


def after(frame):
    return lambda row: int(row["frame"]) >= frame


def count_frames(video):
    """As ffmpeg decodes them."""
    command = "ffprobe -v quiet -count_frames -show_entries stream=nb_read_frames -of csv=p=0".split()
    return int(subprocess.check_output([*command, video]))


def test_demo_is_followed_lost_and_found():
    rows = rows_of(run_cli("track", "--demo"))
    assert [int(row["frame"]) for row in rows] == list(range(360))
    assert [rows[0][key] for key in "xywh"] == ["90", "136", "108", "108"]
    assert rows[108]["state"] == rows[252]["state"] == "lost"
    assert tracked_near(700, 246)(rows[180]) and tracked_near(144, 190)(rows[359])


@pytest.mark.parametrize("frame, x, y", [(0, 144, 190), (180, 700, 246)])
def test_stock_cascade_finds_the_demo_face(frame, x, y):
    done = run_cli("detect", "--demo", "--cascade", "frontalface_default", "--from", frame, "--to", frame)
    [row] = rows_of(done)
    assert int(row["frame"]) == frame and centre(row) == pytest.approx((x, y), abs=6)


def test_auto_start_needs_no_box():
    rows = rows_of(run_cli("track", "--demo", "--auto-start", "--to", 30))
    assert {row["id"] for row in rows} == {"1"} and tracked_near(181, 188)(rows[-1])


def test_formats(tmp_path):
    demo = ["track", "--demo", "--from", 3, "--to", 5]
    lines = run_cli(*demo, "--format", "jsonl").stdout.splitlines()
    assert [json.loads(line)["frame"] for line in lines] == [3, 4, 5]
    assert run_cli(*demo, "--format", "mot").stdout.startswith("4,1,")
    run_cli(*demo, "-o", tmp_path / "demo.limpet")
    assert count_frames(tmp_path / "demo.mkv") == 3
    assert run_cli("export", tmp_path / "demo.limpet", "--format", "mot").stdout.count("\n") == 3
    assert "demo.mkv" in run_cli(*demo, "-o", tmp_path / "demo.limpet", status=2).stderr


@pytest.mark.parametrize("tail", ["", "! jpegenc", "! x264enc ! video/x-h264 !"])
def test_pipeline_with_a_length_gives_every_frame(tail):
    pipeline = f"{BALL.format('num-buffers=12')} {tail}"
    rows = rows_of(run_cli("track", "--pipeline", pipeline, "--box", BALL_BOX))
    assert [float(row["time"]) for row in rows] == pytest.approx(np.arange(12) / 30, abs=0.001)


@pytest.mark.parametrize(
    "args, status, words",
    [
        (["--pipeline", "nosuchsrc"], 1, "nosuchsrc"),
        (["--pipeline", "videotestsrc ! fakesink"], 1, "no sink"),
        (["--pipeline", "audiotestsrc"], 1, "no video"),
        (["--pipeline", "videotestsrc colour=red"], 1, 'property "colour"'),
        (["--pipeline", "videotestsrc num-buffers=9 ! identity error-after=1"], 1, "Failed after"),
        (["--pipeline", "videotestsrc num-buffers=0"], 1, "before any picture"),
        (["--pipeline", "filesrc location=/no/such.mp4"], 1, "/no/such.mp4"),
        (["--pipeline", "videotestsrc user-pw=sesame"], 1, "user-pw=***"),
        (["--pipeline", " "], 2, "empty"),
        (["--pipeline", "videotestsrc", "--box", "900,900,20,20"], 2, "outside"),
        (["--demo", "--camera"], 2, "one source"),
        (["--demo", "--from", 9, "--to", 2], 2, "backwards"),
        (["--demo", "--size", "640x480"], 2, "--camera"),
        (["--camera", "--size", "big"], 2, "640x480"),
        (["--camera", "--rate", "-3"], 2, "above 0"),
        (["--demo", "--format", "yolo", "-o", "unused"], 2, "--record"),
        (["--demo", "--record", "take.txt"], 2, "take.txt"),
        (["--demo", "rtsp://ann:sesame@127.0.0.1"], 2, "one source"),
        (["clip.mp4", "rtsp://ann:sesame@127.0.0.1"], 2, "“rtsp://127.0.0.1”"),
    ],
)
def test_refusals(args, status, words):
    done = run_cli("track", "--box", "10,10,40,40", *args, status=status)
    assert words in done.stderr and "sesame" not in done.stderr and done.stdout == ""


def test_recording_spares_the_file_that_is_played(tmp_path):
    clip = tmp_path / "my clip.mp4"
    clip.write_text("kept")
    run_cli("track", "--pipeline", f'filesrc location="{clip}"', "--box", FACE, "--record", clip, status=2)
    assert clip.read_text() == "kept"


def test_cameras_are_listed(cameras):
    assert "No camera" in run_cli("cameras", env=cameras.env, status=1).stderr
    path = cameras.plug(raw(1280, 720, 10), mjpeg(1280, 720), raw(640, 480), name="Desk <Cam>")
    assert run_cli("cameras", env=cameras.env).stdout.splitlines() == [
        f"0: Desk <Cam> ({path})",
        "   1280×720, 30 fps, MJPEG (default)",
        "   1280×720, 10 fps",
        "   640×480, 30 fps",
    ]


@pytest.mark.parametrize(
    "modes, args, size",
    [
        ([mjpeg(320, 240)], [], "320,240"),
        ([raw(640, 480, 5), mjpeg(320, 240), raw(160, 120)], [], "320,240"),
        ([raw(640, 480, 5), mjpeg(320, 240)], ["--rate", 5], "640,480"),
        ([raw(160, 120), mjpeg(320, 240)], ["--size", "160x120"], "160,120"),
    ],
)
def test_mode(cameras, modes, args, size):
    cameras.plug(raw(64, 64), name="Other")
    cameras.plug(*modes, slot="video2", name="Desk Cam")
    whole = ["--box", "0,0,9999,9999", "--to", 0, "--format", "boxes"]
    assert run_cli("track", "--camera=desk", *args, *whole, env=cameras.env).stdout == f"0,0,{size}\n"


@pytest.mark.parametrize(
    "args, words",
    [(["--camera"], "busy"), (["--camera=7"], "no such"), (["--camera", "--rate", 9], "400×226")],
)
def test_camera_that_cannot_be_had(cameras, tmp_path, args, words):
    cameras.plug(busy=True)
    earlier = tmp_path / "rows.csv"
    earlier.write_text("kept")
    assert words in run_cli("track", *args, "--box", FACE, "-o", earlier, env=cameras.env, status=1).stderr
    assert earlier.read_text() == "kept"


@pytest.mark.parametrize("ending", ["interrupt", "reader"])
def test_clean_end_saves_the_target(cameras, tmp_path, ending):
    cameras.plug()
    target = tmp_path / "face.target"
    with Running(*TRACK_FACE, "--save-target", target, env=cameras.env) as run:
        run.read_until(after(5))
        if ending == "reader":
            run.stdout.close()
        assert (run.wait() if ending == "reader" else run.interrupt()) == ""
    assert tracked_near(162, 189)(rows_of(run_cli("track", "--demo", "--target", target, "--to", 20))[-1])

    target.write_bytes(target.read_bytes()[:-100])
    assert "face.target" in run_cli("track", "--demo", "--target", target, status=1).stderr


def test_reader_that_goes_while_there_are_no_rows():
    with Running("track", "--pipeline", BALL.format("is-live=true"), "--auto-start", env={}) as run:
        assert run.stdout.readline().startswith("frame,")
        run.stdout.close()
        assert run.wait() == ""


def test_unplugged_camera_comes_back_at_another_size(cameras, tmp_path):
    cameras.plug()
    with Running(*TRACK_FACE, "--record", tmp_path / "take.mp4", env=cameras.env) as run:
        run.read_until(after(15))
        cameras.unplug()
        assert "Test Camera: the camera was unplugged" in run.stderr.readline()
        cameras.plug(mjpeg(800, 450), slot="video3", start=345)
        found = run.read_until(lambda row: row["state"] == "tracked" and float(row["w"]) > 80)
        assert found["id"] == "1" and run.interrupt() == ""

    times = [float(row["time"]) for row in run.rows]
    assert times == sorted(set(times)) and count_frames(tmp_path / "take.mp4") >= 15
    boxes = run_cli("export", tmp_path / "take.limpet", "--format", "mot").stdout.splitlines()
    assert float(boxes[-1].split(",")[4]) < 65


def test_size_changes_within_a_pipeline():
    half = "videotestsrc num-buffers=5 ! video/x-raw,format=I420,width={},height={} ! c."
    pipeline = f"{half.format(320, 240)} {half.format(161, 121)} concat name=c"
    last = rows_of(run_cli("track", "--pipeline", pipeline, "--box", "240,160,70,70"))[-1]
    assert last["frame"] == "9" and (last["state"] == "lost" or float(last["x"]) + float(last["w"]) <= 161)


def test_giving_up_leaves_a_playable_recording(cameras, tmp_path):
    cameras.plug()
    video = tmp_path / "take.mkv"
    with Running(*TRACK_FACE, "--record", video, "--give-up", 0.1, env=cameras.env) as run:
        run.read_until(after(10))
        cameras.unplug()
        assert "unplugged" in run.wait(status=1)
    assert count_frames(video) >= 10
    run_cli("render", tmp_path / "take.limpet", "-o", tmp_path / "boxes.mp4")


@pytest.mark.slow
def test_stalled_camera_and_killed_program(cameras, tmp_path):
    cameras.plug()
    with Running(*TRACK_FACE, "--record", tmp_path / "take.mp4", env=cameras.env) as run:
        run.read_until(after(90))
        cameras.plug(stalled=True)
        assert "no picture came" in run.stderr.readline()
    assert count_frames(tmp_path / "take.mp4") >= 30
    run_cli("render", tmp_path / "take.limpet", "-o", tmp_path / "boxes.mp4")


def test_stream_drops_and_comes_back(server, tmp_path):
    record = ["--record", tmp_path / "take.mkv"]
    with Running("track", address(server), "--box", "40,60,64,64", *record, env=NO_PROXY) as run:
        assert tracked_near(72, 92)(run.read_until(after(15)))
        server.stop()
        message = run.stderr.readline()
        server.start(make_picture(tmp_path / "second.jpg", 200))
        assert run.read_until(tracked_near(232, 92))["id"] == "1"
        assert run.interrupt() == ""

    assert "//127.0.0.1" in message and "ann" not in message.split(": ")[1] and "s3s" not in message
    assert count_frames(tmp_path / "take.mkv") >= 15
    assert all(PASSWORD.encode() not in path.read_bytes() for path in tmp_path.glob("take.*"))


def test_wrong_password_and_no_server(server):
    def fail(uri):
        return run_cli("track", uri, "--box", FACE, env=NO_PROXY, status=1).stderr

    message = fail(address(server, "mistaken"))
    assert "password" in message and "mistaken" not in message
    server.stop()
    assert "no connection" in fail(address(server))


def test_example_in_the_manual():
    [example] = re.findall(r"```python\n(.*?)```", (ROOT / "docs/live.md").read_text(), re.DOTALL)
    example = example.replace('"limpet-cli"', repr(str(CLI))).replace('"--camera"', '"--demo", "--to=20"')
    lines = subprocess.check_output([sys.executable, "-c", example], text=True).splitlines()
    assert re.fullmatch(r"0\.67 s: face 1 is at 16\d, 1[89]\d", lines[-1])
