"""The position, playing and the selection are what the user last asked for, however fast they work."""
import re

from pytest import approx

from annotation.files import cvat_box, cvat_document, make_project, mot_rows
from ui.driver import move_to
from ui.scene import HIDDEN, Sight, where
from ui.test_annotate import go_to, open_project, rows, saved, square, start, track
from ui.tour import close_dialogs, open_menu


def test_a_track_stays_selected_after_it_is_lost_or_ended(window, scene, tmp_path):
    project = make_project(tmp_path / "a.limpet", scene, cvat_document(cvat_box(95, square(95))))
    app = open_project(window, project)
    app.key("Down")
    go_to(app, 95)
    app.key("e")
    app.wait_text("state_label", "Hand-placed")
    app.key("Return")
    app.find(re.compile("^Tracking was first unsure"))
    app.key("shift+l")
    app.wait_text("state_label", "Lost")
    app.drag(*where(HIDDEN[0]))
    saved(app, project)
    assert {row["id"] for row in rows(project)} == {"1"}


def test_jumps_visit_all_tracks_and_select_them(window, scene, tmp_path):
    tracks = [f'<track id="{n}" label="cat">{cvat_box(10 * n, square(n))}</track>' for n in (1, 2, 3)]
    boxes = f"<annotations>{''.join(tracks)}</annotations>"
    app = open_project(window, make_project(tmp_path / "a.limpet", scene, boxes))
    for frame in 10, 20, 30:
        app.key("p")
        app.wait_frame(frame)
        app.wait_text("state_label", "Hand-placed")


def test_a_box_stays_on_the_frame_that_it_was_drawn_on(window, scene, tmp_path):
    project = make_project(tmp_path / "a.limpet", scene, mot_rows([(140, square(140))]))
    app = open_project(window, project)
    picture = app.picture()
    x0, y0, x1, y1 = where(0)
    ends = [map(round, app.to_screen(*corner, picture)) for corner in ((x0, y0), (x1, y1))]
    app.focus_newest()
    app.xdotool("mousemove", *ends[0], "mousedown", 1, "key", "--delay", 0, "Page_Down", "mousemove", *ends[1])
    shown = int(app.wait_text("frame_label", r"^Frame (0|25)$")[1])
    seen = Sight(app).square()
    app.xdotool("mouseup", 1)
    saved(app, project)
    assert [int(row["frame"]) for row in rows(project) if row["id"] == "2"] == [shown]
    assert seen[2] == approx(where(shown)[2], abs=8)


def test_space_goes_by_what_was_last_asked(window, scene):
    app = window(scene)
    app.wait_frame(0)
    app.key("--delay", "0", "space", "space")
    app.find("Play")
    app.key("--delay", "0", "space", "Right", "space")
    app.find("Pause")


def test_t_draws_trails_and_starts_no_run(window, scene):
    app = start(window, scene)
    app.drag(*where(0))
    app.key("t")
    assert not app.all("Stop")
    app.key("t")
    track(app, 149)
    go_to(app, 14)
    plain = Sight(app).pixels
    app.key("t")
    app.wait(lambda: (Sight(app).pixels != plain).any(axis=2).sum() > 100, "a trail")


def test_keys_work_after_a_menu_and_in_a_field(window, scene, tmp_path):
    app = start(window, scene)
    app.drag(*where(0))
    app.choose("Main Menu", "Trails")
    app.key("Right")
    app.wait_frame(1)
    app.key("F2")
    app.type("cat")
    app.key("ctrl+s")
    app.choose_file(tmp_path / "a.limpet")
    app.find("a.limpet")


def test_no_click_is_lost_on_a_busy_machine(window):
    app = window("--demo", env={"LIMPET_PROBE_STALLS": "1"})
    app.picture()
    app.xdotool(*move_to(app.settled("win.show-panel").point()))
    for click in range(20):
        app.xdotool("mousedown", 1, "sleep", 0.03 + 0.004 * click, "mouseup", 1)
        app.wait(lambda: app.find("win.show-panel").checked == click % 2, f"click {click} to count")


def test_no_click_goes_to_a_menu_that_has_closed(window, scene):
    """The presets' button lies under the menu of cascades."""
    app = window(scene)
    app.picture()
    app.key("alt+3")
    app.wait_text("summary_label", "raw hit")
    for button in ["cascade_button", "presets_button"] * 8:
        open_menu(app, app.find(button))
        close_dialogs(app)
