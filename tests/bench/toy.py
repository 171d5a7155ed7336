# The scene in which the speed benchmarks track: a toy among other things.
from support.programs import CLIPS

CLIP = CLIPS / "lemming/video.mp4"


def boxes(width: int, height: int, count: int) -> list[str]:
    """X,Y,W,H of the toy, and then of a grid of other things, with the clip scaled to that size."""
    places = [(39, 198, 61, 103)] + [(110 + 64 * (i % 8), 60 + 95 * (i // 8), 50, 70) for i in range(count - 1)]
    across, down = width / 640, height / 480
    return [f"{x * across},{y * down},{w * across},{h * down}" for x, y, w, h in places]
