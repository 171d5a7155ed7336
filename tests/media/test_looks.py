"""Frames look as a player shows them: tone-mapped, deinterlaced and upright, from files and live."""
import json
import random

import numpy as np
import pytest

from annotation.files import make_project
from media.ffmpeg import difference, ffmpeg, our_frames, probe, their_frames
from support.programs import run_cli

BARS = "-f lavfi -i smptehdbars=s=320x240:d=0.2,lutyuv=y=val*0.8"


@pytest.mark.parametrize("curve", ["arib-std-b67", "smpte2084"])
def test_hdr_is_tone_mapped(tmp_path, curve):
    plain, hdr = tmp_path / "plain.mp4", tmp_path / "hdr.mkv"
    # FFmpeg 5 takes the tags from the options, and FFmpeg 7 from the frames.
    tags = "setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709"
    ffmpeg(f"{BARS},{tags} -qp 0 -colorspace bt709 -color_primaries bt709 -color_trc bt709 {{}}", plain)
    widening = f"zscale=t={curve}:p=bt2020:m=bt2020nc:npl=203,format=yuv420p10le"
    ffmpeg(f"-i {{}} -vf {widening} -c:v ffv1 {{}}", plain, hdr)
    expected = their_frames(plain)[0]
    assert difference(our_frames(hdr, [0], 240)[0], expected) < 6 < difference(their_frames(hdr)[0], expected) / 2

    run_cli("render", make_project(tmp_path / "p.limpet", hdr, "1,1,9,9\n"), "-o", tmp_path / "out.mp4")
    assert difference(their_frames(tmp_path / "out.mp4")[1], expected) < 6
    assert probe(tmp_path / "out.mp4", "stream=color_transfer")["streams"][0].get("color_transfer") != curve


def combing(frame):
    grey = frame[..., 1].astype(int)
    return np.abs(2 * grey[1:-1] - grey[:-2] - grey[2:]).mean()


@pytest.mark.parametrize("name, options", [("a.m2ts", "-c:v libx264"), ("a.vob", "-c:v mpeg2video -q:v 2")])
def test_interlaced_video_has_no_combs(tmp_path, name, options):
    path = tmp_path / name
    parts = "color=s=160x128:r=50:d=1.6[a];color=white:s=20x128:r=50:d=1.6[b]"
    scene = f"{parts};[a][b]overlay='mod(t*400,140)',interlace"
    ffmpeg(f'-filter_complex "{scene}" {options} -g 10 -flags +ildct+ilme {{}}', path)
    theirs = their_frames(path)
    assert json.loads(run_cli("info", path).stdout)["frames"] == len(theirs) == 40

    ours, jumps = our_frames(path, list(range(40)), 128), random.Random(1).sample(range(40), 12)
    assert max(map(combing, ours)) < min(map(combing, theirs)) / 5
    assert np.array_equal(our_frames(path, jumps, 128), ours[jumps])
    assert all(difference(ours[n, ::2], theirs[n, ::2]) < 2 for n in range(40))


def test_a_pipeline_turns_the_picture_upright(awkward, tmp_path):
    source = f'filesrc location="{awkward}/rot90.mp4" ! decodebin'
    run_cli("track", "--pipeline", source, "--box", "20,20,60,60", "--to", 3, "--record", tmp_path / "take.mkv")
    assert difference(their_frames(tmp_path / "take.mkv")[0], their_frames(awkward / "rot90.mp4")[0]) < 6


def test_black_frames_without_compression_are_no_damage(tmp_path):
    ffmpeg("-f lavfi -i testsrc2=s=64x48:d=1 -vf fade=out:10:5 -c:v r210 {}", tmp_path / "a.mov")
    assert json.loads(run_cli("info", tmp_path / "a.mov").stdout)["frames"] == 25


def test_sound_that_outlasts_the_picture_is_no_damage(tmp_path):
    for name in "a.mp4", "a.mkv":
        ffmpeg("-f lavfi -i testsrc2=s=160x120:d=1 -f lavfi -i sine=d=9 {}", tmp_path / name)
        info = json.loads(run_cli("info", tmp_path / name).stdout)
        assert (info["frames"], info["damaged"]) == (25, False)
