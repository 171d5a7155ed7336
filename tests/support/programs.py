"""Where the built programs, the clips and the models are, for tests and benchmarks."""
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("LIMPET_BUILD", ROOT / "build")).resolve()
CLI = BUILD / "app" / "limpet-cli"
WINDOW = BUILD / "app" / "limpet"
CLIPS = Path(os.environ.get("LIMPET_CLIPS", ROOT.parent / "shared" / "clips"))
MODELS = Path(os.environ.get("LIMPET_TEST_MODELS", ROOT.parent / "shared" / "models"))


def run_cli(
    *args: object, status: int = 0, env: dict[str, str] | None = None
) -> subprocess.CompletedProcess[str]:
    """Run limpet-cli, which must exit with `status`, and on a failure say one line."""
    done = subprocess.run(
        [CLI, *map(str, args)],
        capture_output=True,
        text=True,
        stdin=subprocess.DEVNULL,
        env={**os.environ, **(env or {})},
        timeout=900,
    )
    assert done.returncode == status, f"exit {done.returncode}: {done.stderr}"
    assert status == 0 or done.stderr.count("\n") == 1, done.stderr
    return done
