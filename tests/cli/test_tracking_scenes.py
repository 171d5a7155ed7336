"""What breaks trackers, on scenes that the tests make."""
import csv
import math

import cv2
import numpy as np
import pytest

from support.programs import run_cli

PICTURES = "/usr/share/doc/opencv-doc/"
SIZE = (320, 240)


def track(video, *options):
    return list(csv.DictReader(run_cli("track", video, *options).stdout.splitlines()))


def box_of(row):
    return [float(row[key]) for key in "xywh"]


def overlap(row, box):
    if row["state"] == "lost":
        return 0
    x, y, w, h = box_of(row)
    across = max(min(x + w, box[0] + box[2]) - max(x, box[0]), 0)
    down = max(min(y + h, box[1] + box[3]) - max(y, box[1]), 0)
    return across * down / (w * h + box[2] * box[3] - across * down)


def states(rows):
    return {row["state"] for row in rows}


def assert_sane(rows):
    for row in rows:
        assert 0 <= float(row["confidence"]) <= 1
        if row["state"] == "lost":
            assert [row[key] for key in "xywh"] == [""] * 4
        else:
            x, y, w, h = box_of(row)
            assert x >= 0 and y >= 0 and w >= 1 and h >= 1
            assert x + w <= SIZE[0] + 0.01 and y + h <= SIZE[1] + 0.01


@pytest.fixture(scope="module")
def faces():
    portrait = cv2.imread(PICTURES + "opencv4/html/face_swapped.jpg")
    footballer = cv2.imread(PICTURES + "examples/data/messi5.jpg")
    return portrait[56:216, 75:235], footballer[89:137, 222:270]


def film(folder, count, arrange):
    """A folder of pictures; arrange(n) lists frame n's (picture, box) pairs, the nearest last."""
    street = cv2.resize(cv2.imread(PICTURES + "examples/data/building.jpg"), SIZE, None, 0, 0, cv2.INTER_AREA)
    noise = np.random.default_rng(1)
    for n in range(count):
        frame = street.copy()
        for picture, (x, y, w, h) in arrange(n):
            small = cv2.resize(picture, (max(round(w), 1), round(h)), interpolation=cv2.INTER_AREA)
            move = np.float32([[1, 0, x], [0, 1, y]])
            cv2.warpAffine(small, move, SIZE, frame, borderMode=cv2.BORDER_TRANSPARENT)
        frame = np.clip(frame + noise.integers(-3, 4, frame.shape), 0, 255).astype(np.uint8)
        cv2.imwrite(str(folder / f"{n:03}.bmp"), frame)
    return folder


@pytest.mark.parametrize("name", ["leave.mp4", "leave_textured.mp4"])
def test_leaves_and_comes_back(awkward, name):
    rows = track(awkward / name, "--box", "130,96,48,48")
    assert_sane(rows)
    assert states(rows[47:134]) == {"lost"}
    assert {row["id"] for row in rows} == {"1"}
    for n in [*range(30), *range(150, 180)]:
        assert overlap(rows[n], (130 + 260 * math.sin(n * math.pi / 180), 96, 48, 48)) > 0.6, n


def test_covered_lens(awkward):
    box = (2, 2, 70, 34)  # the clock, which stays in its place
    rows = track(awkward / "blackout.mp4", "--box", ",".join(map(str, box)))
    assert_sane(rows)
    assert states(rows[40:80]) == {"lost"}
    assert all(overlap(row, box) > 0.5 for row in rows[88:])


def test_nothing_to_see(awkward):
    rows = track(awkward / "flat.mp4", "--box", "100,80,60,60")
    assert_sane(rows)
    assert states(rows[1:]) == {"lost"}


def test_slides_out_slowly(tmp_path, faces):
    video = film(tmp_path, 70, lambda n: [(faces[0], (min(200 + 2 * n, 319.5), 90, 56, 56))])
    rows = track(video, "--box", "200,90,56,56")
    assert_sane(rows)
    assert overlap(rows[30], (260, 90, 56, 56)) > 0.7
    assert states(rows[60:]) == {"lost"}


def test_never_hops_to_the_other_face(tmp_path, faces):
    def own(n):
        return (40 + 3 * n, 90, 60, 60)

    def arrange(n):
        other = [(faces[1], (230 - 2.5 * min(n, 76), 88, 62, 62))]
        return other if 72 <= n else [(faces[0], own(n))] + other

    rows = track(film(tmp_path, 100, arrange), "--box", "40,90,60,60", "--cascade", "frontalface_default")
    assert all(row["state"] == "lost" or overlap(row, own(n)) > 0.3 for n, row in enumerate(rows[:72]))
    assert overlap(rows[65], own(65)) > 0.6
    assert states(rows[72:]) == {"lost"}


@pytest.mark.parametrize("first", [0, 1])
def test_another_face_takes_its_place(tmp_path, faces, first):
    back = (230, 150, 66, 66)

    def arrange(n):
        here = (80 + 10 * math.sin(n / 6), 60, 60, 60)
        scene = [(faces[first if n < 30 else 1 - first], here)]
        return scene + [(faces[first], back)] * (n >= 70)

    rows = track(film(tmp_path, 90, arrange), "--box", "80,60,60,60")
    assert states(rows[:30]) == {"tracked"}
    assert states(rows[35:70]) == {"lost"}
    assert all(overlap(row, back) > 0.6 for row in rows[80:])


def test_identical_twin_is_not_taken(tmp_path, faces):
    def arrange(n):
        twin = [(faces[0], (200 - n / 2, 100, 56, 56))]
        return twin + [(faces[0], (50, 60 + n / 2, 56, 56))] * (not 40 <= n < 70)

    rows = track(film(tmp_path, 90, arrange), "--box", "50,60,56,56")
    assert states(rows[41:70]) == {"lost"}
    assert overlap(rows[-1], (50, 104, 56, 56)) > 0.6


def test_turned_out_of_sight_and_back(tmp_path, faces):
    def arrange(n):
        """A card that turns once about its upright axis; its back is blank."""
        facing = math.cos(2 * math.pi * min(max(n - 20, 0), 60) / 60)
        width = 70 * abs(facing)
        side = faces[0] if facing > 0 else np.full((8, 8, 3), 200, np.uint8)
        return [(side, (160 - width / 2, 80, width, 70))]

    rows = track(film(tmp_path, 100, arrange), "--box", "125,80,70,70")
    assert_sane(rows)
    assert states(rows[38:63]) == {"lost"}
    assert all(overlap(row, (125, 80, 70, 70)) > 0.7 for row in rows[88:])


def test_stock_cascade_starts_each_face_once(tmp_path, faces):
    def arrange(n):
        return [(faces[0], (30 + n, 40, 70, 70))] + [(faces[1], (200, 140, 66, 66))] * (n >= 20)

    rows = track(film(tmp_path, 50, arrange), "--auto-start")
    last = [row for row in rows if row["frame"] == "49"]
    assert [row["id"] for row in last] == ["1", "2"]
    assert overlap(last[0], (79, 40, 70, 70)) > 0.5
    assert overlap(last[1], (200, 140, 66, 66)) > 0.4
