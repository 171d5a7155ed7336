"""A project knows its video by its pictures."""
import os

import pytest

from annotation.files import export_boxes
from media.ffmpeg import ffmpeg
from support.programs import run_cli


def replace_video(options, name="new.mp4"):
    ffmpeg(f"{options} {name}")
    os.replace(name, "v.mp4")


@pytest.mark.parametrize("options, name", [
    ("-c copy", "new.mkv"), ("-c copy", "new.ts"), ("-crf 36", "new.mp4"), ("-c:v mjpeg -q:v 9", "new.avi"),
    ("-colorspace bt709 -vf scale=out_color_matrix=bt709", "new.mp4"),
])
def test_a_copy_is_accepted(folder, options, name):
    replace_video(f"-i v.mp4 {options}", name)
    assert run_cli("render", "v.limpet", "-o", "out.mp4").stderr == ""


@pytest.mark.parametrize("options, cause", [
    ("-ss 2 -i v.mp4", "shorter, with 50 frames instead of 100"),
    ("-stream_loop 1 -i v.mp4", "longer, with 200 frames instead of 100"),
    ("-i v.mp4 -s 160x120", "160×120, not 320×240"),
    ("-f lavfi -i testsrc=s=320x240:r=25:d=4", "different picture on frame 0"),
    ("-i v.mp4 -vf hflip", "different picture"),
    ("-f lavfi -i testsrc2=s=320x240:r=25:d=5 -ss 1", "different picture"),
    ("-i v.mp4 -vf \"drawbox=99:99:60:90:black:fill:enable='gt(n,70)'\"", "different picture on frame 7"),
])
def test_another_video_is_refused(folder, options, cause):
    replace_video(options)
    for command in ["render v.limpet --effect blur -o out.mp4", "export v.limpet --format yolo -o out",
                    "import boxes.in --video v.mp4 -o v.limpet --add", "cascade train v.limpet -o out.xml"]:
        assert cause in run_cli(*command.split(), status=1).stderr
    assert not list(folder.glob("out*")) and len(export_boxes(folder / "v.limpet")) == 3


def test_adding_from_another_video_leaves_the_project(folder):
    ffmpeg("-f lavfi -i testsrc=s=320x240:r=25:d=4 other.mp4")
    before = (folder / "v.limpet").read_bytes()
    run_cli("import", "boxes.in", "--video", "other.mp4", "-o", "v.limpet", "--add", status=1)
    assert (folder / "v.limpet").read_bytes() == before
