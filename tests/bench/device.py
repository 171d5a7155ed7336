"""Time the tracker and the detector without decoding, as suits a GPU; the detector beside OpenCV's OpenCL path."""
import argparse
import os
import re
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import cv2
from toy import CLIP, boxes

from detect.oracle import STOCK, Picture, crowd
from support.programs import BUILD, CLIPS

CASCADES = "frontalface_default", "lbp_frontalface"
WITHOUT = "--without", "network"
# The frame's size, the number of boxes, and flags.
CASES = (
    (640, 360, 1, ()), (3840, 2160, 1, ()), (1920, 1080, 1, ()), (1920, 1080, 32, ()),
    *((1920, 1080, targets, WITHOUT) for targets in (1, 32, 100)), (1920, 1080, 0, ("--find", "person")),
)
STREET = CLIPS / "mot_pets09_s2l1/video.mp4"


def write_frames(path: Path, clip: Path, width: int, height: int, count: int) -> None:
    video = cv2.VideoCapture(str(clip))
    with path.open("wb") as raw:
        for _ in range(count):
            raw.write(cv2.cvtColor(cv2.resize(video.read()[1], (width, height)), cv2.COLOR_BGR2YUV_I420).tobytes())


def run(frames: Path, program: str, *arguments: object) -> subprocess.CompletedProcess[str]:
    with frames.open("rb") as raw:
        done = subprocess.run([BUILD / program, *map(str, arguments)], stdin=raw, capture_output=True, text=True)
    if done.returncode != 0:
        raise SystemExit(done.stderr)
    return done


def time_tracker(
    raw: Path, width: int, height: int, targets: int, flags: tuple[str, ...], count: int, rounds: int
) -> None:
    write_frames(raw, CLIP if targets > 0 else STREET, width, height, count)
    program = "tests/bench/track-raw"
    arguments = [width, height, *boxes(width, height, targets)[:targets], *flags]
    runs = [run(raw, program, *arguments) for _ in range(rounds)]
    speeds = [float(re.findall(r"([\d.]+) fps", done.stderr)[0]) for done in runs]
    print(f"{width}x{height}, {targets} boxes {' '.join(flags)}".ljust(40),
          f"{statistics.fmean(speeds):6.0f} frames/s ({min(speeds):.0f} to {max(speeds):.0f}),",
          f"the first lost on {runs[0].stdout.count('lost')} frames")
    if (height, targets, flags) == (1080, 1, ()):
        print(run(raw, program, *arguments, "--stats").stderr)


def time_opencv(name: str, grey: Picture) -> float:
    """Milliseconds for a detection with its upload, on the device that OpenCV picks."""
    if not hasattr(cv2, "CascadeClassifier"):
        print("This OpenCV has no cascades")
        return float("nan")
    cv2.ocl.setUseOpenCL(True)
    cascade, times = cv2.CascadeClassifier(str(STOCK[name])), []
    for _ in range(9):
        start = time.perf_counter()
        cascade.detectMultiScale(cv2.UMat(grey), 1.1, 3)
        times.append(time.perf_counter() - start)
    print("OpenCV on", cv2.ocl.Device_getDefault().name() if cv2.ocl.useOpenCL() else "the CPU, without OpenCL")
    return 1000 * statistics.median(times)


def time_detector(raw: Path, name: str) -> None:
    grey = cv2.cvtColor(crowd(1920, 1080), cv2.COLOR_BGR2GRAY)
    raw.write_bytes(grey.tobytes())
    said = run(raw, "tests/detect/detect-raw", STOCK[name], 1920, 1080, 1.1, 3, 101).stderr
    ours, theirs = float(re.findall(r"median ([\d.]+) ms", said)[0]), time_opencv(name, grey)
    print(f"{name} at 1080p: Limpet {ours:.2f} ms, OpenCV {theirs:.1f} ms: {theirs / ours:.1f} times\n{said}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--frames", type=int, default=300)
    parser.add_argument("--rounds", type=int, default=5)
    args = parser.parse_args()

    os.environ.setdefault("OPENCV_OPENCL_DEVICE", ":GPU:0")
    with tempfile.TemporaryDirectory() as folder:
        for case in CASES:
            time_tracker(Path(folder, "frames"), *case, args.frames, args.rounds)
        for name in CASCADES:
            time_detector(Path(folder, "frames"), name)


if __name__ == "__main__":
    main()
