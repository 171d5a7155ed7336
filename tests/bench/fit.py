"""Search for better values of the tracker's constants, on the clips that are not set aside.

The constants are those marked LMP_FITTED. Single runs are too noisy to compare, so this is an
evolution strategy: it tries random changes in opposite pairs, each on one clip, and moves all
constants a little in the direction that helped on the whole.
"""
import argparse
import os
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from clipsets import SET_ASIDE, SETS, STARTS, find_clips, track
from score import Boxes, read_boxes, score

from support.programs import ROOT

FOLDER = ROOT / "build-fit"
CONSTANT = re.compile(r"(LMP_FITTED \((\w+),\s*)(-?[\d.]+)f?\)")
SPREAD = 0.12  # of a trial change, as a share of the constant
JITTER = 0.02  # of the first box, as a share of its size
ABSENT_WEIGHT = 0.3
LARGEST_GAIN = 0.15  # that one pair may count for, so that a lucky clip does not decide


def read_constants(pattern: str) -> dict[str, float]:
    found = [m for path in sorted(ROOT.glob("core/track/**/*.c")) for m in CONSTANT.finditer(path.read_text())]
    return {m[2]: float(m[3]) for m in found if re.search(pattern, m[2])}


def write_constants(values: dict[str, float]) -> None:
    def replace(match: re.Match[str]) -> str:
        return f"{match[1]}{float(f'{values[match[2]]:.3g}')}f)" if match[2] in values else match[0]

    for path in ROOT.glob("core/track/**/*.c"):
        if (text := CONSTANT.sub(replace, path.read_text())) != path.read_text():
            path.write_text(text)


def build() -> None:
    if not FOLDER.exists():
        subprocess.run(["meson", "setup", FOLDER, ROOT, "-Dc_args=-DLMP_FITTING"], check=True)
    subprocess.run(["ninja", "-C", FOLDER, "app/limpet-cli"], check=True)


def run(clip: Path, start: tuple[float, ...], values: dict[str, float], frames: int, *options: str) -> Boxes:
    """auc, f and absent, on at most the first `frames`."""
    truth = read_boxes(clip / "truth.txt")[:frames]
    env = {f"LIMPET_FIT_{name}": str(value) for name, value in values.items()}
    boxes = track(clip, start, "--to", str(len(truth) - 1), *options, cli=FOLDER / "app/limpet-cli", env=env)
    return np.array(score(truth, boxes))


def search(values: dict[str, float], arguments: argparse.Namespace, options: list[str]) -> dict[str, float]:
    clips = [clip for name in SETS for clip in find_clips(name) if clip.name not in SET_ASIDE]
    random = np.random.default_rng(arguments.seed)
    names, centre = list(values), np.array(list(values.values()))

    def try_pair(clip: Path, change: Boxes, start: Boxes) -> list[float]:
        trials = [dict(zip(names, centre * np.exp(sign * SPREAD * change))) for sign in (1, -1)]
        scores = [run(clip, tuple(start), trial, arguments.frames, *options) for trial in trials]
        return [np.nansum(each * [1, 1, ABSENT_WEIGHT]) for each in scores]

    for step in range(arguments.steps):
        changes = random.normal(size=(len(clips), len(names)))
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            pairs = np.array(list(pool.map(try_pair, clips, changes, random.normal(0, JITTER, (len(clips), 4)))))
        gains = np.clip(pairs[:, 0] - pairs[:, 1], -LARGEST_GAIN, LARGEST_GAIN) / LARGEST_GAIN
        centre = centre * np.exp(arguments.rate * SPREAD * gains @ changes / len(clips))
        print(f"step {step + 1}: {pairs.mean():.4f}", *(f"{n}={v:.3g}" for n, v in zip(names, centre)))
    return dict(zip(names, centre))


def report(title: str, values: dict[str, float], options: list[str]) -> None:
    for name in SETS:
        runs = [(clip, start) for clip in find_clips(name) for start in STARTS]
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            scores = np.array(list(pool.map(lambda each: run(each[0], each[1], values, 10**9, *options), runs)))
        aside = np.array([clip.name in SET_ASIDE for clip, _ in runs])
        for part, chosen in ("fitted on", ~aside), ("set aside", aside), ("all", aside | ~aside):
            print(f"{title:7}{name:9}{part:10}", np.nanmean(scores[chosen], axis=0).round(3))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to limpet-cli track.")
    parser.add_argument("--only", default="", help="a regular expression for the constants to change")
    parser.add_argument("--steps", type=int, default=30)
    parser.add_argument("--frames", type=int, default=600, help="of each clip, during the search")
    parser.add_argument("--rate", type=float, default=1.5, help="the size of a step")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--write", action="store_true", help="put the new values into the sources")
    arguments, options = parser.parse_known_args()
    if not all(find_clips(name) for name in SETS):
        parser.error("the clips are not here; set LIMPET_CLIPS")
    build()
    before = read_constants(arguments.only)
    after = search(before, arguments, options)
    print("auc, f and absent, as the mean of three first boxes:")
    report("before", before, options)
    report("after", after, options)
    if arguments.write:
        write_constants(after)


if __name__ == "__main__":
    main()
