"""A recording that is cut off opens with all of its video."""
import json
import os
import resource
import signal
import subprocess

import pytest

from annotation.files import export_boxes
from live.running import Running
from media.ffmpeg import their_frames
from support.programs import CLI, run_cli


@pytest.mark.parametrize("name", ["take.mp4", "take.mkv"])
def test_killed(folder, name):
    ball = "videotestsrc pattern=ball is-live=true ! video/x-raw,width=160,height=120"
    with Running("track", "--pipeline", ball, "--box", "56,36,48,48", "--record", name, env={}) as run:
        run.read_until(lambda row: len(run.rows) > 100)
    run_cli("render", "take.limpet", "-o", "out.mp4")
    frames = json.loads(run_cli("info", name).stdout)["frames"]
    assert len(their_frames(folder / "out.mp4")) == frames > 30 and len(export_boxes(folder / "take.limpet")) > 1


def test_disk_full_at_once(folder):
    def limit_files():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (2_000_000, 2_000_000))

    noise = "videotestsrc pattern=snow is-live=true ! video/x-raw,width=640,height=480"
    done = subprocess.run(
        [CLI, "track", "--pipeline", noise, "--box", "20,30,60,60", "--record", "take.mkv"], timeout=300,
        preexec_fn=limit_files, restore_signals=False, capture_output=True, text=True,
        env={**os.environ, "ORC_CODE": "backup"},
    )
    assert done.returncode == 1 and "File too large" in done.stderr
    assert export_boxes(folder / "take.limpet")[0][1] == (20, 30, 60, 60)
    run_cli("render", "take.limpet", "-o", "out.mp4")
