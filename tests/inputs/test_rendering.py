"""Awkward clips and names, rendered."""
import numpy as np
import pytest

from annotation.files import cvat_box, cvat_document, make_project, mot_rows
from media.ffmpeg import difference, ffmpeg, frame_times, probe, their_frames
from support.programs import run_cli


def render(folder, video, boxes=mot_rows([(0, (9, 9, 20, 20))])):
    run_cli("render", make_project(folder / "a.limpet", video, boxes), "-o", folder / "out.mp4")
    return folder / "out.mp4"


@pytest.mark.parametrize("name", ["odd.webm", "w322.mp4"])
def test_uneven_size_has_no_shear_and_no_band(awkward, tmp_path, name):
    ffmpeg("-i {} -frames:v 6 -c copy {}", awkward / name, tmp_path / name)
    theirs, ours = their_frames(tmp_path / name)[1:], their_frames(render(tmp_path, tmp_path / name))[1:]
    assert ours.shape == (5, 242, 322, 3)
    grown = np.pad(theirs, [(0, more - size) for more, size in zip(ours.shape, theirs.shape)], "edge")
    for part in np.s_[:], np.s_[:, -2:], np.s_[:, :, -2:]:
        assert difference(ours[part], grown[part]) < 8


@pytest.mark.parametrize("name", ["vfr.mp4", "ntsc.mp4"])
def test_sound_beside_an_uneven_rate_under_an_awkward_name(awkward, tmp_path, name):
    def sound(path):
        packets = probe(path, "packet=pts_time,size", "a")["packets"]
        return {round(float(each["pts_time"]), 3): each["size"] for each in packets if each["pts_time"][0] != "-"}

    source = tmp_path / "vidéo #1 ! 50%d 'a'.mp4"
    ffmpeg("-i {} -f lavfi -i anoisesrc=d=4:seed=1 -c:v copy {}", awkward / name, source)
    result = render(tmp_path, source)
    assert frame_times(result) == pytest.approx(frame_times(source), abs=1e-4)
    assert sound(result) == sound(source) != {}


def test_label_is_one_line_of_plain_text(tmp_path):
    def measure(name):
        """The width and the height of the label's green."""
        document = cvat_document(cvat_box(0, (4, 80, 8, 8)), (name,), name)
        frame = their_frames(render(tmp_path, tmp_path / "black.png", document))[0, :78].astype(int)
        green = frame[..., 1] - frame[..., 2] > 60
        return green.any(axis=0).sum(), green.any(axis=1).sum()

    ffmpeg("-f lavfi -i color=black:s=320x120 -frames:v 1 {}", tmp_path / "black.png")
    width, height = measure("ab")
    assert measure("<b>ab</b>")[0] > width + 30
    assert measure("a &amp; <b")[0] > width + 30
    assert measure("a\nb\u2028c\nd")[1] < 1.5 * height
    assert 280 < measure("long " * 19)[0] <= 320
