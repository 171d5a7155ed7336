"""Clips in which a real face from Debian's opencv-doc is at known places, and a check that it is hidden."""
import subprocess
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from media.ffmpeg import their_frames

PHOTO = "/usr/share/doc/opencv-doc/examples/data/messi5.jpg"
FACE_SHARE = 0.5  # of the side of its patch

# The centre of a patch, and its side.
Place = tuple[int, int, int]


def make_clip(path: Path, places: list[list[Place]], size: tuple[int, int] = (320, 240), turns: int = 0) -> Path:
    """`places` has those of each frame. The head is turned by so many right angles."""
    head = np.rot90(cv2.imread(PHOTO)[70:150, 202:282], turns).astype(np.float32)
    fade = np.outer(*[np.clip(np.hanning(80) * 4, 0, 1)] * 2).astype(np.float32)
    rows, columns = np.indices(size[::-1])
    wall = np.dstack([100 + 12 * np.sin(columns / 5) + 12 * np.sin(rows / 7)] * 3).astype(np.float32)
    frames = []
    for frame_places in places:
        frame = wall
        for x, y, side in frame_places:
            move = np.array([[side / 80, 0, x - side / 2], [0, side / 80, y - side / 2]])
            weight = cv2.warpAffine(fade, move, size)[..., None]
            frame = frame + weight * (cv2.warpAffine(head, move, size) - frame)
        frames.append(frame.astype(np.uint8).tobytes())
    command = f"ffmpeg -v error -f rawvideo -pix_fmt bgr24 -s {size[0]}x{size[1]} -r 25 -i - -crf 8"
    subprocess.run([*command.split(), "-preset", "ultrafast", "-pix_fmt", "yuv420p", path],
                   input=b"".join(frames), check=True)
    return path


def surviving(source: Any, result: Any, place: Place) -> float:
    """The share of the fine detail of the face at `place` that is still there."""
    x, y, side = place
    half = int(FACE_SHARE * side * 0.35)
    greys = (picture.mean(axis=2) for picture in (source, result))
    old, new = ((grey - cv2.GaussianBlur(grey, (0, 0), 2))[y - half:y + half, max(x - half, 0):x + half]
                for grey in greys)
    return float(np.sum(old * new) / np.sum(old * old))


def exposed_frames(source: Path, result: Path, places: list[Place | None]) -> list[int]:
    frames = zip(their_frames(source), their_frames(result), places, strict=True)
    return [index for index, (old, new, place) in enumerate(frames) if place and surviving(old, new, place) > 0.3]
