"""The Tune view."""
import os
import re
import shlex
import shutil

import cv2
import numpy
import pytest

from annotation.files import cvat_box, cvat_document, export_boxes, make_project
from detect.oracle import STOCK, load, opencv_hits, parse_hits
from faults.injector import faulty
from support.programs import run_cli
from tuning.footage import make_footage, write_frames, write_project
from ui.scene import where
from ui.test_annotate import DEVICE_FAILURE, square
from ui.test_closing import repeat

FACES = cv2.CascadeClassifier(str(STOCK["frontalface_default"]))
# Where each copy of one face lies, as x, y and side.
PLAIN, SMALLER, TINY, DIM, UPSIDE_DOWN = (20, 20, 90), (150, 40, 50), (250, 50, 14), (30, 140, 70), (190, 140, 70)


def make_picture():
    """Copies of one face with a margin round each, on plain grey."""
    source = cv2.cvtColor(load("four faces"), cv2.COLOR_BGR2GRAY)
    x, y, w, h, _ = max(opencv_hits(FACES, source), key=lambda hit: hit[4])
    face, picture = source[y:y + h, x:x + w], numpy.full((240, 320), 128, numpy.uint8)
    looks = {PLAIN: face, SMALLER: face, TINY: face, DIM: 120 + face // 16, UPSIDE_DOWN: face[::-1]}
    for (x, y, side), look in looks.items():
        picture[y:y + side, x:x + side] = cv2.resize(look, (side, side), interpolation=cv2.INTER_AREA)
    return picture


@pytest.fixture(scope="module")
def picture(tmp_path_factory):
    path = tmp_path_factory.mktemp("tune") / "it's faces.png"
    cv2.imwrite(str(path), make_picture())
    return path


def open_tune(window, *args, **options):
    app = window(*args, **options)
    app.picture()
    app.click("Tune")
    app.wait_text("summary_label", "raw hit")
    return app


def part(app, slider, name):
    return app.find(f"{slider}_slider").all(name)[0]


def set_number(app, slider, value):
    app.click(part(app, slider, "GtkText"))
    app.key("ctrl+a")
    app.type(str(value))
    app.key("Return")


def wait_hits(app, **options):
    """Waits for the counts that OpenCV gives with these options."""
    objects = len(opencv_hits(FACES, make_picture(), **options))
    raw = len(opencv_hits(FACES, make_picture(), **{**options, "minNeighbors": 0}))
    app.wait_text("summary_label", rf"^{objects} objects? from {raw} raw hit")
    return objects, raw


def ask_about(app, place):
    x, y, side = place
    app.drag(x, y, x + side, y + side)


def count_green(app):
    return (abs(app.screenshot().astype(int) - (137, 227, 87)) < 6).all(axis=2).sum()


def clipboard(app):
    """Pastes into a preset's name, since the driver reads only widgets."""
    app.find("Copied")
    app.choose("presets_button", "Save Preset…")
    app.settled("Cancel")
    app.key("ctrl+v")
    text = app.wait(lambda: app.find("AdwMessageDialog").all("GtkEntry")[0].own_text, "pasted text")
    app.click("Cancel")
    app.wait_gone("AdwMessageDialog")
    return text


def test_a_slider_changes_the_hits(window, picture):
    app = open_tune(window, picture)
    before = wait_hits(app)
    outlines = app.wait(lambda: count_green(app), "boxes")

    scale = app.settled(part(app, "min_width", "GtkScale"))
    app.drag_between(scale.point(0.03), scale.point(0.26))
    width = int(app.wait(lambda: (value := part(app, "min_width", "GtkScale").value) > 60 and value))
    assert wait_hits(app, minSize=(width, width)) < before
    app.wait(lambda: 0 < count_green(app) < outlines, "fewer boxes")

    set_number(app, "max_width", 30)
    app.find(re.compile("^Below the smallest width"))
    set_number(app, "max_width", 0)
    set_number(app, "min_width", 0)
    set_number(app, "factor", 1.3)
    assert wait_hits(app, scaleFactor=1.3)[1] < before[1]


def test_the_reason_for_each_kind_of_miss(window, picture):
    app = open_tune(window, picture)
    ask_about(app, TINY)
    app.wait_text("reason_label", "^Too small$")
    assert "24×24" in app.text("advice_label")
    ask_about(app, DIM)
    app.wait_text("reason_label", "^Too flat$")

    ask_about(app, UPSIDE_DOWN)
    stage = app.wait_text("reason_label", r"^Rejected at stage (\d+)$")[1]
    score, bar, short = map(float, re.findall(r"-?\d+\.\d+", app.text("advice_label")))
    assert short > 0 and bar - score == pytest.approx(short, abs=0.002)
    assert app.text("stage_spin") == stage
    app.key("bracketright")
    app.wait_text("tree_spin", "^2$")

    ask_about(app, SMALLER)
    app.wait_text("reason_label", "^Found$")
    hits = opencv_hits(FACES, make_picture())
    neighbors = next(hit[4] for hit in hits if abs(hit[0] - SMALLER[0]) < 10)
    assert app.text("advice_label").startswith(f"{neighbors} windows")

    def reason_after(slider, value):
        app.click("Adjust")
        set_number(app, slider, value)
        app.click("See")

    reason_after("neighbors", neighbors)
    app.wait_text("reason_label", "^Too few neighbours$")
    assert app.text("advice_label").startswith(f"{neighbors} windows")
    reason_after("max_width", 30)
    app.wait_text("reason_label", "^Too large$")

    app.click("Adjust")
    app.click("region_button")
    app.drag(5, 5, 125, 125)
    app.wait_text("region_label", "^Region 12")
    app.click("See")
    app.wait_text("reason_label", "^Not searched$")


def test_asking_and_the_chart_by_keyboard(window, picture):
    app = open_tune(window, picture)
    counts = []
    for _ in range(wait_hits(app)[0]):
        app.key("n")
        counts.append(int(app.wait_text("advice_label", rf"^(?!{counts[-1] if counts else 0} )(\d+) windows")[1]))
    assert sorted(counts) == sorted(hit[4] for hit in opencv_hits(FACES, make_picture()))

    # The box starts at 130,90,60,60, and each key is worth 5 pixels.
    app.key("Delete", "shift+Up", *["shift+Left"] * 19, *["shift+Down"] * 11)
    app.wait_text("reason_label", "^Too flat$")
    app.key(*["ctrl+Left"] * 10, *["ctrl+Up"] * 9)
    app.wait_text("advice_label", "^The box is 10×15,")

    app.key("Delete")
    app.tab_to("stage_chart")
    app.key("Right", "Right", "Right", "Left")
    app.wait_text("chart_label", r"^Stage 2 passes \d+ of \d+; features: 16$")
    assert app.text("stage_spin") == "2"


def test_names_stay_text(window, picture, tmp_path):
    name = '=<b>,"a_b&amp;.xml'
    cascade = shutil.copy(STOCK["frontalface_default"], tmp_path / name)
    app = open_tune(window, shutil.copy(picture, tmp_path / "=<i>,'\n&.png"))
    app.choose("cascade_button", "Open…")
    app.choose_file(cascade)
    app.wait(lambda: app.text("cascade_label") == name, "the cascade")
    app.choose("copy_button", "Copy as an OpenCV Call")
    names = {"cv2": cv2, "image": make_picture()}
    exec(clipboard(app), names)
    assert len(names["boxes"]) == wait_hits(app)[0]
    app.choose("copy_button", "Copy as a Command")
    assert len(parse_hits(run_cli(*shlex.split(clipboard(app))[1:]).stdout)) == len(names["boxes"])

    app.choose("presets_button", "Save Preset…")
    app.find("AdwMessageDialog")
    app.type(name)
    app.key("Return")
    app.find(f"Saved “{name}”")
    cascade.unlink()
    app.choose("presets_button", name)
    app.wait_text("error_label", re.escape(name))


def test_compare_copy_and_presets(window, picture):
    app = open_tune(window, picture)
    objects, raw = wait_hits(app)
    app.click("Compare")
    app.picture("kept_picture")
    set_number(app, "min_width", 70)
    expected = opencv_hits(FACES, make_picture(), minSize=(70, 70))
    wait_hits(app, minSize=(70, 70))
    app.wait_text("kept_label", f"^Kept: {objects} objects from {raw} raw hits")

    app.choose("copy_button", "Copy as a Command")
    program, *args = shlex.split(clipboard(app))
    assert program == "limpet-cli" and parse_hits(run_cli(*args).stdout) == expected
    app.choose("copy_button", "Copy as an OpenCV Call")
    names = {"cv2": cv2, "image": make_picture()}
    exec(clipboard(app), names)
    assert sorted(map(tuple, names["boxes"])) == [hit[:4] for hit in expected]

    app.choose("presets_button", "Save Preset…")
    app.find("AdwMessageDialog")
    app.type("big_ & <near>")
    app.key("Return")
    app.wait_gone("AdwMessageDialog")
    app.click("Swap the Two Settings")
    wait_hits(app)
    app.choose("cascade_button", "lbp_frontalface")
    app.wait_text("cascade_facts", "^LBP")
    app.choose("presets_button", "big_ & <near>")
    app.wait_text("cascade_facts", "^Haar")
    wait_hits(app, minSize=(70, 70))


@pytest.mark.slow
def test_a_slow_setting_can_be_cancelled_and_a_bad_file_changes_nothing(window, tmp_path):
    cv2.imwrite(str(tmp_path / "large.jpg"), load("building", 2400))
    (tmp_path / "bad.xml").write_text("<opencv_storage/>")
    app = open_tune(window, tmp_path / "large.jpg")
    set_number(app, "factor", 1.001)
    app.click("cancel_button")
    app.wait_text("summary_label", "^Cancelled")
    set_number(app, "factor", 2)
    app.wait_text("summary_label", "raw hit")

    app.choose("cascade_button", "Open…")
    app.choose_file(tmp_path / "bad.xml")
    app.find(re.compile(r"bad\.xml: "))
    assert app.text("cascade_label") == "frontalface_default"


def test_a_point_of_the_sweep_is_applied(window, tmp_path):
    video = write_frames(tmp_path / "frames", [make_picture()] * 2)
    truth = write_project(tmp_path / "truth.limpet", video, [(*SMALLER, SMALLER[2])] * 2)
    app = open_tune(window, truth)
    app.click("Measure")
    app.wait_text("truth_label", "^1 track from Annotate$")
    app.click("class_entry")
    app.type("<b>")
    app.click("measure_button")
    app.wait_text("refusal_label", "^There is no class “<b>”, only: object$")
    app.click("class_entry")
    app.key("ctrl+a")
    app.type("object")
    app.click("sweep_button")
    app.wait_text("point_label", "^Scale factor 1.1, neighbours 3; frames: 2$")
    precision = 100 / len(opencv_hits(FACES, make_picture()))
    assert re.findall(r"[\d.]+%", app.text("figures")) == [f"{precision:.1f}%", "100.0%"]

    # The top left corner of the plot is where nothing is reported.
    curve = app.settled("curve")
    app.click_at((curve.corners[0] + 40, curve.corners[1] + 25))
    app.wait_text("point_label", "^Scale factor 1.4, neighbours 30")
    wait_hits(app, scaleFactor=1.4, minNeighbors=30)

    app.tab_to("picture")
    app.tab_to("curve")
    for key, factor, neighbors in ("Left", 1.4, 20), ("Up", 1.2, 20), ("Right", 1.2, 30):
        app.key(key)
        app.wait_text("point_label", f"^Scale factor {factor}, neighbours {neighbors};")

    app.click("Adjust")
    app.choose("cascade_button", "frontalface_alt")
    app.wait_text("cascade_label", "frontalface_alt")
    app.click("Measure")
    app.wait_text("point_label", "^This setting has not been measured")


def test_a_change_made_while_a_cascade_loads_is_kept(window, picture, tmp_path):
    os.mkfifo(tmp_path / "slow.xml")
    app = open_tune(window, picture)
    app.choose("cascade_button", "Open…")
    app.choose_file(tmp_path / "slow.xml")
    set_number(app, "factor", 1.3)
    (tmp_path / "slow.xml").write_bytes(STOCK["frontalface_default"].read_bytes())
    app.wait_text("cascade_label", "slow")
    wait_hits(app, scaleFactor=1.3)
    assert float(part(app, "factor", "GtkText").own_text) == 1.3


@pytest.mark.slow
def test_another_source_ends_the_jobs_on_the_old_one(window, scene, picture, tmp_path):
    video = repeat(scene, tmp_path / "long.mp4", 200)
    boxes = cvat_document(cvat_box(0, square(0)) + cvat_box(29000, square(0)))
    project = make_project(tmp_path / "p.limpet", video, boxes)
    app = open_tune(window, project)
    app.click("Measure")
    set_number(app, "frames", 0)
    app.click("sweep_button")
    app.find("LmpJobBar")
    app.click("Annotate")
    app.key("Down", "Return")
    app.wait_text("scope_label", r"^Tracking: \d\d")

    app.key("ctrl+o")
    app.choose_file(picture)
    app.find("Draw a Box")
    app.click("Tune")
    app.find("sweep_button")
    wait_hits(app)
    assert app.text("truth_label") == "No tracks in Annotate yet" and not app.all("curve")
    app.close()
    assert dict(export_boxes(project))[9] == pytest.approx(square(9), abs=6)


def test_a_device_failure_is_shown_and_the_next_try_works(window, tmp_path):
    video = write_frames(tmp_path / "frames", [make_picture()] * 10)
    truth = write_project(tmp_path / "truth.limpet", video, [(*SMALLER, SMALLER[2])] * 10)
    fault = tmp_path / "fault"
    app = window(truth, env=faulty(LIMPET_FAULT_FILE=fault))
    app.find("lanes")
    app.click("Track")
    app.find("LmpTrackView")
    app.wait_gone("compiling_spinner")
    app.click("Tune")
    wait_hits(app)
    fault.touch()
    set_number(app, "factor", 1.2)
    app.wait_text("failure_label", DEVICE_FAILURE)
    set_number(app, "factor", 1.3)
    wait_hits(app, scaleFactor=1.3)

    app.click("Measure")
    fault.touch()
    app.click("measure_button")
    app.wait_text("refusal_label", DEVICE_FAILURE)
    app.click("measure_button")
    app.wait_text("point_label", "frames: 10$")

    app.click("Train")
    app.click("train_button")
    fault.touch()
    app.choose_file(tmp_path / "face.xml")
    app.wait_text("outcome_label", DEVICE_FAILURE)
    assert not (tmp_path / "face.xml").exists()


@pytest.mark.slow
def test_training_gives_a_detector(window, tmp_path):
    project = make_footage(tmp_path)
    app = open_tune(window, project.parent / "frames")
    app.click("Train")
    app.click("train_button")
    app.wait_text("outcome_label", "^Too few positives: 10 boxes are needed and 0 can")

    app.click("Add a Project")
    app.choose_file(project)
    app.wait_text("projects_label", "badge.limpet")
    app.click("train_button")
    app.choose_file(tmp_path / "badge.xml")
    app.wait_text("stage_table", r"\n1\n\d+\n(99|100)\.\d%")
    stages = app.wait_text("outcome_label", r"^Saved “badge.xml”: (\d+) stage")[1]
    assert not cv2.CascadeClassifier(str(tmp_path / "badge.xml")).empty()
    features = re.findall(rf"\n{stages}\n(\d+)\n[\d.]+%", app.text("stage_table"))[0]
    app.click("Adjust")
    app.wait_text("cascade_facts", f"stages: {stages},")
    app.wait_text("summary_label", "raw hit")
    app.wait_gone("AdwToastWidget")  # the offer of the video's project, which lies over the chart
    app.click("stage_chart", across=0.9)
    app.wait_text("chart_label", f"^Stage {stages} passes .* features: {features}$")
    app.click_frame(75, 84)
    app.wait_text("reason_label", "^Found$")


@pytest.mark.slow
def test_a_training_that_cannot_be_saved_is_kept(window, tmp_path):
    app = open_tune(window, make_footage(tmp_path))
    (tmp_path / "going").mkdir()
    app.click("Train")
    app.click("train_button")
    app.choose_file(tmp_path / "going/badge.xml")
    (tmp_path / "going").rmdir()
    app.wait_text("outcome_label", r"(?s)\.xml: .*Save As")
    app.click("Adjust")
    app.wait_text("cascade_label", "^Learned, Not Saved$")
    app.choose("cascade_button", "Save As…")
    app.choose_file(tmp_path / "badge.xml")
    app.wait_text("cascade_label", "^badge.xml$")
    assert not cv2.CascadeClassifier(str(tmp_path / "badge.xml")).empty()


def test_training_never_replaces_the_open_project(window, tmp_path):
    project = make_footage(tmp_path)
    before = project.read_bytes()
    app = open_tune(window, project)
    app.click("Train")
    app.click("train_button")
    app.choose_file(project)
    app.wait_text("outcome_label", re.escape(project.name) + ": This file is being read")
    assert project.read_bytes() == before


def test_the_tracker_and_its_own_cascade(window, scene):
    app = open_tune(window, scene)
    app.click("Tracker")
    caution = app.settled("Caution").corners
    app.click(min(app.all("field"), key=lambda field: abs(field.corners[1] - caution[1])), across=0.95)
    app.wait_text("flags_label", "^--set caution=1.05$")
    run_cli("track", scene, "--box", "136,96,48,48", "--to", 1, *app.text("flags_label").split())
    app.click("Reset")
    app.wait(lambda: not app.find("tracker_reset_button").sensitive, "the defaults")

    app.drag(*where(0))
    app.click("Track")
    app.wait_text("state_label", "Tracked")
    app.click("Tune")
    app.click("Adjust")
    app.choose("cascade_button", "Learned by Target 1")
    app.wait_text("cascade_label", "^Learned, Not Saved$")
    app.wait_text("summary_label", "^[1-9]")
    app.click_frame(160, 120)
    app.key("i", "i")
    app.wait_text("inside_label", "The stages before hand on")


@pytest.mark.slow
def test_live_video_with_mean_shift(window):
    app = open_tune(window, "--demo")
    app.wait_text("summary_label", "^[1-9]")
    app.click("play_button")
    app.click("See")

    def shades():
        x0, y0, x1, y1 = map(int, app.picture().texture)
        return len(numpy.unique(app.screenshot()[y0:y1, x0:x1].reshape(-1, 3) @ (65536, 256, 1)))

    plain = shades()
    app.choose("smoothing", "Colours")
    segments = int(app.wait_text("smoothed_label", r"^(\d+) segments")[1])
    app.wait(lambda: shades() != plain, "a filtered picture")
    set_number(app, "colour_radius", 100)
    app.wait(lambda: int(app.wait_text("smoothed_label", r"^\d+")[0]) < segments / 2, "fewer segments")
