"""Files from other tools, which are kept beside the repository. Each has a script that tries it."""
import os
import subprocess
from pathlib import Path

import pytest

from support.programs import CLI, ROOT

CASES = Path(os.environ.get("LIMPET_CASES", ROOT.parent / "shared" / "cases"))
ABSENT = pytest.param(None, marks=pytest.mark.skip(reason="the cases are not here; set LIMPET_CASES"))


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(path.parent.name for path in CASES.glob("*/try.sh")) or [ABSENT])
def test_case(name):
    done = subprocess.run(["sh", CASES / name / "try.sh", CLI], capture_output=True, text=True, timeout=900)
    assert done.returncode == 0, done.stdout + done.stderr
