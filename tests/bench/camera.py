"""A test camera at 640x480 and 30 frames a second: the rate, the delay to each row, and memory."""
import argparse
import os
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from live.cameras import Cameras, mjpeg, raw
from live.running import Running
from support.programs import CLIPS

WIDTH, HEIGHT = 640, 480
DEMO_FACE = "72,145,86,115"  # the demo, stretched to that size
PARTS = 10  # of the run, at whose ends memory is read


@dataclass
class Reading:
    frame: int
    state: str
    at: float  # the monotonic clock, which the test camera stamps its frames with too


def resident_megabytes(pid: int) -> float:
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 1e6


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def follow(run: Running, seconds: float) -> list[Reading]:
    """Read rows for so long, and print memory on the way."""
    run.watchdog.cancel()
    readings: list[Reading] = []
    memory: list[float] = []
    for row in run.reader:
        readings.append(Reading(int(row["frame"]), row["state"], time.monotonic()))
        if len(readings) == 1:
            cpu_before = cpu_seconds(run.process.pid)
        if readings[-1].at - readings[0].at >= seconds * (len(memory) + 1) / PARTS:
            memory.append(resident_megabytes(run.process.pid))
        if len(memory) == PARTS:
            break
    assert len(memory) == PARTS, run.stderr.read()
    cores = (cpu_seconds(run.process.pid) - cpu_before) / seconds
    run.interrupt()
    print(f"MB resident, every {seconds / PARTS:g} s:", *(f"{size:.1f}" for size in memory))
    print(f"cores used, the test camera's included: {cores:.2f}")
    return readings


def report(readings: list[Reading], sent: list[float]) -> None:
    first, last = readings[0], readings[-1]
    frames, span = last.frame - first.frame, sent[last.frame] - sent[first.frame]
    print(f"camera: {frames / span:.2f} frames a second; tracked: {(len(readings) - 1) / span:.2f}", end="")
    print(f" ({frames + 1 - len(readings)} of {frames + 1} dropped)")
    for name in ("all", "tracked", "doubtful", "lost"):
        delays = [1000 * (r.at - sent[r.frame]) for r in readings if name in ("all", r.state)]
        if delays:
            median, high, most = np.percentile(delays, [50, 95, 100])
            print(f"ms from camera to row, {name} ({len(delays)} frames):", end="")
            print(f" median {median:.1f}, 95th percentile {high:.1f}, most {most:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=40, help="1800 shows whether memory is flat")
    parser.add_argument("--clip", default="lemming", help="a research clip of 640x480, or 'demo'")
    parser.add_argument("--mjpeg", action="store_true", help="the camera sends MJPEG rather than YUY2")
    parser.add_argument("--record", action="store_true", help="record meanwhile")
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        scene: dict[str, Any] = {}
        box = DEMO_FACE
        if args.clip != "demo" and CLIPS.is_dir():
            scene = {"clip": str(CLIPS / args.clip / "video.mp4")}
            box = (CLIPS / args.clip / "truth.txt").read_text().splitlines()[0]
        print("scene:", args.clip if scene else "demo")

        cameras = Cameras(folder / "cameras")
        cameras.plug((mjpeg if args.mjpeg else raw)(WIDTH, HEIGHT), stamps=folder / "stamps", **scene)
        record = ["--record", folder / "take.mkv"] if args.record else []
        with Running("track", "--camera", "--box", box, *record, env=cameras.env) as run:
            readings = follow(run, args.seconds)
        report(readings, [int(line) / 1e6 for line in (folder / "stamps").read_text().split()])


if __name__ == "__main__":
    main()
