"""Check that each folder includes only those below it, and that no files call each other in a circle."""
import graphlib
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# What each folder stands on. It may also use all that those stand on.
BELOW: dict[str, list[str]] = {
    "app": ["ui", "core/api"],
    "ui": ["core/jobs"],
    "core/api": ["core/jobs"],
    "core/jobs": ["core/media", "core/annotation", "core/multi"],
    "core/media": ["core/base"],
    "core/annotation": ["core/base"],
    "core/multi": ["core/track"],
    "core/track": ["core/detect"],
    "core/detect": ["core/network"],
    "core/network": ["core/image"],
    "core/image": ["core/compute"],
    "core/compute": ["core/base", "kernels"],
    "core/base": [],
    "kernels": [],
}


def find_layer(path: str) -> str | None:
    return next((layer for layer in BELOW if path.startswith(layer + "/")), None)


def may_use(layer: str) -> set[str]:
    return {layer}.union(*map(may_use, BELOW[layer]))


def check_includes(root: Path) -> Iterator[str]:
    for layer in BELOW:
        for path in sorted(path for path in (root / layer).rglob("*") if path.suffix in (".c", ".h", ".cl")):
            for header in re.findall(r'^#include "(.*)"', path.read_text(), re.MULTILINE):
                if find_layer(header) not in {None, *may_use(layer)}:
                    yield f"{path.relative_to(root)} includes {header}, which is not below it"


def check_calls(build: Path) -> Iterator[str]:
    objects = [str(path) for top in ("core", "ui") for path in (build / top).rglob("*.c.o")]
    table = subprocess.run(["nm", "-APg", *objects], capture_output=True, text=True, check=True).stdout
    symbols = re.findall(r"^(.*): (lmp_\w+) (\w)", table, re.MULTILINE)
    homes = {name: path for path, name, kind in symbols if kind == "T"}
    for path, name, kind in symbols:
        if kind == "T" and homes[name] != path:
            yield f"{name} is defined in both {Path(path).stem} and {Path(homes[name]).stem}"
    sorter: graphlib.TopologicalSorter[str] = graphlib.TopologicalSorter()
    for path, name, kind in symbols:
        if kind == "U" and name in homes:
            sorter.add(path, homes[name])
    try:
        sorter.prepare()
    except graphlib.CycleError as error:
        yield "These call each other in a circle: " + ", ".join(Path(path).stem for path in error.args[1])


if __name__ == "__main__":
    faults = [*check_includes(ROOT), *check_calls(ROOT / "build")]
    sys.exit("\n".join(faults) if faults else 0)
