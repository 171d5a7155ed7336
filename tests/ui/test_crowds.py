"""The list of objects, its flags, menus, copying, and the in and out points."""
import re
from collections import defaultdict

from annotation.files import make_project, mot_rows, read_document
from ui.test_annotate import open_project, rows

TRACKS = 40


def box_of(track):
    return 10 + 38 * ((track - 1) % 8), 20 + 44 * ((track - 1) // 8), 24, 24


def centre_of(track):
    x, y, w, h = box_of(track)
    return x + w / 2, y + h / 2


def make_crowd(scene, folder):
    """Each track stands still on frames 0 to 9."""
    text = "".join(mot_rows([(n, box_of(track)) for n in range(10)], track) for track in range(1, TRACKS + 1))
    return make_project(folder / "p.limpet", scene, text)


def frames_by_id(project):
    found = defaultdict(list)
    for row in rows(project):
        found[int(row["id"])].append(int(row["frame"]))
    return found


def row_of(app, track):
    return app.wait(lambda: [row for row in app.all("LmpObjectRow") if row.all(f"object {track}")], track)[0]


def click_row(app, track, hold=None, button=1):
    x, y = row_of(app, track).point(0.3)
    keys = (["keydown", hold], ["keyup", hold]) if hold else ([], [])
    app.xdotool("mousemove", round(x), round(y), *keys[0], "click", button, *keys[1])


def wait_selected(app, *tracks):
    def selected():
        return [row.all("object_name")[0].text for row in app.all("LmpObjectRow") if row.selected]

    app.wait(lambda: selected() == [f"object {track}" for track in tracks], f"{tracks} to be selected")


def choose(app, item):
    app.click_at(app.settled(item, in_popover=True).point())
    app.wait_gone("GtkPopoverMenu")


def test_hiding_locking_and_editing_many(window, scene, tmp_path):
    project = make_crowd(scene, tmp_path)
    app = open_project(window, project)
    app.wait_text("count_label", f"{TRACKS} objects")
    assert len(app.all("LmpObjectRow")) < 10

    app.click_frame(*centre_of(1))
    app.key("shift+Right", "x", "ctrl+z", "shift+Right", "e", "Delete", "shift+Delete")
    app.find("“object 1” is locked")
    app.drag(*centre_of(1), 200, 5)
    app.click(row_of(app, 2).all("Hide")[0])
    app.click_frame(*centre_of(2))
    wait_selected(app)

    click_row(app, 3)
    click_row(app, 5, "shift")
    click_row(app, 4, "ctrl")
    wait_selected(app, 3, 5)
    app.key("q")
    app.click_frame(*centre_of(4))
    wait_selected(app)
    app.key("q")
    app.click_frame(*centre_of(4))
    click_row(app, 5, "ctrl")
    click_row(app, 4, button=3)
    choose(app, "Merge Selected Tracks")
    wait_selected(app, 4)

    app.click_at(app.to_screen(*centre_of(3)), button=3)
    choose(app, "Copy")
    app.key("Page_Down")
    app.wait_frame(25)
    app.key("ctrl+v", "ctrl+shift+v")
    app.wait_text("count_label", f"{TRACKS} objects")
    wait_selected(app, TRACKS + 1)
    app.key("ctrl+a", "shift+Delete")
    app.wait_text("count_label", "^2 objects")
    app.key("ctrl+z", "Escape", "Down", "Down")
    wait_selected(app, 3)
    app.close()

    found = frames_by_id(project)
    assert set(found) == set(range(1, TRACKS + 2)) - {5}
    assert found[1] == found[2] == list(range(10)) and found[3][-1] == 25 and found[TRACKS + 1] == [25]
    assert [row["x"] for row in rows(project) if row["id"] == "1"][:2] == ["11", "10"]

    app = window(project)
    app.wait_frame(25)
    wait_selected(app, 3)
    assert row_of(app, 1).all("Lock")[0].checked and row_of(app, 2).all("Hide")[0].checked


def test_points_bound_an_export_and_the_timeline_grows(window, scene, tmp_path):
    project = make_crowd(scene, tmp_path)
    settings = {"GSETTINGS_BACKEND": "keyfile"}
    app = window(project, env=settings)
    app.find(project.name)
    app.wait_frame(0)
    app.key("Right", "Right", "Right", "shift+i", "Right", "Right")
    app.wait_frame(5)
    app.drag_between(app.to_screen(2, 2), app.to_screen(60, 60), button=3)
    assert not app.all("GtkPopoverMenu")
    app.key("Menu")
    choose(app, "Set Out Point")
    app.wait_text("points_label", "^In 3, out 5$")
    app.find("Find in Frames 3–5")

    x, y = app.settled("timeline_grip").point()
    app.drag_between((x, y), (x, y - 110))
    app.wait(lambda: len(app.all("LmpObjectRow")) > 10, "more rows")
    app.close()

    app = window(project, env=settings)
    app.wait_text("points_label", "^In 3, out 5$")
    app.wait(lambda: len(app.all("LmpObjectRow")) > 10, "as many rows")
    app.key("ctrl+e")
    app.find("Only Frames 3 to 5")
    app.choose("format_row", "MOT Results")
    app.click("start_button")
    app.choose_file(tmp_path / "out.txt")
    app.find(re.compile("“out.txt”"))
    frames = [frame for frame, _ in read_document("mot", (tmp_path / "out.txt").read_text())]
    assert frames == [3] * TRACKS + [4] * TRACKS + [5] * TRACKS
