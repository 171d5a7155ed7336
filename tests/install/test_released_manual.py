"""A script that follows the manual of a release keeps working."""
import shlex
from pathlib import Path

import pytest

from install.tools import get_help, list_flags
from support.programs import run_cli

LIVE = "--camera --pipeline --demo"
SCAN = """--cascade --scale-factor --min-size --max-size --scaling --step --region --mask --min-neighbors
    --group-tolerance --raw --largest --from --to --device"""
FLAGS_OF_0_1 = {
    "limpet": f"{LIVE} --device",
    "limpet-cli track": f"""{LIVE} --size --rate --give-up --box --target --auto-start --from --to --save-target
        --cascade --without --set --format --output --record --device --stats""",
    "limpet-cli detect": f"{LIVE} {SCAN} --size --rate --give-up --draw --stages --explain --nearby --stats",
    "limpet-cli sweep": f"{SCAN} --frames --class --video",
    "limpet-cli render": "--effect --track --padding --bridge --size --video",
    "limpet-cli export": "--format --track --every --validation --pictures --no-pictures --video",
    "limpet-cli import": "--format --class --add --video",
    "limpet-cli evaluate": "--format --truth-format --tracks --from --to",
    "limpet-cli cascade convert": "--format",
    "limpet-cli cascade train": """--class --backgrounds --views --no-mirror --features --window --stages
        --hit-rate --false-windows --from --to --video""",
    "limpet-cli smooth": "--spatial-radius --colour-radius --iterations --tolerance --frame --write",
}


def test_every_flag_of_0_1_is_still_there():
    gone = {command: set(flags.split()) - list_flags(get_help(command)) for command, flags in FLAGS_OF_0_1.items()}
    assert not any(gone.values()), gone


@pytest.mark.slow
def test_the_commands_of_0_1_give_what_they_gave(tmp_path, monkeypatch):
    lines = Path(__file__).with_name("manual-0.1.txt").read_text().splitlines()
    monkeypatch.chdir(tmp_path)
    for line in [line for line in lines if not line.startswith("#")]:
        command, _, beginning = line.partition(" => ")
        words = shlex.split(command)
        assert run_cli(*words).stdout.startswith(beginning.replace(r"\n", "\n")), command
        if "-o" in words:
            assert Path(words[words.index("-o") + 1]).exists(), command
