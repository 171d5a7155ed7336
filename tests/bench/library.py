"""Time the library from Python beside limpet-cli track, in turns, on the same frames."""
import argparse
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from math import isnan
from pathlib import Path
from statistics import mean
from typing import Any

import cv2
from score import read_boxes

from api import binding
from support.programs import CLI, CLIPS

NAMES = ("faceocc2", "lemming", "votlt_car9")
# The start, with its reading of programs and models, is left out on both sides.
SKIPPED = 10

Run = tuple[float, list[float]]  # frames a second, and each box's left edge


def time_rows(rows: Iterable[float]) -> Run:
    times, lefts = zip(*((time.perf_counter(), left) for left in rows))
    return (len(times) - 1 - SKIPPED) / (times[-1] - times[SKIPPED]), list(lefts)


def run_cli(clip: Path, box: list[float]) -> Run:
    command = [str(CLI), "track", str(clip), "--box=" + ",".join(map(str, box)), "--format=boxes"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout is not None
        return time_rows(float(line.split(",")[0]) for line in process.stdout)


def run_library(limpet: Any, frames: Iterable[Any], box: list[float]) -> Run:
    return time_rows(result.x for _, result in binding.track(limpet.Tracker(), frames, [box]))


def read_arrays(clip: Path) -> Iterator[Any]:
    capture = cv2.VideoCapture(str(clip))
    while (image := capture.read()[1]) is not None:
        yield image


def compare(title: str, theirs: Callable[[], Run], ours: Callable[[], Run], rounds: int) -> None:
    pairs = [(theirs(), ours()) for _ in range(rounds)]
    cli, library = (mean(pair[side][0] for pair in pairs) for side in (0, 1))
    (_, expected), (_, got) = pairs[0]
    same = mean(abs(a - b) < 0.00501 for a, b in zip(expected, got, strict=True) if not isnan(a))
    print(f"{title:40} {library:6.1f} frames/s, limpet-cli {cli:6.1f}: {library / cli:4.0%};",
          f"same boxes {same:4.0%}")


def measure(limpet: Any, name: str, folder: Path, frames: int, rounds: int) -> None:
    """The uncompressed copy gives both sides the very pixels that OpenCV decodes."""
    box, clip, raw = list(read_boxes(CLIPS / name / "truth.txt")[0]), folder / "clip.mp4", folder / "raw.nut"
    cut = ["ffmpeg", "-v", "error", "-y", "-i", str(CLIPS / name / "video.mp4"), "-frames:v", str(frames)]
    subprocess.run([*cut, "-c", "copy", clip], check=True)
    subprocess.run([*cut, "-c:v", "rawvideo", "-pix_fmt", "bgr24", raw], check=True)
    compare(f"{name}, Limpet.Video", lambda: run_cli(clip, box),
            lambda: run_library(limpet, limpet.Video.open(str(clip)), box), rounds)
    compare(f"{name}, OpenCV on uncompressed BGR", lambda: run_cli(raw, box),
            lambda: run_library(limpet, read_arrays(raw), box), rounds)
    compare(f"{name}, OpenCV on H.264", lambda: run_cli(clip, box),
            lambda: run_library(limpet, read_arrays(clip), box), rounds)
    arrays = list(read_arrays(clip))
    compare(f"{name}, arrays in memory", lambda: run_cli(clip, box),
            lambda: run_library(limpet, arrays, box), rounds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clips", nargs="*", default=NAMES)
    parser.add_argument("--frames", type=int, default=300)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    if not CLIPS.is_dir():
        sys.exit("The library is timed on the research clips, which are not here: set LIMPET_CLIPS")
    with tempfile.TemporaryDirectory() as folder:
        for name in options.clips:
            measure(binding.load(), name, Path(folder), options.frames, options.rounds)


if __name__ == "__main__":
    main()
