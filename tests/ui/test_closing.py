"""Closing the window in the middle of each kind of job.

Window.close() asks as a window manager would, and insists on status 0 with no warning. Each job here
would go on for long, so that it is still under way.
"""
import csv
import re
import subprocess

import cv2
import pytest
from pytest import approx

from annotation.files import cvat_box, cvat_document, export_boxes, make_project, mot_rows
from detect.oracle import load
from support.programs import run_cli
from ui.scene import SIDE, draw_square, make_clip, plug_still, where

LOOP, LOOPS = 100, 300
SQUARE = (*where(0)[:2], SIDE, SIDE)
EARLIER = "What was here before."


def repeat(clip, path, times):
    subprocess.run(["ffmpeg", "-v", "error", "-stream_loop", str(times - 1), "-i", clip, "-c", "copy", path],
                   check=True)
    return path


@pytest.fixture(scope="module")
def long_clip(tmp_path_factory):
    """The square at rest."""
    folder = tmp_path_factory.mktemp("long")
    still = make_clip(folder / "still.mp4", "-vf", f"trim=end_frame=1,loop={LOOP - 1}:1,setpts=N/30/TB")
    return repeat(still, folder / "long.mp4", LOOPS)


@pytest.fixture
def project(long_clip, tmp_path):
    """It has a box on every frame."""
    boxes = cvat_box(0, SQUARE) + cvat_box(LOOP * LOOPS - 1, SQUARE)
    return make_project(tmp_path / "long.limpet", long_clip, cvat_document(boxes))


@pytest.fixture
def out(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


def contents(folder):
    return {path.name: path.is_file() and path.read_text(errors="replace") for path in folder.iterdir()}


def test_while_a_file_is_indexed(window, tmp_path):
    # A bare stream has no times, so all of it must be decoded.
    clip = tmp_path / "long.h264"
    clip.write_bytes(make_clip(tmp_path / "short.h264").read_bytes() * 600)
    app = window(clip)
    app.find("Opening…")
    app.close()
    assert "long.h264" not in "".join(path.read_text() for path in app.home.rglob("*.xbel"))


def test_while_a_file_plays_with_a_log(window, long_clip, out):
    app = window(long_clip)
    draw_square(app)
    app.choose("Main Menu", "Log Positions…")
    app.choose_file(out / "log.csv")
    app.click("Play")
    seen = int(app.wait_text("frame_label", r"\d\d+")[0])
    app.key("ctrl+q")
    app.wait_exit()
    rows = list(csv.DictReader((out / "log.csv").open()))
    assert [int(row["frame"]) for row in rows] == list(range(1, len(rows) + 1)) and len(rows) >= seen
    assert rows[-1]["state"] == "tracked"


def test_while_a_camera_is_recorded(window, cameras, tmp_path):
    plug_still(cameras, tmp_path)
    app = window("--camera", env=cameras.env)
    draw_square(app)
    app.key("r")
    app.wait_text("record_button", r"0:0[2-9]|0:[1-5]")
    app.key("s", "ctrl+q")
    app.wait_exit()

    (project,) = app.home.glob("Recording *.limpet")
    video = project.with_suffix(".mkv")
    subprocess.run(["ffmpeg", "-v", "error", "-xerror", "-i", video, "-f", "null", "-"], check=True)
    assert export_boxes(project)[-1][1] == approx(SQUARE, abs=3)
    assert cv2.imread(str(next(app.home.glob("Snapshot *.png")))).shape == (240, 320, 3)

    app = window()
    app.click(project.name)
    app.wait_frame(0)
    assert not app.all("error_label")


def test_while_a_camera_is_away(window, cameras):
    cameras.plug()
    app = window("--camera", env=cameras.env)
    app.picture()
    cameras.unplug()
    app.wait_text("status_label", "Test Camera")
    app.close()


def test_while_annotate_tracks(window, long_clip):
    app = window(long_clip)
    app.click("Annotate")
    app.drag(*where(0))
    app.find("Unnamed project")
    app.key("Return")
    seen = int(app.wait_text("scope_label", r"^Tracking: (\d\d+) of")[1])
    app.close()
    (kept,) = app.home.glob(".local/share/limpet/unnamed/*.limpet")
    frames = [frame for frame, _ in export_boxes(kept)]
    assert frames == list(range(len(frames))) and seen <= len(frames) < LOOP * LOOPS


def test_while_annotate_fills(window, project):
    app = window(project)
    app.wait_frame(0)
    app.key("shift+f", "ctrl+w")
    app.find("Filling 1 stretch")
    app.click("Cancel")
    app.wait_gone("Do Not Wait")
    app.find("fill_progress")
    app.key("ctrl+w")
    app.click("Do Not Wait")
    app.click(project.name)
    app.wait_frame(0)
    app.key("shift+f", "ctrl+q")
    app.find("Do Not Wait")
    app.close()


def test_closing_waits_for_filling(window, scene, tmp_path):
    keys = [(n, (*where(n)[:2], SIDE, SIDE)) for n in (0, 28)]
    project = make_project(tmp_path / "p.limpet", scene, mot_rows(keys))
    app = window(project)
    app.wait_frame(0)
    app.key("shift+f", "ctrl+q")
    app.wait_exit()
    assert dict(export_boxes(project))[14][0] == approx(where(14)[0], abs=6)


def test_during_an_export(window, project, out):
    app = window(project)
    app.click("Export…")
    app.click("start_button")
    app.choose_file(out)
    app.wait(lambda: len(list(out.rglob("*"))) > 10, "the first pictures")
    app.close()
    assert contents(out) == {}


def test_during_a_render(window, project, out):
    app = window(project)
    app.click("Render…")
    app.click("start_button")
    app.choose_file(out / "boxes.mp4")
    app.wait(lambda: any(path.stat().st_size for path in out.iterdir()), "the first frames")
    (out / "boxes.mp4").write_text(EARLIER)
    app.close()
    assert contents(out) == {"boxes.mp4": EARLIER}


@pytest.mark.parametrize("key", ["ctrl+o", "ctrl+l", "ctrl+comma", "ctrl+question"])
def test_with_a_dialog_open(window, key):
    app = window()
    app.find("Try the Demo")
    app.key(key)
    app.wait(lambda: len(app.windows()) > 1, "the dialog")
    app.close()


def open_tune(window, source):
    app = window(source)
    app.picture()
    app.click("Tune")
    app.wait_text("summary_label", "raw hit")
    return app


def test_during_a_scan(window, tmp_path):
    cv2.imwrite(str(tmp_path / "a.jpg"), load("building", 2400))
    app = open_tune(window, tmp_path / "a.jpg")
    app.click(app.find("factor_slider").all("GtkText")[0])
    app.key("ctrl+a")
    app.type("1.001")
    app.key("Return")
    app.find("cancel_button")
    app.close()


def test_during_a_sweep(window, project):
    before = run_cli("export", project, "--format", "cvat").stdout
    app = open_tune(window, project)
    app.click("Measure")
    app.click("sweep_button")
    app.find("LmpJobBar")
    app.close()
    assert run_cli("export", project, "--format", "cvat").stdout == before


def test_during_training(window, long_clip, tmp_path, out):
    boxes = mot_rows([(frame, SQUARE) for frame in range(LOOP * LOOPS // 10)])
    app = open_tune(window, make_project(tmp_path / "tracked.limpet", long_clip, boxes))
    app.click("Train")
    app.click("train_button")
    app.choose_file(out / "square.xml")
    app.wait_text("stage_table", r"(?m)^1$")
    app.close()
    # The stages that were complete are a cascade.
    assert set(contents(out)) == {"square.xml"}
    assert not cv2.CascadeClassifier(str(out / "square.xml")).empty()


@pytest.mark.slow
def test_while_the_kernels_compile(window, scene, tmp_path):
    cold = {"XDG_CACHE_HOME": str(tmp_path), "POCL_CACHE_DIR": str(tmp_path / "pocl")}
    app = window(scene, env=cold)
    app.drag(*where(0))
    app.find(re.compile("^Preparing the tracker"))
    app.close()
    draw_square(window(scene, env=cold))
