"""Check each network against onnxruntime and time both in turn; then time the tracker's searches."""
import argparse
import importlib
import importlib.util
import os
import re
import statistics
import subprocess
import sys
import time
from typing import Any

import numpy as np
from numpy.typing import NDArray

from support.programs import BUILD, MODELS

Floats = NDArray[np.float32]

EMBEDDER, SEARCHER = "fear_xs/TrackerInit.mlmodel", "fear_xs/Tracker.mlmodel"
YUNET, YOLOX = "yunet/yunet_n_dynamic.onnx", "yolox_nano/yolox_nano.onnx"
# A name, our file, the peer's file, and the input's width and height.
CASES = (
    ("FEAR-XS search", SEARCHER, "fear_xs/fear_xs_search.onnx", 256, 256),
    ("FEAR-XS template", EMBEDDER, "fear_xs/fear_xs_template.onnx", 128, 128),
    ("YuNet", YUNET, YUNET, 320, 320),
    ("YuNet", YUNET, YUNET, 640, 480),
    ("YOLOX-Nano", YOLOX, YOLOX, 416, 416),
)
# The side of a search, and how many are made at once.
SEARCHES = (128, 1), (160, 1), (192, 1), (256, 1), (256, 8)
# The ONNX copies of FEAR lack the scaling that the Core ML files have. The factors are half floats there.
FEAR_MEAN = np.array([123.675, 116.28, 103.53], np.float32)
FEAR_FACTORS = (1 / np.array([58.395, 57.12, 57.375])).astype(np.float16).astype(np.float32)
TOLERANCE = 1e-3


def run(program: str, data: bytes, *arguments: object) -> subprocess.CompletedProcess[bytes]:
    done = subprocess.run([BUILD / "tests/bench" / program, *map(str, arguments)], input=data, capture_output=True)
    if done.returncode != 0:
        raise SystemExit(done.stderr.decode())
    return done


def make_inputs(file: str, width: int, height: int) -> list[Floats]:
    random = np.random.default_rng(0)
    pixels = random.uniform(0, 255, (1, height, width, 3)).astype(np.float32)
    return [pixels, random.normal(0, 0.3, (1, 8, 8, 256)).astype(np.float32)] if file == SEARCHER else [pixels]


def open_peer(file: str, threads: int) -> Any:
    if importlib.util.find_spec("onnxruntime") is None or not (MODELS / file).exists():
        return None
    onnxruntime = importlib.import_module("onnxruntime")
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    return onnxruntime.InferenceSession(str(MODELS / file), options, providers=["CPUExecutionProvider"])


def run_peer(peer: Any, file: str, inputs: list[Floats], runs: int) -> tuple[Floats, list[float]]:
    """Its outputs in our order, and the milliseconds of each run but a first."""
    scaled = [(inputs[0] - FEAR_MEAN) * FEAR_FACTORS, *inputs[1:]] if file.endswith(".mlmodel") else inputs
    feed = {port.name: values.transpose(0, 3, 1, 2).copy() for port, values in zip(peer.get_inputs(), scaled)}
    outputs, times = peer.run(None, feed), []
    for _ in range(runs):
        start = time.perf_counter()
        peer.run(None, feed)
        times.append(1000 * (time.perf_counter() - start))
    return np.concatenate([(v.transpose(0, 2, 3, 1) if v.ndim == 4 else v).ravel() for v in outputs]), times


def compare(name: str, file: str, peer_file: str, width: int, height: int, args: argparse.Namespace) -> bool:
    inputs, peer = make_inputs(file, width, height), open_peer(peer_file, args.threads)
    data = b"".join(values.tobytes() for values in inputs)
    ours: list[float] = []
    theirs: list[float] = []
    error = 0.0
    for _ in range(args.rounds):
        done = run("network-raw", data, MODELS / file, width, height, args.runs)
        ours += map(float, re.findall(rb"([\d.]+) ms", done.stderr))
        if peer is not None:
            expected, times = run_peer(peer, file, inputs, args.runs)
            theirs += times
            error = float(np.max(abs(np.frombuffer(done.stdout, np.float32) - expected) / (1 + abs(expected))))

    line = f"{name}, {width}x{height}".ljust(28) + f"{statistics.mean(ours):7.2f} ms (least {min(ours):.2f})"
    if theirs:
        line += (f"; onnxruntime {statistics.mean(theirs):.2f} ms (least {min(theirs):.2f}); "
                 f"{statistics.mean(ours) / statistics.mean(theirs):.2f} of its time; error {error:.0e}")
    print(line)
    if args.steps:
        print(run("network-raw", data, MODELS / file, width, height, args.runs, "--steps").stderr.decode())
    return error <= TOLERANCE


def time_searches(side: int, copies: int, runs: int) -> None:
    frame = np.full((360, 640, 3), 90, np.uint8)
    frame[150:210, 290:350] = np.random.default_rng(0).integers(0, 256, (6, 6, 3)).repeat(10, 0).repeat(10, 1)
    done = run("siamese-raw", frame.tobytes() * (runs + 2), MODELS / EMBEDDER, MODELS / SEARCHER, side, copies,
               640, 360, 290, 150, 60, 60)
    times = [float(row.split(b",")[-1]) / copies for row in done.stdout.splitlines()[1:]]
    print(f"{copies} of side {side}".ljust(28) + f"{statistics.mean(times):7.2f} ms (least {min(times):.2f})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="turns that each side takes")
    parser.add_argument("--runs", type=int, default=50, help="runs in each turn")
    parser.add_argument("--threads", type=int, default=os.cpu_count(), help="for PoCL and for onnxruntime")
    parser.add_argument("--steps", action="store_true", help="also print the least time of each step")
    args = parser.parse_args()

    os.environ["POCL_MAX_PTHREAD_COUNT"] = str(args.threads)
    sys.path.append(str(BUILD / "peers"))
    if importlib.util.find_spec("onnxruntime") is None:
        print(f"Nothing is compared. For that: pip install --target {BUILD / 'peers'} onnxruntime")
    agreed = [compare(*case, args) for case in CASES]
    print("\nEach of FEAR-XS's searches, with its crop and its read-back:")
    for side, copies in SEARCHES:
        time_searches(side, copies, 2 * args.runs)
    if not all(agreed):
        raise SystemExit("A network disagrees with onnxruntime.")


if __name__ == "__main__":
    main()
