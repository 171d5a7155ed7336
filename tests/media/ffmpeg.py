"""ffmpeg as the maker of test clips and the reference for their frames."""
import json
import shlex
import subprocess
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from support.programs import BUILD

READ_FRAMES = BUILD / "tests/media/read-frames"
Frames = NDArray[np.uint8]


def ffmpeg(options: str, *paths: object) -> bytes:
    """Run ffmpeg, with each {} in `options` standing for the next of `paths`."""
    rest = iter(paths)
    words = [str(next(rest)) if word == "{}" else word for word in shlex.split(options)]
    command = ["ffmpeg", "-nostdin", "-v", "fatal", "-y", *words]
    return subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout


def turn(source: Path, degrees: int, target: Path) -> None:
    """Copy a video with a tag that turns it anticlockwise. FFmpeg 6 has a new option for that."""
    if b"-display_rotation" in ffmpeg("-h long"):
        ffmpeg(f"-display_rotation {degrees} -i {{}} -c copy {{}}", source, target)
    else:
        ffmpeg(f"-i {{}} -c copy -metadata:s:v rotate={degrees} {{}}", source, target)


def probe(path: Path, entries: str, streams: str = "v") -> Any:
    command = ["ffprobe", "-v", "fatal", "-of", "json", "-select_streams", streams, "-show_entries", entries]
    return json.loads(subprocess.run([*command, path], stdout=subprocess.PIPE, check=True).stdout)


def frame_times(path: Path) -> list[float]:
    """Seconds from the first frame to each."""
    times = sorted(float(packet["pts_time"]) for packet in probe(path, "packet=pts_time")["packets"])
    return [time - times[0] for time in times]


def their_frames(path: Path) -> Frames:
    """Every frame as ffmpeg shows it, in BGR."""
    data = ffmpeg("-i {} -fps_mode passthrough -pix_fmt rgb24 -c:v ppm -f image2pipe -", path)
    magic, size, depth, _ = data[:32].split(b"\n", 3)
    width, height = map(int, size.split())
    header = len(magic + size + depth) + 3
    pictures = np.frombuffer(data, np.uint8).reshape(-1, header + 3 * width * height)
    return pictures[:, header:].reshape(-1, height, width, 3)[..., ::-1]


def our_frames(path: Path, numbers: list[int], height: int) -> Frames:
    """Those frames, read in that order by one reader, in BGR."""
    data = subprocess.run(
        [READ_FRAMES, "pixels", path, *map(str, numbers)], stdout=subprocess.PIPE, check=True
    ).stdout
    return np.frombuffer(data, np.uint8).reshape(len(numbers), height, -1, 4)[..., :3]


def difference(a: Frames, b: Frames) -> float:
    return float((np.maximum(a, b) - np.minimum(a, b)).mean())
