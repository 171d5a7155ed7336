"""limpet-cli detect: its options, its output and its refusals."""
import csv
import signal
import subprocess

import cv2
import numpy
import pytest

from detect.oracle import STOCK, crowd, limpet_hits, load, opencv_hits, parse_hits
from support.programs import CLI, run_cli

FACE = "lbp_frontalface"


@pytest.fixture(scope="module")
def faces(tmp_path_factory):
    """Four faces, one in each quarter of 300x300 pixels."""
    path = tmp_path_factory.mktemp("faces") / "faces é #1.png"
    cv2.imwrite(str(path), load("four faces", 300, 300))
    return path


@pytest.fixture(scope="module")
def clip(tmp_path_factory):
    """Four frames of grey video, and their pixels."""
    path = tmp_path_factory.mktemp("clip") / "clip.avi"
    picture = cv2.cvtColor(load("four faces", 200, 160), cv2.COLOR_BGR2GRAY)
    frames = [numpy.roll(picture, 3 * n, axis=1) for n in range(4)]
    subprocess.run(
        ["ffmpeg", "-v", "error", "-f", "rawvideo", "-pix_fmt", "gray", "-s", "200x160", "-i", "-",
         "-c:v", "rawvideo", path],
        input=b"".join(frame.tobytes() for frame in frames),
        check=True,
    )
    return path, frames


def table(*args):
    return list(csv.DictReader(run_cli("detect", *args).stdout.splitlines()))


def overlap(a, b):
    across = max(min(a[0] + a[2], b[0] + b[2]) - max(a[0], b[0]), 0)
    shared = across * max(min(a[1] + a[3], b[1] + b[3]) - max(a[1], b[1]), 0)
    return shared / (a[2] * a[3] + b[2] * b[3] - shared)


def test_grey_video_is_scanned_as_it_is(clip):
    rows = run_cli("detect", clip[0], "--cascade", FACE, "--raw").stdout
    assert rows.startswith("frame,x,y,w,h,neighbors,score\n")
    cascade = cv2.CascadeClassifier(str(STOCK[FACE]))
    for number, frame in enumerate(clip[1]):
        assert parse_hits(rows, number) == opencv_hits(cascade, frame, minNeighbors=0) != []


def test_a_range_in_either_direction(clip):
    for first, last, expected in (1, 2, ["1", "2"]), (3, 2, ["3", "2"]):
        rows = table(clip[0], "--cascade", FACE, "--from", first, "--to", last)
        assert list(dict.fromkeys(row["frame"] for row in rows)) == expected


def test_earlier_pictures_leave_no_trace(faces, tmp_path):
    for number, picture in enumerate([crowd(480, 270), load("dog", 50), cv2.imread(str(faces))]):
        cv2.imwrite(str(tmp_path / f"{number}.png"), picture)
    for scaling in "sample", "features":
        flags = "--cascade", "lefteye_2splits", "--raw", "--scale-factor", 1.3, "--scaling", scaling
        alone = [{**row, "frame": "2"} for row in table(faces, *flags)]
        assert alone and alone == [row for row in table(tmp_path, *flags) if row["frame"] == "2"]


def test_every_raw_hit_has_its_score(faces):
    raw = table(faces, "--cascade", FACE, "--min-neighbors", 0)
    groups = table(faces, "--cascade", FACE)
    assert raw == table(faces, "--cascade", FACE, "--raw")
    assert {row["neighbors"] for row in raw} == {"1"}
    assert len({row["score"] for row in raw}) > len(raw) / 2
    assert {row["score"] for row in groups} <= {row["score"] for row in raw}


def test_two_devices_agree(faces):
    both = {"POCL_DEVICES": "basic pthread"}
    flags = "detect", faces, "--cascade", "frontalface_alt2", "--raw", "--device"
    rows = [run_cli(*flags, number, env=both).stdout for number in (0, 1)]
    assert rows[0] == rows[1] and rows[0].count("\n") > 10


@pytest.mark.parametrize("side, windows", [(24, "1"), (23, "0")])
def test_a_picture_as_small_as_the_window(side, windows, tmp_path):
    cv2.imwrite(str(tmp_path / "tiny.png"), load("dog", side, side))
    flags = tmp_path / "tiny.png", "--cascade", "frontalface_default"
    assert table(*flags, "--stages")[0] == {"frame": "0", "after": "start", "windows": windows}
    assert table(*flags) == []


@pytest.mark.parametrize("cascade", ["frontalface_default", "frontalface_alt2", FACE])
def test_every_scaling_finds_the_same_faces(cascade, faces):
    usual = limpet_hits(cascade, faces, "--min-size", 60)
    assert len(usual) == 4
    for scaling in "area", "features":
        found = limpet_hits(cascade, faces, "--min-size", 60, "--scaling", scaling)
        assert found != usual and len(found) == 4
        assert all(max(overlap(face, hit) for hit in found) > 0.75 for face in usual)


def test_the_step_thins_the_windows(faces):
    flags = faces, "--cascade", FACE, "--max-size", 24, "--stages", "--step"
    assert [int(row["windows"]) for row in table(*flags, 1)[:2]] == [277 * 277] * 2
    assert int(table(*flags, 4)[0]["windows"]) == 70 * 70


def test_a_mask_keeps_the_hits_centred_on_it(faces, tmp_path):
    mask = numpy.zeros((300, 300), numpy.uint8)
    mask[150:, :150] = 1
    cv2.imwrite(str(tmp_path / "mask.png"), mask)
    raw = limpet_hits(FACE, faces, "--raw")
    expected = [hit for hit in raw if mask[hit[1] + hit[3] // 2, hit[0] + hit[2] // 2]]
    assert limpet_hits(FACE, faces, "--raw", "--mask", tmp_path / "mask.png") == expected != []

    cv2.imwrite(str(tmp_path / "mask.png"), mask * 0)
    assert limpet_hits(FACE, faces, "--mask", tmp_path / "mask.png") == []
    cv2.imwrite(str(tmp_path / "mask.png"), mask[:10])
    failed = run_cli("detect", faces, "--cascade", FACE, "--mask", tmp_path / "mask.png", status=1)
    assert "The mask is 300x10, but the picture is 300x300" in failed.stderr and failed.stdout == ""


def test_the_largest_only(tmp_path):
    cv2.imwrite(str(tmp_path / "crowd.png"), crowd(640, 360))
    largest = sorted(limpet_hits(FACE, tmp_path / "crowd.png"), key=lambda hit: -hit[2])[:4]
    (only,) = limpet_hits(FACE, tmp_path / "crowd.png", "--largest")
    assert max(overlap(only, face) for face in largest) > 0.6


def test_the_stages_end_in_the_raw_hits(faces):
    rows = table(faces, "--cascade", "frontalface_default", "--stages")
    counts = [int(row["windows"]) for row in rows]
    assert [row["after"] for row in rows] == ["start", "skipping", "contrast", *map(str, range(25))]
    assert counts == sorted(counts, reverse=True) and len(set(counts[:10])) == 10
    assert counts[-1] == len(limpet_hits("frontalface_default", faces, "--raw"))


def test_explaining_a_window(faces):
    def explain(box, *flags):
        return table(faces, "--cascade", FACE, "--explain", box, *flags)[0]

    hit = table(faces, "--cascade", FACE, "--raw")[0]
    passed = explain(",".join(hit[key] for key in "xywh"))
    assert (passed["fate"], passed["x"], passed["score"]) == ("passed", hit["x"], hit["score"])
    rejected = explain("120,120,60,60", "--step", 2)
    assert rejected["fate"] == "rejected" and float(rejected["margin"]) < 0
    assert int(explain("120,120,60,60", "--step", 2, "--nearby")["stage"]) > int(rejected["stage"])
    assert explain("10,10,12,12")["fate"] == "too-small"
    assert explain("400,10,50,50")["fate"] == "outside"


def test_drawing_a_picture(faces, tmp_path):
    hits = limpet_hits(FACE, faces, "--draw", tmp_path / "drawn.png")
    drawn, plain = cv2.imread(str(tmp_path / "drawn.png")), cv2.imread(str(faces))
    assert len(hits) == 4
    for x, y, w, h, _ in hits:
        assert drawn[y, x + w // 2].tolist() == drawn[y + h // 2, x + w - 1].tolist() == [0, 255, 0]
        drawn[max(y - 1, 0):y + h + 1, max(x - 1, 0):x + w + 1] = 0
        plain[max(y - 1, 0):y + h + 1, max(x - 1, 0):x + w + 1] = 0
    assert numpy.array_equal(drawn, plain)


def test_drawing_a_video(clip, tmp_path):
    run_cli("detect", clip[0], "--cascade", FACE, "--from", 2, "--draw", tmp_path / "frames")
    assert sorted(path.name for path in (tmp_path / "frames").iterdir()) == ["000002.png", "000003.png"]
    failed = run_cli("detect", clip[0], "--cascade", FACE, "--draw", tmp_path / "one.png", status=2)
    assert "one frame" in failed.stderr


def test_rows_go_to_a_file_whatever_the_locale(faces, tmp_path, locales):
    german = locales("de")
    done = run_cli("detect", faces, "--cascade", FACE, "-o", tmp_path / "hits.csv", "--stats", env=german)
    assert done.stdout == "" and "scan_tiles" in done.stderr
    assert (tmp_path / "hits.csv").read_text() == run_cli("detect", faces, "--cascade", FACE).stdout


def test_the_input_is_never_overwritten(faces):
    before = faces.read_bytes()
    for flag in "-o", "--draw":
        run_cli("detect", faces, "--cascade", FACE, flag, faces, status=1)
    assert faces.read_bytes() == before


def test_a_live_source(faces, tmp_path):
    cv2.imread(str(faces), cv2.IMREAD_GRAYSCALE).tofile(tmp_path / "frame.raw")
    pipeline = (f"multifilesrc location={tmp_path}/frame.raw loop=true ! "
                "rawvideoparse format=gray8 width=300 height=300 framerate=30/1")
    process = subprocess.Popen(
        [CLI, "detect", "--pipeline", pipeline, "--cascade", FACE], stdout=subprocess.PIPE, text=True
    )
    rows = list(csv.DictReader([process.stdout.readline() for _ in range(9)]))
    process.send_signal(signal.SIGINT)
    process.communicate(timeout=120)
    assert process.returncode == 0
    assert len({row["frame"] for row in rows}) == 2 and len({row["x"] for row in rows}) == 4


def test_a_very_slow_scan_can_be_interrupted(tmp_path):
    cv2.imwrite(str(tmp_path / "0.png"), load("dog", 30))
    cv2.imwrite(str(tmp_path / "1.png"), crowd(3840, 2160))
    process = subprocess.Popen(
        [CLI, "detect", tmp_path, "--cascade", "frontalface_alt_tree", "--scale-factor", "1.001", "--step",
         "1", "--stages", "--device", "cpu"],
        stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True,
    )
    assert process.stdout.readline() == "frame,after,windows\n"
    process.send_signal(signal.SIGINT)
    rest, complaint = process.communicate(timeout=120)
    assert process.returncode != 0 and "\n1," not in rest and complaint.count("\n") == 1


@pytest.mark.parametrize(
    "flags, cause",
    [
        (["--scale-factor", "1.0009"], "1.001"),
        (["--scale-factor", "1,1"], "decimal point"),
        (["--scale-factor", "nan"], "--scale-factor"),
        (["--min-neighbors", "-1"], "--min-neighbors"),
        (["--min-size", "30x"], "--min-size"),
        (["--max-size", "1x2x3"], "--max-size"),
        (["--group-tolerance", "1.5"], "from 0 to 1"),
        (["--scaling", "cubic"], "sample, area, features"),
        (["--step", "65"], "64"),
        (["--region", "1,2,3"], "--region"),
        (["--raw", "--min-neighbors", "2"], "--raw"),
        (["--nearby"], "--explain"),
    ],
)
def test_wrong_usage(flags, cause, faces):
    assert cause in run_cli("detect", faces, "--cascade", FACE, *flags, status=2).stderr


def test_what_is_missing_is_named(faces):
    assert "--cascade" in run_cli("detect", faces, status=2).stderr
    assert "frontalface_alt2" in run_cli("detect", faces, "--cascade", "frontal", status=1).stderr
    assert "gone.xml: No such file" in run_cli("detect", faces, "--cascade", "gone.xml", status=1).stderr
    assert "gone.png" in run_cli("detect", "gone.png", "--cascade", FACE, status=1).stderr
    outside = run_cli("detect", faces, "--cascade", FACE, "--region", "300,0,50,50", status=1)
    assert "no pixel of the 300x300 picture" in outside.stderr
