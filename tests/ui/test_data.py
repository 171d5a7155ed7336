"""The files that describe the program to the desktop and to translators."""
import subprocess

from support.programs import BUILD, ROOT


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_desktop_file_is_valid():
    assert run("desktop-file-validate", BUILD / "data/app.limpet.Limpet.desktop") == ""


def test_the_appstream_data_is_valid():
    run("appstreamcli", "validate", "--no-net", BUILD / "data/app.limpet.Limpet.metainfo.xml")


def test_projects_have_a_file_type(tmp_path):
    (tmp_path / "mime/packages").mkdir(parents=True)
    (tmp_path / "mime/packages/limpet.xml").symlink_to(ROOT / "data/app.limpet.Limpet.mime.xml")
    run("update-mime-database", tmp_path / "mime")
    assert "application/x-limpet-project:*.limpet" in (tmp_path / "mime/globs2").read_text()


def test_every_file_with_text_is_listed_for_translators():
    listed = (ROOT / "po/POTFILES").read_text()
    assert listed == run(ROOT / "po/list-sources.sh"), "run po/list-sources.sh > po/POTFILES"
