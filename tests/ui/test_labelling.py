"""Filling, review, attributes and turned boxes in the Annotate view."""
import re
from xml.etree import ElementTree

from pytest import approx

from annotation.files import corners, cvat_box, cvat_document, export_boxes, make_project, mot_rows
from support.programs import run_cli
from ui.scene import where
from ui.test_annotate import go_to, open_project, saved, square


def wait_filled(app):
    app.wait_gone("fill_progress")


def type_into(app, name, text):
    app.click(name)
    app.key("ctrl+a")
    app.type(text)
    app.key("Return")


def test_filling_between_boxes(window, scene, tmp_path):
    project = make_project(tmp_path / "p.limpet", scene, mot_rows([(0, square(0))]))
    app = open_project(window, project)
    app.key("Down")
    go_to(app, 25)
    app.drag(*where(25), hold="ctrl")
    app.key("o")
    wait_filled(app)
    filled = dict(saved(app, project))
    assert [filled[frame] for frame in range(26)] == [approx(square(frame), abs=6) for frame in range(26)]

    app.key("ctrl+z")
    assert dict(saved(app, project)) == filled
    app.key("ctrl+z")
    assert list(dict(saved(app, project))) == [0]

    app.key("ctrl+shift+z", "i", "shift+Right", "shift+f")
    wait_filled(app)
    offered = int(app.text("annotate.next-box").split()[-1])
    app.key("g")
    app.wait_frame(offered)
    app.wait_text("state_label", "Interpolated")
    app.key("f")
    app.wait_text("state_label", "Tracked")
    app.key("a")
    app.wait_text("state_label", "Absent")
    app.key("f")
    app.wait_text("state_label", "Tracked")


def test_filling_spares_what_was_interpolated_also_after_reopening(window, scene, tmp_path):
    keys = [(n, square(n)) for n in (0, 50)]
    project = make_project(tmp_path / "p.limpet", scene, mot_rows(keys) + mot_rows(keys, track=2))
    app = open_project(window, project)
    go_to(app, 25)
    app.key("ctrl+a", "i", "Escape", "ctrl+w")
    app.click(project.name)
    app.wait_frame(25)
    app.key("shift+f")
    wait_filled(app)
    for _ in range(2):
        app.key("Down")
        assert app.text("state_label") == "Interpolated"
    app.close()
    assert "Track 2 has frames that you chose to interpolate" in run_cli("fill", project).stderr
    assert dict(export_boxes(project))[25][0] == approx((square(0)[0] + square(50)[0]) / 2)


def test_a_first_label_from_the_start_page(window, scene):
    app = window()
    app.click("win.label-video")
    app.choose_file(scene)
    app.find("LmpAnnotateView")
    app.drag(*where(0))
    app.wait_text("hint_label", "^Go some frames ahead")
    hint, inspector = app.settled("hint_label"), app.find("LmpInspector")
    assert app.find("merge_button").corners[3] <= hint.corners[1] < hint.corners[3] <= inspector.corners[3]

    go_to(app, 3)
    app.drag(*where(3))
    app.find("Make It a New Track")
    app.key("Right")
    app.wait_frame(4)
    assert not app.all("Make It a New Track")

    # The work comes back in Track, which shows frame 0, and is closed there.
    wait_filled(app)
    app.close()
    app = window(scene)
    app.find("Start Afresh")
    app.drag(10, 10, 60, 60)
    app.find("state_label")
    app.key("ctrl+w")
    app.click("Resume")
    app.wait_frame(4)


def test_review_leads_to_a_planted_jump(window, scene, tmp_path):
    steady = [(n, (10, 10, 30, 30)) for n in range(60)]
    jumping = [(n, (200 + 60 * (n in range(30, 33)), 180, 30, 30)) for n in range(60)]
    project = make_project(tmp_path / "p.limpet", scene, mot_rows(steady) + mot_rows(jumping, track=2))
    app = open_project(window, project)
    app.key("Down", "q", "r")
    app.wait_text("place_label", "^1 place to review")
    app.key("Down")
    app.wait_text("place_label", r"^\d+ places to review")
    app.key("q", "Escape", "ctrl+m")
    app.wait_gone("crop_strip")
    app.key("n")
    first, last = map(int, app.wait_text("place_label", r"^1 of \d+: .*object 2, frames (\d+)–(\d+)").groups())
    app.wait_text("frame_label", r"^Frame (29|3[0-3])$")

    def listed():
        saved(app, project)
        return f"\n2,{first},{last}," in run_cli("review", project).stdout

    app.key("v")
    assert not listed() and app.find("reviewed_check").checked
    app.key("ctrl+z")
    assert listed() and not app.find("reviewed_check").checked

    app.click("crop_strip", across=0.99)
    app.wait_text("frame_label", r"^Frame 5\d$")
    app.key("r")
    app.wait_gone("crop_strip")


def test_attributes_numbers_and_turning(window, scene, tmp_path):
    keys = "".join(cvat_box(frame, (100, 100, 60, 40)) for frame in (0, 2))
    keys += cvat_box(3, (1, 1, 5, 5), outside=1)
    project = make_project(tmp_path / "p.limpet", scene, cvat_document(keys))
    app = open_project(window, project)
    app.click("Fill between boxes")
    app.click_frame(130, 120)
    app.click("Edit Classes")
    app.click("Add Attribute")
    app.find("attribute_name_entry")
    app.type("<coat>")
    app.key("Return")
    app.wait_text("problem_label", "at least one choice")
    app.click("choices_view")
    for choice in ("red", "black, white"):
        app.type(choice)
        app.key("Return")
    app.click("confirm_button")
    app.find("<coat>: red / black, white")
    app.click("Add Attribute")
    app.find("attribute_name_entry")
    app.type("age")
    app.choose("type_list", "Number")
    app.click("changes_check")
    app.click("confirm_button")
    app.find("age (changing): number")
    app.key("Escape")
    app.wait_gone("new_entry")

    app.key("x")
    app.choose("Main Menu", "Classes…")
    app.click("Remove Attribute")
    app.wait_text("refusal_label", "is locked")
    app.key("Escape")
    app.wait_gone("new_entry")
    app.key("x")

    app.choose(app.find("attribute_fields").all("GtkDropDown")[0], "black, white")
    type_into(app, "Holds From This Frame to Its Next Change", "-1")
    app.key("ctrl+z")  # leaves the choice
    go_to(app, 2)
    type_into(app, "Holds From This Frame to Its Next Change", "2,5")
    app.find("age (from 2)")
    type_into(app, "Left Edge", "ten")
    app.find(re.compile("“ten” is not a number"))
    type_into(app, "Left Edge", "110")

    x, y = app.to_screen(140, 140)
    app.drag_between((x, y + 22), app.to_screen(80, 123), hold="shift")
    app.wait_text("Angle in Degrees, Clockwise", "^90$")
    assert app.find("turns_check").checked
    app.drag(140, 150, 140, 160)  # its own right side, which now faces down
    app.key("ctrl+c", "ctrl+shift+v")
    app.wait_text("count_label", "^2 objects")
    app.close()

    boxes, pasted = ElementTree.fromstring(run_cli("export", project, "--format", "cvat").stdout).findall("track")
    assert {each.get("name"): each.text for each in pasted[0]} == {"<coat>": "black, white", "age": "2.5"}
    assert [float(box.get("rotation", 0)) for box in boxes[:3]] == [0, 45, 90]
    assert corners(boxes[2]) == approx((105, 105, 70, 40), abs=1)
    assert [{each.get("name"): each.text for each in boxes[frame]} for frame in (0, 2)] == [
        {"<coat>": "black, white", "age": age} for age in (None, "2.5")
    ]
