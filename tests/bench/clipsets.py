"""The clips with one true box a frame, which of them are set aside, and how the tracker runs on them."""
import io
import os
import subprocess
from pathlib import Path

import numpy as np
from score import Boxes, read_boxes

from support.programs import CLI, CLIPS

SETS = {"clips": CLIPS, "bending": CLIPS.with_name("bending")}
# A quarter of each set. Nothing is fitted on these, and their failures are not drawn.
SET_ASIDE = {
    "coke", "dragonbaby", "faceocc1", "mot_tud_campus", "mountainbike", "tld_pedestrian1", "uav_person12",
    "woman", "car_roundabout", "horsejump_high", "scooter_black",
}
# What is added to x, y, w and h of the true first box, as shares of its size. A tracker learns from
# its own answers, so the least change can decide a whole clip, and one run says little.
STARTS = ((0, 0, 0, 0), (0.01, -0.01, -0.01, 0.01), (-0.01, 0.01, 0.01, -0.01))


def find_clips(name: str) -> list[Path]:
    return sorted(truth.parent for truth in SETS[name].glob("*/truth.txt"))


def track(
    clip: Path, start: tuple[float, ...], *options: str, cli: Path = CLI, env: dict[str, str] | None = None
) -> Boxes:
    """The tracker's box on each frame. It runs on one core, so that clips can run side by side."""
    first = read_boxes(clip / "truth.txt")[0]
    box = ",".join(f"{value:.3f}" for value in first + np.multiply(start, np.tile(first[2:], 2)))
    rows = subprocess.run(
        [cli, "track", clip / "video.mp4", f"--box={box}", "--format", "boxes", *options],
        env={"POCL_MAX_PTHREAD_COUNT": "1", **os.environ, **(env or {})},
        stdout=subprocess.PIPE, text=True, check=True,
    ).stdout
    return np.loadtxt(io.StringIO(rows), delimiter=",", ndmin=2)
