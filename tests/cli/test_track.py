"""`limpet-cli track` on files."""
import csv
import json
import math
import os
import pty
import signal
import subprocess
from xml.etree import ElementTree

import pytest

from annotation.files import corners, cvat_box, cvat_document, make_project
from media.ffmpeg import ffmpeg, turn
from support.programs import CLI, run_cli

BOX = "40,30,32,32"


def truth(frame):
    return [40 + 2 * frame, 30, 32, 32]


@pytest.fixture(scope="module")
def clip(tmp_path_factory):
    """25 frames of a patch that moves as truth() says."""
    path = tmp_path_factory.mktemp("track") / "patch.mp4"
    layers = "color=gray:s=160x120:r=25:d=1[a];testsrc=s=32x32,trim=end_frame=1[b]"
    scene = f"{layers};[a][b]overlay=40+50*t+0.5:30"
    ffmpeg(f"-filter_complex {scene} -c:v libx264 -crf 12 -g 10 -movflags faststart {{}}", path)
    return path


def track(*args, **options):
    return list(csv.DictReader(run_cli("track", *args, **options).stdout.splitlines()))


def box_of(row):
    return [float(row[key]) for key in "xywh"]


def test_rows(clip, locales):
    done = run_cli("track", clip, "--box", BOX, env=locales("de"))
    assert done.stdout.startswith("frame,time,id,x,y,w,h,confidence,state\n0,0,1,40,30,32,32,1,tracked\n")
    assert done.stderr == ""
    rows = list(csv.DictReader(done.stdout.splitlines()))
    assert [(int(row["frame"]), float(row["time"])) for row in rows] == [(n, n / 25) for n in range(25)]
    for number, row in enumerate(rows):
        assert box_of(row) == pytest.approx(truth(number), abs=3)


@pytest.fixture(scope="module")
def spin(tmp_path_factory):
    """40 frames of a patch that turns by 6 degrees on each."""
    path = tmp_path_factory.mktemp("track") / "spin.mp4"
    layers = "color=gray:s=160x120:r=25:d=1.6[a];testsrc=s=56x36,trim=end_frame=1,loop=40:1,format=rgba"
    scene = f"{layers},rotate=n*PI/30:80:80:none[b];[a][b]overlay=40:20:shortest=1"
    ffmpeg(f"-filter_complex {scene} -crf 12 {{}}", path)
    return path


def test_turning(spin):
    rows = track(spin, "--box", "52,42,56,36", "--turning")
    assert list(rows[0])[-2:] == ["state", "angle"]
    assert [float(row["angle"]) for row in rows] == pytest.approx([6 * n for n in range(40)], abs=3)
    assert box_of(rows[15]) == pytest.approx([52, 42, 56, 36], abs=3)
    hulls = run_cli("track", spin, "--box", "52,42,56,36", "--turning", "--to", 15, "--format", "boxes").stdout
    assert [float(v) for v in hulls.split()[15].split(",")] == pytest.approx([62, 32, 36, 56], abs=3)


def test_turning_on_a_live_source(spin):
    rows = track("--pipeline", f'filesrc location="{spin}"', "--box", "52,42,56,36", "--turning")
    assert list(rows[0])[-2:] == ["state", "angle"]
    assert [float(row["angle"]) for row in rows] == pytest.approx([6 * n for n in range(40)], abs=3)


def test_filling_a_track_that_turns(spin, tmp_path):
    """It turns by more than half a turn, so interpolation would go round the other way."""
    first, last = (cvat_box(number, (52, 42, 56, 36)) for number in (0, 35))
    keys = first + last.replace("/>", ' rotation="210"/>')
    project = make_project(tmp_path / "p.limpet", spin, cvat_document(keys))
    run_cli("fill", project)
    boxes = ElementTree.fromstring(run_cli("export", project, "--format", "cvat").stdout).findall("track/box")
    for number in range(36):
        assert math.remainder(float(boxes[number].get("rotation", 0)) - 6 * number, 360) == pytest.approx(0, abs=3)
        assert corners(boxes[number]) == pytest.approx((52, 42, 56, 36), abs=3)


def test_backwards(clip):
    rows = track(clip, "--box", "80,30,32,32", "--from", 20, "--to", 5)
    assert [int(row["frame"]) for row in rows] == list(range(20, 4, -1))
    assert box_of(rows[-1]) == pytest.approx(truth(5), abs=3)


def test_boxes_and_a_range_past_the_end(clip):
    pasted = " 80.5\t30 32; 32\r"
    lines = run_cli("track", clip, "--box", pasted, "--from", 20, "--to", 99, "--format", "boxes")
    assert len(lines.stdout.split()) == 5 and lines.stdout.startswith("80.5,30,32,32\n")


def test_several_targets_as_json_lines(clip):
    done = run_cli("track", clip, "--box", BOX, "--box", "30,20,50,50", "--to", 1, "--format", "jsonl")
    rows = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(row["frame"], row["id"]) for row in rows] == [(0, 1), (0, 2), (1, 1), (1, 2)]


def test_lost_frames_have_no_box(awkward):
    options = [awkward / "leave.mp4", "--box", "130,96,48,48", "--to", 60]
    last = track(*options)[-1]
    assert (last["state"], last["x"], last["h"]) == ("lost", "", "")
    assert run_cli("track", *options, "--format", "boxes").stdout.endswith("\nnan,nan,nan,nan\n")


def test_times_of_a_variable_rate(awkward):
    rows = track(awkward / "vfr.mp4", "--box", BOX, "--from", 59, "--to", 61)
    assert [float(row["time"]) for row in rows] == pytest.approx([59 / 30, 2, 2.1], abs=1e-3)


@pytest.mark.parametrize("name", ["ten.mov", "mjpeg.avi"])
def test_other_pixel_formats_track_alike(awkward, name):
    usual, other = (track(awkward / n, "--box", "0,0,110,40", "--to", 10)[-1] for n in ["base.mp4", name])
    # The box holds a running clock, so its place is firm and its size wanders a little.
    assert box_of(other)[:2] == pytest.approx(box_of(usual)[:2], abs=1.5)
    assert box_of(other)[2:] == pytest.approx(box_of(usual)[2:], rel=0.05)


def test_boxes_are_in_the_upright_picture(clip, tmp_path):
    turn(clip, 90, tmp_path / "turned.mp4")
    rows = track(tmp_path / "turned.mp4", "--box", "30,88,32,32", "--to", 10)
    assert box_of(rows[-1]) == pytest.approx([30, 68, 32, 32], abs=3)


@pytest.mark.parametrize(
    "box, clipped",
    [("-10,-5,60,50", [0, 0, 50, 45]), ("0,0,160,120", [0, 0, 160, 120]), ("50,40,4,4", [50, 40, 4, 4]),
     ("0,40,300,4", [0, 40, 160, 4])],
)
def test_awkward_box_is_clipped_and_tracked(clip, box, clipped):
    rows = track(clip, "--box", box, "--to", 3)
    assert len(rows) == 4 and box_of(rows[0]) == clipped


@pytest.mark.parametrize(
    "box, cause",
    [
        ("10,10,1,1", "4"), ("500,500,20,20", "outside"), ("10,10,0,20", "no width"),
        ("50,50,-20,-20", "no width"), ("1,2,3", "four numbers"), ("1,5,2,5,30,30", "four numbers"),
        ("nan,1,30,30", "four numbers"), ("1,1,30,30px", "four numbers"), ("1,,30,30", "four numbers"),
        ("", "four numbers"),
    ],
)
def test_impossible_box(clip, box, cause):
    done = run_cli("track", clip, "--box", box, status=2, env={"LC_ALL": "C"})
    assert cause in done.stderr.replace(str(clip), "") and done.stdout == ""


@pytest.mark.parametrize(
    "options",
    [
        "--from -1", "--to x", "--format gif", "--without magic", "--set caution", "--set magic=1",
        "--format boxes --box 1,1,20,20", "--format yolo", "--format mot -o a.limpet", "--record a.mp4",
        "--auto-start --cascade none", "other.mp4",
    ],
)
def test_wrong_usage(clip, options):
    assert run_cli("track", clip, "--box", BOX, *options.split(), status=2).stdout == ""


def test_nothing_to_track(clip):
    assert "--box" in run_cli("track", clip, status=2).stderr


@pytest.mark.parametrize(
    "options, cause",
    [
        ("--from 25", "0 to 24"), ("--cascade nonesuch", "nonesuch"), ("--target /nowhere/a", "/nowhere/a"),
        ("-o /nowhere/a.csv", "/nowhere/a.csv"), ("-o /nowhere/a.limpet", "/nowhere/a.limpet"),
        ("--save-target /nowhere/a", "/nowhere/a"), ("--device nonesuch", "nonesuch"),
    ],
)
def test_failure_comes_before_the_work(clip, options, cause):
    done = run_cli("track", clip, "--box", BOX, *options.split(), status=1)
    assert cause in done.stderr and done.stdout == ""


def test_no_opencl_driver(clip, tmp_path):
    done = run_cli("track", clip, "--box", BOX, status=1, env={"OCL_ICD_VENDORS": str(tmp_path)})
    assert "pocl-opencl-icd" in done.stderr


def test_output_never_replaces_the_video(clip):
    before = clip.read_bytes()
    run_cli("track", clip, "--box", BOX, "-o", clip, status=1)
    run_cli("track", clip, "--box", BOX, "--save-target", clip, status=1)
    assert clip.read_bytes() == before


def test_output_never_replaces_a_target(clip, tmp_path):
    target = tmp_path / "a.target"
    run_cli("track", clip, "--box", BOX, "--to", 1, "--save-target", target, "-o", target, status=2)
    run_cli("track", clip, "--box", BOX, "--to", 1, "--save-target", target)
    before = target.read_bytes()
    run_cli("track", clip, "--target", target, "-o", target, status=1)
    assert target.read_bytes() == before


def test_the_name_chooses_the_rows(clip, tmp_path):
    run_cli("track", clip, "--box", BOX, "--to", 0, "-o", tmp_path / "a.JSONL")
    assert json.loads((tmp_path / "a.JSONL").read_text())["x"] == 40
    assert "render" in run_cli("track", clip, "--box", BOX, "-o", tmp_path / "a.mp4", status=2).stderr
    assert os.listdir(tmp_path) == ["a.JSONL"]


def test_values_as_scripts_give_them(clip):
    rows = track(clip, "--box", " 40, 30, 32, 32\r", "--from", "010", "--to", " 11\r", "--format", "CSV")
    assert [row["frame"] for row in rows] == ["10", "11"]


def test_project_holds_what_an_export_does(clip, tmp_path):
    options = [clip, "--box", BOX, "--to", 9]
    run_cli("track", *options, "-o", tmp_path / "a.limpet")
    mot = run_cli("track", *options, "--format", "mot").stdout
    assert len(mot.splitlines()) == 10
    assert run_cli("export", tmp_path / "a.limpet", "--format", "mot").stdout == mot


def test_saved_targets_are_found_with_no_box(clip, tmp_path):
    boxes = ["--box", BOX, "--box", "30,20,50,50"]
    run_cli("track", clip, *boxes, "--to", 10, "--save-target", tmp_path / "a.target")
    assert sorted(os.listdir(tmp_path)) == ["a-2.target", "a.target"]
    rows = track(clip, "--target", tmp_path / "a.target", "--from", 15)
    assert box_of(rows[-1]) == pytest.approx(truth(24), abs=4)


def test_settings_and_parts_reach_the_tracker(clip):
    def stages(*options):
        done = run_cli("track", clip, "--box", BOX, "--to", 5, "--stats", *options)
        assert "6 frames" in done.stderr
        return done.stdout, {line.split()[1] for line in done.stderr.splitlines()[2:]}

    rows, kernels = stages()
    assert stages("--without", "detector")[1] < kernels
    assert stages("--set", "adaptation=4")[0] != rows


def test_damaged_video_gives_its_frames(clip, tmp_path):
    (tmp_path / "cut.mp4").write_bytes(clip.read_bytes()[:clip.stat().st_size * 6 // 10])
    done = run_cli("track", tmp_path / "cut.mp4", "--box", BOX, "--format", "boxes")
    assert f"stops after frame {len(done.stdout.split()) - 1} " in done.stderr


def test_results_before_a_damaged_picture_are_kept(clip, tmp_path):
    ffmpeg("-i {} -frames:v 6 {}", clip, tmp_path / "%d.png")
    (tmp_path / "5.png").write_text("damaged")
    done = run_cli("track", tmp_path, "--box", BOX, "--format", "boxes", "-o", tmp_path / "out.txt", status=1)
    assert "5.png" in done.stderr and len((tmp_path / "out.txt").read_text().split()) == 4


@pytest.fixture(scope="module")
def long_clip(clip):
    path = clip.with_name("long.mp4")
    ffmpeg("-stream_loop 999 -i {} -c copy {}", clip, path)
    return path


def test_progress_on_a_terminal_and_ctrl_c_leaves_the_earlier_file(long_clip, tmp_path):
    (tmp_path / "out.csv").write_text("earlier")
    screen, terminal = pty.openpty()
    command = [CLI, "track", long_clip, "--box", BOX, "-o", tmp_path / "out.csv"]
    with subprocess.Popen(command, stderr=terminal) as job:
        os.close(terminal)
        shown = b""
        while b"/25000" not in shown:
            shown += os.read(screen, 100)
        assert shown.startswith(b"\rPreparing")
        job.send_signal(signal.SIGINT)
        assert job.wait() == 1
    os.close(screen)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_ends_quietly_when_its_reader_goes(long_clip):
    command = [CLI, "track", long_clip, "--box", BOX]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as job:
        assert job.stdout.readline().startswith(b"frame,")
        job.stdout.close()
        assert (job.stderr.read(), job.wait()) == (b"", 0)
