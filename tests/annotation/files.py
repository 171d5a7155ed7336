"""Small videos and annotation files for the tests, and readers of each export format."""
import csv
import json
import subprocess
from pathlib import Path
from xml.etree import ElementTree
from xml.sax.saxutils import escape, quoteattr

from support.programs import run_cli

Box = tuple[float, ...]
Boxes = list[tuple[int, Box]]  # frames from 0, each with x, y, w and h from 0


def make_video(path: Path, size: str = "320x240", frames: int = 120) -> Path:
    """A clip whose brightness is twice the frame's number."""
    path.parent.mkdir(parents=True, exist_ok=True)
    source = f"color=s=16x16:r=30,geq=lum=16+2*N*219/255+0.5:cb=128:cr=128,scale={size},setsar=1"
    options = f"-frames:v {frames} -pix_fmt yuv420p -preset ultrafast -qp 1".split()
    subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", source, *options, path], check=True)
    return path


def cvat_box(frame: int, box: Box, outside: int = 0, keyframe: int = 1, occluded: int = 0) -> str:
    x, y, w, h = box
    return (
        f'<box frame="{frame}" xtl="{x}" ytl="{y}" xbr="{x + w}" ybr="{y + h}" '
        f'outside="{outside}" occluded="{occluded}" keyframe="{keyframe}"/>\n'
    )


def cvat_document(boxes: str, classes: tuple[str, ...] = ("cat",), label: str = "cat") -> str:
    labels = "".join(f"<label><name>{escape(name)}</name></label>" for name in classes)
    return (
        f"<annotations>\n<meta><task><labels>{labels}</labels></task></meta>\n"
        f'<track id="0" label={quoteattr(label)}>\n{boxes}</track>\n</annotations>\n'
    )


def mot_rows(boxes: Boxes, track: int = 1) -> str:
    return "".join(f"{n + 1},{track},{x + 1},{y + 1},{w},{h},1,-1,-1,-1\n" for n, (x, y, w, h) in boxes)


def make_project(path: Path, video: Path, text: str | bytes, *options: str) -> Path:
    source = path.with_suffix(".in")
    source.write_bytes(text.encode() if isinstance(text, str) else text)
    run_cli("import", source, "--video", video, "-o", path, *options)
    return path


def frame_of(name: str) -> int:
    return int(Path(name).stem.rsplit("_", 1)[1])


def numbers(texts: list[str]) -> Box:
    return tuple(map(float, texts))


def corners(element: ElementTree.Element) -> Box:
    left, top, right, bottom = numbers([element.attrib[name] for name in ("xtl", "ytl", "xbr", "ybr")])
    return left, top, right - left, bottom - top


def read_document(form: str, text: str) -> Boxes:
    lines = text.splitlines()
    if form == "csv":
        return [(int(r["frame"]), numbers([r[k] for k in "xywh"])) for r in csv.DictReader(lines) if r["x"]]
    if form == "jsonl":
        return [(row["frame"], tuple(row[k] for k in "xywh")) for row in map(json.loads, lines)]
    if form == "boxes":
        return [(n, numbers(line.split(","))) for n, line in enumerate(lines) if "nan" not in line]
    if form == "cvat":
        boxes = ElementTree.fromstring(text).iterfind("track/box[@outside='0']")
        return [(int(box.attrib["frame"]), corners(box)) for box in boxes]
    if form == "coco":
        document = json.loads(text)
        frames = {image["id"]: frame_of(image["file_name"]) for image in document["images"]}
        return [(frames[box["image_id"]], tuple(box["bbox"])) for box in document["annotations"]]
    if form == "mlt":
        keys = (key.split("=") for key in text.strip().split(";"))
        return [(int(frame), numbers(box.split()[:4])) for frame, box in keys]
    rows = (numbers(line.split(",")) for line in lines)
    return [(int(row[0]) - 1, (row[2] - 1, row[3] - 1, row[4], row[5])) for row in rows]


def read_dataset(form: str, folder: Path) -> Boxes:
    """For a 320×240 video with one box on a frame."""
    found: Boxes = []
    for path in folder.glob("labels/*/*.txt"):
        _, x, y, w, h = numbers(path.read_text().split())
        found.append((frame_of(path.name), ((x - w / 2) * 320, (y - h / 2) * 240, w * 320, h * 240)))
    for path in folder.glob("Annotations/*.xml"):
        sides = ElementTree.parse(path).iterfind("object/bndbox/*")
        left, top, right, bottom = numbers([str(side.text) for side in sides])
        found.append((frame_of(path.name), (left - 1, top - 1, right - left + 1, bottom - top + 1)))
    if form == "opencv":
        rows = map(str.split, (folder / "info.dat").read_text().splitlines())
        found += [(frame_of(row[0]), numbers(row[2:])) for row in rows]
    return sorted(found)


def export_boxes(project: Path, form: str = "csv") -> Boxes:
    """The project's boxes as that format gives them, rounded to 0.01 pixel."""
    if form in ("yolo", "voc", "opencv"):
        folder = project.with_suffix(f".{form}")
        run_cli("export", project, "--format", form, "-o", folder, "--no-pictures")
        found = read_dataset(form, folder)
    else:
        found = read_document(form, run_cli("export", project, "--format", form).stdout)
    return [(frame, tuple(round(value, 2) for value in box)) for frame, box in found]
