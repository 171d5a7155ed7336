"""Time limpet-cli track, decoding included: beside CSRT, tracking and lost, and as the work grows."""
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import geometric_mean

import toy
from score import read_boxes

from support.programs import CLI, CLIPS

PEER_CLIPS = ("faceocc2", "lemming", "votlt_car9")
PEER_FRAMES = 400
FRAMES = 150
NETWORK = {"with": (), "without": ("--without", "network")}


def run(video: Path, *options: str) -> tuple[float, float, list[str]]:
    """Seconds from start to end, megabytes at the most, and each row's state."""
    start = time.perf_counter()
    with subprocess.Popen([CLI, "track", video, *options], stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout is not None
        states = [line.strip().split(",")[-1] for line in process.stdout][1:]
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return time.perf_counter() - start, usage.ru_maxrss / 1024, states


def beside_csrt() -> None:
    ratios: dict[str, list[float]] = {use: [] for use in NETWORK}
    for name in PEER_CLIPS:
        box = ",".join(map(str, read_boxes(CLIPS / name / "truth.txt")[0]))
        peer = [sys.executable, str(Path(__file__).with_name("opencv_track.py")), "csrt", str(CLIPS / name)]
        said = subprocess.run([*peer, str(PEER_FRAMES)], capture_output=True, text=True, check=True).stderr
        theirs = float(said.split()[-2])
        for use, flags in NETWORK.items():
            seconds, _, states = run(CLIPS / name / "video.mp4", f"--box={box}", *flags)
            ours = len(states) / seconds
            ratios[use].append(ours / theirs)
            print(f"{name}, {use} the network".ljust(44),
                  f"{ours:6.1f} frames/s, CSRT {theirs:5.1f}: {ours / theirs:.1f} times")
    for use in NETWORK:
        print(f"geometric mean, {use} the network".ljust(44), f"{geometric_mean(ratios[use]):.1f} times")


def make_video(folder: Path, width: int, height: int, gone: bool = False) -> Path:
    """The start of lemming at another size. With `gone`, another clip follows its tenth frame."""
    video, fit = folder / f"{height}-{gone}.mp4", f"scale={width}:{height},setsar=1,setpts=N/30/TB"
    graph = f"[0]trim=end_frame={10 if gone else FRAMES},{fit}[a];[1]{fit}[b];[a][b]concat"
    if not video.exists():
        inputs = ["-r", "30", "-i", toy.CLIP, "-r", "30", "-i", CLIPS / "coke/video.mp4"]
        subprocess.run(["ffmpeg", "-v", "error", *map(str, inputs), "-filter_complex", graph, "-r", "30",
                        "-frames:v", str(FRAMES), "-preset", "veryfast", video], check=True)
    return video


def boxes(width: int, height: int, count: int) -> list[str]:
    return [f"--box={box}" for box in toy.boxes(width, height, count)]


def time_case(folder: Path, width: int, height: int, targets: int, gone: bool = False) -> None:
    video = make_video(folder, width, height, gone)
    for use, flags in NETWORK.items():
        options = *boxes(width, height, targets), *flags
        first, _, _ = run(video, *options, "--to", "0")
        seconds, megabytes, states = run(video, *options)
        print(f"{width}x{height}, {targets} targets, {use} the network".ljust(44),
              f"{(FRAMES - 1) / (seconds - first):6.1f} frames/s, {states.count('lost') / len(states):4.0%} lost,",
              f"{megabytes:4.0f} MB, first result in {first:.2f} s")


def growth(folder: Path) -> None:
    for width, height in ((640, 480), (1920, 1080)):
        time_case(folder, width, height, 1)
        time_case(folder, width, height, 1, gone=True)
    for width, height, targets in ((640, 360, 1), (3840, 2160, 1), *((1280, 720, n) for n in (1, 8, 32))):
        time_case(folder, width, height, targets)


def memory(folder: Path) -> None:
    short, long = make_video(folder, 1920, 1080), folder / "long.mp4"
    subprocess.run(["ffmpeg", "-v", "error", "-stream_loop", "9", "-i", short, "-c", "copy", long], check=True)
    for video in (short, long):
        _, megabytes, states = run(video, *boxes(1920, 1080, 1))
        print(f"1920x1080, {len(states)} frames".ljust(44), f"{megabytes:6.0f} MB")


def main(parts: list[str]) -> None:
    if not CLIPS.is_dir():
        sys.exit("The tracker is timed on the research clips, which are not here: set LIMPET_CLIPS")
    with tempfile.TemporaryDirectory() as name:
        run(toy.CLIP, *boxes(640, 480, 1), "--to", "9")  # fills the program cache
        if "csrt" in parts:
            beside_csrt()
        if "kernels" in parts:
            print("\nEach kernel on lemming:", flush=True)
            run(toy.CLIP, *boxes(640, 480, 1), "--stats")
        if "growth" in parts:
            growth(Path(name))
        if "memory" in parts:
            memory(Path(name))


if __name__ == "__main__":
    main(sys.argv[1:] or ["csrt", "kernels", "growth", "memory"])
