"""The files that describe the programs to the desktop, each through its usual validator."""
import re
import shutil
import subprocess
import sys
import xml.etree.ElementTree as ET
from pathlib import Path

import pytest

from install.tools import APP_ID, run
from support.programs import BUILD, ROOT, run_cli

DATA = BUILD / "data"


def test_the_desktop_file_is_valid():
    assert run("desktop-file-validate", DATA / f"{APP_ID}.desktop") == ""


def test_the_appstream_data_is_valid_and_names_this_release():
    path = DATA / f"{APP_ID}.metainfo.xml"
    done = subprocess.run(["appstreamcli", "validate", "--no-net", path], capture_output=True, text=True)
    # AppStream 1.0 asks for a home page, and Limpet has none.
    faults = re.findall(r"^[EW]: \S+ (\S+)", done.stdout, re.MULTILINE)
    assert done.returncode == 0 or faults == ["url-homepage-missing"], done.stdout
    assert ET.parse(path).find("releases/release").get("version") == run_cli("--version").stdout.split()[1]


@pytest.mark.parametrize("name, side", [(APP_ID, 128), (f"{APP_ID}-symbolic", 16)])
def test_icons_load_as_gtk_loads_them(name, side):
    script = """if True:
        import gi, sys
        gi.require_version("GdkPixbuf", "2.0")
        from gi.repository import GdkPixbuf
        icon = GdkPixbuf.Pixbuf.new_from_file(sys.argv[1])
        print(icon.get_width(), icon.get_height(), sum(map(bool, icon.get_pixels()[3::4])))"""
    width, height, painted = map(int, run(sys.executable, "-c", script, ROOT / f"data/icons/{name}.svg").split())
    assert width == height == side and painted > side * side / 4


def test_the_icon_theme_has_every_icon_that_the_window_names():
    sources = "".join(path.read_text() for kind in ("c", "ui") for path in ROOT.glob(f"ui/**/*.{kind}"))
    named = set(re.findall(r"[\">]([a-z][a-z0-9-]+-symbolic)[\"<]", sources))
    known = {path.name.split(".")[0] for path in Path("/usr/share/icons/Adwaita").rglob("*-symbolic.*")}
    assert named and named - known - {"emblem-system-symbolic"} == set()  # GTK brings that one


def test_a_project_is_known_by_its_name_and_by_its_content(tmp_path):
    packages = tmp_path / "mime/packages"
    packages.mkdir(parents=True)
    shutil.copy(DATA / f"{APP_ID}.xml", packages)
    env = {"XDG_DATA_HOME": str(tmp_path)}
    assert run("update-mime-database", packages.parent, env=env) == ""

    (tmp_path / "a.limpet").write_text("by name")
    shutil.copy(ROOT / "tests/annotation/versions/1.limpet", tmp_path / "project")
    run("sqlite3", tmp_path / "other", "create table t (c)")

    def is_project(name):
        return "application/x-limpet-project" in run("gio", "info", "-a", "standard::*", tmp_path / name, env=env)

    assert [is_project(name) for name in ("a.limpet", "project", "other")] == [True, True, False]


@pytest.mark.parametrize("program", ["limpet", "limpet-cli"])
def test_man_pages_format_without_a_warning(program):
    page = DATA / f"{program}.1"
    assert run("groff", "-man", "-ww", "-Tutf8", "-z", page) == ""
    assert f'"{program} - ' in run("lexgrog", page)
