"""Small datasets as labelling tools write them, and a view of what a project holds."""
import json
import zipfile
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

from annotation.files import Box, corners
from support.programs import run_cli

Files = dict[str, str]
BOX = (10, 20, 30, 40)
YOLO_BOX = "0.078125 0.166667 0.09375 0.166667"  # that box, in a picture of 320×240


class Held(NamedTuple):
    frame: int
    box: Box
    label: str
    track: int
    angle: float
    occluded: bool
    values: dict[str, str]


def read_cvat(text: str) -> list[Held]:
    found = []
    for number, track in enumerate(ElementTree.fromstring(text).iterfind("track")):
        for box in track.iterfind("box[@outside='0']"):
            found.append(Held(
                int(box.attrib["frame"]),
                tuple(round(value, 2) for value in corners(box)),
                track.attrib["label"],
                number,
                float(box.get("rotation", 0)),
                box.get("occluded") == "1",
                {each.attrib["name"]: each.text or "" for each in box.iterfind("attribute")},
            ))
    return sorted(found, key=lambda held: held[:3])


def look_into(project: Path) -> list[Held]:
    """Every box, interpolated ones too."""
    return read_cvat(run_cli("export", project, "--format", "cvat").stdout)


def write_folder(folder: Path, files: Files) -> Path:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    return folder


def write_zip(path: Path, files: Files) -> Path:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return path


def coco(names: list[str], size: tuple[int, int] = (320, 240), boxed: slice = slice(None), **more: Any) -> str:
    """The pictures, of which those that are `boxed` have one box."""
    images = [{"id": n + 1, "file_name": name, "width": size[0], "height": size[1]}
              for n, name in enumerate(names)]
    boxes = [{"id": n, "image_id": image["id"], "category_id": 7, "bbox": BOX, "iscrowd": 0, **more}
             for n, image in enumerate(images[boxed])]
    return json.dumps({"annotations": boxes, "images": images, "categories": [{"id": 7, "name": "cat"}]}, indent=1)


def voc(edges: Box, head: str = "", more: str = "") -> str:
    box = "".join(f"<{name}>{edge}</{name}>" for name, edge in zip(("xmin", "ymin", "xmax", "ymax"), edges))
    return (
        f"<annotation>\n{head}<size><width>320</width><height>240</height></size>\n"
        f"<object><name>cat</name><pose>Unspecified</pose><difficult>0</difficult>{more}<bndbox>{box}</bndbox>"
        "</object>\n</annotation>\n"
    )


def yolo(names: list[str], row: str = f"0 {YOLO_BOX}\n") -> Files:
    return {"classes.txt": "cat\n", **{f"labels/{name}.txt": row for name in names}}
