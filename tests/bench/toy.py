# The scene in which the speed benchmarks track: a toy among other things.
from support.programs import CLIPS

CLIP = CLIPS / "lemming/video.mp4"


def boxes(width: int, height: int, count: int) -> list[str]:
    """X,Y,W,H of the toy, and then of a grid of other things, with the clip scaled to that size."""
    grid = [(110 + 64 * (i % 8), 60 + 95 * (i // 8), 50, 70) if count <= 33
            else (110 + 47 * (i % 11), 15 + 50 * (i // 11), 40, 42) for i in range(count - 1)]
    places = [(39, 198, 61, 103), *grid]
    across, down = width / 640, height / 480
    return [f"{x * across},{y * down},{w * across},{h * down}" for x, y, w, h in places]
