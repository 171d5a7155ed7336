"""Score `track --find person` on the crowds, with hindsight and as a live source, beside ByteTrack."""
import argparse
import resource
import time
from pathlib import Path

import numpy as np

from support.programs import BUILD, CLIPS, run_cli

CROWDS = CLIPS.with_name("crowds")
MEASURES = ("mota", "idf1", "hota")
# Its authors' code with their defaults, on the people that YOLOX-nano finds: mota and idf1.
BYTETRACK = {
    "mot16_09": (0.504, 0.453),
    "pets09_s2l1": (0.760, 0.673),
    "tud_campus": (0.655, 0.728),
    "tud_stadtmitte": (0.768, 0.810),
}


def get_processor_time() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def score(clip: Path, live: bool, options: list[str]) -> list[float]:
    """The measures, frames a second, and milliseconds of processor time a frame."""
    video, result = clip / "video.mp4", BUILD / "crowds" / ("live" if live else "file") / f"{clip.name}.txt"
    source = ["--pipeline", f'filesrc location="{video}" ! decodebin'] if live else [str(video)]
    result.parent.mkdir(parents=True, exist_ok=True)
    began, used = time.monotonic(), get_processor_time()
    run_cli("track", *source, "--find", "person", "--format", "mot", "-o", result, *options)
    seconds, used = time.monotonic() - began, get_processor_time() - used
    frames = np.loadtxt(clip / "gt.txt", delimiter=",")[:, 0].max()
    figures = dict(line.split() for line in run_cli("evaluate", result, clip / "gt.txt").stdout.splitlines())
    return [*(float(figures[name]) for name in MEASURES), frames / seconds, 1000 * used / frames]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to limpet-cli track.")
    options = parser.parse_known_args()[1]
    clips = sorted(truth.parent for truth in CROWDS.glob("*/gt.txt"))
    if not clips:
        parser.error(f"there are no clips in {CROWDS}; set LIMPET_CLIPS to a folder beside it")

    for title, live in (("with hindsight", False), ("live", True)):
        print(f"{title:16}", *(f"{name:>7}" for name in (*MEASURES, "fps", "cpu ms")), "| ByteTrack's first two")
        table = {
            clip.name: [*score(clip, live, options), *BYTETRACK.get(clip.name, (np.nan, np.nan))] for clip in clips
        }
        for name, row in {**table, "mean": list(np.mean(list(table.values()), axis=0))}.items():
            print(f"{name:16}", "{:7.3f} {:7.3f} {:7.3f} {:7.1f} {:7.1f} | {:.3f} {:.3f}".format(*row))


if __name__ == "__main__":
    main()
