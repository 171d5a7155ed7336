"""The man pages, the manual and bash's completion agree with what the programs say under --help."""
import os
import re
import shlex
import subprocess

import pytest

from install.tools import get_help, list_below, list_commands, list_flags, run
from support.programs import BUILD, CLI, ROOT, run_cli

# As readline does, the line is split at spaces and around "=", and the last word is completed.
COMPLETE = """
source /usr/share/bash-completion/bash_completion
source "$1"
cd "$2"
COMP_LINE=$3 COMP_POINT=${#3} COMP_WORDS=("${@:4}") COMP_CWORD=$(($# - 4))
compopt() { :; }
_limpet "$4" || true
printf '%s\\n' "${COMPREPLY[@]}"
"""


def complete(line, folder="/"):
    words = re.findall(r"=|[^ =]+|(?<= )$", line)
    env = {"PATH": f"{BUILD / 'app'}:{os.environ['PATH']}"}
    offers = run("bash", "-c", COMPLETE, "bash", ROOT / "data/completion.sh", folder, line, *words, env=env)
    return set(offers.splitlines()) - {""}


def get_flags(program):
    return {"--version"}.union(*(list_flags(get_help(command)) for command in list_commands(program)))


@pytest.mark.parametrize("program", ["limpet", "limpet-cli"])
def test_a_man_page_has_every_command_and_flag_and_no_other(program):
    page = run("groff", "-man", "-Tascii", "-P-cbou", "-rLL=999n", BUILD / f"data/{program}.1")
    headings = "\n".join(re.findall(r"^ +(?:-., )?--\S+", page, re.MULTILINE))
    assert list_flags(page) == list_flags(headings) | {"--version"} == get_flags(program)
    for command in set(list_commands(program)) - {program}:
        assert re.search(rf"^   {command.removeprefix(program + ' ')}\b", page, re.MULTILINE), command


def test_the_manual_has_every_command_and_flag_and_no_other():
    page = (ROOT / "docs/command-line.md").read_text()
    assert list_flags(re.sub(r"\]\(.*?\)", "", page)) == get_flags("limpet") | get_flags("limpet-cli")
    for command in list_commands("limpet-cli"):
        assert f"| `{command.removeprefix('limpet-cli ')}" in page


def test_the_manual_has_no_broken_link_and_no_forgotten_page():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    for page in pages:
        for name, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / name if name else page
            assert target.exists(), f"{page.name}: {name}"
            if anchor:
                titles = re.findall(r"^#+ (.*)", target.read_text().lower(), re.MULTILINE)
                anchors = [re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles]
                assert anchor in anchors, f"{page.name}: {name}#{anchor}"
    assert [page.name for page in pages[1:] if f"(docs/{page.name})" not in pages[0].read_text()] == []


def test_the_examples_under_help_are_valid_usage(tmp_path):
    examples = [get_help(command).strip().splitlines()[-1] for command in list_commands("limpet-cli")]
    examples = [shlex.split(line) for line in examples if line.startswith("  limpet-cli ")]
    assert len(examples) > 10
    for words in examples:
        done = subprocess.run([CLI, *words[1:]], cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode in (0, 1), done.stderr


@pytest.mark.slow
def test_the_first_steps_print_what_the_page_shows(tmp_path, monkeypatch):
    page = (ROOT / "docs/first-steps.md").read_text()
    monkeypatch.chdir(tmp_path)
    printed = [run_cli(*shlex.split(line)).stdout for line in re.findall(r"^limpet-cli (.*)", page, re.MULTILINE)]
    shown = re.search(r"^frame,time.*\n.*\n", page, re.MULTILINE)[0]
    assert any(text.startswith(shown) for text in printed)
    assert {"first.png", "hidden.mp4", "dataset", "hits.png"} < set(os.listdir())


def test_completion_offers_every_command_and_flag():
    for command in "limpet-cli", "limpet-cli cascade":
        assert complete(f"{command} ") == set(list_below(command)) != set()
    assert complete("limpet-cli --") == {"--help", "--version"}
    for command in ["limpet", *list_commands("limpet-cli")]:
        assert complete(f"{command} --") == list_flags(get_help(command)), command


@pytest.mark.parametrize(
    "line",
    [
        "track --box 1,1,9,9 --format", "export --format", "import --video v -o p --format", "evaluate b --format",
        "evaluate b --truth-format", "cascade convert b --format", "render --effect", "detect --scaling",
        "cascade train -o x --features", "smooth --write", "track --without", "track --set",
    ],
)
def test_completion_offers_the_names_that_a_refusal_lists(line):
    refusal = run_cli(*line.split(), "?=1" if "--set" in line else "?", "a", status=2).stderr
    listed = re.search(r"[\w-]+(, [\w-]+(?=,| ?\(| or| and))+( (or|and) [\w-]+)?", refusal)[0]
    offers = {name.rstrip("=") for name in complete(f"limpet-cli {line} ")}
    assert offers == set(re.split(", | or | and ", listed))


@pytest.mark.parametrize(
    "line, offers",
    [
        ("limpet-cli tr", "track"), ("limpet-cli export --format=mo", "mot mot-gt motion"),
        (
            "limpet-cli track --format=",
            "csv jsonl boxes mot mot-gt cvat cvat-images coco yolo yolo-obb voc opencv mlt motion",
        ),
        ("limpet-cli detect --cascade frontalface_d", "frontalface_default"),
        ("limpet-cli cascade info my", "my.xml"), ("limpet-cli track --cascade no", "none"),
        ("limpet-cli render my", "my.limpet"), ("limpet-cli track --stats my.m", "my.mp4"),
        ("limpet-cli track -o my.l", "my.limpet"), ("limpet my.m", "my.mp4"), ("limpet --camera --dem", "--demo"),
        ("limpet-cli track --box ", ""), ("limpet-cli devices ", ""), ("limpet-cli nonesuch --", ""),
        ("limpet-cli models ", "get remove"), ("limpet-cli models get fe", "fear_xs"),
        ("limpet-cli models remove fear_xs M", ""), ("limpet-cli models --timeout 5 g", "get"),
    ],
)
def test_completion_offers_files_and_cascades_where_they_fit(tmp_path, line, offers):
    for name in "my.mp4", "my.limpet", "my.xml":
        (tmp_path / name).touch()
    assert complete(line, tmp_path) == set(offers.split())
