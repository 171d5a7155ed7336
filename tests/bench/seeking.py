"""Opening, seeking and stepping back in an hour of 720p H.264 with sound."""
import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from media.ffmpeg import READ_FRAMES, ffmpeg

FRAMES = 3600 * 30
GROUP = 250


def make_hour(folder: Path) -> Path:
    """Two of x264's default groups of frames, at 3 Mbit/s, copied end to end."""
    scene = "-f lavfi -i testsrc2=s=1280x720:r=30,noise=alls=6:allf=t -f lavfi -i sine"
    encoding = f"-t {2 * GROUP / 30} -c:v libx264 -preset veryfast -g {GROUP} -sc_threshold 0 -b:v 3M"
    ffmpeg(f"{scene} {encoding} {{}}", folder / "piece.mp4")
    hour = folder / "hour.mp4"
    ffmpeg(f"-stream_loop -1 -i {{}} -frames:v {FRAMES} -c copy {{}}", folder / "piece.mp4", hour)
    return hour


def read(video: Path, numbers: list[int], cache: str) -> tuple[list[float], resource.struct_rusage]:
    """The seconds that opening and each read took, and what the process used."""
    registry = os.environ.get("GST_REGISTRY", f"{cache}/registry.bin")
    with subprocess.Popen(
        [READ_FRAMES, "times", video, *map(str, numbers)],
        stdout=subprocess.PIPE,
        env={**os.environ, "XDG_CACHE_HOME": cache, "GST_REGISTRY": registry},
    ) as reader:
        assert reader.stdout is not None
        times = [float(line) for line in reader.stdout]
        _, status, usage = os.wait4(reader.pid, 0)
        assert status == 0
    return times, usage


def report(name: str, times: list[float], usage: resource.struct_rusage) -> None:
    median, mean, worst = 1000 * statistics.median(times), 1000 * statistics.fmean(times), 1000 * max(times)
    cpu = 1000 * (usage.ru_utime + usage.ru_stime) / len(times)
    print(f"{name:12} {median:9.1f} {mean:9.1f} {worst:9.1f} {cpu:9.1f} {usage.ru_maxrss / 1024:9.0f}")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        video = Path(sys.argv[1]) if len(sys.argv) > 1 else make_hour(Path(folder))
        ffmpeg("-f lavfi -i color -frames:v 1 {}", f"{folder}/warm-up.mp4")
        read(Path(folder, "warm-up.mp4"), [], folder)

        print(f"{'':12} {'median ms':>9} {'mean ms':>9} {'worst ms':>9} {'CPU ms':>9} {'peak MB':>9}")
        report("first open", *read(video, [], folder))
        report("reopen", *read(video, [], folder))
        times, usage = read(video, random.Random(1).sample(range(FRAMES), 41), folder)
        report("seek", times[1:], usage)
        for name, step in [("step back", -1), ("step on", 1)]:
            times, usage = read(video, [FRAMES // 2 + step * n for n in range(2 * GROUP + 1)], folder)
            report(name, times[2:], usage)


if __name__ == "__main__":
    main()
