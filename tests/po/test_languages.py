"""Words for people follow the language. What programs read is the same bytes in all."""
import gettext
import shutil
import subprocess

import pytest

from media.ffmpeg import ffmpeg
from support.programs import BUILD, CLI, ROOT, run_cli

LANGUAGES = (ROOT / "po/LINGUAS").read_text().split()
TRACK = "track ../clip.mp4 --box 130.5,96,48,48"
DETECT = "detect ../clip.mp4 --cascade lbp_frontalface --scale-factor 1.3 --to 0"
SWEEP = "sweep ../a.limpet --cascade lbp_frontalface --frames 1"
# The target leaves on the way, so that the rows have each state.
SCRIPT = [
    "info ../clip.mp4",
    f"{TRACK} --save-target a.target",
    f"{TRACK} --format jsonl --set caution=0.5",
    f"{TRACK} -o ../a.limpet",
    *(f"export ../a.limpet --format {name}" for name in "csv jsonl boxes mot cvat coco mlt".split()),
    *(f"export ../a.limpet --format {name} --every 10 -o {name}" for name in "yolo voc opencv".split()),
    "export ../a.limpet --format mot-gt --pictures -o mot",
    "evaluate ../a.limpet ../a.limpet",
    f"{DETECT} --stages",
    f"{DETECT} --explain 130,96,48,48",
    SWEEP,
    "cascade list",
    "cascade info lbp_frontalface",
    "cascade convert eye a.xml",
]


@pytest.fixture(scope="module")
def run_script(awkward, tmp_path_factory):
    """Gives what the script prints and writes in an environment."""
    folder = tmp_path_factory.mktemp("languages")
    ffmpeg("-i {} -frames:v 50 {}", awkward / "leave.mp4", folder / "clip.mp4")

    def run(env):
        work = folder / "work"
        work.mkdir()
        results = {
            line: subprocess.check_output(["env", *map("=".join, env.items()), CLI, *line.split()], cwd=work)
            for line in SCRIPT
        }
        results[SWEEP] = results[SWEEP].splitlines()[0]  # its rows hold timings
        results |= {str(path.relative_to(work)): path.read_bytes() for path in work.rglob("*") if path.is_file()}
        shutil.rmtree(work)
        return results

    return run


@pytest.fixture(scope="module")
def english(run_script):
    return run_script({})


@pytest.mark.parametrize("language", LANGUAGES)
def test_messages_are_translated(locales, language):
    catalogue = gettext.translation("limpet", BUILD / "po", [language])
    message = "%s: the folder has no pictures"
    done = run_cli("info", ROOT / "po", status=1, env=locales(language))
    assert catalogue.gettext(message) != message
    assert done.stderr == f"limpet-cli: {catalogue.gettext(message) % (ROOT / 'po')}\n"


@pytest.mark.parametrize(
    "language", [LANGUAGES[0], *(pytest.param(name, marks=pytest.mark.slow) for name in LANGUAGES[1:])]
)
def test_output_for_programs_is_the_same_bytes(run_script, english, locales, language):
    results = run_script(locales(language))
    assert b",lost\n" in english[SCRIPT[1]] and results.keys() == english.keys()
    assert [name for name in english if results[name] != english[name]] == []
