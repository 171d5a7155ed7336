"""The manual's examples work against an installed copy, which shows nothing but its interface."""
import os
import re
import shlex
import subprocess
import sys

import pytest

from api import binding
from install.tools import run
from support.programs import BUILD, ROOT
from ui.scene import SIDE, where

MANUAL = (ROOT / "docs/library.md").read_text()
needs_introspection = pytest.mark.skipif(binding.is_sanitized(), reason="the sanitized build has no introspection")


def examples(language):
    return re.findall(f"```{language}\n(.*?)```", MANUAL, re.DOTALL)


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("library")
    run("meson", "install", "-C", BUILD, "--no-rebuild", env={"DESTDIR": str(folder / "stage")})
    return next(folder.glob("stage/**/bin")).parent.rename(folder / "prefix")


@pytest.fixture(scope="module")
def library(prefix):
    return next(prefix.rglob("liblimpet-1.so"))


@pytest.fixture(scope="module")
def env(prefix, library):
    return {
        "PKG_CONFIG_PATH": str(library.parent / "pkgconfig"),
        "LD_LIBRARY_PATH": str(library.parent),
        "GI_TYPELIB_PATH": str(library.parent / "girepository-1.0"),
        "PYTHONPATH": ":".join(str(each.parent) for each in prefix.rglob("gi")),
    }


@pytest.fixture(scope="module")
def compile_c(prefix, library, env, tmp_path_factory):
    described = library.parent / "pkgconfig/limpet-1.pc"
    described.write_text(re.sub("^prefix=.*", f"prefix={prefix}", described.read_text()))
    flags = shlex.split(run("pkg-config", "--cflags", "--libs", "limpet-1", env=env))
    flags += ["-fsanitize=address,undefined"] * binding.is_sanitized()

    def make(source):
        program = tmp_path_factory.mktemp("program") / "program"
        program.with_suffix(".c").write_text(source)
        run("cc", "-std=c99", "-Wall", "-Wextra", "-Werror", program.with_suffix(".c"), "-o", program, *flags)
        return program

    return make


def read_centres(command, env, folder):
    """Of the rows that an example prints, or None where the target is lost."""
    done = subprocess.run(command, env={**os.environ, **env}, cwd=folder, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    rows = [line.split() for line in done.stdout.splitlines()]
    return [None if state == "lost" else (float(x) + float(w) / 2, float(y) + float(h) / 2)
            for x, y, w, h, state in rows]


def square_centres(first):
    return [pytest.approx((where(n)[0] + SIDE / 2, where(n)[1] + SIDE / 2), abs=2) for n in range(first, 20)]


def test_the_example_in_c(compile_c, env, square, tmp_path):
    [source] = examples("c")
    assert read_centres([compile_c(source), square], env, tmp_path) == square_centres(0)


@needs_introspection
def test_the_examples_in_python(env, square, face, tmp_path):
    short, csrt, finding = examples("python")
    assert len([line for line in short.splitlines() if line]) <= 10
    for source in (short, csrt):
        assert read_centres([sys.executable, "-c", source, square], env, tmp_path) == square_centres(1)
    centres = read_centres([sys.executable, "-c", finding, face], env, tmp_path)
    assert centres[-1] == pytest.approx((122, 100), abs=8)


def test_it_speaks_its_programs_language_from_its_own_domain(compile_c, prefix, env, locales):
    program = compile_c(r"""
        #include <limpet.h>
        #include <locale.h>
        int main (void) {
          g_autoptr (GError) error = NULL;
          setlocale (LC_ALL, "");
          limpet_detector_new ("", NULL, &error);
          g_print ("%s", error->message);
        }""")
    german = run("gettext", "-d", "limpet-1", "Name a class to find, such as face or person",
                 env={**locales("de"), "TEXTDOMAINDIR": str(prefix / "share/locale")})
    assert "Klasse" in german
    assert run(program, env={**env, **locales("de")}) == german
    assert run(program, env=env).startswith("Name a class")


def test_it_exports_its_headers_and_nothing_else(prefix, library):
    headers = "".join(path.read_text() for path in (prefix / "include/limpet-1").iterdir())
    code = re.sub(r"/\*.*?\*/", "", headers, flags=re.DOTALL)
    declared = set(re.findall(r"\b(limpet_\w+) \(", code))
    declared |= {f"{name}_get_type" for name in re.findall(r"G_DECLARE_FINAL_TYPE \(\w+, (\w+)", code)}
    assert set(run("nm", "-Dj", "--defined-only", library).split()) == declared
    assert set(re.findall(r"^ (\w+)@", (ROOT / "data/package/debian/liblimpet-1-0.symbols").read_text(),
                          re.MULTILINE)) == declared
    assert re.findall(r"(?i)\blmp\w*|\bcl_\w+|\bCL/", code) == []
    calls = {name.split("_", 2)[2] for name in declared if not re.search("_(type|copy|free|quark)$", name)}
    assert [call for call in calls if f"`{call}`" not in MANUAL] == []


def test_it_calls_nothing_that_belongs_to_its_program(library):
    """Code that the library links must include glib/gi18n-lib.h, or it asks the program's text domain."""
    called = {name.split("@")[0] for name in run("nm", "-Duj", library).split()}
    forbidden = (r"d?c?n?gettext|textdomain|setlocale|(g_)?(setenv|chdir)|umask|exit|av_log_set_\w+|gst_\w+|"
                 r"g_log_set_\w+|g_set_prgname|xmlCleanupParser")
    assert [name for name in called if re.fullmatch(forbidden, name)] == []
    assert re.findall(r"NEEDED.*(?:gtk|adwaita|soup)", run("readelf", "-d", library)) == []


@needs_introspection
def test_the_reference_pages_explain_every_parameter(prefix):
    pages = prefix / "share/doc/Limpet-1"
    assert "left edge" in (pages / "method.Tracker.add.html").read_text()
    calls = [page for kind in ("ctor", "method") for page in pages.glob(f"{kind}.*.html")]
    assert len(calls) > 30
    assert [page.name for page in calls if "No description available" in page.read_text()] == []
