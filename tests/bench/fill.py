"""Score `fill` with the true box on every 50th frame and the last, up to frame 500."""
import argparse
import csv
import os
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from clipsets import SET_ASIDE, find_clips
from score import overlap, read_boxes, score

from support.programs import BUILD, run_cli

STEP = 50
LAST = 500
TRACKED = 2  # a mark's kind in a project file
FOLDER = BUILD / "fill"


def fill(clip: Path, options: list[str]) -> list[float]:
    """auc and f of a straight line and of the fill; its wrong boxes, and those of them drawn as sure."""
    truth = read_boxes(clip / "truth.txt")[:LAST + 1]
    keys = [n for n in sorted({*range(0, len(truth), STEP), len(truth) - 1}) if not np.isnan(truth[n, 0])]
    table, project = FOLDER / f"{clip.name}.csv", FOLDER / f"{clip.name}.limpet"
    np.savetxt(table, [[n, 1, *truth[n]] for n in keys], "%g", ",", header="frame,id,x,y,w,h", comments="")
    run_cli("import", table, "--video", clip / "video.mp4", "-o", project)
    run_cli("fill", project, *options, env={"POCL_MAX_PTHREAD_COUNT": "1"})

    boxes, is_sure = np.full_like(truth, np.nan), np.zeros(len(truth), bool)
    for row in csv.DictReader(run_cli("export", project, "--format", "csv").stdout.splitlines()):
        boxes[int(row["frame"])] = [float(row[name] or "nan") for name in "xywh"]
    sure = sqlite3.connect(project).execute("SELECT frame FROM mark WHERE kind = ?", [TRACKED])
    is_sure[[frame for frame, in sure]] = True
    line = np.column_stack([np.interp(np.arange(len(truth)), keys, side) for side in truth[keys].T])
    is_wrong = ~np.isnan(boxes[:, 0]) & (overlap(truth, boxes) <= 0.5)
    return [*score(truth, line)[:2], *score(truth, boxes)[:2], is_wrong.sum(), (is_wrong & is_sure).sum()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to limpet-cli fill.")
    options = parser.parse_known_args()[1]
    clips = find_clips("clips")
    if not clips:
        parser.error("there are no clips; set LIMPET_CLIPS")

    shutil.rmtree(FOLDER, ignore_errors=True)
    FOLDER.mkdir()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        table = dict(zip((clip.name for clip in clips), pool.map(lambda clip: fill(clip, options), clips)))
    groups = {"tuned on": set(table) - SET_ASIDE, "set aside": set(table) & SET_ASIDE, "all": set(table)}
    means = {group: list(np.mean([table[name] for name in names], axis=0)) for group, names in groups.items()}
    print(f"{'':20} line: auc     f | fill: auc     f | wrong boxes, drawn as sure")
    for name, row in {**table, **means}.items():
        print(f"{name:20}", "{:9.3f} {:.3f} | {:9.3f} {:.3f} | {:5.1f} {:5.1f}".format(*row))


if __name__ == "__main__":
    main()
