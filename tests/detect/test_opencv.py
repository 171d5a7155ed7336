"""The detector gives exactly OpenCV's rectangles."""
import csv

import cv2
import numpy
import pytest

from detect.oracle import OLD_STOCK, PICTURES, STOCK, crowd, limpet_hits, load, opencv_hits, parse_hits
from support.programs import run_cli

SETTINGS = {
    "raw": (["--scale-factor", 1.2, "--min-neighbors", 0], {"scaleFactor": 1.2, "minNeighbors": 0}),
    "default": ([], {}),
    "limited": (
        ["--scale-factor", 1.07, "--min-neighbors", 1, "--min-size", "31x29", "--max-size", "150x170"],
        {"scaleFactor": 1.07, "minNeighbors": 1, "minSize": (31, 29), "maxSize": (150, 170)},
    ),
}


def grey(picture):
    return cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)


def classifier(name):
    return cv2.CascadeClassifier(str(STOCK.get(name, name)))


def save(folder, pictures):
    for number, picture in enumerate(pictures):
        cv2.imwrite(str(folder / f"{number}.png"), picture)
    return folder, pictures


@pytest.fixture(scope="module")
def album(tmp_path_factory):
    """Pictures of several sizes, grey and in colour, on which every stock cascade finds something."""
    return save(
        tmp_path_factory.mktemp("album"),
        [
            load("four faces", 201),
            grey(load("players", 262)),
            load("car", 300)[90:200],
            load("dog", 250),
            load("building", 250),
            grey(load("page", 240))[:99],
        ],
    )


def compare(name, album, setting, path=None):
    """Returns the number of rectangles."""
    folder, pictures = album
    flags, options = SETTINGS[setting]
    rows = run_cli("detect", folder, "--cascade", path or name, *flags).stdout
    cascade = classifier(name)
    for number, picture in enumerate(pictures):
        assert parse_hits(rows, number) == opencv_hits(cascade, picture, **options), number
    return rows.count("\n") - 1


def test_there_are_22_stock_cascades():
    assert run_cli("cascade", "list").stdout.split() == sorted(STOCK)
    assert len(STOCK) == 22


@pytest.mark.parametrize("name", STOCK)
def test_raw_hits(name, album):
    assert compare(name, album, "raw") > 0


@pytest.mark.slow
@pytest.mark.parametrize("setting", ["default", "limited"])
@pytest.mark.parametrize("name", STOCK)
def test_grouped_hits(name, album, setting):
    compare(name, album, setting)


@pytest.mark.parametrize("setting", ["default", "limited"])
@pytest.mark.parametrize("name", ["frontalface_default", "lbp_frontalface"])
def test_grouped_faces(name, setting, tmp_path):
    assert compare(name, save(tmp_path, [crowd(533, 301)]), setting) >= 4


@pytest.mark.slow
@pytest.mark.parametrize("name", ["frontalface_default", "lbp_frontalface"])
def test_a_scan_of_several_batches(name, tmp_path):
    assert compare(name, save(tmp_path, [crowd(1920, 1080)]), "default") >= 12


def test_a_jpeg_is_read_as_opencv_reads_it():
    found = limpet_hits("lbp_frontalface", PICTURES["four faces"], "--raw", "--min-size", "60x60")
    assert found == opencv_hits(
        classifier("lbp_frontalface"), load("four faces"), minNeighbors=0, minSize=(60, 60)
    )
    assert found


@pytest.mark.parametrize("name", ["frontalface_alt2", "lefteye_2splits", OLD_STOCK, "lbp_frontalface"])
def test_written_xml_loads_in_opencv(name, album, tmp_path):
    run_cli("cascade", "convert", name, tmp_path / "copy.xml")
    copy, original = classifier(tmp_path / "copy.xml"), classifier(name)
    found = [opencv_hits(copy, picture, minNeighbors=0) for picture in album[1]]
    assert found == [opencv_hits(original, picture, minNeighbors=0) for picture in album[1]]
    assert any(found)


def test_nvbin_is_judged_as_xml_is(album, tmp_path):
    run_cli("cascade", "convert", "righteye_2splits", tmp_path / "eye.nvbin")
    assert compare("righteye_2splits", album, "raw", tmp_path / "eye.nvbin") > 0


@pytest.mark.parametrize("name", ["frontalface_alt2", "lbp_frontalface"])
def test_scores_are_opencvs_weights(name, album):
    folder, pictures = album
    boxes, _, weights = classifier(name).detectMultiScale3(pictures[0], outputRejectLevels=True)
    rows = csv.DictReader(run_cli("detect", folder / "0.png", "--cascade", name).stdout.splitlines())
    scores = {(int(row["x"]), int(row["y"])): float(row["score"]) for row in rows}
    expected = {(x, y): weight for (x, y, _, _), weight in zip(boxes, numpy.ravel(weights))}
    assert scores and scores == pytest.approx(expected, abs=1e-5)


def test_group_tolerance_is_opencvs_eps(tmp_path):
    picture = load("four faces", 300)
    cv2.imwrite(str(tmp_path / "faces.png"), picture)
    raw = classifier("lbp_frontalface").detectMultiScale(picture, minNeighbors=0)
    boxes, counts = cv2.groupRectangles(raw.tolist(), 1, 0.04)
    expected = sorted((*box, count) for box, count in zip(boxes.tolist(), numpy.ravel(counts)))
    flags = "--group-tolerance", 0.04, "--min-neighbors", 1
    assert limpet_hits("lbp_frontalface", tmp_path / "faces.png", *flags) == expected
    assert len(expected) > 4


@pytest.mark.parametrize("least, most", [(75, 75), (2000, 2000), (90, 40)])
def test_sizes_between_scales_scan_the_nearest(least, most, album):
    folder, pictures = album
    found = limpet_hits(
        "frontalface_default", folder / "0.png", "--raw", "--min-size", least, "--max-size", most
    )
    assert found == opencv_hits(
        classifier("frontalface_default"), pictures[0], minNeighbors=0, minSize=(least, least),
        maxSize=(most, most),
    )
    assert found or least > 200


def test_a_region_is_opencv_on_the_crop(album):
    folder, pictures = album
    crop = pictures[0][7:190, 93:]
    found = limpet_hits("lbp_frontalface", folder / "0.png", "--raw", "--region", "93,7,500,183")
    expected = opencv_hits(classifier("lbp_frontalface"), crop, minNeighbors=0)
    assert found and found == [(x + 93, y + 7, *rest) for x, y, *rest in expected]


def test_a_face_in_the_last_corner_of_a_white_4k_frame(tmp_path):
    frame = numpy.full((2160, 4096), 255, numpy.uint8)
    frame[-100:, -100:] = grey(load("four faces", 240))[-110:-10, -110:-10]
    cv2.imwrite(str(tmp_path / "white.png"), frame)
    flags = "--raw", "--scale-factor", 1.3
    found = limpet_hits("frontalface_default", tmp_path / "white.png", *flags)
    assert found == opencv_hits(classifier("frontalface_default"), frame, scaleFactor=1.3, minNeighbors=0)
    assert any(x + w > 4080 and y + h > 2144 for x, y, w, h, _ in found)


def test_old_xml_with_trees(tmp_path):
    def node(rects, threshold, left, right):
        sides = "".join(
            f"<{side}_node>{to}</{side}_node>" if isinstance(to, int) else f"<{side}_val>{to}</{side}_val>"
            for side, to in (("left", left), ("right", right))
        )
        listed = "".join(f"<_>{rect}</_>" for rect in rects)
        return (f"<_><feature><rects>{listed}</rects><tilted>0</tilted></feature>"
                f"<threshold>{threshold}</threshold>{sides}</_>")

    across, down = ("0 0 20 20 -1.", "0 0 10 20 2."), ("2 2 16 16 -1.", "2 2 16 8 2.")
    tree = node(across, 0.1, 2, 1) + node(down, 0.05, -1.0, 0.7) + node(down, -0.3, 0.9, -0.5)
    (tmp_path / "old.xml").write_text(
        '<?xml version="1.0"?>\n<opencv_storage><made type_id="opencv-haar-classifier"><size>20 20</size>'
        f"<stages><_><trees><_>{tree}</_></trees><stage_threshold>0.5</stage_threshold>"
        "<parent>-1</parent><next>-1</next></_></stages></made></opencv_storage>\n"
    )
    assert compare(tmp_path / "old.xml", save(tmp_path, [load("dog", 90)]), "raw") > 50
