"""What goes into a project comes out again: a CVAT task, turned boxes, values and visibility."""
import json
import math
from pathlib import Path
from xml.etree import ElementTree

import pytest

from annotation.files import cvat_box, cvat_document, export_boxes, make_project, make_video
from support.programs import run_cli

TASK = (Path(__file__).parent / "task.xml").read_text()
HEADER = "frame,time,id,x,y,w,h,confidence,state,angle\n"
TURNED = HEADER + "0,0,1,100,100,100,20,1,tracked,30\n"
HULL = (101.7, 76.34, 96.6, 67.32)
CORNERS = (111.7, 76.34, 198.3, 126.34, 188.3, 143.66, 101.7, 93.66)


@pytest.fixture
def load(video, tmp_path):
    return lambda text, *options: make_project(tmp_path / "p.limpet", video, text, *options)


def export(project, form, *options):
    return run_cli("export", project, "--format", form, *options).stdout


def outline(element):
    """All that an element says, however it is laid out and however its numbers are spelled."""
    fields = {key: float(text) if key in ("xtl", "ytl", "xbr", "ybr", "rotation") else text
              for key, text in element.attrib.items()}
    text = element.text or ""
    is_value = element.tag == "attribute" and len(element) == 0
    return element.tag, fields, text if is_value else text.strip(), [outline(child) for child in element]


def test_a_cvat_job_comes_back_as_it_went_in(load):
    assert outline(ElementTree.fromstring(export(load(TASK), "cvat"))) == outline(ElementTree.fromstring(TASK))


def test_a_job_keeps_to_its_frames_and_loses_no_box(load):
    before = ElementTree.fromstring(TASK).findall("track")
    project = load(TASK)
    rows = "".join(f"{n},1,{n * n},5,9,9\n" for n in range(16, 21))
    load("frame,id,x,y,w,h\n" + rows, "--add", "--class", "bus")
    result = run_cli("export", project, "--format", "cvat")
    root = ElementTree.fromstring(result.stdout)
    *old, new = root.findall("track")
    assert list(map(outline, old)) == list(map(outline, before)) and new.get("id") == "5"
    assert [(box.get("frame"), box.get("keyframe")) for box in new] == [("16", "1"), ("18", "1"), ("20", "1")]
    assert root.findtext("meta/job/stop_frame") == "20" and "2 boxes between" in result.stderr

    load("frame,id,x,y,w,h\n50,1,5,5,9,9\n", "--add")
    result = run_cli("export", project, "--format", "cvat")
    assert "whole video" in result.stderr and (50, (5, 5, 9, 9)) in export_boxes(load(result.stdout))


def test_one_task_of_a_project_comes_back_as_a_task(load):
    tasks = "".join(f"<task><id>{n}</id><source>{name}</source><size>120</size></task>"
                    for n, name in enumerate(["other.mp4", "clip.mp4"]))
    labels = "<labels><label><name>cat</name><color>#123456</color></label></labels>"
    track = '<track id="{0}" task_id="{0}" label="cat"><points frame="{1}" points="1,2"/></track>'
    tracks = track.format(0, 7) + track.format(1, 127)
    text = f"<annotations><meta><project><tasks>{tasks}</tasks>{labels}</project></meta>{tracks}</annotations>"
    root = ElementTree.fromstring(export(load(text), "cvat"))
    assert root.findtext("meta/task/id") == "1" and root.findtext("meta/task/labels/label/color") == "#123456"
    assert [(track.attrib, track[0].get("frame")) for track in root.iter("track")] == [
        ({"id": "1", "label": "cat"}, "7")]


def test_undeclared_values_and_boxes_beside_tracks(load):
    box = cvat_box(119, (1, 2, 3, 4)).replace("/>", '><attribute name="mood">shy</attribute></box>')
    image = '<image id="3"><box label="cat" xtl="5" ytl="6" xbr="9" ybr="9"/></image><tag label="dusk" frame="1"/>'
    project = load(cvat_document(box).replace("</track>", "</track>" + image))
    assert export_boxes(project) == [(3, (5, 6, 4, 3)), (119, (1, 2, 3, 4))]
    root = ElementTree.fromstring(export(project, "cvat"))
    assert root.findtext("meta/task/labels/label/attributes/attribute/name") == "mood"
    assert root.findtext("track/box/attribute") == "shy"
    assert root.find("tag").attrib == {"label": "dusk", "frame": "1"}


def test_cvat_for_images_has_each_frames_shapes(load):
    root = ElementTree.fromstring(export(load(TASK), "cvat-images"))
    assert {image.get("id"): [shape.tag for shape in image] for image in root.iter("image")} == {
        "10": ["box"], "12": ["box", "tag", "ellipse"], "14": ["box", "box"], "16": ["box", "box"],
        "18": ["box", "polygon"], "20": ["box", "skeleton", "mask"]}
    box, polygon = root.find("image[@id='14']/box"), root.find("image/polygon")
    assert [box.get(key) for key in ("rotation", "z_order", "group_id", "occluded")] == ["30", "-2", "3", "1"]
    assert box.findtext("attribute[@name='parked']") == "true"
    assert (polygon.get("label"), polygon.get("group_id"), polygon.get("frame")) == ("road", "3", None)


def test_cvat_for_images_comes_back_as_it_went_in(load):
    first = export(load(TASK), "cvat-images")
    assert export(load(first), "cvat-images") == first


def test_values_in_coco_and_voc(load, tmp_path):
    project = load(TASK)
    assert json.loads(export(project, "coco"))["annotations"][0]["attributes"] == {
        "make": "Škoda & co", "parked": False, "doors": 4, "plate": "007", "track_id": 1, "occluded": False}
    export(project, "voc", "-o", tmp_path / "voc", "--no-pictures")
    found = ElementTree.parse(min(tmp_path.glob("voc/Annotations/*"))).iterfind("object/attributes/attribute")
    assert {each.findtext("name"): each.findtext("value") for each in found} == {
        "make": "Škoda & co", "parked": "False", "doors": "4", "plate": "007", "track_id": "1"}


def test_mot_keeps_visibility(load):
    rows = "".join(f"{n + 1},1,11,21,30,40,1,1,{share}\n" for n, share in enumerate([1, 0.37, 0.0056342, 0]))
    assert export(load(rows), "mot-gt") == rows.replace("6342", "634")


def test_formats_that_cannot_turn_get_the_hull(load, tmp_path):
    project = load(TURNED)
    assert 'xtl="100" ytl="100" xbr="200" ybr="120" rotation="30"' in export(project, "cvat")
    for form in "csv", "jsonl", "boxes", "mot", "mot-gt", "coco", "yolo", "voc", "opencv", "mlt":
        ((_, box),) = export_boxes(project, form)
        assert box == pytest.approx(HULL, abs=1 if form in ("mlt", "voc", "opencv") else 0.011), form
    (tmp_path / "hull.txt").write_text(f"frame,id,x,y,w,h\n0,1,{','.join(map(str, HULL))}\n")
    assert "\nhota\t1.000" in run_cli("evaluate", project, tmp_path / "hull.txt").stdout


def test_a_vot_polygon_is_a_turned_box(load):
    text = export(load(",".join(map(str, CORNERS[2:] + CORNERS[:2])) + "\n"), "cvat")
    box = ElementTree.fromstring(text).find("track/box")
    found = [float(box.get(key)) for key in ("xtl", "ytl", "xbr", "ybr", "rotation")]
    assert found == pytest.approx([100, 100, 200, 120, 30], abs=0.02)


def test_yolo_obb(load, tmp_path):
    cut, outside = "0,0,2,-50,100,100,20,1,tracked,0\n", "0,0,3,-70,-25,100,10,1,tracked,-45\n"
    folder = tmp_path / "obb"
    export(load(TURNED + cut + outside), "yolo-obb", "-o", folder, "--no-pictures")
    (labels,) = folder.glob("labels/train/*")
    rows = [[float(text) * (320, 240)[n % 2] for n, text in enumerate(line.split()[1:])]
            for line in labels.read_text().splitlines()]
    assert rows == [pytest.approx(CORNERS, abs=0.01), pytest.approx((0, 100, 50, 100, 50, 120, 0, 120), abs=0.01)]
    assert math.dist(rows[0][:2], rows[0][2:4]) == pytest.approx(100, abs=0.01)

    other = make_project(tmp_path / "o.limpet", make_video(tmp_path / "o.mp4", frames=2), "1,2,3,4\n")
    assert "“yolo-obb”" in run_cli("export", other, "--format", "yolo", "-o", folder, status=1).stderr
