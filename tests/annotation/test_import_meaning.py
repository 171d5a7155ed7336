"""An import means what its file means, and names all that it cannot keep."""
import csv
import sqlite3
from contextlib import closing
from xml.etree import ElementTree

import pytest

from annotation.files import cvat_box, cvat_document, export_boxes
from support.programs import run_cli

BOX = (10, 20, 30, 40)
TRACKED = 2  # a mark's kind in a project


class Imported:
    def __init__(self, folder, video, text):
        (folder / "in.txt").write_text(text)
        self.project = folder / "p.limpet"
        self.said = run_cli("import", folder / "in.txt", "--video", video, "-o", self.project).stderr
        self.rows = list(csv.DictReader(self.export("csv").splitlines()))
        self.boxes = export_boxes(self.project)
        self.cvat = ElementTree.fromstring(self.export("cvat"))
        self.labels = [track.get("label") for track in self.cvat.iter("track")]

    def export(self, form):
        return run_cli("export", self.project, "--format", form).stdout

    def column(self, name):
        return [row[name] for row in self.rows]


@pytest.fixture
def load(video, tmp_path):
    return lambda text: Imported(tmp_path, video, text)


def with_meta(document, meta):
    return document.replace("<task>", "<task>" + meta)


@pytest.mark.parametrize("header, row", [
    ("frame,track_id,x,y,w,h", "3,7,10,20,30,40"),
    ("Track ID,Frame Number,Height,Width,Top,Left", "7,3,40,30,20,10"),
    ("frame_idx,object_id,x_min,y_min,x_max,y_max", "3,7,10,20,40,60"),
    ("frame,id,x1,y1,x2,y2,width,height", "3,7,10,20,40,60,320,240"),
    ("frame,id,x0,y0,x1,y1", "3,7,10,20,40,60"),
    ("frame,id,xmin,xmax,ymin,ymax", "3,7,10,40,20,60"),
    ("frame,id,cx,cy,w,h", "3,7,25,40,30,40"),
    ("frame,id,x_center,y_center,width,height", "3,7,0.078125,0.16666667,0.09375,0.16666667"),
    ("frame,id,bb_left,bb_top,bb_width,bb_height,conf,x,y,z", "4,7,11,21,30,40,1,-1,-1,-1"),
    ("frame,id,x (center),y (center),w,h", "3,7,25,40,30,40"),
    ("frame,id,x1,y1,x2,y2,score", "3 7 10 20 40 60 0.9"),
    ("# frame,id,x_start,y_start,x_end,y_end", "3,7,10,20,40,60"),
    ("frame;id;x (px);y (px);w (px);h (px)", "3;7;10,0;20;30;40"),
])
def test_columns_go_by_name(load, header, row):
    result = load(f"{header}\n{row}\n")
    assert result.boxes == [(3, BOX)] and result.column("id") == ["7"] and result.said == ""


@pytest.mark.parametrize("header, row", [
    ("id,frame,track_id,x,y,w,h", "1,3,7,10,20,30,40"),
    ("frame,id,x,y,width,height,bbox_x,bbox_y,bbox_w,bbox_h", "3,7,1,1,320,240,10,20,30,40"),
    ("frame,id,x,y,z,cx,cy,w,h", "3,7,1,1,1,25,40,30,40"),
])
def test_the_more_exact_name_wins(load, header, row):
    result = load(f"{header}\n{row}\n")
    assert result.boxes == [(3, BOX)] and result.column("id") == ["7"]


def test_one_odd_row_changes_no_other(load):
    rows = [f"{n},1,1,1,9,9,{score},-1,-1,-1\n" for n, score in [(1, 0.5), (2, 0.9), (3, 50)]]
    assert load("".join(rows)).column("confidence") == ["0.5", "0.9", "1"]
    assert load("cx,cy,w,h\n0.5,0.5,0.1,0.2\n1.02,0.5,0.1,0.2\n").boxes[0] == (0, (144, 96, 32, 48))


def test_an_outside_box_needs_no_place(load):
    assert len(load(cvat_document(cvat_box(0, BOX) + '<box frame="5" outside="1" keyframe="1"/>')).boxes) == 5


def test_classes_and_scores_by_name(load):
    result = load("label,score,frame,id,x,y,w,h,colour\ndog,0.5,0,1,1,2,3,4,red\ncat,0.25,0,2,5,6,7,8,blue\n")
    assert result.labels == ["dog", "cat"] and result.column("confidence") == ["0.5", "0.25"]
    assert "column is not kept: “colour”" in result.said


def test_the_separator_is_the_files(load):
    result = load("frame;id;x;y;w;h;name\n0;1;10;20;30;40;a,b,c,d,e,f,g,h\n1;1;10,5;20;30;40;x\n")
    assert result.boxes == [(0, BOX), (1, (10.5, 20, 30, 40))]


def test_a_row_of_empty_cells_is_a_frame(load):
    assert load("10,20,30,40\n,,,\n10,20,30,40\n").boxes == [(0, BOX), (2, BOX)]


def test_nine_columns_of_results(load):
    result = load("1,1,11,21,30,40,0.9,0,-1\n1,2,51,21,30,40,0.6,2,-1\n")
    assert result.column("confidence") == ["0.9", "0.6"] and result.labels == ["class 0", "class 2"]
    assert [track.get("source") for track in result.cvat.iter("track")] != ["manual"] * 2


def test_odd_scores_and_flags(load):
    scored = load("1,1,11,21,30,40,-0.3,-1,-1,-1\n2,1,11,21,30,40,0.5,-1,-1,-1\n")
    assert scored.column("confidence") == ["0", "0.5"]
    flagged = load("1,1,11,21,30,40,1,-1,-1,-1\n1,2,51,21,30,40,0,-1,-1,-1\n")
    assert flagged.boxes == [(0, BOX)] and "flag 0" in flagged.said


def test_seven_columns_of_detections(load):
    rows = [f"{n + 1},-1,{x},21,30,40,0.8\n" for n in range(6) for x in ((11, 201) if n % 2 else (201, 11))]
    result = load("".join(rows))
    assert len(result.rows) == 12


@pytest.mark.parametrize("text, named", [
    ("frame,id,x,y,w,h,angle\n0,1,10,20,30,40,0.5\n", "“angle”"),
    ("1,1,11,21,30,40,1,4.5,2.5,0\n", "World coordinates"),
    ("10,20,40,20,90,60,60,60\n", "upright box"),
], ids=lambda value: value[-12:])
def test_what_is_not_kept_is_named(load, text, named):
    result = load(text)
    assert named in result.said and len(result.boxes) == 1


@pytest.mark.parametrize("meta, kind, first, frames", [
    ("<size>5</size><start_frame>0</start_frame><stop_frame>4</stop_frame>", "job", 0, range(5)),
    ("<size>5</size><start_frame>10</start_frame><stop_frame>14</stop_frame>", "job", 10, range(10, 15)),
    ("<size>5</size><start_frame>10</start_frame><stop_frame>14</stop_frame>", "task", 12, range(12, 15)),
])
def test_a_cvat_track_ends_with_its_job(load, meta, kind, first, frames):
    text = with_meta(cvat_document(cvat_box(first, BOX)), meta).replace("task>", f"{kind}>")
    assert load(text).boxes == [(frame, BOX) for frame in frames]


@pytest.mark.parametrize("meta, cause", [
    ("<original_size><width>640</width><height>480</height></original_size>", "640×480"),
    ("<size>500</size><start_frame>0</start_frame><stop_frame>499</stop_frame>", "frame 499"),
])
def test_cvat_for_another_video_is_refused(video, tmp_path, meta, cause):
    (tmp_path / "a.xml").write_text(with_meta(cvat_document(cvat_box(0, BOX)), meta))
    assert cause in run_cli("import", tmp_path / "a.xml", "--video", video, "-o", tmp_path / "p", status=1).stderr


def test_tracked_boxes_stay_so_through_cvat(load):
    boxes = "".join(cvat_box(n, (10 + n * n, 20, 30, 40)) for n in range(5)) + cvat_box(5, BOX, outside=1)
    result = load(cvat_document(boxes).replace('id="0"', 'id="0" source="file"'))
    with closing(sqlite3.connect(result.project)) as database:
        kinds = database.execute("SELECT kind FROM mark WHERE frame BETWEEN 1 AND 4").fetchall()
    assert kinds == [(TRACKED,)] * 4
