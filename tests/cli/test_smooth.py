"""limpet-cli smooth."""
import cv2
import numpy
import pytest

from support.programs import run_cli

COLOURS = numpy.array([[200, 40, 30], [20, 90, 220]])


@pytest.fixture(scope="module")
def halves(tmp_path_factory):
    """Noise on two colours, and the colours without it."""
    path = tmp_path_factory.mktemp("smooth") / "halves.png"
    clean = numpy.tile(COLOURS.repeat(25, axis=0), (30, 1, 1))
    noise = numpy.random.default_rng(1).integers(-6, 7, clean.shape)
    cv2.imwrite(str(path), (clean + noise).astype(numpy.uint8))
    return path, clean


def smooth(source, folder, *flags):
    run_cli("smooth", source, "-o", folder / "out.png", *flags)
    return cv2.imread(str(folder / "out.png")).astype(int)


def test_noise_goes_and_the_edge_stays(halves, tmp_path):
    assert abs(smooth(halves[0], tmp_path) - halves[1]).max() <= 2


def test_each_setting_counts(halves, tmp_path):
    assert numpy.array_equal(smooth(halves[0], tmp_path, "--colour-radius", 0), cv2.imread(str(halves[0])))
    blurred = smooth(halves[0], tmp_path, "--colour-radius", 442, "--spatial-radius", 3, "--iterations", 1)
    assert numpy.flatnonzero(abs(blurred - halves[1]).max(axis=(0, 2)) > 10).tolist() == [*range(22, 28)]
    once = smooth(halves[0], tmp_path, "--iterations", 1)
    assert numpy.array_equal(smooth(halves[0], tmp_path, "--tolerance", 1000), once)
    assert not numpy.array_equal(smooth(halves[0], tmp_path), once)


def test_segments(halves, tmp_path):
    segments = smooth(halves[0], tmp_path, "--write", "segments")
    assert len(numpy.unique(segments.reshape(-1, 3), axis=0)) == 2
    assert abs(segments - halves[1]).max() <= 1


def test_modes_as_a_picture_and_as_a_table(halves, tmp_path):
    moves = (smooth(halves[0], tmp_path, "--write", "modes") - 128) / 4
    run_cli("smooth", halves[0], "-o", tmp_path / "pixels.csv")
    table = numpy.genfromtxt(tmp_path / "pixels.csv", delimiter=",", names=True, dtype=int).reshape(30, 50)
    assert numpy.array_equal(moves[..., 2], table["mode_x"] - table["x"])
    assert numpy.array_equal(moves[..., 1], table["mode_y"] - table["y"])
    assert (moves[:, 24, 2] < 0).all() and (moves[:, 25, 2] > 0).all()
    assert numpy.array_equal(table["red"], smooth(halves[0], tmp_path)[..., 2])
    assert set(table["segment"].flat) == {0, 25}


@pytest.mark.parametrize(
    "flag, value, cause",
    [
        ("--spatial-radius", 0, "from 1 to 100"),
        ("--colour-radius", 2.5, "whole number"),
        ("--iterations", 101, "from 1 to 100"),
        ("--write", "edges", "smoothed, segments, modes"),
    ],
)
def test_wrong_usage(flag, value, cause, halves, tmp_path):
    assert cause in run_cli("smooth", halves[0], "-o", tmp_path / "out.png", flag, value, status=2).stderr
    assert not (tmp_path / "out.png").exists()
