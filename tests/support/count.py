"""Add up JUnit reports, and print the closing line of a test run: count.py REPORT..."""
import sys
from collections import Counter
from xml.etree import ElementTree


def outcome(case: ElementTree.Element) -> str:
    if case.find("failure") is not None or case.find("error") is not None:
        return "failed"
    return "passed" if case.find("skipped") is None else "skipped"


def main(reports: list[str]) -> int:
    counts: Counter[str] = Counter()
    for report in reports:
        for suite in ElementTree.parse(report).iter("testsuite"):
            outcomes = Counter(outcome(case) for case in suite.iter("testcase"))
            # A program that crashed between two of its tests has no failed case to show for it.
            if not outcomes["failed"] and (suite.get("errors"), suite.get("failures")) != ("0", "0"):
                outcomes["failed"] = 1
            counts += outcomes
    skipped = f", {counts['skipped']} skipped" if counts["skipped"] else ""
    print(f"{counts['passed']} passed, {counts['failed']} failed{skipped}")
    return 1 if counts["failed"] else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
