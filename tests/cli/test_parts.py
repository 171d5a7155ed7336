"""`export` and `render` with --from and --to."""
from xml.etree import ElementTree

import cv2
import pytest

from annotation.files import cvat_box, cvat_document, make_project, make_video, read_document
from cli.test_render import BEEP, SCENE, beep_time, length
from media.ffmpeg import difference, ffmpeg, frame_times, their_frames
from support.programs import run_cli

PART = "--from", 10, "--to", 19


def polygon(frame, outside=0):
    return f'<polygon frame="{frame}" points="1,1;9,1;{frame},9" outside="{outside}" keyframe="1"/>'


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """A box that moves a pixel a frame from 0 to 30, one on 25 alone, polygons and tags."""
    folder = tmp_path_factory.mktemp("parts")
    moving = cvat_box(0, (0, 5, 20, 20)) + cvat_box(30, (30, 5, 20, 20)) + cvat_box(31, (0, 0, 9, 9), outside=1)
    others = f"""
        <track id="1" label="cat">{cvat_box(25, (50, 50, 9, 9))}{cvat_box(26, (50, 50, 9, 9), outside=1)}</track>
        <track id="2" label="cat">{polygon(2)}{polygon(15)}{polygon(28, 1)}</track>
        <track id="3" label="cat">{polygon(2)}{polygon(8, 1)}</track>
        <tag label="cat" frame="3"/><tag label="cat" frame="12"/></annotations>"""
    document = cvat_document(moving).replace("</annotations>", others)
    return make_project(folder / "p.limpet", make_video(folder / "v.mp4", frames=40), document)


@pytest.mark.parametrize("form", ["csv", "mot", "cvat", "coco"])
def test_boxes_keep_their_frames(project, form):
    found = read_document(form, run_cli("export", project, "--format", form, *PART).stdout)
    assert found == [(frame, pytest.approx((frame, 5, 20, 20))) for frame in range(10, 20)]


def test_cvat_tracks_are_closed_and_tags_kept(project):
    root = ElementTree.fromstring(run_cli("export", project, "--format", "cvat", *PART).stdout)
    boxes, polygons = (
        [(int(shape.get("frame")), shape.get("outside")) for shape in track if shape.get("keyframe") == "1"]
        for track in root.iterfind("track")
    )
    assert boxes == [(10, "0"), (19, "0"), (20, "1")]
    assert polygons == [(10, "0"), (15, "0"), (20, "1")]
    assert [tag.get("frame") for tag in root.iter("tag")] == ["12"]


def test_a_mot_sequence_has_only_the_part(project, tmp_path):
    run_cli("export", project, "--format", "mot-gt", "--pictures", "-o", tmp_path / "set", *PART)
    (sequence,) = (path.parent for path in tmp_path.glob("set/*/seqinfo.ini"))
    pictures = sorted(sequence.glob("img1/*.jpg"))
    assert [int(path.stem) for path in pictures] == list(range(1, 11))
    assert cv2.imread(str(pictures[0])).mean() == pytest.approx(2 * 10, abs=1.5)
    assert read_document("mot", (sequence / "gt/gt.txt").read_text())[0] == (0, (10, 5, 20, 20))
    assert "seqLength=10\n" in (sequence / "seqinfo.ini").read_text()


@pytest.mark.parametrize("command", ["export", "render"])
def test_frames_that_are_not_there(project, tmp_path, command):
    words = command, project, *(("--format", "csv") if command == "export" else ("-o", tmp_path / "a.mp4"))
    assert "before --from" in run_cli(*words, "--from", 5, "--to", 4, status=2).stderr
    assert "no frame 40" in run_cli(*words, "--from", 40, status=1).stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("codec", ["aac", "pcm_s16le"], ids=["copied", "encoded"])
def test_a_render_has_the_sound_of_its_frames(tmp_path, codec):
    video, out = tmp_path / "a.mkv", tmp_path / "b.mp4"
    ffmpeg(f"{SCENE} {BEEP} -c:a {codec} {{}}", video)
    project = make_project(tmp_path / "p.limpet", video, "2,2,4,4\n" * 30)
    told = run_cli("render", project, "--effect", "blur", "-o", out, "--from", 20, "--to", 34).stderr
    assert "frames 30-34," in told
    assert frame_times(out) == pytest.approx([n / 25 for n in range(15)], abs=1e-3)
    assert difference(their_frames(out), their_frames(video)[20:35]) < 3
    assert beep_time(out) == pytest.approx(beep_time(video) - 0.8, abs=0.01)
    assert length(out) == pytest.approx(0.6, abs=0.06)
