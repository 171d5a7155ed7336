"""The Annotate view, checked through the project that it saves."""
import csv
import re
import shutil
from xml.etree import ElementTree

import cv2
import pytest
from pytest import approx

from annotation.files import cvat_box, cvat_document, export_boxes, make_project, mot_rows
from faults.injector import faulty
from support.programs import run_cli
from ui.scene import FRAMES, HIDDEN, SIDE, where

BOX = (10, 20, 30, 40)
DEVICE_FAILURE = "OpenCL|too little memory"


def square(frame):
    return where(frame)[0], 96, SIDE, SIDE


def go_to(app, frame):
    app.key("Home", *["Page_Down"] * (frame // 25), *["Right"] * (frame % 25))
    app.wait_frame(frame)


def rows(project):
    return list(csv.DictReader(run_cli("export", project, "--format", "csv").stdout.splitlines()))


def saved(app, project):
    """The boxes, once what the window has done so far is in the file."""
    app.key("ctrl+s")
    app.find(re.compile("^Saved"))
    app.click(app.find("AdwToastWidget").all("GtkButton")[-1])
    app.wait_gone("AdwToastWidget")
    return export_boxes(project)


def track(app, last, key="Return"):
    app.key(key)
    app.wait_frame(last)
    app.wait_gone("Stop")


def start(window, video):
    app = window(video)
    app.wait_frame(0)
    app.click("Annotate")
    app.find("Draw a Box")
    return app


def open_project(window, project):
    app = window(project)
    app.find(project.name)
    app.wait_frame(0)
    return app


def test_draw_track_correct_undo_save_reopen_export(window, scene, tmp_path):
    project = tmp_path / "work.limpet"
    app = start(window, scene)
    app.drag(*where(0))
    app.find("Unnamed project")
    track(app, FRAMES - 1)
    app.key("ctrl+s")
    app.choose_file(tmp_path / "work")
    app.find(project.name)

    app.click("Fill between boxes")
    go_to(app, 90)
    app.key("k")
    app.wait_text("state_label", "Hand-placed")
    before = dict(saved(app, project))
    assert before[60] == approx(square(60), abs=6) and HIDDEN[10] not in before

    go_to(app, 40)
    x0, y0, x1, y1 = where(40)
    app.drag(x0 - 10, y0 - 10, x1 + 10, y1 + 10, hold="ctrl")
    app.wait_text("state_label", "Hand-placed")
    track(app, 89)
    after = dict(saved(app, project))
    assert all(after[frame] == before[frame] for frame in [*range(40), 90, 95])
    assert after[45][2] == approx(SIDE + 20, abs=8)
    assert {row["id"] for row in rows(project)} == {"1"}

    app.key("ctrl+z")
    app.wait_frame(40)
    assert dict(saved(app, project)) == before
    app.key("ctrl+shift+z")
    app.wait_text("state_label", "Hand-placed")
    app.close()

    app = window(project)
    app.wait_frame(40)
    app.key("l")
    app.wait_text("frame_label", r"^Frame 10\d$")
    app.click("Export…")
    app.choose("format_row", "MOT Results")
    app.click("start_button")
    app.choose_file(tmp_path / "out.txt")
    app.find("“out.txt” is ready")
    assert (tmp_path / "out.txt").read_text() == run_cli("export", project, "--format", "mot").stdout
    assert dict(export_boxes(project)) == after


def test_tracking_backward_and_pausing_in_doubt(window, scene, tmp_path):
    project = make_project(tmp_path / "p.limpet", scene, mot_rows([(80, square(80))]))
    app = open_project(window, project)
    app.key("p")
    app.wait_frame(80)
    track(app, 0, "shift+Return")
    app.key("p")
    app.wait_frame(80)
    app.click("Pause when in doubt")
    app.click("forward_button")
    app.find(re.compile("^Paused"))
    app.wait_frame(HIDDEN[0])
    app.key("Return")
    app.wait(lambda: not app.all("Stop") and app.text("frame_label") != f"Frame {HIDDEN[0]}")
    app.close()
    assert [int(row["frame"]) for row in rows(project)][: HIDDEN[-1]] == list(range(HIDDEN[-1]))
    assert not set(HIDDEN) & set(dict(export_boxes(project)))
    assert dict(export_boxes(project))[5] == approx(square(5), abs=6)


def test_handles_keys_and_keyframes(window, scene, tmp_path):
    keys = "".join(cvat_box(frame, (100, 100, 60, 60)) for frame in (0, 10, 20))
    first = make_project(tmp_path / "a.limpet", scene, cvat_document(keys + cvat_box(21, BOX, outside=1)))
    project = make_project(tmp_path / "p.limpet", scene, run_cli("export", first, "--format", "cvat").stdout)
    app = open_project(window, project)
    app.click("Fill between boxes")
    app.click_frame(130, 130)
    app.wait_text("state_label", "Hand-placed")
    app.key("Delete", "p")
    app.wait_frame(10)
    app.key("shift+Right", "shift+Right", "shift+Up", "ctrl+Down", "p")
    app.wait_frame(20)
    app.drag(130, 130, 150, 140)
    app.drag(180, 170, 200, 200)
    found = saved(app, project)
    assert [frame for frame, _ in found] == list(range(10, 21))
    assert found[0][1] == (102, 99, 60, 61) and found[-1][1] == approx((120, 110, 80, 90), abs=1.5)

    go_to(app, 30)
    app.drag(10, 10, 50, 50, hold="ctrl")
    app.click("Make It a New Track")
    app.wait_text("scope_label", "cat 2")
    app.close()
    assert [row["id"] for row in rows(project) if row["frame"] == "30"] == ["2"]


def test_names_classes_and_whole_tracks(window, scene, tmp_path):
    project = tmp_path / "p.limpet"
    make_project(project, scene, mot_rows([(n, BOX) for n in range(30)]))
    (tmp_path / "more.txt").write_text("200,20,30,40\n" * 30)
    app = open_project(window, project)
    app.click("Import…")
    app.choose_file(tmp_path / "more.txt")
    app.find("Imported 1 track")

    app.key("Down", "F2")
    app.type("<Ada_&> L")
    app.key("Return")
    app.click("Edit Classes")
    app.find("new_entry")
    app.type("zebra")
    app.key("Return")
    app.click("Move Up")
    app.wait_text("Class Name", "zebra")
    app.key("Escape")
    app.wait_gone("new_entry")
    go_to(app, 10)
    app.key("1", "o")
    app.choose("swap_button", "object 2")
    app.wait_gone("GtkPopoverMenu")
    go_to(app, 20)
    app.key("s")
    app.choose("merge_button", "object 2")
    app.wait_gone("GtkPopoverMenu")
    app.key("shift+Delete")
    app.click(app.find("AdwToastWidget").all("Undo")[0])
    app.wait_gone("AdwToastWidget")
    app.close()

    root = ElementTree.fromstring(run_cli("export", project, "--format", "cvat").stdout)
    assert [name.text for name in root.iterfind("meta/task/labels/label/name")] == ["zebra", "object"]
    ada, other = root.iterfind("track")
    assert (ada.get("name"), ada.get("label")) == ("<Ada_&> L", "zebra")
    assert [box.get("xtl") for box in ada.iterfind("box[@outside='0']")] == ["10"] * 10 + ["200"] * 10
    assert [box.get("frame") for box in other.iterfind("box[@occluded='1']")] == ["10"]


def test_unnamed_work_survives_a_kill(window, scene):
    app = start(window, scene)
    app.drag(*where(0))
    app.wait(lambda: list(app.home.glob(".local/share/limpet/unnamed/*.limpet")), "the work to be saved")
    app.kill()

    app = window(scene)
    app.find("Your unnamed tracks are back")
    app.close()
    app = window()
    app.find("Resume")
    assert not app.all("AdwToastWidget")
    app.click("Resume")
    app.find("Unnamed project")
    app.key("Down")
    app.wait_text("state_label", "Hand-placed")


def test_it_asks_for_a_video_that_has_moved(window, scene, tmp_path):
    video = shutil.copy(scene, tmp_path / "old.mp4")
    project = make_project(tmp_path / "p.limpet", video, mot_rows([(0, BOX)]))
    moved = video.rename(tmp_path / "new.mp4")
    app = window(project)
    app.click("Locate Video…")
    app.choose_file(moved)
    app.find(project.name)

    app.click("Export…")
    app.click("start_button")
    (tmp_path / "set").mkdir()
    app.choose_file(tmp_path / "set")
    app.find("“set” is ready")
    app.close()
    assert len(list(tmp_path.glob("set/images/train/old-*.jpg"))) == 1
    run_cli("export", project, "--format", "voc", "-o", tmp_path / "voc")


def test_failures_are_shown_and_lose_nothing(window, scene, tmp_path):
    project = make_project(tmp_path / "p.limpet", scene, mot_rows([(0, BOX)]))
    (tmp_path / "bad.txt").write_text("1,2,<b>,4\n")
    app = open_project(window, project)
    app.key("ctrl+i")
    app.choose_file(tmp_path / "bad.txt")
    app.wait_text("error_label", "line 1: “<b>” is not a number")

    project.unlink()
    app.drag(100, 100, 150, 150)
    app.wait_text("error_label", "not being saved")
    app.key("ctrl+w")
    app.click("Go Back")
    app.wait_gone("Go Back")
    assert len(saved(app, project)) == 2
    app.wait_gone("error_label")


def test_a_device_failure_leaves_the_project_intact(window, scene, tmp_path):
    log = tmp_path / "calls"
    run_cli("track", scene, "--box", ",".join(map(str, square(0))), env=faulty(LIMPET_FAULT_LOG=log))
    midway = len(log.read_text().splitlines()) // 2
    project = make_project(tmp_path / "p.limpet", scene, mot_rows([(0, square(0))]))
    app = window(project, env=faulty(LIMPET_FAULT=midway))
    app.click("forward_button")
    app.wait_text("error_label", DEVICE_FAILURE)
    app.wait_gone("Stop")
    kept = saved(app, project)
    assert 1 < len(kept) < HIDDEN[0] and all(box == approx(square(frame), abs=6) for frame, box in kept)

    go_to(app, kept[-1][0])
    track(app, FRAMES - 1)
    whole = saved(app, project)
    assert whole[: len(kept)] == kept and whole[-1][0] == FRAMES - 1


def test_lanes_menus_and_dialogs_by_keyboard(window, scene, tmp_path):
    boxes = mot_rows([(0, BOX), (5, BOX)]) + mot_rows([(20, BOX), (21, BOX)], track=2)
    project = make_project(tmp_path / "p.limpet", scene, boxes)
    app = open_project(window, project)
    app.key("bracketright")
    app.wait(lambda: app.find("frame_scrollbar").sensitive, "the timeline to zoom")
    app.tab_to("lanes")
    app.key("Down", "Down", "Up", "Right", "Right", "Left")
    app.wait_frame(1)
    app.wait_text("state_label", "Absent")

    app.tab_to("merge_button")
    app.key("space")
    app.wait(lambda: app.in_popovers("object 2"), "the menu")
    app.key("Return")
    app.wait_gone("GtkPopoverMenu")

    app.key("F2")
    app.tab_to("Edit Classes")
    app.key("space")
    app.find("new_entry")
    app.key("b", "e", "e", "Return", "a", "n", "t", "Return")
    app.wait(lambda: len(app.all("Class Name")) == 3, "two more classes")
    app.tab_to("Move Up", "shift+Tab")
    app.key("space")
    app.wait(lambda: app.all("Class Name")[1].text == "ant", "the class to move")
    app.key("space")
    app.wait_text("Class Name", "ant")
    app.key("ctrl+a", "BackSpace")
    app.find("refusal_label")
    app.key("Escape")
    app.wait_gone("new_entry")
    app.close()

    root = ElementTree.fromstring(run_cli("export", project, "--format", "cvat").stdout)
    assert [name.text for name in root.iterfind("meta/task/labels/label/name")] == ["ant", "object", "bee"]
    assert [(row["id"], row["frame"]) for row in rows(project) if row["x"]] == [
        ("1", frame) for frame in ("0", "5", "20", "21")
    ]


def test_names_stay_text(window, scene, tmp_path):
    label = '=1+1, "a" <b>_b&amp;' + " long" * 30
    name, other = f"{label} 1", f"{label} 2"
    boxes = cvat_box(0, BOX) + cvat_box(1, BOX, outside=1) + cvat_box(60, BOX)
    document = cvat_document(boxes, (label,), label)
    video = shutil.copy(scene, tmp_path / "=<i>,'v\n&.mp4")
    project = make_project(tmp_path / '=<u>,"p\n&.limpet', video, document)
    app = window(project)
    app.find('=<u>,"p &.limpet')
    width = app.picture().corners[2]
    app.drag(100, 100, 150, 150)
    app.find(f"Follows “{other}” from here")
    app.key("Down")
    app.find(name)
    assert app.text("class_list") == label and app.picture().corners[2] == width

    app.click("merge_button")
    assert other.startswith(app.wait(lambda: app.in_popovers(re.compile("^=1")))[0].text.split("…")[0])
    app.key("Escape")
    app.wait_gone("GtkPopoverMenu")
    app.click("Render…")
    app.find(f"Only “{name}”")
    app.choose("effect_row", "Blur")
    app.wait_text("uncovered_label", re.escape(name + ": 1–59"))
    app.click("Cancel")
    app.wait_gone("effect_row")

    go_to(app, 5)
    app.drag(10, 10, 50, 50, hold="ctrl")
    app.find(f"Added to “{name}”")
    app.key("shift+Delete")
    app.find(f"“{name}” deleted")
    app.click("Export…")
    app.choose("format_row", "MOT Results")
    app.click("start_button")
    app.choose_file(tmp_path / '=<s>,"&.txt')
    app.find('“=<s>,"&.txt” is ready')


@pytest.mark.slow
def test_a_live_source_is_recorded_first(window):
    app = window("--demo")
    app.picture()
    app.click("Annotate")
    app.click("Start Recording")
    app.wait(lambda: [path for path in app.home.rglob("*.mkv*") if path.stat().st_size], "the recording")
    app.click("Stop Recording")
    app.click(app.find("AdwToastWidget").all("Annotate")[0])
    app.wait_frame(0)
    app.find("lanes")


@pytest.mark.slow
def test_rendering_lists_what_is_uncovered(window, scene, tmp_path):
    boxes = [(n, square(n)) for n in range(FRAMES) if not 50 <= n < 90]
    app = open_project(window, make_project(tmp_path / "p.limpet", scene, mot_rows(boxes)))
    app.click("Render…")
    app.choose("effect_row", "Blur")
    app.wait_text("uncovered_label", "^object 1: 50–89$")
    app.click("start_button")
    app.choose_file(tmp_path / "out.mp4")
    app.find("“out.mp4” is ready")
    assert cv2.VideoCapture(str(tmp_path / "out.mp4")).get(cv2.CAP_PROP_FRAME_COUNT) == FRAMES
    app.key("ctrl+r")
    app.wait_text("effect_row", "Blur")
