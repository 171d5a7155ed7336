"""limpettrack beside limpet-cli track on the same clips: their boxes, their speed, and the cost of each effect.

Both are timed from start to exit, decoding included, in turns. With --hiding, the live blur is
judged as `./dev bench hiding` judges anonymize.
"""
import argparse
import csv
import sys
import tempfile
import time
from collections.abc import Callable
from statistics import geometric_mean, mean

import cv2
import numpy as np
from hiding import NAMES, judge_frame, read_grey
from score import read_boxes

from gstreamer.launch import decode, launch, report
from support.programs import CLIPS, run_cli

EFFECTS = ("none", "boxes", "blur", "follow")


def time_call(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def compare(name: str, runs: int, effects: list[str]) -> float:
    """Prints a row, and gives the element's speed as a share of the command line's."""
    video = CLIPS / name / "video.mp4"
    box = ",".join(map(str, read_boxes(CLIPS / name / "truth.txt")[0]))
    pipeline = f"{decode(video)} ! limpettrack boxes={box}"
    rows = list(csv.DictReader(run_cli("track", video, f"--box={box}").stdout.splitlines()))
    same = sum(
        row["state"] == each["state"]
        and all(abs(float(row[key[0]] or each[key]) - float(each[key])) < 0.0101
                for key in ("x", "y", "width", "height"))
        for row, (each,) in zip(rows, report(pipeline), strict=True)
    )
    seconds: dict[str, list[float]] = {kind: [] for kind in ("cli", *effects)}
    for _ in range(runs):
        seconds["cli"].append(time_call(lambda: run_cli("track", video, f"--box={box}")))
        for effect in effects:
            seconds[effect].append(time_call(lambda: launch(f"{pipeline} effect={effect} ! fakesink")))
    share = mean(seconds["cli"]) / mean(seconds["none"])
    rates = (f"{len(rows) / mean(each):7.0f}" for each in seconds.values())
    print(f"{name:12}{f'{same}/{len(rows)}':>12}{share:8.2f}", *rates)
    return share


def judge_hiding(name: str) -> tuple[float, float]:
    video, truth = CLIPS / name / "video.mp4", read_boxes(CLIPS / name / "truth.txt")
    with tempfile.TemporaryDirectory() as folder:
        launch(f"{decode(video)} ! limpettrack effect=blur ! matroskamux ! filesink location={folder}/hidden.mkv")
        source, result = cv2.VideoCapture(str(video)), cv2.VideoCapture(f"{folder}/hidden.mkv")
        frames = ((read_grey(source), read_grey(result), box) for box in truth)
        hidden, spill = np.mean([judge_frame(*frame) for frame in frames if not np.isnan(frame[2][0])], axis=0)
    print(f"{name:12}{hidden:8.3f}{spill:8.3f}")
    return hidden, spill


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clips", nargs="+", metavar="NAME")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--effects", action="store_true", help="time the effects too")
    parser.add_argument("--hiding", action="store_true")
    args = parser.parse_args()
    if not CLIPS.is_dir():
        sys.exit("The element is timed on the research clips, which are not here: set LIMPET_CLIPS")
    if args.hiding:
        print(f"{'clip':12}{'hidden':>8}{'spill':>8}")
        scores = [judge_hiding(name) for name in args.clips or NAMES]
        print("{:12}{:8.3f}{:8.3f}".format("mean", *np.mean(scores, axis=0)))
        return
    effects = list(EFFECTS if args.effects else EFFECTS[:1])
    print(f"{'clip':12}{'same boxes':>12}{'speed':>8}", *(f"{kind:>7}" for kind in ("cli", *effects)), "frames/s")
    shares = [compare(name, args.runs, effects) for name in args.clips or ("faceocc2", "lemming", "votlt_car9")]
    print(f"{'geometric mean':24}{geometric_mean(shares):8.2f}")


if __name__ == "__main__":
    main()
