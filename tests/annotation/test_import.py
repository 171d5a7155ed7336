from xml.etree import ElementTree

import pytest

from annotation.files import cvat_box, cvat_document, export_boxes, make_project, make_video
from support.programs import run_cli

BOXES = [(0, (10.5, 20, 30, 40)), (1, (11, 21.25, 30, 40)), (3, (13, 23, 31, 41))]
CSV = (
    "frame,time,id,x,y,w,h,confidence,state\n0,0,4,10.5,20,30,40,1,tracked\n"
    "1,0.033333,4,11,21.25,30,40,0.4,doubtful\n2,0.066667,4,,,,,0.1,lost\n3,0.1,4,13,23,31,41,0.9,tracked\n"
)
CLEAN = {
    "csv": CSV,
    "mot": "1,4,11.5,21,30,40,1,-1,-1,-1\n2,4,12,22.25,30,40,1,-1,-1,-1\n4,4,14,24,31,41,1,-1,-1,-1\n",
    "boxes": "10.5,20,30,40\n11,21.25,30,40\nNaN,NaN,NaN,NaN\n13,23,31,41\n",
}
SAVED_AS = {
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "old mac": lambda text: text.replace("\n", "\r").strip(),
    "german": lambda text: text.replace(",", ";").replace(".", ","),
    "tabs": lambda text: text.replace(",", "\t"),
    "padded": lambda text: text.replace(",", " , ").replace("\n", " ,,\n"),
    "quoted": lambda text: "".join('"' + line.replace(",", '","') + '"\n' for line in text.split()),
    "titled": lambda text: "Run 3 of 25, on 2026-12-01\n\n" + text.replace("\n", "\n\n,,,\n"),
}
BOX = (10, 20, 30, 40)


@pytest.fixture
def load(video, tmp_path):
    return lambda text, *options: make_project(tmp_path / "p.limpet", video, text, *options)


def export(project, form):
    return run_cli("export", project, "--format", form).stdout


@pytest.mark.parametrize("form", CLEAN)
@pytest.mark.parametrize("way", SAVED_AS)
def test_files_as_people_save_them(load, form, way):
    assert export_boxes(load(SAVED_AS[way](CLEAN[form]))) == BOXES


@pytest.mark.parametrize("text, options", [
    ("11.5 21 30 40\n12  22.25 30 40\n0 0 0 0\n14 24 31 41\n", ["--format", "otb"]),
    ("10.5,20,40.5,20,40.5,60,10.5,60\n11,21.25,30,40\n2\nm13,23,31,41,0,5,9\n", []),
    ("h,w,y,x\n40,30,20,10.5\n40,30,21.25,11\nnan,nan,nan,nan\n41,31,23,13\n", []),
    ("frame,id,x,y,w,h,conf,a,b,c\n" + CLEAN["mot"], []),
    ("4,0,14,24,31,41,1,1,1\n3,0,5,5,5,5,0,7,1\n1,0,11.5,21,30,40,1,1,1\n2,0,12,22.25,30,40,1,1,0\n", []),
    (CSV.split("\n", 1)[1], []),
    ("10,500;20;30;40\n11;21,25;30;40\n#NOTE\n#12;22;30;40\n−1;−1;−1;−1\n13;23;31;41\n", []),
    ("10.500,20,30,40\n11,21.250,30,40\nnan\n13,23,31,41\n", []),
    (",x,y,w,h\n0,10.5,20,30,40\n1,11,21.25,30,40\n2,,,,\n3,13,23,31,41\n", []),
    (",frame,x,y,w,h,score\n7,0,10.5,20,30,40,1\n# two\n8,1,11,21.25,30,40,1\n,3,13,23,31,41,1\n", []),
    ("note,frame,x,y,w,h,score\n,0,10.5,20,30,40,1\nhi,1,11,21.25,30,40,1\n,3,13,23,31,41,1\n", []),
    (",frame,id,x,y,w,h,conf,a,b,c\n" + "".join(f"9,{row}\n" for row in CLEAN["mot"].split()), []),
    ("# frame x y w h score\n0 10.5 20 30 40 1\n1 11 21.25 30 40 1\n3 13 23 31 41 1\n", []),
])
def test_dialects(load, text, options):
    assert export_boxes(load(text, *options)) == BOXES


def test_csv_comes_back_the_same(load):
    assert export(load(CSV), "csv") == CSV


def test_cvat_keeps_keyframes_and_flags(load):
    boxes = [cvat_box(n, (10 + n * n / 10, 20, 30, 40), occluded=int(n == 10)) for n in (0, 10, 20)]
    first = export(load(cvat_document("".join(boxes) + cvat_box(21, BOX, outside=1))), "cvat")
    root = ElementTree.fromstring(first)
    assert [box.get("frame") for box in root.iterfind("track/box[@keyframe='1']")] == ["0", "10", "20", "21"]
    assert len(root.findall("track/box[@occluded='1']")) == 10
    assert export(load(first), "cvat") == first

    tracked = export(load(CSV), "cvat")
    assert export(load(tracked), "cvat") == tracked and "doubtful" in export(load(tracked), "csv")


def test_a_cvat_track_lasts_until_it_is_outside(load):
    text = cvat_box(0, BOX) + cvat_box(4, (18, 20, 30, 40), outside=1) + cvat_box(118, BOX)
    found = export_boxes(load(cvat_document(text)))
    assert [(frame, box[0]) for frame, box in found] == [(0, 10), (1, 12), (2, 14), (3, 16), (118, 10), (119, 10)]


def test_a_project_can_be_imported_onto_its_own_video(load, video, tmp_path):
    project, copy = load(CSV), tmp_path / "copy.limpet"
    run_cli("import", project, "--video", video, "-o", copy)
    assert export(copy, "csv") == CSV
    short = make_video(tmp_path / "short.mp4", frames=9)
    assert "shorter, with 9 frames" in run_cli("import", project, "--video", short, "-o", copy, status=1).stderr


def test_adding_keeps_what_is_there(load):
    load(CLEAN["boxes"], "--class", "cat")
    project = load(CLEAN["boxes"], "--add", "--class", "dog")
    assert export(project, "mot-gt").startswith("1,1,11.5,21,30,40,1,1,1\n1,2,11.5,21,30,40,1,2,1\n")
    assert "--track" in run_cli("export", project, "--format", "boxes", status=1).stderr


@pytest.mark.parametrize("text, frames, message", [
    ("1,2,3,4\n1,2,x,4\n1,2,3,4\n", [0, 2], "line 2: “x” is not a number"),
    ("x1,2,3,4\n1,2,3,4\n", [1], "line 1: “x1” is not a number"),
    ("1,2,3,4\n1,2,3\n", [0], "line 2: Expected 4 fields"),
    ("1,2,3,4\n1,2,3,4,5,6\n", [0], "line 2: Expected 4 fields"),
    ("1,2,3,4\n1,2,-3,4\n1,2,3,4\n", [0, 2], "line 2: The box’s width"),
    ("1,2,3,4\n1,nan,3,4\n", [0], "line 2: “nan” is not a number"),
    ("1,2,3,4\n1e99,2,3,4\n", [0], "line 2: The box is far outside"),
    ("#DIV/0!\t2\t3\t4\n1\t2\t3\t4\n", [1], "line 1: “#DIV/0!” is not a number"),
    ("1;2;3;4\n#NV;#NV;#NV;#NV\n1;2;3;4\n", [0, 2], "line 2: “#NV” is not a number"),
    ("1,1,1,1,9,9,1,-1,-1,-1\n" * 2, [0], "line 2: Line 1 has the same track"),
    (CSV[:-12], [0, 1], "line 5: “” is not tracked"),
    (cvat_document(cvat_box(118, (5, 5, 0, 9)) + cvat_box(119, BOX)), [119], "line 4: The box’s width"),
], ids=lambda value: ascii(value[:20]))
def test_a_bad_row_is_named_and_the_rest_comes_in(video, tmp_path, text, frames, message):
    (tmp_path / "in").write_text(text)
    said = run_cli("import", tmp_path / "in", "--video", video, "-o", tmp_path / "p.limpet").stderr
    assert "1 row cannot be used" in said and message in said
    assert [frame for frame, _ in export_boxes(tmp_path / "p.limpet")] == frames


def test_a_header_alone_is_said_to_have_no_boxes(video, tmp_path):
    (tmp_path / "in").write_text("frame,id,x,y,w,h\n")
    said = run_cli("import", tmp_path / "in", "--video", video, "-o", tmp_path / "p.limpet").stderr
    assert said.endswith("in: It has no boxes to import\n")


@pytest.mark.parametrize("text, message", [
    ("1,2,x,4\n", "line 1: “x” is not a number"),
    ("1,2,3,4\n1,2,3,4\n\n1,2,3,4\n1,2,3,4\n", "line 3: Empty rows may be frames"),
    ('1,2,3,4\n"1,227",2,3,4\n', "line 2: “1,227” may have a thousands separator"),
    ("1,5;2;3;4\n1;2;1.227;4\n", "line 2: “1.227” may have a thousands separator"),
    ('"x" "y" "w" "h"\n"1" 1 2 3 4\n', "line 2: Expected 4 fields, and found 5"),
    ("1,2,3,4\n" * 121, "line 121: This is beyond the end of the video, which has 120 frames"),
    ("frame,id,x,y\n0,1,3,4\n", "line 1: The header “frame, id, x, y” has no column for a whole box"),
    ("bild,spur,x,y,w,h\n0,1,3,4,5,6\n", "these are not understood: bild, spur"),
    ("frame,who,x,y,w,h\n0,1,3,4,5,6\n", "these are not understood: who"),
    ("a,b,c,d\n\n1,2,3,4\n", "these are not understood: a, b, c, d"),
    ("# a,b,c,d\n1,2,3,4\n", "these are not understood"),
    ("x (%),y (%),w (%),h (%)\n1,2,3,4\n", "these are not understood: x (%)"),
    ("0.5,0.5,0.1,0.2\n", "line 1: These boxes are shares of the picture"),
    ("1,2,3,4,5,6\n", "line 1: A row of 6 fields"),
    ("1,1,88,99,61,218,1,1\n", "line 1: A row of 8 fields"),
    ("x,y,w,h\nsee below\n1,2,3,4\n", "line 2: This is not one box"),
    ("0,1,1,1,9,9,1,-1,-1,-1\n", "line 1: This is frame 0"),
    (cvat_document(cvat_box(0, BOX))[:-20], "line 5: The XML is damaged"),
    (cvat_document(cvat_box(500, BOX)), "line 4: This is beyond the end"),
    (cvat_document('<box xtl="1&#10;2"/>'), "line 4: “1 2” is not a number"),
    ('{"shapes": []}', "This JSON is not COCO’s"),
    ("<html></html>", "line 1: This XML is not CVAT’s"),
    ("1,2,3,4\n".encode("utf-16"), "not UTF-8"),
    ("Vidéo\n1,2,3,4\n".encode("latin-1"), "line 1: This is not UTF-8"),
    ("", "no boxes"),
], ids=lambda value: ascii(value[:20]))
def test_a_bad_file_names_the_line_and_changes_nothing(video, tmp_path, text, message):
    project, bad = tmp_path / "p.limpet", tmp_path / "bad.txt"
    project.write_text("earlier")
    bad.write_bytes(text.encode() if isinstance(text, str) else text)
    said = run_cli("import", bad, "--video", video, "-o", project, status=1).stderr
    assert str(bad) in said and message in said
    assert project.read_text() == "earlier"
