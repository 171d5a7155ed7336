"""An installed Limpet does its job from where it was put."""
import os
import shutil

import pytest

from faults.injector import stand_in_gpu
from install.tools import APP_ID, run
from support.programs import BUILD, ROOT
from ui import driver
from ui.scene import SIDE, make_clip, where


def stage(folder):
    """As a packager does: installs under DESTDIR, moves the files, and compiles the schema afterwards."""
    run("meson", "install", "-C", BUILD, "--no-rebuild", env={"DESTDIR": str(folder / "stage")})
    prefix = next(folder.glob("stage/**/bin")).parent.rename(folder / "my prefix")
    run("glib-compile-schemas", "--strict", prefix / "share/glib-2.0/schemas")
    return prefix


def build_afresh(folder):
    """As a user does, from a copy of the sources that lacks the tests and is then removed."""
    source, prefix = folder / "my source", folder / "my prefix"
    shutil.copytree(ROOT, source, ignore=lambda at, names: [
        name for name in names if at == str(ROOT) and name.startswith(("build", "tests", "."))
    ])
    run("meson", "setup", source / "build", source, f"--prefix={prefix}", "-Dtests=false", "--buildtype=plain")
    run("meson", "install", "-C", source / "build")
    shutil.rmtree(source)
    assert f"{APP_ID}.desktop" in (prefix / "share/applications/mimeinfo.cache").read_text()
    assert "*.limpet" in (prefix / "share/mime/globs2").read_text()
    return prefix


@pytest.fixture(scope="module", params=[stage, pytest.param(build_afresh, marks=pytest.mark.slow)])
def prefix(request, tmp_path_factory):
    return request.param(tmp_path_factory.mktemp("install"))


@pytest.fixture(scope="module")
def scene(tmp_path_factory):
    return make_clip(tmp_path_factory.mktemp("scene") / "scene.mp4")


def test_everything_is_installed(prefix):
    assert sorted(os.listdir(prefix / "bin")) == ["limpet", "limpet-cli"]
    wanted = [
        f"applications/{APP_ID}.desktop", f"metainfo/{APP_ID}.metainfo.xml", f"mime/packages/{APP_ID}.xml",
        f"icons/hicolor/scalable/apps/{APP_ID}.svg", f"icons/hicolor/symbolic/apps/{APP_ID}-symbolic.svg",
        "man/man1/limpet.1", "man/man1/limpet-cli.1", "doc/limpet/README.md", "doc/limpet/docs/first-steps.md",
        "doc/limpet/html/index.html", "doc/limpet/html/tuning.html", "doc/limpet/html/images/window.png",
        "bash-completion/completions/limpet", "bash-completion/completions/limpet-cli",
        *(f"locale/{po.stem}/LC_MESSAGES/limpet.mo" for po in (ROOT / "po").glob("*.po")),
    ]
    assert [name for name in wanted if not (prefix / "share" / name).is_file()] == []


def test_the_terminal_tracks(prefix, scene):
    x, y = where(0)[:2]
    box = f"{x},{y},{SIDE},{SIDE}"
    lines = run(prefix / "bin/limpet-cli", "track", scene, "--box", box, "--to", 20, "--format", "boxes").split()
    assert [float(each) for each in lines[20].split(",")] == pytest.approx([*where(20)[:2], SIDE, SIDE], abs=4)


def test_a_gpu_is_checked(prefix, tmp_path):
    assert "cannot compile" in run(prefix / "bin/limpet-cli", "devices", env=stand_in_gpu(tmp_path, "refuse:"))


def test_it_is_translated_also_through_a_link(prefix, locales, tmp_path):
    (tmp_path / "link").symlink_to(prefix / "bin/limpet-cli")
    assert "Geräte" in run(tmp_path / "link", "--help", env=locales("de"))
    assert "Comment[de]=" in (prefix / f"share/applications/{APP_ID}.desktop").read_text()


def test_the_window_tracks_in_german(prefix, scene, locales, tmp_path, monkeypatch, request):
    monkeypatch.setattr(driver, "WINDOW", prefix / "bin/limpet")
    display = driver.Display()
    request.addfinalizer(display.close)
    app = driver.Window(display, tmp_path / "home", scene, env=locales("de"))
    request.addfinalizer(app.discard)
    app.drag(*where(0))
    app.wait_text("state_label", "Verfolgt")
    app.close()
    assert "window-size" in (app.home / ".config/limpet/settings.ini").read_text()
