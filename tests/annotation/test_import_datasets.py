"""Datasets come in as Limpet and other tools write them, each box on its frame."""
import json
import math
import re
import shutil
import subprocess

import pytest
from pytest import approx

from annotation.datasets import BOX, YOLO_BOX, coco, look_into, voc, write_folder, write_zip, yolo
from annotation.files import cvat_box, cvat_document, make_project, make_video, mot_rows
from support.programs import run_cli

ROBOFLOW = "_jpg.rf.0123456789abcdef0123456789abcdef"
ROW = f"0 {YOLO_BOX}\n"


@pytest.fixture
def load(video, tmp_path):
    """Imports the folder of these files, or the one that is `chosen`. Gives the boxes and the notes."""

    def run(files, *options, chosen="", onto=video, status=0):
        shutil.rmtree(tmp_path / "set", ignore_errors=True)
        source = write_folder(tmp_path / "set", files) / chosen
        said = run_cli("import", source, "--video", onto, "-o", tmp_path / "p.limpet", *options, status=status)
        return (look_into(tmp_path / "p.limpet") if status == 0 else None), said.stderr

    return run


@pytest.fixture(scope="module")
def project(video, tmp_path_factory):
    """A late track with a gap, and another class beside it."""
    cat = [(n, (10 + n, 20, 30, 40)) for n in (2, 3, 4, 8, 9)]
    path = make_project(tmp_path_factory.mktemp("whole") / "p.limpet", video, mot_rows(cat), "--class", "cat")
    dog = [(n, (200, 100 + 2 * n, 50, 60)) for n in range(6)]
    return make_project(path, video, mot_rows(dog, 2), "--add", "--class", "a “dog”")


def list_exports():
    return re.findall(r"(?:from|,) ([\w-]+)", run_cli("export", "p", "--format", "?", status=2).stderr)


def test_every_export_comes_back(project, video, tmp_path):
    before = look_into(project)
    assert len(before) == 11 and len(list_exports()) > 12
    # Motion has only the centres of boxes.
    for form in set(list_exports()) - {"motion"}:
        is_folder = form.startswith(("yolo", "voc", "opencv", "coco", "mot-gt"))
        options = ["--no-pictures"] if is_folder else ["--track", "1"] if form == "boxes" else []
        run_cli("export", project, "--format", form, "-o", f"{tmp_path / form}{'/' * is_folder}", *options)
        said = run_cli("import", tmp_path / form, "--video", video, "-o", tmp_path / "back.limpet").stderr
        after = look_into(tmp_path / "back.limpet")
        wanted = [held for held in before if form != "boxes" or held.label == "cat"]
        assert [held[:2] for held in after] == [held[:2] for held in wanted], form
        assert len({(held.track, held.box[2]) for held in after}) == len({held.track for held in wanted}), form
        assert said == "" or (said.count("\n") == 1 and "linked" in said), form
        if form.startswith(("yolo", "voc", "coco", "cvat", "mot-gt")):
            assert [held.label for held in after] == [held.label for held in before], form


def test_a_shared_dataset_gives_each_video_its_own(project, video, tmp_path):
    other = make_video(tmp_path / "other.mp4", frames=9)
    options = "--format", "yolo", "-o", tmp_path / "set", "--no-pictures"
    run_cli("export", project, *options, "--every", 2, "--validation", 0.3)
    run_cli("export", make_project(tmp_path / "o.limpet", other, mot_rows([(7, BOX)])), *options)
    said = run_cli("import", tmp_path / "set/data.yaml", "--video", video, "-o", tmp_path / "p.limpet").stderr
    assert [held.frame for held in look_into(tmp_path / "p.limpet")] == [0, 2, 2, 4, 4, 8]
    assert "not of this video" in said
    scores = run_cli("evaluate", project, tmp_path / "set").stdout
    assert scores == "precision\t1.000\nrecall\t1.000\nf\t1.000\n"
    assert "onto their video" in run_cli("evaluate", tmp_path / "set", tmp_path / "set", status=1).stderr

    names = (tmp_path / "set/data.yaml").read_text()
    run_cli("import", tmp_path / "set", "--video", video, "-o", tmp_path / "set/data.yaml", status=1)
    assert (tmp_path / "set/data.yaml").read_text() == names


@pytest.mark.parametrize("files, options, frames", [
    ({"annotations/instances_default.json": coco([f"frame_00000{n}.PNG" for n in range(4)], boxed=slice(2, 4))},
     [], [2, 3]),
    (yolo(["train/frame_000012", "val/frame_000040"]), [], [12, 40]),
    (yolo(["0001", "0120"]), [], [0, 119]),
    ({**yolo(["s_3", "s_4"]), "images/s_0.jpg": ""}, [], [3, 4]),
    (yolo(["0001", "0002"]), ["--first-number", 1], [0, 1]),
    ({"args.yaml": "task: detect", "labels/clip_1.txt": ROW, "labels/clip_10.txt": ROW}, [], [0, 9]),
    (yolo([f"frame_000000{ROBOFLOW}", f"frame_000005{ROBOFLOW}"]), [], [0, 5]),
    (yolo([f"clip_mp4-0001{ROBOFLOW}", f"clip_mp4-0003{ROBOFLOW}"]), ["--every", 29.97], [30, 90]),
    ({"result.json": coco(["images\\cb0618f6-shot 0.png", "images\\0a1b2c3d-shot 7.png"])}, [], [0, 7]),
    (yolo(["clip/000000", "clip/000002", "clip2/000001"]), [], [0, 2]),
    ({"train/a.json": coco(["0.jpg", "4.jpg"]), "valid/a.json": coco(["4.jpg", "5.jpg"])}, [], [0, 4, 5]),
    ({"r.json": json.dumps([{"image_id": n, "category_id": 1, "bbox": BOX} for n in (3, 4)])}, [], [2, 3]),
    ({"info.dat": "my pictures/0.png 1 10 20 30 40\r\nmy pictures/1.png 0\r\n"}, [], [0]),
], ids=lambda value: ascii(list(value)[-1:]))
def test_names_tell_frames(load, files, options, frames):
    assert [held[:2] for held in load(files, *options)[0]] == [(frame, BOX) for frame in frames]


@pytest.mark.parametrize("files, message", [
    (yolo(["0001", "0002"]), "count from 0 or from 1; say how they are numbered, with --first-number"),
    (yolo(["frame_000001", "frame_000002"]), "count from 0 or from 1"),
    (yolo([f"clip_mp4-0000{ROBOFLOW}", f"clip_mp4-0001{ROBOFLOW}"]), "how many frames apart"),
    (yolo(["a_0", "b_0"]), "several videos (a_#, b_#)"),
    (yolo(["left", "right"]), "“left” has no number"),
    (yolo(["0", "120"]), "120.txt: line 1: This is beyond the end"),
    ({**yolo([f"0{ROBOFLOW}"]), "labels/0_jpg.rf.ff.txt": "0 .5 .5 .1 .1"}, "same frame with different boxes"),
    ({**yolo(["0"]), "README.roboflow.txt": "* Resize to 640x640 (Fit (black edges))"}, "padded or cropped"),
    (yolo(["0"], "0 10 20 30 40\n"), "0.txt: line 1: These numbers are not shares"),
    ({**yolo(["0"]), "data.yaml": "names: [cat"}, "data.yaml: line 2: The YAML is damaged"),
    ({"a.json": coco(["0.jpg"], (640, 640))}, "a picture of 640×640, and the video is 320×240"),
    ({"a.json": coco(["a.jpg", "b.jpg"])}, "have no number"),
    ({"a.json": coco(["0.jpg"])[:-30]}, "The JSON is damaged"),
    ({"a.json": coco(["0.jpg"]), "0.xml": voc(BOX)}, "Several files here may hold the boxes"),
    ({"0.xml": voc(BOX), "1.xml": voc(BOX)[:-9]}, "1.xml: line 1: The XML is damaged"),
    ({"0.jpg": ""}, "No file here has boxes"),
], ids=lambda value: ascii(value)[-24:])
def test_what_is_in_doubt_is_refused(load, tmp_path, files, message):
    assert message in load(files, status=1)[1]
    assert not (tmp_path / "p.limpet").exists()


def test_a_folder_of_pictures_goes_by_name(load, video, tmp_path):
    (folder := tmp_path / "shots").mkdir()
    subprocess.run(["ffmpeg", "-v", "error", "-i", video, "-frames:v", "1", folder / "a 9.v2.png"], check=True)
    subprocess.run(["ffmpeg", "-v", "error", "-i", video, "-frames:v", "1", "-s", "640x240", folder / "zebra.png"],
                   check=True)
    shutil.copy(folder / "a 9.v2.png", folder / "a 10.png")
    boxes, said = load(yolo([f"a-9-v2{ROBOFLOW}", "zebra", "gone"]), onto=folder)
    assert [held[:2] for held in boxes] == [(0, BOX), (2, (20, 20, 60, 40))] and "not of this video" in said
    assert "has the name of one in the video’s folder" in load(yolo(["0", "1"]), onto=folder, status=1)[1]


def test_scaled_pictures(load):
    boxes, said = load({"a.json": coco(["0.jpg"], (160, 120))})
    assert boxes[0].box == (20, 40, 60, 80) and "160×120" in said
    files = {"train/a.json": coco(["0.jpg"], (640, 640)), "README.roboflow.txt": "* Resize to 640x640 (Stretch)"}
    assert load(files, chosen="train/a.json")[0][0].box == (5, 7.5, 15, 15)


def test_coco_keeps_attributes_ids_and_crowds(load, tmp_path):
    document = json.loads(coco(["0.jpg", "1.jpg"], segmentation=[[10, 20, 40, 20, 40, 60]]))
    first, second = document["annotations"]
    first["attributes"] = {"track_id": 0, "rotation": 30.0, "occluded": True, "coat": "red", "age": 3}
    second.update(bbox=[200, 9, 9, 9], iscrowd=1, attributes={"track_id": 0, "coat": "<blue>", "age": 3})
    document["annotations"] += [{**first, "bbox": [1, 2]}, {**second, "bbox": [250, 9, 9, 9]}]
    boxes, said = load({"a.json": json.dumps(document)}, chosen="a.json")
    assert [(held.track, held.angle, held.occluded) for held in boxes] == [
        (0, 30, True), (0, 0, False), (1, 0, False)]
    assert boxes[0].values == {"coat": "red", "age": "3", "iscrowd": "false"}
    assert boxes[1].values == {"coat": "<blue>", "age": "3", "iscrowd": "true"}
    assert "“segmentation”" in said and "“bbox” should be four numbers" in said and "loses it" in said
    back = json.loads(run_cli("export", tmp_path / "p.limpet", "--format", "coco").stdout)
    assert [box["iscrowd"] for box in back["annotations"]] == [0, 1, 1]


def test_voc_as_each_tool_counts_its_pixels(load):
    attribute = "<attribute><name>{}</name><value>{}</value></attribute>".format
    more = f"<occluded>1</occluded><attributes>{attribute('asleep', True)}{attribute('track_id', 4)}</attributes>"
    boxes, _ = load({
        "0.xml": voc((11, 21, 40, 60), more="<truncated>1</truncated>"),
        "1.xml": voc((11, 21, 41, 61), "<path>1.jpg</path><source><database>roboflow.com</database></source>"),
        "2.xml": voc((10, 20, 40, 60), "<filename>old 77.jpg</filename><path>C:\\2.jpg</path>"),
        "3.xml": voc((10.0, 20.0, 40.0, 60.0), more=more),
    })
    assert [held[:3] for held in boxes] == [(frame, BOX, "cat") for frame in range(4)]
    assert [held.values["truncated"] for held in boxes] == ["true", "false", "false", "false"]
    assert boxes[3].occluded and boxes[3].values["asleep"] == "true"


def test_what_follows_a_yolo_box(load, tmp_path):
    def read(first, second):
        files = {"0.txt": f"0 {YOLO_BOX} {first}\n", "1.txt": f"0 {YOLO_BOX} {second}\n", "2.txt": ""}
        boxes, said = load(files)
        assert [held.box for held in boxes] == [BOX, BOX]
        rows = run_cli("export", tmp_path / "p.limpet", "--format", "jsonl").stdout.splitlines()
        return [(row["id"], row["confidence"]) for row in map(json.loads, rows)], said

    assert read(5, 9) == ([(5, 1), (9, 1)], "")
    assert read(0.25, 1)[0] == [(1, 0.25), (1, 1)]
    assert read("0.25 5", "0.5")[0] == [(5, 0.25), (6, 0.5)]
    assert "Keypoints" in read("0.1 0.1 2 0 0 0", "0.1 0.1 2 0.2 0.2 1")[1]


def test_yolo_polygons_and_turned_boxes(load):
    cos, sin = math.cos(math.radians(60)), math.sin(math.radians(60))
    points = [(100 + x * cos - y * sin, 80 + x * sin + y * cos)
              for x, y in [(-20, -9), (20, -9), (20, 9), (-20, 9)]]
    turned = " ".join(f"{x / 320:.6f} {y / 240:.6f}" for x, y in points)
    files = {"data.yaml": "names: {0: cat, 2: 'no'}\ntrain: ../train/images\n", "runs/labels/0.txt": ROW,
             "train/labels/0.txt": f"2 {turned}\n", "train/labels/1.txt": "0 0.25 0.25 0.5 0.25 0.5 0.75\n"}
    (first, second), said = load(files, chosen="data.yaml")
    assert (first.box, first.label, first.angle) == ((80, 71, 40, 18), "no", approx(60, abs=0.01))
    assert (second.box, second.angle) == ((80, 60, 80, 120), 0) and "A polygon becomes" in said
    assert load(files, chosen="train/labels/0.txt")[0][0].label == "no"

    # A tracker's score and id are no fifth corner, even where the only id is 1.
    boxes, said = load({"0.txt": f"0 {turned} 0.9 1\n", "1.txt": f"0 {turned} 0.8 1\n"})
    assert [(held.track, held.box, held.angle) for held in boxes] == [(0, first.box, first.angle)] * 2
    assert said == ""
    assert load({"0.txt": "0 0.25 0.25 0.5 0.25 0.75 0.5 0.5 0.75 0.25 1\n"})[0][0].box == (80, 60, 160, 180)


def test_cvat_for_images(load, tmp_path):
    box = '<box label="cat" occluded="1" xtl="10" ytl="20" xbr="40" ybr="60" rotation="15" group_id="3">'
    text = f"""<annotations><version>1.1</version><meta><task><size>2</size><labels><label><name>cat</name>
      <attributes><attribute><name>coat</name><mutable>False</mutable><input_type>select</input_type>
      <default_value>red</default_value><values>red\nblue\ngrey</values></attribute></attributes></label>
      <label><name>day</name></label></labels></task></meta>
      <image id="0" name="clip-0123abcd_000010.jpg" width="320" height="240">
        {box}<attribute name="coat">blue</attribute></box><tag label="day" source="manual"/></image>
      <image id="1" name="clip-0123abcd_000015.jpg" width="320" height="240">
        {box}<attribute name="coat">red</attribute></box><polygon label="cat" points="1,2;3,4;5,9"/></image>
      </annotations>"""
    boxes, _ = load({"annotations.xml": text})
    assert [(*held[:2], held.angle, held.occluded, held.values["coat"]) for held in boxes] == [
        (10, BOX, 15, True, "blue"), (15, BOX, 15, True, "red")]
    back = run_cli("export", tmp_path / "p.limpet", "--format", "cvat").stdout
    assert all(part in back for part in ("grey", 'group_id="3"', "1,2;3,4;5,9", '<tag label="day"'))


def test_kdenlive_keyframes_are_interpolated(load):
    boxes, said = load({"k.txt": "0~=10 20 30 40 0;00:00:00.133~=18 20 30 40 0\n"}, chosen="k.txt")
    assert [held.box[0] for held in boxes] == [10, 12, 14, 16, 18] and "linear" in said


def test_zip_archives(video, tmp_path):
    def load(files, status=0, cut=None):
        archive = write_zip(tmp_path / "task.zip", files)
        archive.write_bytes(archive.read_bytes()[:cut])
        said = run_cli("import", archive, "--video", video, "-o", tmp_path / "p.limpet", status=status).stderr
        return said if status else [held[:3] for held in look_into(tmp_path / "p.limpet")]

    darknet = {"obj.names": "dog\ncat\n", "train.txt": "data/obj_train_data/é_0.png\n", "../../out.txt": "x",
               "obj_train_data/é_0.txt": f"1 {YOLO_BOX}", "__MACOSX/obj_train_data/._é_0.txt": "\0"}
    assert load(darknet) == [(0, BOX, "cat")]
    assert load({"gt/gt.txt": "1,1,11,21,30,40,1,2,1\n", "gt/labels.txt": "dog\ncat\n"}) == [(0, BOX, "cat")]
    assert load({"annotations.xml": cvat_document(cvat_box(119, BOX))}) == [(119, BOX, "cat")]
    assert "zip archive cannot be read" in load(darknet, 1, -30)
