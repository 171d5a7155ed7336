"""Reads Limpet's exports with Datumaro, pycocotools and TrackEval, and Datumaro's own with Limpet.

Exits with 1 if a check fails, and with 77 if none does but a reader is missing.
"""
import contextlib
import importlib.util
import io
import logging
import math
import sys
import tempfile
import traceback
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from annotation.datasets import Held, look_into, read_cvat, write_folder
from annotation.files import Box, frame_of, make_project, make_video, mot_rows
from support.programs import run_cli

FRAMES = 30
SKIPPED = 77
CLASSES = ["person", "café & <bar>"]


def make_task() -> str:
    """A person whose attributes change, one who comes late and is covered for a time, and a turning sign."""

    def track(number: int, label: str, frames: range, describe: Callable[[int], tuple[Box, str, str]]) -> str:
        boxes = ""
        for frame in range(frames.start, min(frames.stop + 1, FRAMES)):
            (x, y, w, h), more, values = describe(frame)
            boxes += (f'<box frame="{frame}" keyframe="1" outside="{int(frame not in frames)}" '
                      f'xtl="{x}" ytl="{y}" xbr="{x + w}" ybr="{y + h}" {more}>{values}</box>')
        return f'<track id="{number}" label="{label}" source="manual">{boxes}</track>'

    def declare(name: str, kind: str, values: str) -> str:
        return (f"<attribute><name>{name}</name><mutable>True</mutable><input_type>{kind}</input_type>"
                f"<default_value>{values.split()[0]}</default_value><values>{values}</values></attribute>")

    def give(coat: str, waving: bool) -> str:
        return (f'<attribute name="coat">{coat}</attribute>'
                f'<attribute name="waving">{str(waving).lower()}</attribute>')

    sign = "café &amp; &lt;bar&gt;"
    attributes = declare("coat", "select", "red\nblue") + declare("waving", "checkbox", "false")
    return (
        f"<annotations><meta><task><labels><label><name>person</name><attributes>{attributes}</attributes></label>"
        f"<label><name>{sign}</name></label></labels></task></meta>"
        + track(0, "person", range(FRAMES), lambda n: ((10.5 + n, 20, 30, 40), 'occluded="0"', give("red", n > 9)))
        + track(1, "person", range(5, 20),
                lambda n: ((250, 20.25 + 2 * n, 32, 50), f'occluded="{int(8 < n < 12)}"', give("blue", False)))
        + track(2, sign, range(3, 25), lambda n: ((120, 140, 60, 20), f'occluded="0" rotation="{3 * n}"', ""))
        + "</annotations>"
    )


def hull(held: Held) -> Box:
    x, y, w, h = held.box
    cos, sin = abs(math.cos(math.radians(held.angle))), abs(math.sin(math.radians(held.angle)))
    across, down = w * cos + h * sin, w * sin + h * cos
    return x + (w - across) / 2, y + (h - down) / 2, across, down


def compare(found: Sequence[tuple[Any, ...]], wanted: Sequence[tuple[Any, ...]], slack: float = 0.02) -> str:
    """Each is a frame, a box, and whatever else must be equal."""
    assert len(found) == len(wanted) > 0, f"{len(found)} boxes, not {len(wanted)}"
    for ours, theirs in zip(*(sorted(rows, key=lambda row: (row[0], row[1][0])) for rows in (wanted, found))):
        assert ours[0] == theirs[0] and ours[2:] == theirs[2:], f"{theirs}, not {ours}"
        assert all(abs(a - b) <= slack for a, b in zip(ours[1], theirs[1], strict=True)), f"{theirs}, not {ours}"
    return f"{len(found)} boxes"


class Checks:
    """A method's name begins with the module that it needs."""

    def __init__(self, folder: Path):
        self.folder = folder
        self.video = make_video(folder / "clip.mp4", frames=FRAMES)
        self.project = make_project(folder / "p.limpet", self.video, make_task())
        self.truth = read_cvat(make_task())

    def export(self, form: str, name: str, *options: object) -> Path:
        run_cli("export", self.project, "--format", form, "-o", self.folder / name, *options)
        return self.folder / name

    def load(self, path: Path, form: str, **options: Any) -> list[tuple[Any, Any, str]]:
        """Each shape that Datumaro finds, with its item and its label."""
        import datumaro

        dataset = datumaro.Dataset.import_from(str(path), form, **options)
        labels = dataset.categories()[datumaro.AnnotationType.label]
        return [(item, shape, labels[shape.label].name) for item in dataset for shape in item.annotations
                if not shape.attributes.get("outside")]

    def export_coco(self) -> Path:
        """Datumaro finds a file that is not called instances_*.json only by its own path."""
        return next(self.export("coco", "coco", "--pictures").glob("annotations/*.json"))

    def datumaro_reads_cvat_for_images(self) -> str:
        """It wants a file for each name, and does not open it."""
        write_folder(self.folder, {f"images/frame_{frame:06}": "" for frame in range(FRAMES)})
        return self.read_cvat("cvat-images") + ", with attributes and rotation"

    def datumaro_reads_cvat_for_video(self) -> str:
        return self.read_cvat("cvat") + ", with ids, attributes and rotation"

    def read_cvat(self, form: str) -> str:
        found = []
        has_ids = form == "cvat"
        for item, shape, label in self.load(self.export(form, f"{form}.xml"), "cvat"):
            said = shape.attributes
            turned = shape.type.name == "rotated_bbox"
            box = shape.get_bbox()
            if turned:
                box = shape.cx - shape.w / 2, shape.cy - shape.h / 2, shape.w, shape.h
            values = {name: str(said[name]).lower() for name in ("coat", "waving") if name in said}
            found.append((frame_of(item.id), box, label, said["track_id"] if has_ids else 0,
                          shape.r if turned else 0, said["occluded"], values))
        return compare(found, [held if has_ids else held._replace(track=0) for held in self.truth])

    def datumaro_reads_coco(self) -> str:
        found = [
            (frame_of(item.id), shape.get_bbox(), label, shape.attributes["track_id"],
             shape.attributes["occluded"], shape.attributes.get("coat"), shape.attributes.get("waving"))
            for item, shape, label in self.load(self.export_coco(), "coco_instances")
        ]
        flags = {"true": True, "false": False}
        return compare(found, [
            (held.frame, hull(held), held.label, held.track + 1, held.occluded, held.values.get("coat"),
             flags.get(held.values.get("waving", "")))
            for held in self.truth
        ]) + ", with ids and attributes"

    def datumaro_reads_voc(self) -> str:
        shapes = self.load(self.export("voc", "voc"), "voc_detection", coordinate_mode="voc-one-based")
        found = [(frame_of(item.id), shape.get_bbox(), label, shape.attributes["occluded"],
                  shape.attributes.get("coat")) for item, shape, label in shapes]
        wanted = [(held.frame, hull(held), held.label, held.occluded, held.values.get("coat"))
                  for held in self.truth]
        return compare(found, wanted, slack=1) + ", with attributes"

    def datumaro_reads_yolo(self) -> str:
        shapes = self.load(self.export("yolo", "yolo", "--validation", 0.2), "yolo")
        found = [(frame_of(item.id), shape.get_bbox(), label) for item, shape, label in shapes]
        return compare(found, [(held.frame, hull(held), held.label) for held in self.truth])

    def datumaro_reads_mot(self) -> str:
        """It takes MOT's pixels as they are written, from 1."""
        (sequence,) = self.export("mot-gt", "mot", "--pictures").iterdir()
        found = [(int(item.id) - 1, (shape.x - 1, shape.y - 1, shape.w, shape.h), label,
                  shape.attributes["track_id"], shape.attributes["occluded"])
                 for item, shape, label in self.load(sequence, "mot_seq")]
        return compare(found, [(held.frame, hull(held), held.label, held.track + 1, held.occluded)
                               for held in self.truth]) + ", with ids"

    def datumaro_writes_what_limpet_reads(self) -> str:
        import datumaro

        dataset = datumaro.Dataset.import_from(str(self.export_coco()), "coco_instances")
        wanted = [(held.frame, hull(held), held.label) for held in self.truth]
        forms = ["coco_instances", "voc", "yolo", "cvat"]
        for form in forms:
            theirs, back = self.folder / f"their-{form}", self.folder / "back.limpet"
            dataset.export(str(theirs), form)
            run_cli("import", theirs, "--video", self.video, "-o", back)
            compare([held[:3] for held in look_into(back)], wanted)
        return f"{len(wanted)} boxes in each of {', '.join(forms)}"

    def pycocotools_reads_coco(self) -> str:
        from pycocotools.coco import COCO
        from pycocotools.cocoeval import COCOeval

        truth = COCO(str(self.export("coco", "coco.json")))
        images = {frame_of(image["file_name"]): number for number, image in truth.imgs.items()}
        classes = {category["name"]: number for number, category in truth.cats.items()}
        results = [{"image_id": images[held.frame], "category_id": classes[held.label], "bbox": list(hull(held)),
                    "score": 1} for held in self.truth]
        scores = COCOeval(truth, truth.loadRes(results), "bbox")
        scores.evaluate()
        scores.accumulate()
        scores.summarize()
        assert len(truth.anns) == len(results) and scores.stats[0] > 0.999, scores.stats
        return f"the {len(results)} true boxes score an AP of {scores.stats[0]:.3f} against it"

    def trackeval_scores_as_evaluate_does(self) -> str:
        """The result drifts, changes an id, misses some boxes and has a false track."""
        import trackeval

        people = [held for held in self.truth if held.label == "person" and held.frame % 7 != 3]
        rows = "".join(mot_rows([(held.frame, (held.box[0] + held.frame * 0.4, *held.box[1:]))],
                                held.track + 1 + 5 * (held.frame > 14)) for held in people)
        result = make_project(self.folder / "r.limpet", self.video, rows + mot_rows([(4, (99, 99, 20, 20))], 20))
        (sequence,) = self.export("mot-gt", "truth", "--class", "person", "--pictures").iterdir()
        (results := self.folder / "results/limpet/data").mkdir(parents=True)
        run_cli("export", result, "--format", "mot", "-o", results / f"{sequence.name}.txt")

        dataset = trackeval.datasets.MotChallenge2DBox({
            "GT_FOLDER": str(sequence.parent), "TRACKERS_FOLDER": str(self.folder / "results"),
            "SKIP_SPLIT_FOL": True, "SEQ_INFO": {sequence.name: None},
        })
        data = dataset.get_preprocessed_seq_data(dataset.get_raw_seq_data("limpet", sequence.name), "pedestrian")
        theirs = {
            "mota": trackeval.metrics.CLEAR().eval_sequence(data)["MOTA"],
            "idf1": trackeval.metrics.Identity().eval_sequence(data)["IDF1"],
            "hota": trackeval.metrics.HOTA().eval_sequence(data)["HOTA"].mean(),
        }
        ours = dict(map(str.split, run_cli("evaluate", result, sequence / "gt/gt.txt").stdout.splitlines()))
        assert all(abs(float(ours[name]) - value) < 0.001 for name, value in theirs.items()), (ours, theirs)
        return ", ".join(f"{name} {value:.3f}" for name, value in theirs.items())


def run(checks: Checks, name: str) -> str:
    module = name.split("_")[0]
    outcome, said = "skipped", f"{module} is not installed"
    if importlib.util.find_spec(module) is not None:
        try:
            with contextlib.redirect_stdout(io.StringIO()):
                outcome, said = "ok", getattr(checks, name)()
        except Exception:
            outcome, said = "FAILED", traceback.format_exc()
    print(f"{outcome:8}{name.replace('_', ' ')}: {said}")
    return outcome


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    with tempfile.TemporaryDirectory() as scratch:
        made = Checks(Path(scratch))
        names = [name for name in vars(Checks) if name.startswith(("datumaro", "pycocotools", "trackeval"))]
        outcomes = [run(made, name) for name in names]
    sys.exit(1 if "FAILED" in outcomes else SKIPPED if "skipped" in outcomes else 0)
