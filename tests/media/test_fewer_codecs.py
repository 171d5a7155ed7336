"""Systems that have fewer codecs than Debian, as Fedora has, and decoders that paint over their last picture."""
import json
import os
import random
import subprocess

import numpy as np
import pytest

from media.ffmpeg import difference, ffmpeg, our_frames, probe, their_frames
from support.programs import BUILD, run_cli

SCENE = "-f lavfi -i testsrc2=s=160x120:r=25:d=1.6"
FRAMES = 40
H264 = "-c:v libx264 -preset veryfast -g 20 -pix_fmt yuv420p"


def fewer(absent, hollow=""):
    """See fewer-codecs.c."""
    return {
        "LD_PRELOAD": str(BUILD / "tests/media/libfewer-codecs.so"),
        "ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0",
        "LIMPET_ABSENT_CODECS": absent,
        "LIMPET_HOLLOW_CODECS": hollow,
    }


def codec_of(path):
    return probe(path, "stream=codec_name")["streams"][0]["codec_name"]


def record(source, video, *flags, env=None):
    """Plays a file through GStreamer into a recording."""
    run_cli("track", "--pipeline", f'filesrc location="{source}"', "--box", "10,10,30,30", "--record", video,
            *flags, env=env)


def assert_same_frames(ours, theirs):
    """Each of ours is near to the frame of its number, and nearer than to any other."""
    assert len(ours) == len(theirs)
    for number, frame in enumerate(ours):
        distances = [difference(frame, other) for other in theirs]
        assert distances[number] == min(distances) < 8, f"frame {number}"


@pytest.fixture(scope="module")
def clip(tmp_path_factory):
    path = tmp_path_factory.mktemp("codecs") / "clip.mp4"
    ffmpeg(f"{SCENE} {H264} {{}}", path)
    path.with_suffix(".txt").write_text("1,1,2,2,4,4,1,-1,-1,-1\n")
    run_cli("import", path.with_suffix(".txt"), "--video", path, "-o", path.with_suffix(".limpet"))
    return path


def render(clip, video, env, status=0):
    return run_cli("render", clip.with_suffix(".limpet"), "--effect", "solid", "-o", video, env=env, status=status)


def test_without_an_h264_encoder_videos_are_vp9(clip, tmp_path):
    env = fewer("libx264", hollow="libopenh264")
    render(clip, tmp_path / "render.mp4", env)
    record(clip, tmp_path / "take.mkv", env=env)
    for name in ["render.mp4", "take.mkv"]:
        assert codec_of(tmp_path / name) == "vp9"
        assert_same_frames(their_frames(tmp_path / name), their_frames(clip))
    assert "try another ending" in render(clip, tmp_path / "render.mov", env, status=2).stderr


def test_an_encoder_that_does_not_open_is_passed_over(clip, tmp_path):
    render(clip, tmp_path / "render.mkv", fewer("libopenh264", hollow="libx264"))
    assert codec_of(tmp_path / "render.mkv") == "vp9"


def test_a_decoder_that_does_not_open_is_named(clip):
    assert "cannot decode its “h264”" in run_cli("info", clip, env=fewer("", hollow="h264"), status=1).stderr


def test_a_stream_is_decoded_by_openh264(clip, tmp_path):
    ranks = {"GST_PLUGIN_FEATURE_RANK": "avdec_h264:NONE,openh264dec:MAX"}
    record(clip, tmp_path / "take.mkv", env=ranks)
    assert_same_frames(their_frames(tmp_path / "take.mkv"), their_frames(clip))


@pytest.mark.parametrize("name, options", [("a.gif", ""), ("a.mov", "-c:v qtrle")])
def test_animations_move(tmp_path, name, options):
    ffmpeg(f"{SCENE} -frames:v 8 {options} {{}}", tmp_path / name)
    theirs = their_frames(tmp_path / name)
    assert_same_frames(our_frames(tmp_path / name, list(range(8)), 120), theirs)
    record(tmp_path / name, tmp_path / "take.mkv", "--to", 7)  # GStreamer 1.22 never sees the end of a GIF
    assert_same_frames(their_frames(tmp_path / "take.mkv"), theirs)


@pytest.fixture
def only_openh264():
    """Debian builds FFmpeg without OpenH264. LIMPET_TEST_FFMPEG may name the libraries of another build."""
    env = fewer("h264,libx264")
    if "LIMPET_TEST_FFMPEG" in os.environ:
        return {**env, "LD_LIBRARY_PATH": os.environ["LIMPET_TEST_FFMPEG"]}
    if b"libopenh264" not in subprocess.check_output(["ffmpeg", "-v", "fatal", "-decoders"]):
        pytest.skip("FFmpeg was built without OpenH264; set LIMPET_TEST_FFMPEG")
    return env


@pytest.mark.slow
@pytest.mark.parametrize("name, options", [("a.mp4", ""), ("b.mkv", "-x264-params open-gop=1:b-adapt=0")])
def test_openh264_gives_each_frame_in_any_order(only_openh264, tmp_path, monkeypatch, name, options):
    ffmpeg(f"{SCENE} {H264} {options} {{}}", tmp_path / name)
    theirs = their_frames(tmp_path / name)
    for variable, value in only_openh264.items():
        monkeypatch.setenv(variable, value)
    assert json.loads(run_cli("info", tmp_path / name).stdout)["frames"] == FRAMES
    order = [*range(FRAMES), *random.Random(1).choices(range(FRAMES), k=400)]
    ours = our_frames(tmp_path / name, order, 120)
    assert_same_frames(ours[:FRAMES], theirs)
    assert np.array_equal(ours, ours[order])


@pytest.mark.slow
def test_openh264_encodes_and_names_what_it_cannot_decode(only_openh264, clip, tmp_path):
    render(clip, tmp_path / "render.mp4", only_openh264)
    assert codec_of(tmp_path / "render.mp4") == "h264"
    assert_same_frames(their_frames(tmp_path / "render.mp4"), their_frames(clip))
    ffmpeg(f"{SCENE} {H264} -pix_fmt yuv444p {{}}", tmp_path / "444.mp4")
    assert "4:2:0" in run_cli("info", tmp_path / "444.mp4", env=only_openh264, status=1).stderr
