"""Tune's Measure and Train pages: the truth on the picture, mistakes, curves and examples."""
import re

import numpy
import pytest

from detect.oracle import opencv_hits
from support.programs import run_cli
from tuning.footage import FRAMES, draw, where, write_frames, write_project
from ui.test_lesson import begin
from ui.test_tune import DIM, FACES, PLAIN, SMALLER, UPSIDE_DOWN, make_picture, open_tune, set_number, wait_hits

MISSED, FALSE = (92, 227, 247), (99, 122, 255)


@pytest.fixture
def truth(tmp_path):
    """Three frames of one picture. On each, another face is the true one, and only the first can be found."""
    video = write_frames(tmp_path / "frames", [make_picture()] * 3)
    boxes = [(x, y, side, side) for x, y, side in (SMALLER, DIM, UPSIDE_DOWN)]
    return write_project(tmp_path / "truth.limpet", video, boxes)


def is_marked(app, face, colour):
    """Whether there is much of the colour on the face's outline."""
    x, y, side = face
    picture = app.picture()
    (x0, y0), (x1, y1) = (map(int, app.to_screen(x + d, y + d, picture)) for d in (-5, side + 5))
    return (abs(app.screenshot()[y0:y1, x0:x1].astype(int) - colour) < 6).all(axis=2).sum() > side


def test_the_truth_its_mistakes_and_two_detectors(window, truth):
    hits = len(opencv_hits(FACES, make_picture()))
    app = open_tune(window, truth)
    app.click("Measure")
    app.wait_text("judged_label", f"^This frame: 1 found, 0 missed, {hits - 1} false$")
    app.wait(lambda: is_marked(app, PLAIN, FALSE), "a false hit")

    app.click("measure_button")
    app.wait_text("misses_label", "^2 misses$")
    assert app.text("false_hits_label") == f"{3 * hits - 1} false hits"
    app.click("next_miss_button")
    app.wait_frame(1)
    app.wait_text("mistake_label", "^Too flat$")
    app.wait(lambda: is_marked(app, DIM, MISSED), "a miss")
    app.key("shift+f")
    app.wait_frame(2)
    assert app.text("false_hits_label") == f"False hit {3 * hits - 1} of {3 * hits - 1}"
    app.key("m")
    app.wait_text("misses_label", "^Miss 2 of 2$")
    app.click("explain_button")
    app.wait_text("reason_label", "^Rejected at stage")
    app.key("m")
    app.wait_text("reason_label", "^Too flat$")

    app.click("Adjust")
    app.choose("cascade_button", "lbp_frontalface")
    app.wait_text("cascade_facts", "^LBP")
    app.click("Measure")
    app.wait_text("point_label", "not been measured.* those of frontalface_default")
    app.click("measure_button")
    app.wait_text("against_label", "^Truth: 1 track from Annotate; boxes: 3, frames: 3$")
    app.tab_to("curve")
    app.key("Up")
    wait_hits(app)

    app.choose("remove_curve_button", "lbp_frontalface")
    app.wait_gone("curve")
    app.click("Undo")
    app.find("curve")

    set_number(app, "frames", 2)
    app.click("measure_button")
    app.wait_text("others_label", "^2 curves are hidden")
    assert not app.all("curve")


@pytest.mark.slow
def test_a_step_opens_the_video_of_another_project(window, scene, truth):
    app = open_tune(window, scene)
    app.click("Measure")
    app.click("Choose a Project as the Truth")
    app.choose_file(truth)
    app.wait_text("truth_label", "truth.limpet")
    app.click("measure_button")
    app.wait_text("mistake_label", "opens the truth’s video")
    assert "says nothing" in app.text("judged_label")
    app.click("previous_miss_button")
    app.wait_frame(2)
    app.wait_text("mistake_label", "^Rejected at stage")
    app.wait_text("judged_label", "0 found, 1 missed")


@pytest.mark.slow
def test_no_step_moves_the_video_behind_the_lesson(window, truth):
    app = open_tune(window, truth)
    app.click("Measure")
    app.click("measure_button")
    app.wait_text("misses_label", "^2 misses$")
    begin(app)
    app.key("m")
    app.click("End the Lesson")
    app.wait_text("judged_label", "1 found, 0 missed")
    assert app.text("misses_label") == "2 misses"


@pytest.mark.slow
def test_a_training_shows_its_errors_and_examples(window, tmp_path):
    video = write_frames(tmp_path / "frames", [draw(number) for number in range(FRAMES)])
    project = write_project(tmp_path / "badge.limpet", video, [where(number) for number in range(FRAMES)])
    app = open_tune(window, project)
    app.click("Train")
    app.click("Options")
    set_number(app, "stages", 2)
    app.click("train_button")
    app.choose_file(tmp_path / "badge.xml")
    app.wait_text("outcome_label", r"from 36 boxes.*\s+12 boxes were set aside")
    assert re.search("has not learned from .* To learn from every frame", app.text("outcome_label"))

    flags = "--stages", 2, "--validation", 0.2
    rows = run_cli("cascade", "train", project, "-o", tmp_path / "same.xml", *flags).stdout
    assert (tmp_path / "same.xml").read_bytes() == (tmp_path / "badge.xml").read_bytes()
    shown = [float(share) for share in re.findall(r"([\d.]+)%", app.text("error_table"))]
    assert shown == pytest.approx([100 * float(cell) for cell in rows.splitlines()[2].split(",")[7:9]], abs=0.06)

    app.click("Examples", across=0.1)
    app.find("Hard negatives for stage 2")
    app.click("error_chart", across=0.26)
    app.find("Negatives for stage 1")
    app.tab_to("negatives")
    app.key("Return")
    app.wait_text("LmpLargeFigure", "Negatives for stage 1")
    app.key("Right")
    app.wait_text("LmpLargeFigure", "Hard negatives for stage 2")
    app.wait_text("positives_caption", "^40 of 6000 views")
    x0, y0, x1, y1 = map(int, app.settled("positives").corners)
    assert len(numpy.unique(app.screenshot()[y0:y1, x0:x1])) > 200
