"""`info` and `frame`, and what every command says of a file that it cannot read."""
import json
import os
import subprocess

import cv2
import pytest

from media.ffmpeg import difference, ffmpeg, their_frames
from support.programs import CLI, run_cli


def test_info(awkward, locales):
    assert json.loads(run_cli("info", awkward / "ntsc.mp4", env=locales("de")).stdout) == {
        "frames": 120, "width": 320, "height": 240, "rate": 29.97003, "duration": 4.004, "pixel_aspect": 1,
        "damaged": False,
    }


@pytest.mark.parametrize("name, start, tolerance", [("a.png", b"\x89PNG", 1), ("a.JPG", b"\xff\xd8", 5)])
def test_frame(awkward, tmp_path, name, start, tolerance):
    run_cli("frame", awkward / "vfr.mp4", 61, "-o", tmp_path / name)
    assert (tmp_path / name).read_bytes().startswith(start)
    assert difference(cv2.imread(str(tmp_path / name)), their_frames(awkward / "vfr.mp4")[61]) < tolerance


def test_frame_to_a_pipe(awkward):
    assert subprocess.check_output([CLI, "frame", awkward / "base.mp4", "0"]).startswith(b"\x89PNG")


def test_frame_that_is_not_there(awkward, tmp_path):
    out = tmp_path / "a.png"
    assert "0 to 119" in run_cli("frame", awkward / "base.mp4", 120, "-o", out, status=1).stderr
    for number in ["-1", "1.5", "x", ""]:
        run_cli("frame", awkward / "base.mp4", number, "-o", out, status=2)
    assert not out.exists()


def test_frame_never_replaces_its_input(tmp_path):
    ffmpeg("-f lavfi -i testsrc2 -frames:v 1 {}", tmp_path / "a.jpg")
    before = (tmp_path / "a.jpg").read_bytes()
    run_cli("frame", tmp_path / "a.jpg", 0, "-o", tmp_path / "a.jpg", status=1)
    assert (tmp_path / "a.jpg").read_bytes() == before


@pytest.mark.parametrize(
    "name, make, cause",
    [
        ("missing.mp4", lambda path: None, "No such file"),
        ("empty.mp4", lambda path: path.write_bytes(b""), "is empty"),
        ("text.mp4", lambda path: path.write_text("some notes\n" * 50), "not a video"),
        ("noise.avi", lambda path: path.write_bytes(bytes(range(7, 250, 3)) * 90), "not a video"),
        ("text.png", lambda path: path.write_text("some notes\n"), "cannot be read"),
        ("sound.m4a", lambda path: ffmpeg("-f lavfi -i sine=d=1 {}", path), "has no video"),
        ("sound.wav", lambda path: ffmpeg("-f lavfi -i sine=d=1 {}", path), "has no video"),
        ("huge.y4m", lambda path: path.write_text("YUV4MPEG2 W99999 H9 F1:1\nFRAME\n"), "too large"),
        ("folder", lambda path: path.mkdir(), "no pictures"),
        ("pipe", os.mkfifo, "a pipe"),
    ],
)
def test_no_video(tmp_path, name, make, cause):
    make(tmp_path / name)
    message = run_cli("info", tmp_path / name, status=1, env={"LC_ALL": "C"}).stderr
    assert name in message and cause in message


def test_recording_that_was_never_closed(awkward, tmp_path):
    (tmp_path / "open.mp4").write_bytes((awkward / "base.mp4").read_bytes()[:50000])
    assert "too damaged" in run_cli("info", tmp_path / "open.mp4", status=1).stderr


def test_unknown_codec_is_named(tmp_path):
    ffmpeg("-f lavfi -i testsrc2=d=0.1 -c:v mjpeg {}", tmp_path / "a.avi")
    (tmp_path / "a.avi").write_bytes((tmp_path / "a.avi").read_bytes().replace(b"MJPG", b"ZZZZ"))
    assert "cannot decode its “ZZZZ”" in run_cli("info", tmp_path / "a.avi", status=1).stderr
