"""A render gives away nothing, and can be played."""
import numpy as np
import pytest

from annotation.files import make_project, mot_rows
from media.ffmpeg import ffmpeg, probe, their_frames
from support.programs import run_cli

SCENE = "-f lavfi -i testsrc2=s=160x120:d=1"
SOUND = "-f lavfi -i sine=d=1"


def render(folder, video, boxes, *options, name="out.mp4"):
    return run_cli("render", make_project(folder / "p.limpet", video, boxes), "-o", name, *options).stderr


def test_bare_frames_are_listed_for_each_track(folder):
    spans = {9: range(100), 99: range(40, 70)}
    rows = [mot_rows([(n, (x, 9, 20, 20)) for n in frames], x) for x, frames in spans.items()]
    said = render(folder, "v.mp4", "".join(rows), "--effect", "blur")
    assert "0-39" in said and "70-99" in said and "track 99" in said and "track 9\n" not in said


def test_a_mask_at_the_edge_is_padded_as_the_whole_box_would_be(folder):
    ffmpeg("-f lavfi -i color=s=160x120:d=0.4,geq=random(1)*200+25:128:128 -pix_fmt yuv420p noise.y4m")
    leaving = "".join(f"60,{y},50,{min(50, 120 - y)}\n" for y in range(66, 116, 5))
    render(folder, "noise.y4m", leaving, "--effect", "blur")
    detail = np.abs(np.diff(their_frames(folder / "out.mp4")[-1, ..., 1].astype(int)))
    assert detail[105:, 56:113].max() < 60


@pytest.mark.parametrize("source, target", [
    ("a.ogv", "b.mkv"), ("a.ogv", "b.webm"), ("a.mkv", "b.mkv"), ("a.mov", "b.mp4"),
])
def test_no_tag_survives(folder, source, target):
    (folder / "chapters").write_text(";FFMETADATA1\n[CHAPTER]\nTIMEBASE=1/9\nSTART=0\nEND=5\ntitle=SECRET\n")
    places, names = ("", ":s:a", ":s:v"), ("title", "artist", "location")
    tags = " ".join(f"-metadata{place} {name}=SECRET" for place in places for name in names)
    ffmpeg(f"{SCENE} {SOUND} -i chapters {tags} {source}")
    assert b"SECRET" in (folder / source).read_bytes()
    render(folder, source, "9,9,20,20\n", name=target)
    assert b"SECRET" not in (folder / target).read_bytes()
    assert len(probe(folder / target, "stream=index", "a")["streams"]) == 1


def test_a_sound_track_that_cannot_be_decoded_is_named(folder):
    ffmpeg(f"{SCENE} {SOUND} -map 0 -map 1 -map 1 -c:a:1 alac a.mov")
    (folder / "a.mov").write_bytes((folder / "a.mov").read_bytes().replace(b"alac", b"apac"))
    said = render(folder, "a.mov", "9,9,20,20\n")
    assert "apac" in said and len(probe(folder / "out.mp4", "stream=index", "a")["streams"]) == 1


def test_sound_that_the_container_cannot_hold_is_encoded_again(folder):
    ffmpeg(f"{SCENE} {SOUND} -c:a mp3 -ar 11025 a.avi")
    render(folder, "a.avi", "9,9,20,20\n")
    assert probe(folder / "out.mp4", "stream=codec_name", "a")["streams"] == [{"codec_name": "aac"}]


@pytest.mark.parametrize("size, name", [
    ("8x8", "b.mp4"), ("200x10", "b.mkv"), ("3x15", "b.webm"), ("1x1", "b.mov"),
])
def test_tiny_pictures_play(folder, size, name):
    ffmpeg(f"{SCENE} -s {size} -vf setsar=1 -pix_fmt yuv444p a.y4m")
    render(folder, "a.y4m", "0,0,2,2\n", name=name)
    assert len(their_frames(folder / name)) == 25
