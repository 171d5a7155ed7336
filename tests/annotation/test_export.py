import configparser
import json
import os
import random
import re
import shutil
import sqlite3
import subprocess
from contextlib import closing
from xml.etree import ElementTree

import cv2
import numpy as np
import pytest

from annotation.files import (
    cvat_box, cvat_document, export_boxes, frame_of, make_project, make_video, mot_rows,
)
from support.programs import CLI, run_cli

FORMATS = "csv jsonl boxes mot mot-gt cvat coco mlt yolo voc opencv".split()
DATASETS = ["coco", "yolo", "voc", "opencv"]
BOX = (10, 20, 30, 40)
NAMES = ["<b>&amp; \"é\", 'x': #\\", "=1+1", "+1", "-2", "@SUM(A1)", "no", "one\ntwo\u2028three\x85four"]
KEPT = [*NAMES[:-1], "one two three four"]


def moving(frames):
    return [(n, (10 + n, 20, 30, 40)) for n in frames]


@pytest.fixture(scope="module")
def gapped(tmp_path_factory, video):
    text = mot_rows(moving([*range(10), *range(20, 120)]))
    return make_project(tmp_path_factory.mktemp("gapped") / "p.limpet", video, text)


@pytest.fixture(scope="module")
def keyed(tmp_path_factory, video):
    boxes = cvat_box(0, BOX) + cvat_box(10, (20, 20, 30, 40)) + cvat_box(11, BOX, outside=1)
    text = cvat_document(boxes, ("zebra", "ant", "cat"))
    return make_project(tmp_path_factory.mktemp("keyed") / "p.limpet", video, text)


@pytest.fixture(scope="module")
def brief(tmp_path_factory, video):
    return make_project(tmp_path_factory.mktemp("brief") / "p.limpet", video, mot_rows(moving(range(10, 20))))


def export(project, form, *options):
    return run_cli("export", project, "--format", form, *options).stdout


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("form", FORMATS)
def test_a_gap_has_no_rows(gapped, form):
    assert export_boxes(gapped, form) == moving([*range(10), *range(20, 120)])


@pytest.mark.parametrize("form", FORMATS)
def test_two_keyframes_give_eleven_boxes(keyed, form):
    assert export_boxes(keyed, form) == moving(range(11))


@pytest.mark.parametrize("seed", range(2))
def test_random_boxes_come_back_from_every_format(video, tmp_path, seed):
    draw = random.Random(seed)
    frames = sorted(draw.sample(range(120), 70))
    boxes = [(n, tuple(draw.randrange(100, 12000) / 100 for _ in "xywh")) for n in frames]
    project = make_project(tmp_path / "p.limpet", video, mot_rows(boxes))
    for form in FORMATS:
        found = export_boxes(project, form)
        assert [frame for frame, _ in found] == frames
        error = np.abs(np.subtract([box for _, box in found], [box for _, box in boxes])).max()
        assert error <= (1 if form in ("mlt", "voc", "opencv") else 1e-9), form


def test_cvat_closes_a_gap_but_not_the_clip(gapped):
    root = ElementTree.fromstring(export(gapped, "cvat"))
    assert [box.get("frame") for box in root.iterfind("track/box[@outside='1']")] == ["10"]
    assert root.findall("track/box")[-1].get("frame") == "119"
    assert not root.findall("track/box[@keyframe='0']")
    assert root.findtext("meta/task/size") == "120"


def test_first_rows_are_as_each_format_documents(keyed, tmp_path):
    assert export(keyed, "mot").startswith("1,1,11,21,30,40,1,-1,-1,-1\n")
    assert export(keyed, "mot-gt").startswith("1,1,11,21,30,40,1,3,1\n")
    assert export(keyed, "mlt").startswith("0=10 20 30 40 1;1=11 20 30 40 1;")
    first = json.loads(export(keyed, "coco"))["annotations"][0]
    assert (first["id"], first["category_id"], first["area"], first["iscrowd"]) == (1, 3, 1200, 0)

    export(keyed, "yolo", "-o", tmp_path, "--no-pictures")
    assert (tmp_path / "classes.txt").read_text() == "zebra\nant\ncat\n"
    assert min(tmp_path.glob("labels/train/*")).read_text() == "2 0.078125 0.166667 0.09375 0.166667\n"
    assert (tmp_path / "data.yaml").read_text().endswith('names:\n  0: "zebra"\n  1: "ant"\n  2: "cat"\n')


def test_yolo_stays_inside_as_printed(tmp_path):
    video = make_video(tmp_path / "hd.mp4", "1920x1080", 4)
    text = "1828,710,92,104\n0,0,33,77\n1900.5,1000,90,200\n-5,-5,2000,2000\n"
    export(make_project(tmp_path / "p.limpet", video, text), "yolo", "-o", tmp_path, "--no-pictures")
    rows = [[float(n) for n in path.read_text().split()] for path in sorted(tmp_path.glob("labels/*/*"))]
    assert len(rows) == 4 and rows[0][3] * 1920 == pytest.approx(92, abs=0.01)
    for _, x, y, w, h in rows:
        assert x - w / 2 >= 0 and x + w / 2 <= 1 and y - h / 2 >= 0 and y + h / 2 <= 1


@pytest.mark.parametrize("form", DATASETS)
@pytest.mark.parametrize("every, frames", [(1, list(range(10, 20))), (5, [10, 15])])
def test_pictures_only_for_exported_frames(brief, tmp_path, form, every, frames):
    export(brief, form, "-o", tmp_path, "--pictures", "--every", every)
    pictures = sorted(tmp_path.rglob("*.jpg"))
    assert [frame_of(path.name) for path in pictures] == frames
    labels = "".join(f"{p.name} {p.read_text()}" for p in contents(tmp_path) if p.suffix != ".jpg")
    for path in pictures:
        assert path.stem in labels
        assert cv2.imread(str(path)).mean() == pytest.approx(2 * frame_of(path.name), abs=1.1)


@pytest.mark.parametrize("form", DATASETS + ["mot-gt"])
def test_two_videos_of_one_name_share_a_folder(brief, video, tmp_path, form):
    twin = shutil.copy(video, tmp_path)
    other = make_project(tmp_path / "p.limpet", twin, mot_rows(moving(range(12, 15))), "--class", "dog")
    export(brief, form, "-o", tmp_path / "set", "--pictures")
    first = contents(tmp_path / "set")
    export(other, form, "-o", tmp_path / "set", "--pictures")
    both = contents(tmp_path / "set")
    assert all(both[path].startswith(data) for path, data in first.items())
    assert sum(path.suffix == ".jpg" for path in both.keys() - first) == (120 if form == "mot-gt" else 3)
    if form == "yolo":
        assert (tmp_path / "set/classes.txt").read_text() == "object\ndog\n"
        assert {both[path][:2] for path in both.keys() - first if path.suffix == ".txt"} == {b"1 "}


def test_validation_is_a_stretch_and_replaces_an_earlier_export(gapped, tmp_path):
    export(gapped, "yolo", "-o", tmp_path, "--every", 5)
    export(gapped, "yolo", "-o", tmp_path, "--every", 10, "--validation", 0.25)
    for tree in "images", "labels":
        assert sorted(frame_of(p.name) for p in (tmp_path / tree / "val").iterdir()) == [90, 100, 110]
        assert sorted(frame_of(p.name) for p in (tmp_path / tree / "train").iterdir()) == [0, *range(20, 90, 10)]
    assert "val: images/val\n" in (tmp_path / "data.yaml").read_text()


def test_opencv_backgrounds_are_the_absent_frames(gapped, tmp_path):
    export(gapped, "opencv", "-o", tmp_path, "--every", 5)
    names = (tmp_path / "bg.txt").read_text().split()
    assert list(map(frame_of, names)) == [10, 15]
    assert all((tmp_path / name).exists() for name in names)


def test_mot_sequence(keyed, tmp_path):
    export(keyed, "mot-gt", "-o", tmp_path, "--no-pictures")
    (sequence,) = tmp_path.iterdir()
    info = configparser.ConfigParser()
    info.read(sequence / "seqinfo.ini")
    assert (info["Sequence"]["frameRate"], info["Sequence"]["seqLength"]) == ("30", "120")
    assert (sequence / "gt/labels.txt").read_text() == "zebra\nant\ncat\n"


def test_pictures_of_different_sizes(tmp_path):
    (tmp_path / "photos").mkdir()
    for n, size in enumerate([(100, 200), (400, 800)]):
        cv2.imwrite(str(tmp_path / f"photos/{n}.png"), np.zeros(size, np.uint8))
    project = make_project(tmp_path / "p.limpet", tmp_path / "photos", "0,0,100,50\n400,200,400,200\n")
    export(project, "yolo", "-o", tmp_path)
    labels = [path.read_text() for path in sorted(tmp_path.glob("labels/*/*"))]
    assert labels == ["0 0.25 0.25 0.5 0.5\n", "0 0.75 0.75 0.5 0.5\n"]


@pytest.fixture(scope="module")
def named(tmp_path_factory, video):
    """The video's name is awkward too. Each track is on a frame of its own, named after its class."""
    folder = tmp_path_factory.mktemp("named")
    project = make_project(folder / "p.limpet", shutil.copy(video, folder / "=<a>&\"b\",\n\x1f'c'.mp4"), "".join(
        mot_rows([(n, BOX)], n + 1) for n in range(len(NAMES))))
    with closing(sqlite3.connect(project)) as database, database:
        for n, name in enumerate(NAMES):
            database.execute("REPLACE INTO class VALUES (?, ?)", (n, name))
            database.execute("UPDATE track SET name = ?, class = ? WHERE id = ?", (name, n, n + 1))
    return project


def test_names_stay_text(named, tmp_path):
    cvat, coco = ElementTree.fromstring(export(named, "cvat")), json.loads(export(named, "coco"))
    assert [label.text for label in cvat.iterfind(".//label/name")] == KEPT
    assert [(track.get("label"), track.get("name")) for track in cvat.iterfind("track")] == [*zip(KEPT, KEPT)]
    assert [category["name"] for category in coco["categories"]] == KEPT
    assert cvat.findtext("meta/task/name") == coco["info"]["description"] == "=<a>&\"b\",  'c'"

    for form in "voc", "yolo", "mot-gt":
        export(named, form, "-o", tmp_path, "--no-pictures")
    assert [ElementTree.parse(p).findtext("object/name") for p in sorted(tmp_path.glob("Annotations/*"))] == KEPT
    assert (tmp_path / "classes.txt").read_text().splitlines() == KEPT
    assert next(tmp_path.glob("*/gt/labels.txt")).read_text().splitlines() == KEPT
    listed = (tmp_path / "data.yaml").read_text().split("names:\n")[1].splitlines()
    assert [json.loads(line.split(":", 1)[1]) for line in listed] == KEPT


@pytest.mark.parametrize("form", ["csv", "jsonl", "boxes", "mot", "mot-gt", "mlt", "opencv"])
def test_tables_hold_no_names(named, form):
    """So no cell of theirs can be a formula."""
    if form == "opencv":
        export(named, form, "-o", named.parent, "--no-pictures")
        text = (named.parent / "info.dat").read_text()
    else:
        text = export(named, form, "--track", 2)
    fixed = r"img/\w+-\w+\.jpg|frame|time|id|confidence|state|tracked|nan|;?\d=|-1"
    assert set(re.sub(fixed, "", text)) <= set('0123456789xywh.,:{}" \n')


@pytest.mark.parametrize("form, file", [("cvat", "out"), ("mot-gt", "out/*/gt/gt.txt")])
def test_names_survive_an_import(named, video, tmp_path, form, file):
    export(named, form, "-o", f"{tmp_path}/out{'/' * (form != 'cvat')}", "--no-pictures")
    run_cli("import", next(tmp_path.glob(file)), "--video", video, "-o", tmp_path / "p.limpet")
    tracks = ElementTree.fromstring(export(tmp_path / "p.limpet", "cvat")).findall("track")
    assert [track.get("label") for track in tracks] == KEPT
    assert form != "cvat" or [track.get("name") for track in tracks] == KEPT


def test_a_decimal_comma_changes_no_byte(video, tmp_path, locales):
    """From the tracker on, whose kernels are built with options in text."""
    results = []
    for env in {"LC_ALL": "C"}, locales("de"):
        shutil.rmtree(tmp_path)
        tmp_path.mkdir()
        project = tmp_path / "p.limpet"
        run_cli("track", video, "--box", "10.5,20.25,30,40", "--to", 2, "-o", project, env=env)
        run_cli("export", project, "--format", "csv", "-o", tmp_path / "rows", env=env)
        run_cli("import", tmp_path / "rows", "--video", video, "-o", tmp_path / "again.limpet", env=env)
        run_cli("export", project, "--format", "yolo", "-o", tmp_path, "--validation", 0.5, env=env)
        results.append(contents(tmp_path))
    assert results[0] == results[1] and b",10.5,20.25," in results[1][tmp_path / "rows"]


def test_melt_puts_the_box_where_it_belongs(keyed, tmp_path):
    profile = tmp_path / "profile"
    profile.write_text(
        "description=test\nwidth=320\nheight=240\nframe_rate_num=30\nframe_rate_den=1\nprogressive=1\n"
        "sample_aspect_num=1\nsample_aspect_den=1\ndisplay_aspect_num=4\ndisplay_aspect_den=3\n"
    )
    subprocess.run(
        ["melt", "-quiet", "-profile", profile, "color:black", "out=10", "-track", "color:white", "out=10",
         "-transition", "composite", "distort=1", "geometry=" + export(keyed, "mlt").strip(),
         "-consumer", f"avformat:{tmp_path}/%02d.png", "vcodec=png", "an=1"],
        check=True, capture_output=True, timeout=300,
    )
    pictures = sorted(tmp_path.glob("*.png"))
    for frame, box in moving([0, 10]):
        white = cv2.imread(str(pictures[frame]), cv2.IMREAD_GRAYSCALE) > 128
        assert cv2.boundingRect(white.astype(np.uint8)) == box


def test_links_and_pipes_are_written_through(keyed, tmp_path):
    expected = export(keyed, "mot")
    assert export(keyed, "mot", "-o", "/dev/stdout") == expected

    (tmp_path / "link").symlink_to("real")
    for _ in "dangling", "existing":
        export(keyed, "mot", "-o", tmp_path / "link")
        assert (tmp_path / "link").is_symlink() and (tmp_path / "real").read_text() == expected

    os.mkfifo(tmp_path / "pipe")
    with subprocess.Popen(["cat", tmp_path / "pipe"], stdout=subprocess.PIPE, text=True) as reader:
        export(keyed, "mot", "-o", tmp_path / "pipe")
        assert reader.stdout.read() == expected and (tmp_path / "pipe").is_fifo()

    with open(tmp_path / "real", "a") as log:
        subprocess.run([CLI, "export", keyed, "--format", "mot", "-o", "/dev/fd/1"], stdout=log, check=True)
    assert (tmp_path / "real").read_text() == expected * 2


def test_a_closed_reader_is_no_failure(keyed):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([CLI, "export", keyed, "--format", "csv"], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")


def test_failures_name_the_cause(keyed, video):
    for path, cause in [("/dev/full", "No space"), (keyed, "being read"), (video, "being read")]:
        assert cause in run_cli("export", keyed, "--format", "csv", "-o", path, status=1).stderr
    assert "no track 7" in run_cli("export", keyed, "--format", "csv", "--track", 7, status=1).stderr


@pytest.mark.parametrize("options", [
    "", "--format tiff", "--format yolo", "--format csv --every 2", "--format mot --pictures",
    "--format coco --validation 20 -o x", "--format coco --every 0",
])
def test_wrong_usage(keyed, options):
    run_cli("export", keyed, *options.split(), status=2)


@pytest.mark.parametrize("form", ["cvat", "cvat-images"])
def test_counts_leave_out_the_frames_that_a_task_skips(video, tmp_path, form):
    box = (10, 10, 40, 40)
    task = cvat_document(cvat_box(1, box) + cvat_box(10, box) + cvat_box(13, box, outside=1))
    task = task.replace("<task>", "<task><start_frame>1</start_frame><frame_filter>step=3</frame_filter>")
    project = make_project(tmp_path / "p.limpet", video, task)
    done = run_cli("export", project, "--format", form, "-o", tmp_path / "x")
    written = [each for each in ElementTree.parse(tmp_path / "x").iter("box") if each.get("outside") != "1"]
    assert len(written) == 4 and "1 track, 4 boxes, 4 frames" in done.stderr
