"""Show whether time a frame and memory stay flat while faces come and go, by network and by cascade."""
import argparse
import csv
import os
import subprocess
import tempfile
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from support.programs import CLI

PICTURES = "/usr/share/doc/opencv-doc/"
SIZE = WIDTH, HEIGHT = 320, 240
RATE = 5
ARRIVAL, STAY = 2 * RATE, 5 * RATE  # frames
REPORTS = 6
LAST_FRAMES = 50  # are left out, so that the program still runs when it is last measured

Picture = NDArray[np.uint8]


def draw_frame(number: int, street: Picture, portrait: Picture) -> Picture:
    """Each visitor has a size, a tint and a way of its own, and fades away in the middle of the picture."""
    frame = street.copy()
    for visitor in range(max((number - STAY) // ARRIVAL + 1, 0), number // ARRIVAL + 1):
        chance = np.random.default_rng(visitor)
        side, share = int(chance.integers(44, 72)), (number - visitor * ARRIVAL) / STAY
        face = cv2.resize(portrait, (side, side), interpolation=cv2.INTER_AREA) * chance.uniform(0.7, 1, 3)
        start, end = chance.uniform(0, WIDTH - side, 2)
        x, y = round(start + share * (end - start)), visitor % 3 * 80
        opacity = min(8 * (1 - share), 1)
        frame[y:y + side, x:x + side] = opacity * face + (1 - opacity) * frame[y:y + side, x:x + side]
    return frame


def measure(pid: int) -> tuple[float, float]:
    """Seconds of processor time so far, and resident megabytes."""
    fields = Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()
    seconds = (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
    return seconds, int(fields[21]) * os.sysconf("SC_PAGESIZE") / 1e6


def film(path: Path, frames: int) -> None:
    street = cv2.resize(cv2.imread(PICTURES + "examples/data/building.jpg"), SIZE, None, 0, 0, cv2.INTER_AREA)
    portrait = cv2.imread(PICTURES + "opencv4/html/face_swapped.jpg")[56:216, 75:235]
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter_fourcc(*"mp4v"), RATE, SIZE)
    for number in range(frames):
        writer.write(draw_frame(number, street, portrait))
    writer.release()


def run(video: Path, frames: int, detector: list[str]) -> None:
    """Rows come as the frames do, so they tell how far the program is."""
    marks = [round(part * (frames - LAST_FRAMES) / REPORTS) for part in range(REPORTS + 1)]
    ids, last_frame, used = set(), 0, 0.0

    print(*detector)
    with subprocess.Popen([CLI, "track", video, *detector], stdout=subprocess.PIPE, text=True) as limpet:
        assert limpet.stdout is not None
        for row in csv.DictReader(limpet.stdout):
            ids.add(row["id"])
            if marks and (frame := int(row["frame"])) >= marks[0]:
                before, (used, memory) = used, measure(limpet.pid)
                if marks.pop(0) > 0:
                    cost = 1000 * (used - before) / (frame - last_frame)
                    print(f"  minute {frame / RATE / 60:2.0f}: {cost:5.1f} cpu ms a frame, {memory:.1f} MB")
                last_frame = frame
    print(f"  {len(ids)} ids for {-(-frames // ARRIVAL)} visitors")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=30, help="of video")
    frames = round(parser.parse_args().minutes * 60 * RATE)
    with tempfile.TemporaryDirectory() as folder:
        film(video := Path(folder) / "visitors.mp4", frames)
        for detector in (["--find", "face"], ["--auto-start", "--cascade", "frontalface_default"]):
            run(video, frames, detector)


if __name__ == "__main__":
    main()
