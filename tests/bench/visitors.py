"""Show whether time a frame and memory stay flat while faces come and go, by network and by cascade."""
import argparse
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


def run(detector: list[str], minutes: float) -> None:
    street = cv2.resize(cv2.imread(PICTURES + "examples/data/building.jpg"), SIZE, None, 0, 0, cv2.INTER_AREA)
    portrait = cv2.imread(PICTURES + "opencv4/html/face_swapped.jpg")[56:216, 75:235]
    pipeline = f"fdsrc blocksize={3 * WIDTH * HEIGHT} ! rawvideoparse format=bgr width={WIDTH} height={HEIGHT}"
    command = [str(CLI), "track", "--pipeline", f"{pipeline} framerate={RATE}/1", *detector]
    stretch, used = round(minutes * 60 * RATE / REPORTS), 0.0

    print(*detector)
    with tempfile.TemporaryFile() as rows, subprocess.Popen(command, stdin=subprocess.PIPE, stdout=rows) as limpet:
        assert limpet.stdin is not None
        for number in range(REPORTS * stretch):
            limpet.stdin.write(draw_frame(number, street, portrait).tobytes())
            if (number + 1) % stretch == 0:
                before, (used, memory) = used, measure(limpet.pid)
                cost = 1000 * (used - before) / stretch
                print(f"  minute {(number + 1) / RATE / 60:4.1f}: {cost:5.1f} cpu ms a frame, {memory:.1f} MB")
        limpet.communicate()
        rows.seek(0)
        ids = {line.split(b",")[2] for line in rows.readlines()[1:]}
    print(f"  {len(ids)} ids for {-(-REPORTS * stretch // ARRIVAL)} visitors")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=30, help="of video")
    minutes = parser.parse_args().minutes
    for detector in (["--find", "face"], ["--auto-start", "--cascade", "frontalface_default"]):
        run(detector, minutes)


if __name__ == "__main__":
    main()
