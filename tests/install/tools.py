"""Runs other programs, and reads what ours say of themselves."""
import functools
import os
import re
import subprocess

from support.programs import BUILD

APP_ID = "app.limpet.Limpet"


def run(*command: object, env: dict[str, str] | None = None) -> str:
    """All that a command prints. It must succeed."""
    done = subprocess.run(
        list(map(str, command)),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        env={**os.environ, **(env or {})},
    )
    assert done.returncode == 0, done.stdout
    return done.stdout


@functools.cache
def get_help(command: str) -> str:
    """The --help of a command such as "limpet-cli cascade train"."""
    program, *words = command.split()
    return run(BUILD / "app" / program, *words, "--help")


def list_below(command: str) -> list[str]:
    """The names of the commands directly below this one."""
    text = get_help(command)
    return re.findall(r"^  ([a-z]+) ", text, re.MULTILINE) if " COMMAND " in text else []


def list_commands(command: str) -> list[str]:
    """The whole commands that begin so."""
    return [each for name in list_below(command) for each in list_commands(f"{command} {name}")] or [command]


def list_flags(text: str) -> set[str]:
    return set(re.findall(r"(?<![\w-])--[a-z][a-z-]*", text))
