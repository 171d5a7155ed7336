"""The Tune view's changes to a picture, against OpenCV's."""
import subprocess

import cv2
import numpy
import pytest

from detect.oracle import load
from support.programs import BUILD


@pytest.fixture
def alter(tmp_path):
    def run(picture, blur=0, dimming=0, equalise=False, angle=0):
        paths = tmp_path / "plain.png", tmp_path / "altered.png"
        cv2.imwrite(str(paths[0]), picture)
        changes = map(str, (blur, dimming, equalise, angle))
        subprocess.run([BUILD / "tests/tuning/alter", *paths, *changes], check=True)
        return cv2.imread(str(paths[1])).astype(int)

    return run


def test_equalising_is_exactly_opencv_s(alter):
    for picture in load("footballer", 333), load("building", 200) // 9 + 60:
        expected = cv2.equalizeHist(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY))
        assert (alter(picture, equalise=True) == expected[..., None]).all()


def test_turning_dimming_and_blurring(alter):
    picture = load("footballer", 201, 150)
    turn = cv2.getRotationMatrix2D((100, 74.5), -30, 1)
    assert abs(alter(picture, angle=30) - cv2.warpAffine(picture, turn, (201, 150))).mean() < 0.7
    assert abs(alter(picture, dimming=0.75) - picture / 4).max() <= 1
    blurred = cv2.GaussianBlur(picture, (0, 0), 3, borderType=cv2.BORDER_REPLICATE)
    assert abs(alter(picture, blur=3) - blurred).max() <= 2
    dot = numpy.full((1, 1, 3), 200, numpy.uint8)
    assert abs(alter(dot, blur=20, dimming=0.5, equalise=True) - 100).max() <= 1
