"""Datasets survive a move, a second export, and a folder that someone has prepared."""
import json
import os
from xml.etree import ElementTree

import cv2
import pytest
import yaml

from annotation.files import make_project
from media.ffmpeg import ffmpeg
from support.programs import run_cli


def export(*options, form="yolo", status=0):
    return run_cli("export", "v.limpet", "--format", form, "-o", "set", *options, status=status).stderr


def test_a_dataset_can_move(folder):
    export()
    os.rename("set", "moved")
    description = yaml.safe_load((folder / "moved/data.yaml").read_text())
    assert "path" not in description and len(os.listdir(folder / "moved" / description["train"])) == 3


def test_a_second_export_replaces_the_first(folder):
    export()
    (folder / "set/labels/train.cache").write_text("a trainer’s memory of the labels")
    os.mkdir("elsewhere")
    os.rename("v.mp4", "elsewhere/renamed.mp4")
    export("--video", "elsewhere/renamed.mp4")
    assert len(os.listdir("set/images/train")) == 3 and not os.path.exists("set/labels/train.cache")


def test_a_description_like_limpets_own_stays(folder):
    text = 'train: images/train\nval: images/val\nnames:\n  0: "object"\n'
    os.mkdir("set")
    (folder / "set/data.yaml").write_text(text)
    export()
    assert (folder / "set/data.yaml").read_text() == text


def test_prepared_classes_and_description_stay(folder):
    prepared = {
        "classes.txt": "cat\nobject\n",
        "data.yaml": "# mine\ntrain: train/images\nval: valid/images\nnc: 2\nnames: [cat, object]\n",
    }
    os.mkdir("set")
    for name, text in prepared.items():
        (folder / "set" / name).write_text(text)
    export()
    assert {name: (folder / "set" / name).read_text() for name in prepared} == prepared
    assert [path.read_text()[0] for path in folder.glob("set/train/labels/*.txt")] == ["1"] * 3

    make_project(folder / "v.limpet", "v.mp4", "1,2,30,40\n", "--class", "dog")
    assert "no class “dog”" in export(status=1)


@pytest.mark.parametrize("form", ["yolo", "voc", "coco"])
def test_pictures_fit_their_labels_when_the_size_changes(folder, form):
    parts = (f"-f lavfi -i color=s={w}x{w * 3 // 4}:d=0.2,drawbox={w // 4}:{w // 4}:{w // 4}:{w // 4}:white:fill"
             " -f mpegts -c:v libx264 -" for w in (160, 320))
    (folder / "two.ts").write_bytes(b"".join(map(ffmpeg, parts)))
    make_project(folder / "v.limpet", "two.ts", "40,40,40,40\n" * 5 + "80,80,80,80\n" * 5)
    export("--pictures", form=form)

    picture = cv2.imread(str(max(folder.glob("set/**/*.jpg"))), cv2.IMREAD_GRAYSCALE)
    height, width = picture.shape
    if form == "yolo":
        _, x, y, w, h = map(float, max(folder.glob("set/labels/*/*.txt")).read_text().split())
        box = [(x - w / 2) * width, (y - h / 2) * height, w * width, h * height]
    elif form == "voc":
        root = ElementTree.parse(max(folder.glob("set/Annotations/*.xml")))
        left, top, right, bottom = (float(side.text) for side in root.iterfind("object/bndbox/*"))
        box = [left - 1, top - 1, right - left + 1, bottom - top + 1]
        assert root.findtext("size/width") == str(width)
    else:
        document = json.loads(next(folder.glob("set/**/*.json")).read_text())
        box = document["annotations"][-1]["bbox"]
        assert document["images"][-1]["width"] == width
    assert box == pytest.approx(cv2.boundingRect((picture > 128).view("uint8")), abs=1.5)


def test_mot_truth_says_what_trackeval_would_leave_out(folder):
    run_cli("import", "boxes.in", "--video", "v.mp4", "-o", "v.limpet", "--add", "--class", "dog")
    assert "TrackEval" in run_cli("export", "v.limpet", "--format", "mot-gt").stderr
    alone = run_cli("export", "v.limpet", "--format", "mot-gt", "--class", "dog")
    assert alone.stderr == "limpet-cli: Exported 1 track, 3 boxes, 3 frames, 1 file\n"
    assert [row.split(",")[7] for row in alone.stdout.split()] == ["1"] * 3


def test_keyframes_of_a_late_track_begin_with_the_clip(folder):
    make_project(folder / "v.limpet", "v.mp4", "nan\n" * 5 + "1,2,30,40\n")
    assert run_cli("export", "v.limpet", "--format", "mlt").stdout.startswith("0")
