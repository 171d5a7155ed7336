"""Count the mistakes that `review` lists within 15% of the boxes, in found tracks and among planted faults.

A mistake is a stretch of boxes that match nobody, or a person whose id changes. It is covered if a listed place
of its track reaches it, or for a change of id comes within two frames. The share of the wrong boxes is given too.
"""
import argparse
import csv
import io
import shutil
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from score import Boxes, overlap

from support.programs import BUILD, CLIPS, run_cli

CROWDS = CLIPS.with_name("crowds")
FOLDER = BUILD / "review"
BUDGET = 0.15
SEEDS = (11, 12, 13)  # not those that the weights were fitted with
BOXES_PER_FAULT = 700
COLUMNS = ("frame", "id", "x", "y", "w", "h")
FRAME, ID, BOX = 0, 1, slice(2, 6)
NOBODY, IGNORED = -1, -2


def read_truth(clip: Path) -> tuple[Boxes, Boxes]:
    """The people, and the things on which a box is no mistake."""
    rows = np.loadtxt(clip / "gt.txt", delimiter=",")
    rows[:, [0, 2, 3]] -= 1
    counts = (rows[:, 6] != 0) & ((rows[:, 7] == 1) | (rows.shape[1] != 9))
    return rows[counts, :6], rows[~counts, :6]


def compare(a: Boxes, b: Boxes) -> Boxes:
    return overlap(np.repeat(a[:, BOX], len(b), axis=0), np.tile(b[:, BOX], (len(a), 1))).reshape(len(a), len(b))


def plant_drift(rows: Boxes, random: np.random.Generator) -> None:
    """A box slides off its person over 15 to 40 frames, and then is right again."""
    track, length = np.flatnonzero(rows[:, ID] == random.choice(np.unique(rows[:, ID]))), random.integers(15, 40)
    if len(track) >= length + 10:
        part, angle = track[random.integers(3, len(track) - length - 3):][:length], random.uniform(0, 2 * np.pi)
        way = np.array([np.cos(angle), 0.6 * np.sin(angle)]) * random.uniform(0.8, 1.5)
        rows[part, 2:4] += np.linspace(0, 1, length)[:, None] * rows[part, 4:6] * way


def plant_swap(rows: Boxes, random: np.random.Generator) -> None:
    """Two people who overlap exchange their ids."""
    for frame in random.choice(rows[:, FRAME], 200):
        here = rows[rows[:, FRAME] == frame]
        overlaps = np.triu(compare(here, here), 1)
        if overlaps.max() > 0.25:
            a, b = here[list(np.unravel_index(overlaps.argmax(), overlaps.shape)), ID]
            later = (rows[:, FRAME] >= frame) & np.isin(rows[:, ID], (a, b))
            rows[later, ID] = a + b - rows[later, ID]
            return


def match(rows: Boxes, truth: Boxes, ignored: Boxes) -> tuple[Boxes, NDArray[np.bool_]]:
    """The person in each box, and whether that person had another id before. Pairs last while they overlap."""
    people, is_switch = np.full(len(rows), float(NOBODY)), np.zeros(len(rows), bool)
    last_id: dict[float, float] = {}
    for frame in np.unique(rows[:, FRAME]):
        here, true = np.flatnonzero(rows[:, FRAME] == frame), truth[truth[:, FRAME] == frame]
        people[here[(compare(rows[here], ignored[ignored[:, FRAME] == frame]) >= 0.5).any(axis=1)]] = IGNORED
        overlaps = compare(rows[here], true)
        were_paired = rows[here, ID, None] == [last_id.get(person, -1) for person in true[:, ID]]
        gains = (overlaps >= 0.5) * (overlaps + were_paired)
        while gains.any():
            i, j = np.unravel_index(gains.argmax(), gains.shape)
            people[here[i]] = person = true[j, ID]
            is_switch[here[i]] = last_id.get(person, rows[here[i], ID]) != rows[here[i], ID]
            last_id[person] = rows[here[i], ID]
            gains[i, :] = gains[:, j] = 0
    return people, is_switch


def judge(project: Path, clip: Path) -> list[float]:
    """The mistakes, the share covered, the same for wrong boxes, and the share of all boxes in the whole list."""
    table = csv.DictReader(run_cli("export", project, "--format", "csv").stdout.splitlines())
    rows = np.array([[float(row[name]) for name in COLUMNS] for row in table if row["state"] != "lost"])
    rows = rows[np.lexsort((rows[:, FRAME], rows[:, ID]))]
    people, is_switch = match(rows, *read_truth(clip))

    seen, listed = np.zeros(len(rows), bool), 0
    for place in csv.DictReader(io.StringIO(run_cli("review", project).stdout)):
        frames = range(int(place["from"]), int(place["to"]) + 1)
        listed += len(frames)
        if listed <= BUDGET * len(rows):
            seen |= (rows[:, ID] == int(place["id"])) & np.isin(rows[:, FRAME], frames)

    is_wrong = people == NOBODY
    goes_on = np.r_[False, is_wrong[:-1] & (np.diff(rows[:, ID]) == 0) & (np.diff(rows[:, FRAME]) == 1)]
    stretches = np.cumsum(is_wrong & ~goes_on) * is_wrong
    covered = [seen[stretches == n].any() for n in range(1, stretches.max() + 1)]
    covered += [
        seen[(rows[:, ID] == row[ID]) & (abs(rows[:, FRAME] - row[FRAME]) <= 2)].any() for row in rows[is_switch]
    ]
    return [len(covered), float(np.mean(covered)), is_wrong.sum(), seen[is_wrong].mean(), listed / len(rows)]


def judge_found(clip: Path) -> list[float]:
    project = FOLDER / f"{clip.name}.limpet"
    if not project.exists():
        run_cli("track", clip / "video.mp4", "--find", "person", "-o", project)
    return judge(project, clip)


def judge_planted(clip: Path, seed: int) -> list[float]:
    rows, random = read_truth(clip)[0], np.random.default_rng(seed)
    rows = rows[np.argsort(rows[:, FRAME], kind="stable")]
    for plant in (plant_drift, plant_swap):
        for _ in range(max(2, len(rows) // BOXES_PER_FAULT)):
            plant(rows, random)
    table, project = FOLDER / "planted.csv", FOLDER / "planted.limpet"
    np.savetxt(table, rows, "%g", ",", header=",".join(COLUMNS), comments="")
    run_cli("import", table, "--video", clip / "video.mp4", "-o", project)
    return judge(project, clip)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--reuse", action="store_true", help="take the found tracks of the last run")
    if not parser.parse_args().reuse:
        shutil.rmtree(FOLDER, ignore_errors=True)
    clips = sorted(truth.parent for truth in CROWDS.glob("*/gt.txt"))
    if not clips:
        parser.error(f"there are no clips in {CROWDS}; set LIMPET_CLIPS to a folder beside it")

    FOLDER.mkdir(exist_ok=True)
    found = [judge_found(clip) for clip in clips]
    planted = [list(np.mean([judge_planted(clip, seed) for seed in SEEDS], axis=0)) for clip in clips]
    for title, table in (("--find person", found), ("planted", planted)):
        print(f"{title:16} mistakes covered | wrong boxes covered | whole list")
        for name, row in zip([clip.name for clip in clips] + ["mean"], table + [list(np.mean(table, axis=0))]):
            print(f"{name:16}", "{:8.1f} {:7.2f} | {:11.1f} {:7.2f} | {:10.2f}".format(*row))


if __name__ == "__main__":
    main()
