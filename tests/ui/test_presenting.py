"""Presentation mode, slides, and the manual in the window."""
import base64
import re
import shutil

import cv2
import numpy
import pytest

from ui.scene import where
from ui.test_tune import PLAIN, clipboard, make_picture, open_tune

GREEN, BLUE = (137, 227, 87), (228, 132, 53)


def mask(pixels, colour):
    return (abs(pixels.astype(int) - colour) < 6).all(axis=2)


def height(widget):
    return widget.corners[3] - widget.corners[1]


def width(widget):
    return widget.corners[2] - widget.corners[0]


def save(app, path):
    app.choose_file(path)
    app.find(f"Saved “{path.name}”")
    return path


@pytest.fixture
def picture(tmp_path):
    cv2.imwrite(str(tmp_path / "faces.png"), make_picture())
    return tmp_path / "faces.png"


def test_presenting_enlarges_and_the_pointer_still_fits(window, picture):
    app = open_tune(window, picture)
    app.resize(1390, 890)
    text, chart = width(app.settled("summary_label")), height(app.settled("stage_chart"))
    app.key("F5")
    app.wait(lambda: width(app.find("summary_label")) > 1.3 * text, "large text")
    assert height(app.settled("stage_chart")) > 1.3 * chart

    x, y, side = PLAIN
    app.click_frame(x + side / 2, y + side / 2)
    app.wait_text("reason_label", "^Found$")
    app.click("Show Large")
    large = app.settled("large_bin")
    assert large.corners[0] >= app.picture().corners[2] and height(large) > 300
    app.click("alone_button")
    app.wait_gone("picture")

    app.key("Escape")
    app.wait(lambda: width(app.find("summary_label")) == text, "plain text")
    app.key("Escape")
    app.wait_gone("large_bin")
    app.picture()


@pytest.mark.slow
@pytest.mark.parametrize("language", [None, "de"])
def test_a_large_figure_has_its_whole_caption(window, picture, language):
    app = window(picture, language=language)
    app.picture()
    app.key("alt+3", "F5")
    app.wait_text("summary_label", r"\d")
    x, y, side = PLAIN
    app.click_frame(x + side / 2, y + side / 2)
    app.tab_to("window_figure")
    app.key("Return")
    for _ in range(5):
        title = app.text("large_title")
        app.key("i")
        app.wait(lambda: app.text("large_title") != title, "the next figure")
        app.wait_text("large_caption", r"\d")
        assert not app.settled("large_caption").cut
        assert height(app.find("large_bin")) > height(app.find("large_caption"))


@pytest.mark.slow
def test_slides_are_dark_on_white(window, picture, tmp_path):
    app = open_tune(window, picture, dark=True)
    app.tab_to("stage_chart")
    app.key("ctrl+p")
    chart = cv2.imread(str(save(app, tmp_path / "chart.png")))
    assert chart.shape == (1080, 1920, 3) and chart[0, 0].min() == 255
    assert mask(chart, BLUE).mean() > 0.1
    assert (chart[200:900, :240].max(axis=2) < 120).sum() > 500  # the labels of the axis

    app.choose("slides_button", "Save the Picture for Slides…")
    slide = cv2.imread(str(save(app, tmp_path / "picture.png")))
    assert slide.shape == (1080, 1440, 3)
    rows, columns = numpy.nonzero(mask(slide, GREEN)[:, :620])
    x, y, side = PLAIN
    assert (columns.min() / 4.5, rows[rows < 560].max() / 4.5) == pytest.approx((x, y + side), abs=8)


@pytest.mark.slow
def test_a_slide_needs_a_known_ending_and_replaces_nothing_unasked(window, picture, tmp_path):
    app = open_tune(window, picture)
    before = picture.read_bytes()
    app.key("ctrl+p")
    app.choose_file(tmp_path / "slide.jpg")
    app.wait_text("error_label", r"slide\.jpg: the name must end in \.png, \.svg or \.pdf")
    (tmp_path / "link.png").symlink_to(picture)
    app.key("ctrl+p")
    app.choose_file(tmp_path / "link")
    app.wait_text("error_label", "link.png: This file exists")
    assert picture.read_bytes() == before and not (tmp_path / "slide.jpg").exists()


@pytest.mark.slow
def test_slides_as_vectors_and_text(window, picture, tmp_path):
    app = open_tune(window, picture)
    app.click("Save for Slides…")
    chart = save(app, tmp_path / "chart.svg").read_text()
    assert chart.count("<path") > 25 and "<image" not in chart
    app.choose("slides_button", "Save the Text for Slides…")
    assert save(app, tmp_path / "text.pdf").read_bytes().startswith(b"%PDF-")
    app.choose("slides_button", "Save the Picture for Slides…")
    image = re.search(r'base64,([^"]*)', save(app, tmp_path / "picture.svg").read_text())[1]
    pixels = cv2.imdecode(numpy.frombuffer(base64.b64decode(image), numpy.uint8), cv2.IMREAD_GRAYSCALE)
    assert (pixels == make_picture()).all()
    app.key("ctrl+c")
    assert re.search(r"\d objects from \d+ raw hits.*In all\t[\d.]+ ms", clipboard(app), re.DOTALL)


@pytest.mark.slow
def test_a_box_that_is_drawn_while_presenting_lies_under_the_pointer(window, scene):
    app = window(scene)
    app.picture()
    app.key("alt+2", "F5")
    app.drag(*where(0))
    x0, y0, x1, y1 = where(0)
    app.click_at(app.to_screen((x0 + x1) / 2, (y0 + y1) / 2), button=3)
    app.wait(lambda: app.in_popovers(re.compile("^Delete")), "the box's menu")
    app.key("Escape")


def test_f1_opens_the_page_of_the_view(window, picture, tmp_path):
    # The desktop knows of no program, until the test gives it a browser.
    data = tmp_path / "data"
    shutil.copytree("/usr/share/mime", data / "mime", ignore=shutil.ignore_patterns("*.xml"))
    for name in ("icons", "glib-2.0", "opencv4"):
        (data / name).symlink_to(f"/usr/share/{name}")
    env = {"XDG_DATA_DIRS": str(data)}
    app = window(env=env)
    app.find("LmpStartPage")
    app.key("F1")
    app.wait_text("error_label", r"^No web browser .* at /.*/index\.html$")
    app.close()

    opened = tmp_path / "opened"
    opened.touch()
    (tmp_path / "browser").write_text(f'#!/bin/sh\ntest -f "$1" && basename "$1" >>"{opened}"\n')
    (tmp_path / "browser").chmod(0o755)
    (data / "applications").mkdir()
    (data / "applications/mimeinfo.cache").write_text("[MIME Cache]\ntext/html=browser.desktop;\n")
    (data / "applications/browser.desktop").write_text(
        f"[Desktop Entry]\nType=Application\nName=Browser\nExec={tmp_path}/browser %f\nMimeType=text/html;\n"
    )
    app = window(picture, env=env)
    app.picture()
    for view, page in ("Track", "window"), ("Annotate", "annotate"), ("Tune", "tuning"), ("Train", "training"):
        app.click(view)
        app.key("F1")
        app.wait(lambda: opened.read_text().endswith(f"{page}.html\n"), page)
