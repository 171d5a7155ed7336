"""Save a target from the first third of a clip, and score finding it in the last third."""
import sys
import tempfile
from pathlib import Path

import numpy as np
from score import read_boxes, score

from support.programs import CLIPS, run_cli


def measure(clip: Path, folder: Path) -> float:
    truth, video = read_boxes(clip / "truth.txt"), clip / "video.mp4"
    target, result, third = folder / "target", folder / "result.txt", len(truth) // 3
    run_cli("track", video, "--box=" + ",".join(map(str, truth[0])), "--to", third - 1, "--save-target", target)
    run_cli("track", video, "--target", target, "--from", len(truth) - third, "--format", "boxes", "-o", result)
    # The scorer leaves out the first frame, so that one is given twice.
    boxes = read_boxes(result)
    return score(truth[-third - 1:], np.vstack([boxes[:1], boxes]))[1]


def main(names: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        scores = {name: measure(CLIPS / name, Path(folder)) for name in names}
    for name, f in {**scores, "mean": float(np.mean(list(scores.values())))}.items():
        print(f"{name:16} f {f:.3f}")


if __name__ == "__main__":
    main(sys.argv[1:] or ["faceocc2", "lemming", "tld_car"])
