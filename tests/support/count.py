"""Add up Meson's JSON logs and pytest's JUnit reports, and print a run's closing line: count.py REPORT..."""
import json
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree


def read_meson(report: Path) -> Iterator[str]:
    for program in map(json.loads, report.read_text().splitlines()):
        for line in program["stdout"].splitlines():
            if line.startswith("ok "):
                yield "skipped" if "# SKIP" in line else "passed"
        # A program stops at its first failure, and a sanitizer may fail it after its last test.
        if program["result"] not in ("OK", "SKIP"):
            yield "failed"


def read_pytest(report: Path) -> Iterator[str]:
    for case in ElementTree.parse(report).iter("testcase"):
        if case.find("failure") is not None or case.find("error") is not None:
            yield "failed"
        else:
            yield "passed" if case.find("skipped") is None else "skipped"


def main(reports: list[Path]) -> int:
    counts: Counter[str] = Counter()
    for report in reports:
        counts.update(read_meson(report) if report.suffix == ".json" else read_pytest(report))
    skipped = f", {counts['skipped']} skipped" if counts["skipped"] else ""
    print(f"{counts['passed']} passed, {counts['failed']} failed{skipped}")
    return 1 if counts["failed"] else 0


if __name__ == "__main__":
    sys.exit(main([Path(name) for name in sys.argv[1:]]))
