"""Names stay text, whatever they hold. A label that took one for markup would also log a warning."""
import csv
import re
import shutil

from ui.scene import draw_square, plug_still

NAME = "=<b>a_b</i> &amp; \"%s\", 'c'"
BROKEN, SHOWN = f"{NAME}\nd", f"{NAME} d"


def test_files_in_the_title_the_recent_lists_and_errors(window, scene, tmp_path):
    name, shown = (text.replace("/", "") + ".mp4" for text in (BROKEN, SHOWN))
    clip = shutil.copy(scene, tmp_path / name)
    app = window(clip)
    app.wait_frame(0)
    assert app.text("name_label") == app.find("LmpWindow").own_text == shown
    app.key("ctrl+w")
    (row,) = app.wait(lambda: app.find("recent_list").all("AdwActionRow"), "the recent file")
    assert (row.text, row.tooltip) == (shown, str(clip))

    clip.write_text("This is no video.\n" * 50)
    app.choose("Cameras, Streams and Recent Files", shown)
    app.wait_text("error_label", re.escape(shown))


def test_a_long_name_that_is_not_unicode(window, scene, tmp_path):
    app = window(shutil.copy(scene, tmp_path / ("caf\udce9 " + "long " * 45 + "end.mp4")))
    app.resize(1024, 600)
    app.wait_text("name_label", "^caf\ufffd long .*….* end.mp4$")
    app.click("Cameras, Streams and Recent Files")
    app.wait(lambda: app.in_popovers(re.compile("end.mp4$")), "the recent file")
    x0, _, x1, _ = app.settled("GtkPopoverMenu").corners
    assert x1 - x0 < 600


def test_a_camera_and_what_is_saved_from_it(window, cameras, tmp_path):
    plug_still(cameras, tmp_path, name=NAME + "\\nd", busy=True)
    app = window(env=cameras.env)
    app.click(SHOWN)
    app.wait_text("failure_page", re.escape(SHOWN))
    plug_still(cameras, tmp_path, name=NAME + "\\nd")
    app.choose("Cameras, Streams and Recent Files", SHOWN)
    draw_square(app)
    assert app.text("name_label") == SHOWN

    stem = NAME.replace("/", "")
    app.click("Save…")
    app.choose_file(tmp_path / f"{stem}.target")
    app.find(f"Saved “{stem}.target”")
    app.choose("Find Automatically", "Detector File…")
    app.choose_file(shutil.copy(tmp_path / f"{stem}.target", tmp_path / f"{stem}.xml"))
    app.wait_text("error_label", re.escape(f"{stem}.xml"))

    log = tmp_path / f"{stem}.csv"
    app.choose("Main Menu", "Log Positions…")
    app.choose_file(log)
    app.wait(lambda: log.exists() and log.read_text().count("\n") > 1, "a row")
    cameras.unplug()
    app.wait_text("status_label", re.escape(SHOWN))
    app.click("Logging")
    app.find(f"Saved “{log.name}”")
    assert {row["id"] for row in csv.DictReader(log.open())} == {"1"}
