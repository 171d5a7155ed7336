"""Cascades trained on the first half of a clip and run by OpenCV on the second; and a rescan's time."""
import argparse
import math
import os
import statistics
import subprocess
import tempfile
import time
from dataclasses import astuple, dataclass
from pathlib import Path

import cv2

from detect.oracle import crowd
from support.programs import BUILD, CLI, CLIPS, run_cli

USUAL_CLIPS = "faceocc2", "lemming", "tld_car", "votlt_car9"
RIGHT_OVERLAP = 0.5

Box = list[float]


@dataclass
class Figures:
    recall: float
    false_hits: float
    seconds: float
    cpu_seconds: float
    megabytes: float

    def show(self, name: str) -> None:
        print(f"{name:<16} {self.recall:>6.3f} {self.false_hits:>10.2f} {self.seconds:>8.1f} "
              f"{self.cpu_seconds:>11.1f} {self.megabytes:>7.0f}", flush=True)


def overlap(a: Box, b: Box) -> float:
    width = min(a[0] + a[2], b[0] + b[2]) - max(a[0], b[0])
    height = min(a[1] + a[3], b[1] + b[3]) - max(a[1], b[1])
    common = max(width, 0) * max(height, 0)
    return common / (a[2] * a[3] + b[2] * b[3] - common)


def judge(xml: Path, video: Path, truth: list[Box], every: int) -> tuple[float, float]:
    """OpenCV's recall and false hits a frame on the second half."""
    cascade, reader = cv2.CascadeClassifier(str(xml)), cv2.VideoCapture(str(video))
    frames = present = right = reported = 0
    for number, box in enumerate(truth):
        reader.grab()
        if number < len(truth) // 2 or number % every != 0:
            continue
        hits = cascade.detectMultiScale(reader.retrieve()[1], scaleFactor=1.1, minNeighbors=3)
        frames += 1
        reported += len(hits)
        if not math.isnan(box[0]):
            present += 1
            right += any(overlap(list(hit), box) > RIGHT_OVERLAP for hit in hits)
    return right / present, (reported - right) / frames


def measure(clip: Path, folder: Path, every: int, flags: list[str]) -> Figures:
    lines = (clip / "truth.txt").read_text().split()
    boxes, project, xml = (folder / f"{clip.name}.{ending}" for ending in ("txt", "limpet", "xml"))
    boxes.write_text("\n".join(lines[: len(lines) // 2]) + "\n")
    run_cli("import", boxes, "--video", clip / "video.mp4", "-o", project)

    start = time.perf_counter()
    process = subprocess.Popen(
        [CLI, "cascade", "train", project, "-o", xml, *flags], stdout=subprocess.DEVNULL
    )
    _, process.returncode, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if process.returncode != 0:
        raise SystemExit(1)

    truth = [[float(number) for number in line.split(",")] for line in lines]
    recall, false_hits = judge(xml, clip / "video.mp4", truth, every)
    return Figures(recall, false_hits, seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def time_rescan(folder: Path) -> None:
    """What the Tune view computes when a slider moves: hits, raw hits, counts and heat map."""
    picture = folder / "crowd.png"
    cv2.imwrite(str(picture), cv2.resize(crowd(854, 480), (640, 480), interpolation=cv2.INTER_AREA))
    output = subprocess.check_output([BUILD / "tests/tuning/rescan", picture], text=True)
    times = [float(line) for line in output.split()]
    print(f"A 640x480 rescan with frontalface_default at 1.1: median {statistics.median(times):.0f} ms, "
          f"slowest {max(times):.0f} ms of {len(times)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clips", nargs="*", default=USUAL_CLIPS)
    parser.add_argument("--features", default="haar")
    parser.add_argument("--every", type=int, default=1, help="judge every Nth frame only")
    parser.add_argument("--only", choices=["training", "rescan"])
    args = parser.parse_args()

    cv2.ocl.setUseOpenCL(False)
    with tempfile.TemporaryDirectory() as folder:
        if args.only != "training":
            time_rescan(Path(folder))
        if args.only == "rescan":
            return
        print(f"{'clip':<16} recall false hits  seconds CPU seconds peak MB")
        rows = []
        for name in args.clips:
            rows.append(measure(CLIPS / name, Path(folder), args.every, ["--features", args.features]))
            rows[-1].show(name)
        Figures(*map(statistics.fmean, zip(*map(astuple, rows)))).show("mean")


if __name__ == "__main__":
    main()
