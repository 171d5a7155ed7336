"""Score the tracker from three first boxes, beside its last run and the peers, and draw its failures."""
import argparse
import csv
import os
import shutil
import warnings
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cv2
import numpy as np
from clipsets import SET_ASIDE, SETS, STARTS, find_clips, track
from score import Boxes, overlap, read_boxes, score

from support.programs import BUILD, CLIPS

MEASURES = ("auc", "f", "absent")
PEERS = ("csrt", "nano")
FAILURE_FRAMES = 10  # wrong for this long is a failure
SHEET_OFFSETS = (-20, -10, -4, 0, 4, 10, 20, 40)
SHEET_ROWS = 6
TILE = 200


def locate(folder: Path, clip: Path, start: int) -> Path:
    return folder / f"{clip.name}-{start}.txt"


def find_failures(truth: Boxes, result: Boxes) -> list[int]:
    """The first frame of each long stretch with a wrong box, a missing one or one too many."""
    wrong = np.where(np.isnan(truth[:, 0]), ~np.isnan(result[:, 0]), overlap(truth, result) < 0.3)
    edges = np.flatnonzero(np.diff(np.concatenate([[0], wrong, [0]]))).reshape(-1, 2)
    return [int(start) for start, end in edges if end - start >= FAILURE_FRAMES]


def draw_tile(frame: Boxes, number: int, truth: Boxes, result: Boxes) -> Boxes:
    for box, colour in ((truth, (0, 255, 0)), (result, (0, 0, 255))):
        if not np.isnan(box[0]):
            cv2.rectangle(frame, [round(v) for v in box], colour, 1 + frame.shape[1] // 400)
    tile: Boxes = cv2.resize(frame, (TILE * frame.shape[1] // frame.shape[0], TILE))
    cv2.putText(tile, str(number), (4, 18), cv2.FONT_HERSHEY_SIMPLEX, 0.6, (255, 255, 0), 2)
    return tile


def draw_failures(clip: Path, folder: Path) -> None:
    """A row of frames around each failure: the truth in green, the tracker in red."""
    truth, result = read_boxes(clip / "truth.txt"), read_boxes(locate(folder, clip, 0))
    starts = find_failures(truth, result)[:SHEET_ROWS]
    rows = [np.clip(np.add(start, SHEET_OFFSETS), 0, len(truth) - 1) for start in starts]
    if not rows:
        return
    video, tiles = cv2.VideoCapture(str(clip / "video.mp4")), {}
    for number in range(rows[-1][-1] + 1):
        video.grab()
        if any(number in row for row in rows):
            tiles[number] = draw_tile(video.retrieve()[1], number, truth[number], result[number])
    cv2.imwrite(str(folder / f"{clip.name}.jpg"), np.vstack([np.hstack([tiles[n] for n in r]) for r in rows]))


def score_runs(clip: Path, folder: Path) -> list[float]:
    """The mean over the first boxes."""
    truth, runs = read_boxes(clip / "truth.txt"), folder.glob(f"{clip.name}-*.txt")
    return list(np.mean([score(truth, read_boxes(run)) for run in runs] or [(np.nan, np.nan, np.nan)], axis=0))


def print_row(name: str, values: list[float]) -> None:
    cells = ["    -" if np.isnan(value) else f"{value:.3f}" for value in values]
    print(f"{name:20}", " | ".join(" ".join(cells[i:i + 3]) for i in range(0, len(cells), 3)))


def report(title: str, clips: list[Path], folder: Path, last: Path) -> None:
    lines = [line for line in (CLIPS / "PEERS.tsv").read_text().splitlines() if not line.startswith("#")]
    peers = {row["clip"]: row for row in csv.DictReader(lines, delimiter="\t")}
    table = {
        clip.name: score_runs(clip, folder) + score_runs(clip, last)
        + [float(peers.get(clip.name, {}).get(f"{peer}_{m}", "nan")) for peer in PEERS for m in MEASURES]
        for clip in clips
    }
    print(f"\n{title}: {'/'.join(MEASURES)}")
    print(" " * 20, " | ".join(f"{name:17}" for name in ("Limpet", "last run", *PEERS)))
    for name, row in table.items():
        print_row(name + "*" * (name in SET_ASIDE), row)
    groups = {"tuned on": set(table) - SET_ASIDE, "* set aside": set(table) & SET_ASIDE, "all": set(table)}
    warnings.filterwarnings("ignore", "Mean of empty slice")
    for group, names in groups.items():
        if names:
            print_row(f"{group} ({len(names)})", list(np.nanmean([table[name] for name in names], axis=0)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to limpet-cli track.")
    parser.add_argument("--clips", help="names with commas between; all by default")
    parser.add_argument("--starts", type=int, default=len(STARTS), help="how many of the first boxes to try")
    arguments, options = parser.parse_known_args()
    wanted = arguments.clips.split(",") if arguments.clips else None
    sets = {name: [clip for clip in find_clips(name) if not wanted or clip.name in wanted] for name in SETS}
    clips = [clip for members in sets.values() for clip in members]
    if not clips:
        parser.error(f"there are no such clips in {CLIPS}; set LIMPET_CLIPS")

    folder, last = BUILD / "accuracy", BUILD / "accuracy-last"
    if folder.exists():
        shutil.rmtree(last, ignore_errors=True)
        folder.rename(last)
    folder.mkdir()
    runs = [(clip, start) for clip in clips for start in range(min(arguments.starts, len(STARTS)))]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for run, boxes in zip(runs, pool.map(lambda run: track(run[0], STARTS[run[1]], *options), runs)):
            np.savetxt(locate(folder, *run), boxes, "%.2f", ",")
        for name, members in sets.items():
            if members:
                report(name, members, folder, last)
        list(pool.map(lambda clip: draw_failures(clip, folder), [c for c in clips if c.name not in SET_ASIDE]))
    print(f"The boxes, and pictures of the failures, are in {folder}")


if __name__ == "__main__":
    main()
