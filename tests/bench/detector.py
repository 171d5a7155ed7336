"""The detector against OpenCV on uncompressed 720p video; then its growth up to 4K."""
import argparse
import os
import re
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import cv2
import numpy

from detect.oracle import STOCK, Picture, crowd, opencv_hits, parse_hits
from support.programs import CLI

CASCADES = "frontalface_default", "lbp_frontalface"
SIZES = (640, 360), (1280, 720), (1920, 1080), (4096, 2160)


def write_video(path: Path, width: int, height: int, count: int) -> list[Picture]:
    """Write a grey video of the crowd drifting sideways, and return its frames."""
    scene = cv2.cvtColor(crowd(width, height), cv2.COLOR_BGR2GRAY)
    frames = [numpy.roll(scene, n, axis=1) for n in range(count)]
    subprocess.run(
        ["ffmpeg", "-v", "error", "-y", "-f", "rawvideo", "-pix_fmt", "gray", "-s",
         f"{width}x{height}", "-i", "-", "-c:v", "rawvideo", path],
        input=b"".join(frame.tobytes() for frame in frames),
        check=True,
    )
    return frames


def watch_memory(pid: int) -> float:
    """A child's peak memory in MB, once it has ended. Its ru_maxrss would include ours."""
    peak = 0.0
    while found := re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text()):
        peak = int(found[1]) / 1024
        time.sleep(0.01)
    return peak


class Run:
    """One run of `limpet-cli detect`."""

    def __init__(self, video: Path, cascade: str, *flags: str) -> None:
        start = time.perf_counter()
        with tempfile.TemporaryFile("w+") as rows, tempfile.TemporaryFile("w+") as stats:
            process = subprocess.Popen(
                [CLI, "detect", video, "--cascade", cascade, "--stats", *flags],
                stdout=rows, stderr=stats, env={**os.environ, "LC_ALL": "C"},
            )
            self.megabytes = watch_memory(process.pid)
            _, status, usage = os.wait4(process.pid, 0)
            self.whole_seconds = time.perf_counter() - start
            rows.seek(0)
            stats.seek(0)
            self.rows, self.stats = rows.read(), stats.read()
        process.returncode = status
        found = re.search(r"(\d+) frames? in ([\d.]+) s", self.stats)
        if status != 0 or found is None:
            raise SystemExit(self.stats)
        self.frame_ms = 1000 * float(found[2]) / int(found[1])
        self.cpu_seconds = usage.ru_utime + usage.ru_stime


def compare(video: Path, frames: list[Picture], name: str, rounds: int) -> None:
    """OpenCV's time is detectMultiScale alone; Limpet's includes reading the video."""
    cascade = cv2.CascadeClassifier(str(STOCK[name]))
    runs, theirs, their_cpu = [], [], []
    for _ in range(rounds):
        runs.append(Run(video, name))
        start, cpu_start = time.perf_counter(), time.process_time()
        expected = [opencv_hits(cascade, frame) for frame in frames]
        theirs.append(time.perf_counter() - start)
        their_cpu.append(time.process_time() - cpu_start)

    same = all(parse_hits(runs[0].rows, n) == hits for n, hits in enumerate(expected))
    ours = statistics.median(run.frame_ms for run in runs)
    opencv = 1000 * statistics.median(theirs) / len(frames)
    whole = statistics.median(theirs) / statistics.median(run.whole_seconds for run in runs)
    cpu = statistics.median(their_cpu) / statistics.median(run.cpu_seconds for run in runs)
    print(f"{name}: {len(expected[0])} objects, {'the same' if same else 'DIFFERENT'} rectangles")
    print(f"  Limpet {ours:.1f} ms a frame, OpenCV {opencv:.1f} ms: {opencv / ours:.2f} times")
    print(f"  with Limpet's start-up: {whole:.2f} times; in processor time: {cpu:.2f} times")
    print(runs[-1].stats)
    if not same:
        raise SystemExit(1)


def grow(video: Path) -> None:
    print(f"{'size':>10} {'scaling':>9} {'ms a frame':>11} {'ms a megapixel':>15} {'peak MB':>8}")
    for width, height in SIZES:
        write_video(video, width, height, max(1, 8_000_000 // (width * height)))
        for scaling in ["sample"] + ["area", "features"] * (height in (720, 2160)):
            run = Run(video, CASCADES[0], "--scaling", scaling)
            print(f"{width:>5}x{height:<4} {scaling:>9} {run.frame_ms:>11.1f} "
                  f"{run.frame_ms * 1e6 / (width * height):>15.1f} {run.megabytes:>8.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--frames", type=int, default=30)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", choices=[*CASCADES, "growth"])
    args = parser.parse_args()

    print(f"OpenCV {cv2.__version__} on {cv2.getNumThreads()} threads\n")
    with tempfile.TemporaryDirectory() as folder:
        video = Path(folder, "crowd.avi")
        frames = write_video(video, 1280, 720, args.frames)
        Run(video, CASCADES[0], "--to", "0")  # fills the cache of compiled kernels
        for name in CASCADES:
            if args.only in (None, name):
                compare(video, frames, name, args.rounds)
        if args.only in (None, "growth"):
            grow(video)


if __name__ == "__main__":
    main()
