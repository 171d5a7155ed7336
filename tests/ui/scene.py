"""A clip in which a target is easy to find again in a screenshot, and ways to measure it there."""
import math
import subprocess
from pathlib import Path
from typing import Any

import numpy as np

from live.cameras import Cameras, raw
from ui.driver import Window

WIDTH, HEIGHT, FRAMES, SIDE = 320, 240, 150, 48
HIDDEN = range(100, 120)
FIRST_COLOUR = (137, 227, 87)  # of target 1, as B, G, R

Corners = tuple[float, float, float, float]


def where(number: int) -> Corners:
    """The square's corners. It moves by up to 12 pixels a frame."""
    x = 2 * round(68 + 54 * math.sin(number / 9))
    return x, 96, x + SIDE, 96 + SIDE


def make_clip(path: Path, *options: str) -> Path:
    """A square of grey blocks in a white border, on plain grey. `options` are for ffmpeg."""
    square = np.full((SIDE, SIDE), 255, np.uint8)
    square[8:-8, 8:-8] = np.random.default_rng(1).integers(0, 200, (4, 4)).repeat(8, 0).repeat(8, 1)
    frames = np.full((FRAMES, HEIGHT, WIDTH), 100, np.uint8)
    for number, frame in enumerate(frames):
        x0, y0, x1, y1 = map(int, where(number))
        if number not in HIDDEN:
            frame[y0:y1, x0:x1] = square
    command = f"ffmpeg -v error -f rawvideo -pix_fmt gray -s {WIDTH}x{HEIGHT} -r 30 -i - -crf 8 -g 15"
    subprocess.run(
        [*command.split(), "-preset", "ultrafast", "-pix_fmt", "yuv420p", *options, path],
        input=frames.tobytes(),
        check=True,
    )
    return path


def plug_still(cameras: Cameras, folder: Path, *modes: str, frame: int = 0, **keys: Any) -> None:
    """A camera that looks at the square, at rest."""
    clip = folder / "still.mp4"
    if not clip.exists():
        make_clip(clip, "-vf", f"trim=start_frame={frame}:end_frame={frame + 1},loop=59:1,setpts=N/30/TB")
    cameras.plug(*(modes or [raw(320, 240, 15)]), clip=clip, **keys)


def draw_square(app: Window) -> None:
    app.drag(*where(0))
    app.wait_text("state_label", "Tracked")


def count_samples(app: Window) -> int:
    """Of the selected target's positives, once the thumbnails agree with their heading."""

    def look() -> int | None:
        count = len(app.find("positive_grid").all("GtkFlowBoxChild"))
        return count if app.text("positive_label") == f"Looks like ({count})" else None

    return app.wait(look, "the samples")


class Sight:
    """One screenshot of the picture, measured in frame pixels."""

    def __init__(self, app: Window) -> None:
        self.picture = app.picture()
        self.left, self.top, right, bottom = map(int, self.picture.corners)
        self.pixels = app.screenshot()[self.top:bottom, self.left:right].astype(int)

    def near(self, colour: tuple[int, int, int]) -> Any:
        return (abs(self.pixels - colour) < 12).all(axis=2)

    def extent(self, mask: Any) -> Corners | None:
        rows, columns = np.nonzero(mask)
        if len(rows) == 0:
            return None
        assert self.picture.texture is not None
        x0, y0, x1, y1 = self.picture.texture
        across = (np.array([columns.min(), columns.max() + 1]) + self.left - x0) / (x1 - x0)
        down = (np.array([rows.min(), rows.max() + 1]) + self.top - y0) / (y1 - y0)
        width, height = self.picture.texture_width, self.picture.texture_height
        return min(across) * width, down[0] * height, max(across) * width, down[1] * height

    def square(self) -> Corners | None:
        return self.extent(self.near((255, 255, 255)))

    def box(self, mask: Any = None) -> Corners | None:
        """Target 1's box without its label, from the lowest unbroken stretch of its sides."""
        mask = self.near(FIRST_COLOUR) if mask is None else mask
        rows = np.nonzero(mask.any(axis=1))[0]
        gaps = np.nonzero(np.diff(rows) > 1)[0]
        if len(gaps) > 0:
            mask[: rows[gaps[-1]] + 1] = False
        return self.extent(mask)
