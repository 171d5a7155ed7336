"""The Tune view with a network, against limpet-cli detect."""
import csv
import shlex

import cv2
import pytest

from detect.oracle import crowd
from support.programs import run_cli
from tuning.footage import write_frames, write_project
from ui.test_tune import clipboard, open_tune, part, set_number


@pytest.fixture(scope="module")
def picture(tmp_path_factory):
    path = tmp_path_factory.mktemp("networks") / "crowd.png"
    cv2.imwrite(str(path), crowd(480, 270))
    return path


def detect(*args):
    return list(csv.DictReader(run_cli("detect", *args).stdout.splitlines()))


def get_box(row):
    return tuple(int(row[key]) for key in "xywh")


def choose_faces(app):
    app.choose("cascade_button", "Faces")
    app.wait_text("summary_label", "weak one")


def test_a_network_is_adjusted_beside_a_cascade_and_copied(window, picture, with_models):
    app = open_tune(window, picture)
    cascade = app.text("summary_label")
    app.click("compare_button")
    choose_faces(app)
    app.wait_text("summary_label", f"^{len(detect(picture, '--find', 'face'))} objects, and")
    app.wait_text("kept_label", f"^Kept: {cascade} in")
    assert not app.all("factor_slider")

    set_number(app, "score", 0.75)
    set_number(app, "detail", 0.5)
    set_number(app, "min_width", 24)
    rows = detect(picture, "--find", "face", "--min-score", 0.75, "--detail", 0.5, "--min-size", "24x1")
    app.wait_text("summary_label", f"^{len(rows)} objects?, and")
    app.choose("copy_button", "Copy as a Command")
    assert rows and detect(*shlex.split(clipboard(app))[2:]) == rows

    app.click("Swap the Two Settings")
    app.wait_text("summary_label", f"^{cascade}$")
    app.find("factor_slider")


def test_it_says_why_an_object_is_missed(window, picture, with_models):
    best = detect(picture, "--find", "face")[0]
    x, y, w, h = get_box(best)
    app = open_tune(window, picture)
    choose_faces(app)
    app.drag(x, y, x + w, y + h)
    app.wait_text("advice_label", f"score of {float(best['score']):.2f}, and it needs 0.30")
    assert not app.all("inside_panel")

    app.click("Adjust")
    set_number(app, "score", 1)
    app.click("See")
    app.wait_text("reason_label", "^Score too low$")
    app.drag(10, 220, 50, 260)
    app.wait_text("reason_label", "^Not seen$")


def test_classes_are_typed_and_the_setting_is_kept_for_the_next_run(window, picture, with_models):
    app = open_tune(window, picture)
    choose_faces(app)
    for classes in "<b>", "person, sports ball":
        app.click("classes_entry")
        app.key("ctrl+a")
        app.type(classes)
        app.key("Return")
        if classes == "<b>":
            app.wait_text("error_label", "^There is no class “<b>”; choose from face, person")
    app.wait_text("cascade_label", "^Network for person, sports ball$")
    set_number(app, "score", 0.5)
    app.close()

    app = window(picture)
    app.picture()
    app.click("Tune")
    rows = detect(picture, "--find", "person,sports ball", "--min-score", 0.5)
    app.wait_text("summary_label", f"^{len(rows)} object")
    assert app.text("cascade_label") == "Network for person, sports ball"
    assert part(app, "score", "GtkScale").value == 0.5


def test_a_network_is_swept_over_a_cascade(window, picture, with_models, tmp_path):
    video = write_frames(tmp_path / "frames", [cv2.imread(str(picture))])
    truth = write_project(tmp_path / "truth.limpet", video, [get_box(detect(picture, "--find", "face")[0])])
    app = open_tune(window, truth)
    app.click("Measure")
    app.click("sweep_button")
    app.wait_text("point_label", "^Scale factor 1.1")
    app.click("Adjust")
    choose_faces(app)
    app.click("Measure")
    app.click("sweep_button")
    app.wait_text("point_label", "^Detail 1, minimum score 0.3; frames: 1$")
    assert app.text("curve_help").startswith("Each line joins a detector’s best settings.")
    assert f"{100 / len(detect(picture, '--find', 'face')):.1f}%" in app.text("figures")

    app.tab_to("curve")
    app.key("Right", "Down")
    app.wait_text("point_label", "^Detail 1.5, minimum score 0.4;")


def test_a_missing_model_is_refused_and_the_cascade_stays(window, picture):
    app = open_tune(window, picture)
    app.choose("cascade_button", "People")
    app.wait_text("error_label", "limpet-cli models get yolox_nano")
    assert app.text("cascade_label") == "frontalface_default"
