"""limpet-cli detect and sweep with the networks."""
import csv
import shutil

import cv2
import pytest

from detect.oracle import PICTURES, STOCK, crowd, load, opencv_hits
from support.programs import run_cli
from tuning.footage import write_frames, write_project

FOOTBALLER = PICTURES["footballer"]
PLAYER, BALL = (68, 60, 390, 272), (337, 287, 54, 50)


def detect(*args):
    return list(csv.DictReader(run_cli("detect", *args).stdout.splitlines()))


def get_box(row):
    return tuple(int(row[key]) for key in "xywh")


def overlap(a, b):
    w, h = (max(min(a[i] + a[i + 2], b[i] + b[i + 2]) - max(a[i], b[i]), 0) for i in (0, 1))
    return w * h / (a[2] * a[3] + b[2] * b[3] - w * h)


def save(tmp_path, picture):
    cv2.imwrite(str(tmp_path / "picture.bmp"), picture)
    return tmp_path / "picture.bmp"


def test_classes_of_both_networks_come_best_first(with_models):
    rows = detect(FOOTBALLER, "--find", "sports_ball, Person,face")
    assert list(rows[0]) == ["frame", "x", "y", "w", "h", "neighbors", "score", "class"]
    scores = [float(row["score"]) for row in rows]
    assert scores == sorted(scores, reverse=True) and 0.3 <= scores[-1] <= scores[0] <= 1

    best = {row["class"]: get_box(row) for row in reversed(rows)}
    assert overlap(best["person"], PLAYER) > 0.7 and overlap(best["sports ball"], BALL) > 0.7
    assert overlap(best["face"], (226, 93, 31, 39)) > 0.6


def test_the_faces_of_a_cascade_are_found_once_each(with_models):
    faces = opencv_hits(cv2.CascadeClassifier(str(STOCK["frontalface_alt2"])), load("four faces"))
    boxes = [get_box(row) for row in detect(PICTURES["four faces"], "--find", "face")]
    assert len(boxes) == len(faces) == 4
    assert all(any(overlap(face, box) > 0.5 for box in boxes) for face in faces)


@pytest.mark.parametrize("height", [24, 300, 1080])
def test_faces_of_any_size_in_1080p(with_models, tmp_path, height):
    x, y, w, h = get_box(detect(PICTURES["four faces"], "--find", "face")[0])
    scale, scene = height / h, load("building", 1920, 1080)
    face = load("four faces")[max(y - h // 4, 0):y + h + h // 4, max(x - w // 4, 0):x + w + w // 4]
    face = cv2.resize(face, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    above = min(y, h // 4) * scale
    face = face[round(above):round(above) + 1080] if height == 1080 else face
    scene[:face.shape[0], 500:500 + face.shape[1]] = face

    expected = (500 + min(x, w // 4) * scale, 0 if height == 1080 else above, w * scale, height)
    [row] = detect(save(tmp_path, scene), "--find", "face")
    assert overlap(get_box(row), expected) > 0.6


def test_detail_finds_what_is_too_small(with_models, tmp_path):
    scene = load("building", 1920, 1080)
    scene[500:614, 900:1083] = load("footballer", 183, 114)
    flags = save(tmp_path, scene), "--find", "sports ball"
    assert detect(*flags) == []
    [row] = detect(*flags, "--detail", 4)
    assert overlap(get_box(row), (1012, 596, 18, 17)) > 0.5


def test_the_makers_file_works_as_ones_own_and_is_not_overwritten(models, tmp_path):
    own = shutil.copy(models / "yolox_nano/yolox_nano.onnx", tmp_path / "mine.onnx")
    assert {"person", "sports ball"} <= {row["class"] for row in detect(FOOTBALLER, "--model", own)}
    assert {row["class"] for row in detect(FOOTBALLER, "--model", own, "--find", "person")} == {"person"}
    refusal = run_cli("detect", FOOTBALLER, "--model", own, "--find", "face", status=1).stderr
    assert "There is no class “face”" in refusal
    assert "mine.onnx" in run_cli("detect", FOOTBALLER, "--model", own, "-o", own, status=1).stderr


def test_a_live_source_is_searched_and_drawn(with_models, tmp_path):
    pipeline = f"filesrc location={FOOTBALLER} ! jpegdec ! imagefreeze num-buffers=2"
    rows = detect("--pipeline", pipeline, "--find", "sports ball", "--draw", f"{tmp_path}/drawn/")
    assert rows and all(overlap(get_box(row), BALL) > 0.7 for row in rows)
    x, y, _, h = get_box(rows[0])
    assert tuple(cv2.imread(str(min((tmp_path / "drawn").iterdir())))[y + h // 2, x]) == (0, 255, 0)


def test_each_row_of_a_sweep_is_what_detect_gives(with_models, tmp_path):
    video = write_frames(tmp_path / "frames", [crowd(480, 270)])
    truth = write_project(tmp_path / "truth.limpet", video, [get_box(detect(video, "--find", "face")[0])])
    table = run_cli("sweep", truth, "--find", "face", "--detail", "1,0.5", "--min-score", "0.7,0.1").stdout
    rows = list(csv.DictReader(table.splitlines()))
    settings = [(row["detail"], row["min_score"]) for row in rows]
    assert settings == [("0.5", "0.1"), ("0.5", "0.7"), ("1", "0.1"), ("1", "0.7")]
    for row in rows:
        found = detect(video, "--find", "face", "--detail", row["detail"], "--min-score", row["min_score"])
        assert (float(row["recall"]), float(row["false_hits"])) == (1, len(found) - 1)


@pytest.mark.parametrize("name, cell", [("cat", "cat"), ('say "cheese"', 'say "cheese"'), ("=1+1", "'=1+1")])
def test_find_names_what_a_cascade_finds(name, cell):
    flags = PICTURES["four faces"], "--cascade", "lbp_frontalface"
    plain = detect(*flags)
    assert plain and detect(*flags, "--find", name) == [{**row, "class": cell} for row in plain]


@pytest.mark.parametrize(
    "flags, status, words",
    [
        ([], 2, "--find face"),
        (["--find", "face"], 1, "“limpet-cli models get yunet”"),
        (["--find", "dog"], 1, "“limpet-cli models get yolox_nano”"),
        (["--find", "unicorn"], 2, "no class “unicorn”; choose from face, person"),
        (["--find", ""], 2, "Name a class"),
        (["--find", "face", "--min-score", "0"], 2, "from 0.01 to 1"),
        (["--find", "face", "--detail", "9"], 2, "from 0.25 to 4"),
        (["--find", "face", "--raw"], 2, "--raw needs --cascade"),
        (["--find", "face", "--stages"], 2, "--stages needs --cascade"),
        (["--cascade", "eye", "--detail", "2"], 2, "--detail is for networks"),
        (["--cascade", "eye", "--find", "cat,dog"], 2, "one class"),
        (["--model", "absent.onnx"], 1, "absent.onnx: No such file"),
        (["--model", FOOTBALLER], 1, "messi5.jpg: This is not an ONNX network"),
    ],
)
def test_refusals_name_the_cause(flags, status, words):
    assert words in run_cli("detect", FOOTBALLER, *flags, status=status).stderr
