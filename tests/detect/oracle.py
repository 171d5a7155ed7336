"""Pictures from Debian's opencv-doc, and what OpenCV and Limpet each find in them."""
import csv
from pathlib import Path
from typing import Any

import cv2

from support.programs import run_cli

DOC = Path("/usr/share/doc/opencv-doc")
PICTURES = {
    "footballer": DOC / "examples/data/messi5.jpg",
    "players": DOC / "examples/data/basketball1.png",
    "building": DOC / "examples/data/building.jpg",
    "car": DOC / "examples/data/licenseplate_motion.jpg",
    "dog": DOC / "examples/data/chicky_512.png",
    "page": DOC / "examples/data/imageTextN.png",
    "four faces": DOC / "opencv4/html/facereg.jpg",
    "portrait": DOC / "opencv4/html/face_swapped.jpg",
    "painting": DOC / "opencv4/html/julia_facedetect_sample.jpg",
    "twenty faces": DOC / "opencv4/html/eigenface_reconstruction_opencv.png",
}
STOCK = {
    path.stem.replace("haarcascade_", "").replace("lbpcascade_", "lbp_"): path
    for path in sorted(Path("/usr/share/opencv4").glob("*cascades/*.xml"))
}

# The one in the old XML format. Its name has "licence" or "license", by OpenCV's version.
OLD_STOCK = next((name for name in STOCK if name.endswith("_rus_16stages")), "")

Picture = Any  # OpenCV's array: grey, or blue, green and red
Hit = tuple[int, ...]  # x, y, w, h, neighbours

cv2.ocl.setUseOpenCL(False)


def load(name: str, width: int = 0, height: int = 0) -> Picture:
    """A picture in colour, resized if a width is given. With no height it keeps its shape."""
    picture = cv2.imread(str(PICTURES[name]))
    if width == 0:
        return picture
    height = height or round(picture.shape[0] * width / picture.shape[1])
    return cv2.resize(picture, (width, height), interpolation=cv2.INTER_AREA)


def crowd(width: int, height: int) -> Picture:
    """A dozen faces of three sizes, on a football match."""
    scene = load("footballer", width, height)
    for left, top, share in (0.02, 0.05, 0.55), (0.70, 0.48, 0.42), (0.72, 0.04, 0.3):
        x, y, side = int(left * width), int(top * height), int(share * height)
        scene[y:y + side, x:x + side] = load("four faces", side, side)
    return scene


def opencv_hits(cascade: Any, picture: Picture, **options: Any) -> list[Hit]:
    """What a cv2.CascadeClassifier finds, sorted."""
    boxes, counts = cascade.detectMultiScale2(picture, **options)
    return sorted((*map(int, box), int(count)) for box, count in zip(boxes, counts))


def parse_hits(text: str, frame: int = 0) -> list[Hit]:
    """One frame's hits in the output of `detect`, sorted."""
    rows = [row for row in csv.DictReader(text.splitlines()) if int(row["frame"]) == frame]
    return sorted(tuple(int(row[key]) for key in ("x", "y", "w", "h", "neighbors")) for row in rows)


def limpet_hits(cascade: object, path: Path, *flags: object) -> list[Hit]:
    return parse_hits(run_cli("detect", path, "--cascade", cascade, *flags).stdout)
