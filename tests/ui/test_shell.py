"""Track's boxes as the project's tracks, playing, reopening, finished exports and the window's flags."""
import re
import shutil
import subprocess

import pytest
from pytest import approx

from annotation.files import cvat_box, make_project, mot_rows
from support.programs import WINDOW, run_cli
from ui.scene import SIDE, where
from ui.test_annotate import rows, square
from ui.test_drawing import wait_rows
from ui.test_find import video  # noqa: F401


def go_to(app, text, frame):
    app.key("ctrl+g")
    app.settled("position_entry")
    app.type(text)
    app.key("Return")
    app.wait_gone("position_entry")
    app.wait_frame(frame)


def boxes(project, track):
    return {int(row["frame"]): float(row["x"]) for row in rows(project) if row["id"] == str(track) and row["x"]}


def unnamed(app):
    (project,) = app.home.glob(".local/share/limpet/unnamed/*.limpet")
    return project


def test_what_track_follows_is_kept_and_comes_back(window, scene):
    app = window(scene)
    go_to(app, "0:01.000", 30)
    assert app.text("time_label") == "0:01.000 / 0:05"
    app.drag(*where(30))
    app.wait_text("state_label", "Tracked")
    app.find("Unnamed project")
    app.key("greater")
    app.wait_text("speed_label", "^2×$")
    app.key("shift+space")
    app.wait_frame(0)
    go_to(app, "30", 30)
    app.wait_text("state_label", "Tracked")
    app.key("--delay", "0", *["Right"] * 10)
    app.wait_frame(40)

    # A slip that is removed leaves nothing behind, and closing asks nothing.
    app.drag(20, 20, 80, 70)
    wait_rows(app, 2)
    app.wait(lambda: app.all("LmpTargetRow")[1].selected)
    app.key("Delete")
    app.find("Removed target 2")
    app.close()
    assert {row["id"] for row in rows(unnamed(app))} == {"1"}
    assert boxes(unnamed(app), 1) == approx({frame: where(frame)[0] for frame in range(41)}, abs=6)

    app = window(scene)
    app.find("Your unnamed tracks are back")
    app.wait_text("hint_label", "Click a box of the project")
    app.click("Start Afresh")
    app.wait_gone("hint_label")
    app.key("ctrl+z")
    app.find("hint_label")


def test_the_projects_tracks_are_followed_on_and_lose_nothing(window, scene, tmp_path):
    keys = "".join(cvat_box(frame, square(frame)) for frame in (0, 1, 2)) + cvat_box(3, square(3), outside=1)
    track = 4
    document = f'<annotations><track id="{track}" label="cat" name="Tom &amp;">{keys}</track></annotations>'
    project = make_project(tmp_path / "p.limpet", scene, document)
    before = boxes(project, track)
    app = window(project)
    app.find("LmpAnnotateView")
    app.key("alt+1")
    go_to(app, "2", 2)
    app.click_frame(where(2)[0] + SIDE / 2, 120)
    app.find(f"Target {track}, Tracked")
    app.wait_text("track_name_label", "^Tom &$")
    app.key(*["Right"] * 4)
    app.wait_frame(6)
    app.wait(lambda: sorted(boxes(project, track)) == list(range(7)), "the track to go on")
    app.key("ctrl+z")
    app.wait(lambda: boxes(project, track) == before, "the undo")
    app.key("ctrl+shift+z")

    app.drag(20, 20, 80, 70)
    app.find(f"Target {track + 1}, Tracked")
    app.key("shift+Delete")
    app.find(re.compile("1 track stays in the project"))
    app.close()
    assert {int(row["id"]) for row in rows(project)} == {track}
    after = boxes(project, track)
    assert len(after) == 7 and {frame: after[frame] for frame in before} == before


def test_a_video_offers_its_project_and_an_export_its_folder(window, scene, tmp_path):
    clip = shutil.copy(scene, tmp_path / "walk.mp4")
    make_project(tmp_path / "other.limpet", scene, mot_rows([(0, square(0))]))
    make_project(tmp_path / "client.limpet", clip, mot_rows([(n, square(n)) for n in range(3)]))
    programs = tmp_path / "home/.local/share/applications"
    programs.mkdir(parents=True)
    (tmp_path / "files").write_text(f'#!/bin/sh\necho "$1" > {tmp_path}/opened\n')
    (programs / "files.desktop").write_text(
        f"[Desktop Entry]\nType=Application\nName=Files\nExec=sh {tmp_path}/files %f\nMimeType=inode/directory\n"
    )
    (programs / "mimeapps.list").write_text("[Default Applications]\ninode/directory=files.desktop\n")
    (tmp_path / "set").mkdir()

    app = window(clip)
    app.find("This video has a project, “client.limpet”")
    app.click("Open Project")
    app.click("Export…")
    app.click("start_button")
    app.choose_file(tmp_path / "set")
    app.find("“set” is ready")
    files = sum(path.is_file() for path in (tmp_path / "set").rglob("*"))
    app.find(f"1 track, 3 boxes, 3 frames, {files} files")
    app.click("Open Folder")
    app.wait(lambda: (tmp_path / "opened").exists() and (tmp_path / "opened").read_text() == f"{tmp_path}/set\n")


@pytest.mark.slow
def test_a_project_reopens_where_it_was_left_however_it_is_opened(window, scene, tmp_path):
    clip = shutil.copy(scene, tmp_path / "walk.mp4")
    (tmp_path / "elsewhere").mkdir()
    project = make_project(tmp_path / "elsewhere/p.limpet", clip, mot_rows([(n, square(n)) for n in range(60)]))
    app = window(project)
    app.find("LmpAnnotateView")
    app.key("Down")
    go_to(app, "20", 20)
    app.key("ctrl+w")
    app.click("p.limpet")
    app.wait_frame(20)
    app.find("name_entry")
    go_to(app, "30", 30)
    app.close()

    app = window(clip)
    app.click("Open Project")
    app.wait_frame(30)
    go_to(app, "40", 40)
    app.close()

    app = window(project)
    app.wait_frame(40)
    app.find("name_entry")
    app.key("ctrl+r")
    app.click("start_button")
    app.choose_file(tmp_path / "out.mp4")
    app.find("1 track, 150 frames")
    app.find("Open Folder")


def test_the_flags_start_targets_that_keep_clear_of_the_projects_ids(window, video, tmp_path):  # noqa: F811
    project, target = tmp_path / "p.limpet", tmp_path / "face.target"
    run_cli("track", video, "--box", "30,40,70,70", "--to", 2, "--save-target", target, "-o", project)
    app = window(project, "--target", target, "--auto-start")
    app.wait_text("choice_label", "Faces")
    app.find("Target 3, Tracked")
    app.wait(lambda: boxes(project, 2), "the saved target to become a track")
    assert not app.all(re.compile("^Target 1"))

    # A found face is no track, so Annotate takes its id.
    app.key("alt+2")
    app.drag(120, 10, 160, 30, hold="shift")
    app.wait_text("state_label", "Hand-placed")
    app.key("alt+1")
    app.find("Target 4, Tracked")
    assert not app.all(re.compile("^Target 3"))
    app.key("Right", "Right")
    app.wait_frame(2)
    app.close()
    assert boxes(project, 3) == approx({0: 120}, abs=2) and not boxes(project, 4)


@pytest.mark.parametrize(
    "flags",
    [["--find", "unicorn"], ["--find", "person"], ["--auto-start", "--cascade", "none"], ["--min-score", "0.5"]],
)
def test_wrong_flags_get_the_terminals_answer(scene, flags):
    said = subprocess.run([WINDOW, scene, *flags], capture_output=True, text=True)
    expected = run_cli("track", scene, *flags, status=said.returncode).stderr
    assert said.returncode != 0 and said.stderr == re.sub("limpet-cli(?=:)|limpet-cli track", "limpet", expected)
