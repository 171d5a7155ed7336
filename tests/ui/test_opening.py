"""Opening things, good and bad."""
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from faults.injector import faulty
from support.programs import WINDOW
from ui.driver import move_to
from ui.scene import draw_square, where

ODD_NAME = "video_1 #50% <b>&amp.mp4"


def test_a_file_opens_by_dialog_and_is_remembered(window, scene, tmp_path):
    clip = shutil.copy(scene, tmp_path / ODD_NAME)
    app = window()
    app.click("Open File…")
    app.choose_file(clip)
    app.wait_frame(0)
    assert app.text("name_label") == ODD_NAME
    app.key("ctrl+q")
    app.wait_exit()

    app = window()
    app.click(ODD_NAME)
    app.wait_frame(0)
    app.key("ctrl+w")
    app.find("Try the Demo")
    app.choose("Cameras, Streams and Recent Files", ODD_NAME)
    app.wait_frame(0)
    app.close()

    clip.unlink()
    app = window()
    app.find("Try the Demo")
    assert not app.all(ODD_NAME)


def test_a_recent_file_is_not_replaced_under_the_pointer(window, scene):
    app = window(scene)
    app.wait_frame(0)
    app.close()

    app = window()
    app.xdotool(*move_to(app.settled(scene.name).point()))
    recent = app.home / ".local/share/recently-used.xbel"
    recent.write_text(recent.read_text().replace(scene.name, "gone.mp4"))
    time.sleep(1)  # Nothing on the screen shows when GTK has noticed the change.
    assert app.all(scene.name)
    app.xdotool(*move_to(app.find("Try the Demo").point()))
    app.wait_gone(scene.name)


def test_a_file_opens_by_drop(window, scene, tmp_path):
    clip = shutil.copy(scene, tmp_path / "vidéo #1 50% (a).mp4")
    app = window()
    x, y = map(round, app.settled("LmpStartPage").point(0.2, 0.5))
    app.xdotool("mousemove", 50, 50)
    command = [sys.executable, Path(__file__).with_name("drag_source.py"), clip]
    with subprocess.Popen(command, env=app.env, stdout=subprocess.PIPE, text=True) as source:
        try:
            assert source.stdout.readline() == "ready\n"

            def drop():
                app.xdotool("mousemove", 50, 50, "mousedown", 1)
                for step in range(1, 11):
                    app.xdotool("mousemove", 50 + (x - 50) * step // 10, 50 + (y - 50) * step // 10, "sleep", 0.05)
                app.xdotool("mouseup", 1, "sleep", 0.3)
                return app.all("name_label")

            app.wait(drop, "the drop")
        finally:
            source.kill()
    assert app.text("name_label") == clip.name
    app.wait_frame(0)


def test_the_demo_tracks_by_itself(window):
    app = window()
    app.click("Try the Demo")
    app.wait_text("state_label", "Tracked")
    app.wait_text("pace_label", r"\d+ fps · \d+ ms delay")


def test_a_bad_file_gets_a_banner_and_the_open_one_stays(window, scene, tmp_path):
    app = window(tmp_path / ("long\nname" * 20) / ("folder" * 40) / "missing.mp4")
    assert len(app.wait_text("error_label", "missing.mp4: ").string) <= 401
    app.find("Try the Demo")

    app.key("ctrl+o")
    app.choose_file(scene)
    app.wait_frame(0)
    app.wait_gone("error_label")

    notes = tmp_path / "<notes> & more.mp4"
    notes.write_text("This is no video.\n" * 50)
    app.key("ctrl+o")
    app.choose_file(notes)
    app.wait_text("error_label", "<notes> & more.mp4")
    assert app.text("name_label") == scene.name
    app.click("Dismiss")
    app.wait_gone("error_label")


def test_a_missing_codec_is_named(window, scene, tmp_path):
    (tmp_path / "a.mp4").write_bytes(scene.read_bytes().replace(b"avc1", b"zzzz"))
    window(tmp_path / "a.mp4").wait_text("error_label", "cannot decode its “zzzz”")


def test_without_opencl_the_picture_still_plays(window, scene, tmp_path):
    (tmp_path / "no-drivers").mkdir()
    app = window(scene, env={"OCL_ICD_VENDORS": str(tmp_path / "no-drivers"), "OCL_ICD_FILENAMES": ""})
    app.wait_text("status_label", "pocl-opencl-icd")
    app.key("Right")
    app.wait_frame(1)
    assert app.text("device_label") == "Not tracking"
    app.drag(*where(1))
    app.find("Nothing can be tracked")
    assert not app.all("error_label")


def test_after_a_failure_of_the_device_the_picture_plays_and_tracking_can_start_again(window, scene, tmp_path):
    app = window(scene, env=faulty(LIMPET_FAULT_FILE=tmp_path / "fail"))
    draw_square(app)
    (tmp_path / "fail").touch()
    app.key("Right")
    app.wait_text("status_label", "^Nothing can be tracked.*(OpenCL|too little memory)")
    app.key("Right")
    app.wait_frame(2)

    app.click("Try Again")
    app.wait_gone("status_label")
    app.wait_frame(2)
    app.drag(*where(2))
    app.find("Target 2, Tracked")


@pytest.mark.slow
def test_the_window_works_while_the_kernels_compile(window, scene, tmp_path):
    app = window(scene, env={"XDG_CACHE_HOME": str(tmp_path), "POCL_CACHE_DIR": str(tmp_path / "pocl")})
    app.wait_frame(0)
    app.drag(*where(0))
    app.key("Right")
    app.wait(lambda: {"Frame 1", "Waiting", "Preparing the tracker…"} <= set(app.shown().split("\n")))
    app.wait_text("state_label", "Tracked")


@pytest.mark.parametrize(
    "args, status, words",
    [(["--nonsense"], 2, "--nonsense"), (["a.mp4", "--demo"], 2, "only one"), (["--demo"], 1, "no display")],
)
def test_failures_in_the_terminal(args, status, words):
    done = subprocess.run([WINDOW, *args], env={"GDK_BACKEND": "x11"}, capture_output=True, text=True)
    assert done.returncode == status
    assert words in done.stderr and done.stderr.count("\n") == 1
