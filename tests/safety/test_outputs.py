"""No output destroys anything, and a refusal comes before any file is touched."""
import os
import shlex
import shutil
import signal
import subprocess
import time

import pytest

from media.ffmpeg import ffmpeg
from support.programs import CLI, run_cli

BOX = "--box 20,30,60,60"
CASCADE = "--cascade lbp_frontalface"
PLAYED = "--pipeline 'filesrc location=v.mp4 ! decodebin'"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def crowded(folder):
    shutil.copy("v.limpet", "other.limpet")
    shutil.copy("v.mp4", "other.mp4")
    shutil.copy("v.limpet", "take.limpet")
    (folder / "a-2.target").write_text("someone’s")
    os.symlink("v.mp4", "link.txt")
    os.link("v.mp4", "same.mp4")
    os.mkdir("pics")
    ffmpeg("-i v.mp4 -frames:v 2 -start_number 0 pics/%06d.png")
    return folder


@pytest.mark.parametrize("command, status, cause", [
    ("track --demo --box 5000,5000,10,10 --record new.mp4", 2, "outside"),
    (f"track --demo {BOX} --record take.mp4", 2, "take.limpet: This file would be replaced"),
    (f"track --demo {BOX} --record v.mkv", 2, "v.limpet: This file would be replaced"),
    (f"track --demo {BOX} --record other.mp4 ", 2, "a recording replaces none"),
    (f"track {PLAYED} {BOX} --record v.mp4", 2, "being read"),
    (f"track {PLAYED} {BOX} --save-target v.mp4", 2, "being read"),
    (f"track --pipeline 'multifilesrc location=pics/%06d.png' {BOX} -o pics/000001.png", 2, "being read"),
    (f"track v.mp4 {BOX} --box 99,99,40,40 --save-target a.target", 1, "a-2.target: This file would be"),
    (f"track v.mp4 {BOX} -o link.txt", 1, "being read"),
    (f"track v.mp4 {BOX} --format csv -o other.limpet", 2, "A project takes no"),
    (f"track v.mp4 {BOX} -o no/such/folder.limpet", 1, "No such file"),
    (f"track v.mp4 {BOX} -o rows.csv --save-target no/such.target", 1, "No such file"),
    (f"track pics {BOX} -o pics/000001.png", 1, "being read"),
    ("export v.limpet --format csv -o other.limpet", 1, "This is a project"),
    ("export v.limpet --format csv -o v.limpet", 1, "being read"),
    ("export v.limpet --format csv -o v.mp4", 1, "being read"),
    ("export v.limpet --format cvat -o other.mp4", 1, "This is a video"),
    ("import boxes.in --video v.mp4 -o other.mp4", 1, "This is a video"),
    ("import boxes.in --video v.mp4 -o boxes.in", 1, "being read"),
    ("render v.limpet -o same.mp4", 1, "being read"),
    ("frame v.mp4 0 -o other.limpet", 1, "This is a project"),
    ("frame pics 0 -o pics/000001.png", 1, "being read"),
    ("frame pics 0 -o pics/0.png", 1, "being read"),
    ("smooth pics/000000.png -o pics/000000.png", 1, "being read"),
    (f"detect pics {CASCADE} --draw pics", 1, "being read"),
    (f"detect v.mp4 {CASCADE} --draw pics", 1, "This file would be replaced"),
    (f"detect v.mp4 {CASCADE} -o other.limpet", 1, "This is a project"),
    ("cascade train v.limpet -o v.mp4", 1, "being read"),
])
def test_refused_untouched(crowded, command, status, cause):
    before = contents(crowded)
    assert cause in run_cli(*shlex.split(command), status=status).stderr
    assert contents(crowded) == before


@pytest.mark.parametrize("command", [
    f"track v.mp4 {BOX} --to 1 -o v.limpet --save-target a.target",
    "export v.limpet --format csv -o rows.csv",
    "render v.limpet -o out.mp4",
    "frame v.mp4 0 -o a.png",
    f"detect v.mp4 {CASCADE} --to 1 --draw drawn",
])
def test_a_script_can_run_again(folder, command):
    run_cli(*command.split())
    first = contents(folder).keys()
    run_cli(*command.split())
    assert first <= contents(folder).keys()


def test_the_video_of_any_project_in_the_folder_stays(folder):
    shutil.copy("v.mp4", "other.mp4")
    run_cli("import", "boxes.in", "--video", "other.mp4", "-o", "mine.limpet")
    assert "video of the project" in run_cli("render", "v.limpet", "-o", "other.mp4", status=1).stderr


def test_a_recording_is_never_replaced(folder):
    run_cli("track", "--pipeline", "videotestsrc num-buffers=5", *BOX.split(), "--record", "take.mp4")
    os.remove("take.limpet")
    assert "This is a recording" in run_cli("render", "v.limpet", "-o", "take.mp4", status=1).stderr


def test_drafts_of_killed_programs_go_and_others_stay(folder):
    ffmpeg("-stream_loop 200 -i v.mp4 -c copy long.mp4")
    run_cli("import", "boxes.in", "--video", "long.mp4", "-o", "long.limpet")
    with subprocess.Popen([CLI, "render", "long.limpet", "-o", "out.mp4"]) as render:
        while not (drafts := [path for path in folder.glob(".limpet-draft-*") if is_begun(path)]):
            assert render.poll() is None
            time.sleep(0.01)
        render.send_signal(signal.SIGSTOP)
        run_cli("export", "v.limpet", "--format", "csv", "-o", "rows.csv")
        kept = drafts[0].exists()
        render.kill()
    run_cli("export", "v.limpet", "--format", "csv", "-o", "rows.csv")
    assert kept and not list(folder.glob(".limpet-draft-*"))


def is_begun(path):
    try:
        return path.stat().st_size > 0
    except FileNotFoundError:
        return False
