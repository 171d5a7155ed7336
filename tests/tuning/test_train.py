"""limpet-cli cascade train, judged by OpenCV."""
import csv
import json
import signal
import subprocess

import cv2
import numpy
import pytest

from bench.training import judge, overlap
from detect.oracle import limpet_hits, opencv_hits
from support.programs import CLI, run_cli
from tuning.footage import FRAMES, HEIGHT, WIDTH, draw, where, write_frames, write_project

QUICK = "--views", 600


def train(*args, status=0):
    return run_cli("cascade", "train", *args, *QUICK, status=status)


def describe(xml):
    return json.loads(run_cli("cascade", "info", xml).stdout)


@pytest.mark.parametrize("features", ["haar", "lbp"])
def test_opencv_finds_the_object_on_frames_that_nobody_annotated(project, tmp_path, features):
    xml = tmp_path / "badge.xml"
    stages = list(csv.DictReader(train(project, "-o", xml, "--features", features).stdout.splitlines()))
    info = describe(xml)
    assert (info["features"], info["stages"]) == (features, len(stages))
    assert info["width"] / info["height"] == pytest.approx(1.5, abs=0.1)
    assert all(float(stage["hit_rate"]) >= 0.995 and float(stage["false_rate"]) < 1 for stage in stages)

    cascade = cv2.CascadeClassifier(str(xml))
    found = {number: opencv_hits(cascade, draw(number)) for number in range(FRAMES // 2, FRAMES)}
    right = sum(any(overlap(hit, where(number)) > 0.5 for hit in hits) for number, hits in found.items())
    assert right >= 0.9 * len(found)
    assert sum(map(len, found.values())) - right <= len(found)
    assert limpet_hits(xml, project.parent / "frames/040.png") == found[40]


def test_the_same_input_gives_the_same_file(project, tmp_path):
    flags = "--stages", 2, "--window", "18x12"
    first = train(project, "-o", tmp_path / "a.xml", *flags)
    second = train(project.with_suffix(".txt"), "--video", project.parent / "frames", "-o", "-", *flags)
    assert second.stdout == (tmp_path / "a.xml").read_text()
    assert "2 stages" in first.stderr and "18×12" in first.stderr and "30 boxes" in first.stderr


def test_frames_that_are_set_aside_are_measured_and_not_learned_from(tmp_path):
    """On the last fifth the badge is inverted, and an unmarked copy lies in a corner. The gap is 12 frames."""
    frames = [draw(number) for number in range(FRAMES)]
    for number in range(48, FRAMES):
        x, y, w, h = where(number)
        badge = frames[number][y:y + h, x:x + w].copy()
        frames[number][y:y + h, x:x + w] = 255 - badge
        frames[number][-h:, -w:] = badge
    video = write_frames(tmp_path / "frames", frames)
    whole = write_project(tmp_path / "whole.limpet", video, [where(number) for number in range(FRAMES)])
    flags = "--stages", 3

    split = train(whole, "-o", tmp_path / "split.xml", "--validation", 0.2, *flags)
    part = train(whole, "-o", tmp_path / "part.xml", "--to", 35, *flags)
    assert (tmp_path / "split.xml").read_bytes() == (tmp_path / "part.xml").read_bytes()
    assert "12 boxes were set aside" in split.stderr
    assert [line.rsplit(",", 3)[0] for line in split.stdout.splitlines()] == part.stdout.splitlines()
    last = {name: float(value) for name, value in list(csv.DictReader(split.stdout.splitlines()))[-1].items()}
    assert last["miss_rate"] < 0.02 and last["validation_miss_rate"] > 0.9
    assert last["validation_false_windows"] > 2 * last["false_windows"]

    start = write_project(tmp_path / "start.limpet", video, [where(number) for number in range(50)])
    both = train(whole, start, "-o", tmp_path / "both.xml", "--validation", 0.2, "--stages", 1)
    assert "from 64 boxes" in both.stderr and "22 boxes were set aside" in both.stderr


def test_too_few_boxes_to_set_any_aside(project, tmp_path):
    said = train(project, "-o", tmp_path / "a.xml", "--validation", 0.2, "--stages", 1)
    assert "30 boxes" in said.stderr and "Too few frames" in said.stderr and said.stdout.endswith(",,\n")


def test_further_projects_add_their_boxes(project, tmp_path):
    other = write_project(tmp_path / "other.limpet", project.parent / "frames", [where(n) for n in range(5)])
    assert "from 35 boxes" in train(project, other, "-o", tmp_path / "a.xml", "--stages", 1).stderr


def test_an_interrupt_keeps_the_stages_so_far(project, tmp_path):
    xml = tmp_path / "stopped.xml"
    command = [CLI, "cascade", "train", project, "-o", xml, "--false-windows", "0", "--views", "2000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        assert process.stdout.readline().startswith("stage,")
        process.send_signal(signal.SIGINT)
        rows, message = process.stdout.readlines(), process.stderr.read()
    assert process.returncode == 0 and "stopped early" in message
    assert describe(xml)["stages"] == len(rows)
    assert not cv2.CascadeClassifier(str(xml)).empty()


def test_too_few_positives(project, tmp_path):
    message = train(project, "--to", 3, "-o", tmp_path / "a.xml", status=1).stderr
    assert "badge.limpet: Too few positives: 10 boxes are needed and 4 can be used" in message
    assert not (tmp_path / "a.xml").exists()


def test_a_box_that_fills_the_frame_needs_backgrounds(project, tmp_path):
    full = write_project(tmp_path / "full.limpet", project.parent / "frames", [(0, 0, WIDTH, HEIGHT)] * 12)
    message = train(full, "-o", tmp_path / "a.xml", status=1).stderr
    assert "Negatives ran short: 12 frames gave 0 windows" in message and "background" in message

    others = [draw(0, False).T, draw(30, False)[::-1, :100], numpy.zeros((5, 5), numpy.uint8)]
    backgrounds = write_frames(tmp_path / "backgrounds", others)
    train(full, "-o", tmp_path / "a.xml", "--backgrounds", backgrounds, "--stages", 1)
    assert describe(tmp_path / "a.xml")["stages"] == 1


def test_a_dim_object_needs_lbp(tmp_path):
    video = write_frames(tmp_path / "dim", [draw(number) // 16 for number in range(12)])
    dim = write_project(tmp_path / "dim.limpet", video, [where(number) for number in range(12)])
    assert "Train an LBP cascade" in train(dim, "-o", tmp_path / "a.xml", status=1).stderr
    train(dim, "-o", tmp_path / "a.xml", "--features", "lbp", "--stages", 1)


def test_no_input_is_overwritten(project):
    before = project.read_bytes()
    assert project.name in train(project, "-o", project, status=1).stderr
    assert project.read_bytes() == before


@pytest.mark.parametrize(
    "flags, cause",
    [
        ([], "-o cascade.xml"),
        (["-o", "a.xml", "--features", "hog"], "haar, lbp"),
        (["-o", "a.xml", "--window", "200x4"], "from 6 to 96"),
        (["-o", "a.xml", "--window", "0x24"], "from 6 to 96"),
        (["-o", "a.xml", "--stages", "0"], "from 1 to 40"),
        (["-o", "a.xml", "--hit-rate", "99"], "0.5 to 1"),
        (["-o", "a.xml", "--validation", "20"], "at least 0 and below 1"),
        (["-o", "a.xml", "other.limpet", "--to", "5"], "single project"),
    ],
)
def test_wrong_usage(project, flags, cause):
    assert cause in train(project, *flags, status=2).stderr


@pytest.mark.slow
def test_a_real_clip_with_the_defaults(clips, tmp_path):
    clip, xml = clips / "tld_car", tmp_path / "car.xml"
    truth = [[float(n) for n in line.split(",")] for line in (clip / "truth.txt").read_text().split()]
    last = len(truth) // 2 - 1
    run_cli("cascade", "train", clip / "truth.txt", "--video", clip / "video.mp4", "--to", last, "-o", xml)
    recall, false_hits = judge(xml, clip / "video.mp4", truth, every=5)
    assert recall >= 0.6 and false_hits <= 1
