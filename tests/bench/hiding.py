"""How well `anonymize` hides the head in the clips that follow one, and how much else it changes.

hidden  the share of the frames with a head on which at most 60% of the fine detail in its middle survives
spill   the share of the picture outside twice the head's box that has changed
"""
import argparse
import tempfile
import time
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from score import read_boxes

from support.programs import CLIPS, run_cli

NAMES = ["david", "faceocc1", "faceocc2", "girl", "man", "dragonbaby", "tld_david"]


def read_grey(video: Any) -> Any:
    return cv2.cvtColor(video.read()[1], cv2.COLOR_BGR2GRAY).astype(np.float32)


def window(box: Any, scale: float) -> tuple[slice, slice]:
    """The rows and columns of the box, scaled about its centre."""
    margin = (1 - scale) / 2 * box[2:]
    left, top = np.maximum(box[:2] + margin, 0).astype(int)
    right, bottom = np.maximum(box[:2] + box[2:] - margin, 0).astype(int)
    return slice(top, bottom), slice(left, right)


def judge_frame(source: Any, result: Any, box: Any) -> tuple[bool, float]:
    old, new = ((grey - cv2.GaussianBlur(grey, (0, 0), 2))[window(box, 0.6)] for grey in (source, result))
    changed = cv2.blur(np.abs(source - result), (9, 9)) > 8
    changed[window(box, 2)] = False
    return np.sum(old * new) <= 0.6 * np.sum(old * old), changed.mean()


def measure(clip: Path, options: list[str]) -> tuple[float, float, float]:
    """Hidden, spill, and frames a second."""
    truth = read_boxes(clip / "truth.txt")
    with tempfile.TemporaryDirectory() as folder:
        start = time.monotonic()
        run_cli("anonymize", clip / "video.mp4", "-o", f"{folder}/hidden.mp4", *options)
        rate = len(truth) / (time.monotonic() - start)
        source, result = cv2.VideoCapture(str(clip / "video.mp4")), cv2.VideoCapture(f"{folder}/hidden.mp4")
        frames = ((read_grey(source), read_grey(result), box) for box in truth)
        hidden, spill = np.mean([judge_frame(*frame) for frame in frames if not np.isnan(frame[2][0])], axis=0)
    return hidden, spill, rate


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to anonymize.",
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--clips", nargs="+", default=NAMES, metavar="NAME")
    args, options = parser.parse_known_args()
    print(f"{'clip':12}{'hidden':>8}{'spill':>8}{'frames/s':>10}")
    rows = []
    for name in args.clips:
        rows.append(measure(CLIPS / name, options))
        print("{:12}{:8.3f}{:8.3f}{:10.0f}".format(name, *rows[-1]))
    print("{:12}{:8.3f}{:8.3f}{:10.0f}".format("mean", *np.mean(rows, axis=0)))


if __name__ == "__main__":
    main()
