import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from annotation.files import export_boxes, make_project, make_video
from media.ffmpeg import ffmpeg
from support.programs import run_cli

SAMPLES = Path(__file__).parent / "versions"


@pytest.fixture
def project(video, tmp_path):
    """a/projects/p.limpet, of a/clip.mp4."""
    (tmp_path / "a/projects").mkdir(parents=True)
    return make_project(tmp_path / "a/projects/p.limpet", shutil.copy(video, tmp_path / "a"), "1,2,30,40\n")


def export_pictures(project, *options, status=0):
    return run_cli("export", project, "--format", "voc", "-o", project.parent, *options, status=status).stderr


def change(project, sql):
    with closing(sqlite3.connect(project)) as database:
        database.executescript(sql)


def test_every_version_has_a_sample_that_opens(project, tmp_path):
    with closing(sqlite3.connect(project)) as database:
        (current,) = database.execute("PRAGMA user_version").fetchone()
    for version in range(1, current + 1):
        sample = shutil.copy(SAMPLES / f"{version}.limpet", tmp_path)
        assert run_cli("export", sample, "--format", "cvat").stdout == (SAMPLES / f"{version}.xml").read_text()


def test_format_1_is_migrated_and_kept(project, tmp_path):
    columns = {"track": "left_visible turns", "mark": "angle covered dispute",
               "video": "stamp stem sizes_vary unfinished pixel_aspect"}
    for table, names in columns.items():
        change(project, "".join(f"ALTER TABLE {table} DROP COLUMN {name};" for name in names.split()))
    tables = "thumbnail attribute choice series kept calibration workspace hidden locked"
    change(project, "PRAGMA user_version = 1;" + "".join(f"DROP TABLE {name};" for name in tables.split()))
    old = project.read_bytes()
    export_pictures(project)
    ffmpeg("-i {} -vf negate {}", tmp_path / "a/clip.mp4", tmp_path / "other.mp4")
    assert "different picture" in export_pictures(project, "--video", tmp_path / "other.mp4", status=1)
    assert project.read_bytes() == old

    run_cli("import", project.with_suffix(".in"), "--video", tmp_path / "a/clip.mp4", "-o", project, "--add")
    assert export_boxes(project) == [(0, (1, 2, 30, 40))] * 2
    assert [path.read_bytes() for path in project.parent.glob(".p.limpet.versions/*")] == [old]
    with closing(sqlite3.connect(project)) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (2,)
        assert database.execute("SELECT count(*) FROM thumbnail").fetchone() > (5,)


def test_moved_with_its_video_or_alone(project, tmp_path):
    (tmp_path / "a").rename(tmp_path / "b")
    export_pictures(tmp_path / "b/projects/p.limpet")
    (tmp_path / "b").rename(tmp_path / "a")
    export_pictures(project.rename(tmp_path / "p.limpet"))
    (tmp_path / "a/clip.mp4").rename(tmp_path / "clip.mp4")
    export_pictures(tmp_path / "p.limpet")


def test_video_moved_alone(project, tmp_path):
    moved = (tmp_path / "a/clip.mp4").rename(tmp_path / "renamed.mp4")
    assert "--video" in export_pictures(project, status=1)
    assert export_boxes(project) == [(0, (1, 2, 30, 40))]
    export_pictures(project, "--video", moved)
    wrong = make_video(tmp_path / "other.mp4", frames=100)
    assert "100 frames" in export_pictures(project, "--video", wrong, status=1)


def test_a_newer_format_is_refused_untouched(project, video):
    change(project, "PRAGMA user_version = 99")
    before = project.read_bytes()
    assert "newer" in run_cli("export", project, "--format", "csv", status=1).stderr
    source = project.with_suffix(".in")
    for options in [], ["--add"]:
        assert "newer" in run_cli("import", source, "--video", video, "-o", project, *options, status=1).stderr
    assert project.read_bytes() == before


@pytest.mark.parametrize("sql", [
    "DROP TABLE mark", "UPDATE mark SET kind = 9", "UPDATE mark SET frame = -1", "DELETE FROM video",
    "UPDATE track SET class = 5", "DELETE FROM track", "UPDATE mark SET x = 9e999",
    "UPDATE mark SET x = '1,5'", "UPDATE mark SET frame = 0.5", "UPDATE mark SET w = -1",
    "UPDATE mark SET confidence = 2", "UPDATE thumbnail SET cells = 'x'",
    "UPDATE video SET stem = '../a-01234567'", "UPDATE mark SET covered = 2",
    "INSERT INTO series VALUES (1, 0, 'undeclared', 0, 'x')", "INSERT INTO kept VALUES (1, '<a>')",
])
def test_damaged_tables(project, sql):
    change(project, sql)
    assert "damaged" in run_cli("export", project, "--format", "csv", status=1).stderr


def test_other_files(project, video):
    project.write_bytes(project.read_bytes()[:9000])
    cases = [(project, "damaged"), (video, "not a Limpet project"), (project.with_name("x"), "No such file")]
    for path, cause in cases:
        said = run_cli("export", path, "--format", "csv", status=1).stderr
        assert str(path) in said and cause in said
