"""Track drawn physics-lab clips whose truth is known, on several backgrounds and with several colours."""
import argparse
import csv
import os
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import lab_clips
import numpy as np
from score import Boxes

from support.programs import BUILD, CLI

SCENES = {"building": "20,120,255", "baboon": "240,240,240", "fruits": "60,200,90", "starry_night": "40,40,40"}


def run_cli(*args: object) -> list[dict[str, str]]:
    rows = subprocess.run(
        [str(CLI), *map(str, args)],
        env={"POCL_MAX_PTHREAD_COUNT": "1", **os.environ}, stdout=subprocess.PIPE, text=True, check=True,
    ).stdout
    return list(csv.DictReader(rows.splitlines()))


def box_flag(centre: tuple[float, float], size: tuple[int, int] = (lab_clips.BOX, lab_clips.BOX)) -> str:
    return f"--box={centre[0] - size[0] / 2},{centre[1] - size[1] / 2},{size[0]},{size[1]}"


def measure_errors(clip: Path, *options: str) -> Boxes:
    """How far each centre is from the truth, in pixels; NaN where the object was lost."""
    centres = np.loadtxt(clip / "centres.txt", delimiter=",")
    truth = centres.reshape(len(centres), -1, 2)
    boxes = [box_flag(centre, lab_clips.CARD) if clip.name == "card" else box_flag(centre) for centre in truth[0]]
    found = np.full(truth.shape, np.nan)
    for row in run_cli("track", clip / "video.mp4", *boxes, *options):
        if row["state"] != "lost":
            left, top, width, height = (float(row[key]) for key in "xywh")
            found[int(row["frame"]), int(row["id"]) - 1] = left + width / 2, top + height / 2
    errors: Boxes = np.linalg.norm(found - truth, axis=2).ravel()
    return errors


def measure_g(video: Path, options: list[str], *calibration: str) -> float:
    """From a parabola through the whole throw."""
    with tempfile.TemporaryDirectory() as folder:
        project = Path(folder, "throw.limpet")
        run_cli("track", video, box_flag(lab_clips.throw(0)[0]), *options, "-o", project)
        terms = run_cli("plot", project, "--fit=parabola", f"--scale=0,0,{lab_clips.PER_METRE},0,1", *calibration)
    return -next(float(row["value"]) for row in terms if row["term"] == "second_derivative")


def measure_motion(folder: Path, options: list[str]) -> str:
    slowed = folder / "throw_240" / "slowed.mp4"
    subprocess.run(["ffmpeg", "-v", "error", "-y", "-itsscale", "8", "-i", folder / "throw_240" / "video.mp4",
                    "-c", "copy", slowed], check=True)
    found = [measure_g(folder / name / "video.mp4", options) for name in ("throw", "throw_240")]
    found.append(measure_g(slowed, options, "--capture-rate=240"))
    card = box_flag(lab_clips.slide(0)[0], lab_clips.CARD)
    rows = run_cli("track", folder / "card" / "video.mp4", card, "--turning", *options)
    errors = np.abs([float(row["angle"] or "nan") + 180 * float(row["time"]) for row in rows])
    return " ".join([*(f"{g:<12.3f}" for g in found), f"{errors.mean():.2f} {errors.max():.2f}"])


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

    print(f"\ng, which is {lab_clips.G}; and the mean and the largest error of the card's angle, in degrees")
    print(" " * 12, *(f"{name:12}" for name in ("throw", "throw_240", "slowed to 30", "card")))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        lines = pool.map(lambda name: measure_motion(BUILD / "lab" / name, options), SCENES)
        for photo, line in zip(SCENES, lines):
            print(f"{photo:12}", line)


if __name__ == "__main__":
    main()
