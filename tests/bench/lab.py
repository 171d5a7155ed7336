"""Track drawn physics-lab clips whose truth is known, on several backgrounds and with several colours."""
import argparse
import csv
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import lab_clips
import numpy as np
from score import Boxes

from support.programs import BUILD, CLI

SCENES = {"building": "20,120,255", "baboon": "240,240,240", "fruits": "60,200,90", "starry_night": "40,40,40"}


def measure_errors(clip: Path, *options: str) -> Boxes:
    """How far each centre is from the truth, in pixels; NaN where the object was lost."""
    centres = np.loadtxt(clip / "centres.txt", delimiter=",")
    truth = centres.reshape(len(centres), -1, 2)
    w, h = lab_clips.CARD if clip.name == "card" else (lab_clips.BOX, lab_clips.BOX)
    boxes = [f"--box={x - w / 2},{y - h / 2},{w},{h}" for x, y in truth[0]]
    rows = subprocess.run(
        [str(CLI), "track", str(clip / "video.mp4"), *boxes, *options],
        env={"POCL_MAX_PTHREAD_COUNT": "1", **os.environ}, stdout=subprocess.PIPE, text=True, check=True,
    ).stdout
    found = np.full(truth.shape, np.nan)
    for row in csv.DictReader(rows.splitlines()):
        if row["state"] != "lost":
            left, top, width, height = (float(row[key]) for key in "xywh")
            found[int(row["frame"]), int(row["id"]) - 1] = left + width / 2, top + height / 2
    errors: Boxes = np.linalg.norm(found - truth, axis=2).ravel()
    return errors


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to limpet-cli track.")
    _, options = parser.parse_known_args()
    print("The share of centres within 3 pixels (5 for the card), and their median error in pixels")
    print(" " * 12, *(f"{name:12}" for name in lab_clips.CLIPS))
    for photo, colour in SCENES.items():
        folder = BUILD / "lab" / photo
        if not (folder / "card" / "video.mp4").exists():
            lab_clips.main(str(folder), str(lab_clips.PICTURES / f"{photo}.jpg"), colour)
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            errors = pool.map(lambda name: measure_errors(folder / name, *options), lab_clips.CLIPS)
        cells = [f"{(each < (5 if name == 'card' else 3)).mean():4.0%} {np.nanmedian(each):5.2f}  "
                 for name, each in zip(lab_clips.CLIPS, errors)]
        print(f"{photo:12}", *cells)


if __name__ == "__main__":
    main()
