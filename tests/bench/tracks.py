"""Export and evaluate on a million boxes: in 10 long tracks, and in 10,000 short ones."""
import statistics
import tempfile
import time
from pathlib import Path

from media.ffmpeg import ffmpeg
from support.programs import run_cli

FRAMES = 100_000
AT_ONCE = 10
RUNS = 3


def write_boxes(path: Path, length: int, shift: int) -> Path:
    with path.open("w") as out:
        for frame in range(FRAMES):
            for lane in range(AT_ONCE):
                track = frame // length * AT_ONCE + lane + 1
                out.write(f"{frame + 1},{track},{1 + 30 * lane + shift},{1 + frame % 50},24,40,1,-1,-1,-1\n")
    return path


def seconds(*command: object) -> float:
    began = time.monotonic()
    run_cli(*command)
    return time.monotonic() - began


def main(folder: Path) -> None:
    ffmpeg(f"-f lavfi -i color=s=320x96 -frames:v {FRAMES} -preset ultrafast {{}}", folder / "v.mp4")
    for name, length in ("long", FRAMES), ("short", 100):
        write_boxes(folder / f"{name}.result", length, 2)
        truth = write_boxes(folder / f"{name}.truth", length, 0)
        run_cli("import", truth, "--video", folder / "v.mp4", "-o", folder / f"{name}.limpet")

    print(f"{'mean seconds':16} {'long':>6} {'short':>6} {'ratio':>6}")
    for job in "csv", "mot", "cvat", "coco", "evaluate":
        times: dict[str, list[float]] = {"long": [], "short": []}
        for name in [*times] * RUNS:
            base = folder / name
            times[name].append(
                seconds("evaluate", f"{base}.result", f"{base}.truth") if job == "evaluate" else
                seconds("export", f"{base}.limpet", "--format", job, "-o", "/dev/null"))
        long, short = statistics.fmean(times["long"]), statistics.fmean(times["short"])
        print(f"{job:16} {long:6.2f} {short:6.2f} {short / long:6.2f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
