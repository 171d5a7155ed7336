"""The networks of detect --find: people in crowds, faces of each size in 1080p, and the time without decoding."""
import argparse
import csv
import resource
import subprocess
import tempfile
from pathlib import Path

import cv2
import numpy as np

from detect.oracle import Picture, load
from support.programs import BUILD, CLIPS, run_cli

# Clips, and a frame of each that shows one face.
FACES = (
    ("david", 100), ("david", 300), ("faceocc1", 0), ("faceocc2", 0), ("man", 0), ("girl", 0), ("dragonbaby", 0),
    ("tld_david", 400),
)
HEIGHTS = 12, 16, 24, 48, 400, 1080
WIDTH, HEIGHT = 1920, 1080

Box = tuple[float, ...]


def detect(picture: Picture, folder: Path) -> list[Box]:
    cv2.imwrite(str(folder / "picture.bmp"), picture)
    rows = csv.DictReader(run_cli("detect", folder / "picture.bmp", "--find", "face").stdout.splitlines())
    return [tuple(float(row[key]) for key in "xywh") for row in rows]


def overlap(a: Box, b: Box) -> float:
    w, h = (max(min(a[i] + a[i + 2], b[i] + b[i + 2]) - max(a[i], b[i]), 0) for i in (0, 1))
    return w * h / (a[2] * a[3] + b[2] * b[3] - w * h)


def place(picture: Picture, face: Box, height: int) -> tuple[Picture, Box]:
    """The picture scaled so that its face has this height, in the middle of a building; and the face's box."""
    scale = height / face[3]
    if scale < 1:
        picture = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    box = ((WIDTH - face[2] * scale) / 2, (HEIGHT - height) / 2, face[2] * scale, height)
    zoom, left, top = max(scale, 1), round(box[0] - face[0] * scale), round(box[1] - face[1] * scale)
    scene = load("building", WIDTH, HEIGHT)
    matrix = np.array([[zoom, 0, left], [0, zoom, top]], np.float32)
    return cv2.warpAffine(picture, matrix, (WIDTH, HEIGHT), scene, borderMode=cv2.BORDER_TRANSPARENT), box


def measure_faces(folder: Path) -> None:
    """The true box is the one that the network gives at the clip's own size."""
    sources = []
    for clip, frame in FACES:
        run_cli("frame", CLIPS / clip / "video.mp4", frame, "-o", folder / "frame.png")
        picture = cv2.imread(str(folder / "frame.png"))
        sources.append((picture, detect(picture, folder)[0]))
    for height in HEIGHTS:
        found, others = 0, 0
        for source in sources:
            scene, box = place(*source, height)
            boxes = detect(scene, folder)
            is_found = any(overlap(box, other) > 0.5 for other in boxes)
            found, others = found + is_found, others + len(boxes) - is_found
        print(f"faces {height:>4} pixels high: {found} of {len(sources)} found, and {others} other boxes")


def measure_people(frames: int) -> None:
    for detail in 0.5, 1, 2:
        rows = [
            next(csv.DictReader(run_cli(
                "sweep", truth, "--video", truth.with_name("video.mp4"), "--find", "person", "--detail", detail,
                "--min-score", 0.3, "--frames", frames,
            ).stdout.splitlines()))
            for truth in sorted(CLIPS.with_name("crowds").glob("*/gt.txt"))
        ]
        means = (f"{key} {np.mean([float(row[key]) for row in rows]):.2f}" for key in ("precision", "recall", "f"))
        print(f"people at detail {detail}:", ", ".join(means))


def measure_time(runs: int) -> None:
    """Processor time is the difference between two lengths of run, which leaves out the start."""
    for classes in "person", "face":
        for width, height in (768, 576), (WIDTH, HEIGHT):
            frame = cv2.cvtColor(load("footballer", width, height), cv2.COLOR_BGR2YUV_I420).tobytes()
            seconds = []
            for count in 1, 1, runs + 1:
                before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
                command = [str(BUILD / "tests/bench/finder-raw"), classes, str(width), str(height), str(count)]
                said = subprocess.run(command, input=frame, capture_output=True, check=True).stderr.decode()
                seconds.append(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)
            each = 1000 * (seconds[2] - seconds[1]) / (2 * runs)  # the program makes two passes
            print(f"{classes} in {width}x{height}: {each:.1f} ms of processor time")
            print(said)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--frames", type=int, default=20, help="of each crowd")
    parser.add_argument("--runs", type=int, default=30)
    parser.add_argument("--only", choices=["people", "faces", "time"])
    args = parser.parse_args()

    if args.only in (None, "people"):
        measure_people(args.frames)
    if args.only in (None, "faces"):
        with tempfile.TemporaryDirectory() as folder:
            measure_faces(Path(folder))
    if args.only in (None, "time"):
        measure_time(args.runs)


if __name__ == "__main__":
    main()
