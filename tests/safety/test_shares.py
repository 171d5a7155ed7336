"""Work on a share that GNOME Files has mounted. LIMPET_TEST_SHARE names a real one, to use in place
of faults/stand-in-share.c."""
import os
import shutil
import tempfile
from pathlib import Path

import pytest

from faults.injector import preload
from support.programs import run_cli

REAL = os.environ.get("LIMPET_TEST_SHARE")


@pytest.fixture
def share(folder, monkeypatch):
    """A folder on the share, with a copy of v.limpet. Its video stays in the current folder."""
    (folder / "gvfs").mkdir()
    path = Path(tempfile.mkdtemp(dir=REAL or folder / "gvfs"))
    shutil.copyfile("v.limpet", path / "v.limpet")
    for name, value in preload("stand-in-share", STAND_IN_LOSES=folder / "loses").items():
        monkeypatch.setenv(name, "" if REAL and name == "LD_PRELOAD" else value)
    return path


def rows(project):
    return run_cli("export", project, "--format", "csv").stdout


def test_a_project_is_changed_replaced_and_restored(share):
    project = share / "v.limpet"
    first = rows(project)
    for each in project, "v.limpet":
        run_cli("import", "boxes.in", "--video", "v.mp4", "-o", each, "--add")
    second = rows(project)
    assert second == rows("v.limpet") != first

    run_cli("import", "boxes.in", "--video", "v.mp4", "-o", project)
    assert rows(project) == first
    run_cli("restore", project)
    assert rows(project) == second
    assert not list(share.rglob(".limpet-draft*"))


def test_other_outputs_are_as_on_a_disk(share, folder):
    (folder / "disk").mkdir()
    for place in share, share, folder / "disk":
        run_cli("export", share / "v.limpet", "--format", "csv", "-o", place / "rows.csv")
        run_cli("export", share / "v.limpet", "--format", "yolo", "-o", place / "set")
        run_cli("render", share / "v.limpet", "--to", 5, "-o", place / "out.mp4")
    files = [path.relative_to(folder / "disk") for path in (folder / "disk").rglob("*") if path.is_file()]
    assert len(files) > 8
    for name in files:
        assert (share / name).read_bytes() == (folder / "disk" / name).read_bytes(), name


def test_a_recording_and_its_project_are_whole(share, folder):
    source = "videotestsrc num-buffers=10 ! video/x-raw,width=160,height=120"
    run_cli("track", "--pipeline", source, "--box=40,40,40,40", "--record", share / "take.mkv",
            "-o", share / "log.csv")
    assert rows(share / "take.limpet").count("\n") == (share / "log.csv").read_text().count("\n") == 11
    assert '"frames": 10' in run_cli("info", shutil.copyfile(share / "take.mkv", folder / "take.mkv")).stdout


@pytest.mark.skipif(REAL is not None, reason="a real server cannot be made to lose data")
def test_an_upload_that_is_cut_short_replaces_nothing(share, folder):
    (share / "rows.csv").write_text("earlier\n")
    before = {path.name: path.read_bytes() for path in share.iterdir()}
    (folder / "loses").touch()
    run_cli("export", "v.limpet", "--format", "csv", "-o", share / "rows.csv", status=1)
    run_cli("import", "boxes.in", "--video", "v.mp4", "-o", share / "v.limpet", "--add", status=1)
    assert {path.name: path.read_bytes() for path in share.iterdir()} == before


def test_what_another_computer_is_writing_is_left_alone(share):
    (share / ".limpet-draft-abcdef").write_text("half")
    (share / "v.limpet-journal").write_text("old pages")
    run_cli("export", "v.limpet", "--format", "csv", "-o", share / "rows.csv")
    for command in ("export", "--format", "csv"), ("import", "boxes.in", "--video", "v.mp4", "-o"):
        assert "Another computer" in run_cli(*command, share / "v.limpet", status=1).stderr
    assert (share / ".limpet-draft-abcdef").exists() and (share / "v.limpet-journal").exists()
