"""PoCL's cache folder is no reason to fail, or else it is named."""
import os
import subprocess

import pytest

from support.programs import CLI


def smooth(cache):
    env = {**os.environ, "XDG_CACHE_HOME": str(cache), "TMPDIR": os.getcwd()}
    command = [CLI, "smooth", "v.mp4", "--device", "cpu", "-o", "a.png"]
    return subprocess.run(command, env=env, capture_output=True, text=True)


@pytest.mark.slow
def test_unwritable(folder):
    assert smooth(folder / "boxes.in/cache").returncode == 0 and (folder / "a.png").exists()


@pytest.mark.slow
def test_damaged(folder):
    smooth(folder / "cache")
    for path in folder.glob("cache/pocl/**/*.so"):
        path.write_bytes(b"damaged")
    done = smooth(folder / "cache")
    assert done.returncode == 1 and f"delete {folder}/cache/pocl" in done.stderr
