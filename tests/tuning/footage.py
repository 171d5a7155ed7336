"""A small clip of a badge that moves and grows over a drifting photograph, with its truth."""
import math
from pathlib import Path

import cv2
import numpy

from detect.oracle import Picture, load
from support.programs import run_cli

WIDTH, HEIGHT, FRAMES = 160, 120, 60

Box = tuple[int, int, int, int]


def where(number: int) -> Box:
    width = round(42 + 6 * math.sin(number / 5))
    return round(55 + 45 * math.sin(number / 7)), round(40 + 30 * math.cos(number / 11)), width, width * 2 // 3


def draw(number: int, with_badge: bool = True) -> Picture:
    scene = cv2.cvtColor(load("building", 260), cv2.COLOR_BGR2GRAY)
    frame = scene[40:40 + HEIGHT, number:number + WIDTH].copy()
    if with_badge:
        x, y, w, h = where(number)
        badge = numpy.random.default_rng(3).integers(0, 256, (4, 6), numpy.uint8)
        frame[y:y + h, x:x + w] = cv2.resize(badge.repeat(8, 0).repeat(8, 1), (w, h))
    return frame


def write_frames(folder: Path, frames: list[Picture]) -> Path:
    folder.mkdir()
    for number, frame in enumerate(frames):
        cv2.imwrite(str(folder / f"{number:03}.png"), frame)
    return folder


def write_project(path: Path, video: Path, boxes: list[Box]) -> Path:
    """A project with a box on each frame from 0."""
    path.with_suffix(".txt").write_text("".join(",".join(map(str, box)) + "\n" for box in boxes))
    run_cli("import", path.with_suffix(".txt"), "--video", video, "-o", path)
    return path


def make_footage(folder: Path) -> Path:
    """The project of the clip `frames`. Only its first half is annotated, though the badge stays."""
    video = write_frames(folder / "frames", [draw(number) for number in range(FRAMES)])
    return write_project(folder / "badge.limpet", video, [where(number) for number in range(FRAMES // 2)])
