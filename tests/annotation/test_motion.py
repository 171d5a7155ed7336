"""`export --format motion` and `plot`, on a throw whose boxes are exact."""
import csv
from xml.etree import ElementTree

import cv2
import pytest

from annotation.files import make_project
from media.ffmpeg import ffmpeg
from support.programs import run_cli

SCALE = "--scale", "10,100,10,60,1"
GAP = range(12, 15)


@pytest.fixture(scope="module")
def throw(tmp_path_factory):
    """A second at 25 frames, with 40 pixels to a metre down the picture, and pixels twice as wide as high."""
    folder = tmp_path_factory.mktemp("throw")
    ffmpeg("-f lavfi -i color=gray:s=160x120:r=25:d=1,setsar=2 {}", folder / "clip.mp4")
    times = [frame / 25 for frame in range(25)]
    boxes = [f"{6 + 60 * t:.6f},{96 - 40 * (5 * t - 9.81 * t * t / 2):.6f},8,8" for t in times]
    lines = "".join("nan,nan,nan,nan\n" if frame in GAP else f"{box}\n" for frame, box in enumerate(boxes))
    return make_project(folder / "throw.limpet", folder / "clip.mp4", lines)


def table(*args, **options):
    return list(csv.DictReader(run_cli(*args, **options).stdout.splitlines()))


def test_the_table(throw, locales):
    plain = run_cli("export", throw, "--format", "motion").stdout
    assert plain.startswith("frame,time,id,x,y,vx,vy,ax,ay,angle\n0,0,1,10,100,60,-200,0,392.4,\n")

    rows = table("export", throw, "--format", "motion", *SCALE, "--origin", "10,100", env=locales("de"))
    assert [int(row["frame"]) for row in rows] == [frame for frame in range(25) if frame not in GAP]
    for row in rows:
        t = float(row["time"])
        wanted = [3 * t, 5 * t - 9.81 * t * t / 2, 3, 5 - 9.81 * t, 0, -9.81]
        assert [float(row[key]) for key in "x y vx vy ax ay".split()] == pytest.approx(wanted, abs=1e-3)

    last = table("export", throw, "--format", "motion", *SCALE, "--capture-rate", 50, "--axis-angle", 90)[-1]
    assert [float(last[key]) for key in ("time", "ax", "vy")] == pytest.approx([0.48, 4 * 9.81, 6], abs=1e-3)


def test_plots_and_fits(throw, tmp_path):
    for _ in range(2):
        rows = table("plot", throw, *SCALE, "--fit", "parabola", "--from", 5, "-o", tmp_path / "y.svg")
        run_cli("plot", throw, "--quantity", "speed", "-o", tmp_path / "speed.png")
    terms = {row["term"]: (float(row["value"]), row["unit"]) for row in rows}
    assert terms["start"] == (0.2, "s")
    assert terms["slope"] == (pytest.approx(5 - 9.81 / 5), "m/s")
    assert terms["second_derivative"] == (pytest.approx(-9.81), "m/s²")
    assert ElementTree.parse(tmp_path / "y.svg").getroot().tag.endswith("svg")

    blue, _, red = cv2.split(cv2.imread(str(tmp_path / "speed.png")).astype(int))
    columns = (blue - red > 100).any(axis=0).nonzero()[0]
    gap = (columns[1:] - columns[:-1]).max() / (columns[-1] - columns[0])
    assert gap == pytest.approx((len(GAP) + 1) / 24, abs=0.02)


@pytest.mark.parametrize("line, status, message", [
    ("export --format csv --origin 1,2", 2, "--format motion"),
    ("export --format motion --scale 1,2,3,4", 2, "five numbers"),
    ("export --format motion --scale 1,2,1,2,1", 2, "two ends"),
    ("export --format motion --scale 1,2,3,4,0", 2, "length"),
    ("export --format motion --capture-rate 0", 2, "--capture-rate"),
    ("export --format motion --smoothing 4", 2, "odd"),
    ("plot", 2, "-o"),
    ("plot -o plot.jpg", 2, ".png, .svg or .pdf"),
    ("plot --fit line --quantity mass", 2, "speed"),
    ("plot --fit line --quantity angle", 1, "with its angle"),
    ("plot --fit line --track 7", 1, "no track 7"),
    ("plot --fit parabola --from 11 --to 16", 1, "the range has 3"),
])
def test_refusals(throw, line, status, message):
    command, *flags = line.split()
    assert message in run_cli(command, throw, *flags, status=status).stderr
