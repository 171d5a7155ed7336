"""Hide Faces in the window, checked on the screen and in the video that it saves."""
import re

import pytest

from faces.footage import exposed_frames, make_clip

LEFT, RIGHT = (80, 120, 110), (240, 120, 110)
FRAMES = 8


@pytest.fixture
def pair(tmp_path):
    return make_clip(tmp_path / "pair.mp4", [[LEFT, RIGHT]] * FRAMES)


def hide_faces(window, video):
    app = window()
    app.click("win.hide-faces")
    app.choose_file(video)
    app.find("LmpFacesPanel")
    return app


def wait_for_people(app, count):
    app.wait(lambda: len(app.all("Hide This Person")) == count, f"{count} people")


def is_black(app, place):
    x, y = map(int, app.to_screen(*place[:2]))
    return app.screenshot()[y - 5:y + 5, x - 5:x + 5].max() == 0


def save_video(app, path):
    app.click("annotate.save-hidden")
    app.click("Save…")
    app.choose_file(path)
    app.find(re.compile("is ready"))


def finish(app, tmp_path):
    app.key("ctrl+s")
    app.choose_file(tmp_path / "work.limpet")
    app.find("work.limpet")


def test_one_is_left_visible_and_a_box_is_added(with_models, window, pair, tmp_path):
    app = hide_faces(window, pair)
    wait_for_people(app, 2)
    app.choose("mask_list", "Solid fill")
    app.wait(lambda: is_black(app, LEFT) and is_black(app, RIGHT), "both masks")

    app.key("ctrl+a", "x", "Escape")
    app.click(app.all("Hide This Person")[0])
    app.find(re.compile("is locked$"))
    assert app.all("Hide This Person")[0].checked
    app.key("shift+x")
    app.click(app.all("Hide This Person")[0])
    app.wait(lambda: is_black(app, LEFT) != is_black(app, RIGHT), "one mask to go")
    app.key("ctrl+a", "x", "Escape", "ctrl+z")
    app.find(re.compile("is locked$"))
    app.key("shift+x")
    hidden, visible = (LEFT, RIGHT) if is_black(app, LEFT) else (RIGHT, LEFT)
    app.drag(130, 190, 190, 235)
    wait_for_people(app, 3)
    app.wait(lambda: is_black(app, (160, 212)), "the new mask")
    app.wait_text("doubts_button", "To Check: 1")

    save_video(app, tmp_path / "out.mp4")
    assert exposed_frames(pair, tmp_path / "out.mp4", [hidden] * FRAMES) == []
    assert exposed_frames(pair, tmp_path / "out.mp4", [visible] * FRAMES) == list(range(FRAMES))
    finish(app, tmp_path)


def test_the_rescan_covers_a_face_whose_track_was_deleted(with_models, window, pair, tmp_path):
    app = hide_faces(window, pair)
    wait_for_people(app, 2)
    app.click(app.all("Go to This Person")[0])
    app.key("shift+Delete")
    wait_for_people(app, 1)

    save_video(app, tmp_path / "out.mp4")
    app.find(re.compile("1 more possible face was found"))
    app.key("Escape")
    wait_for_people(app, 2)
    for place in (LEFT, RIGHT):
        assert exposed_frames(pair, tmp_path / "out.mp4", [place] * FRAMES) == []
    finish(app, tmp_path)


def test_without_the_model_it_offers_the_download(window, pair, mirror, models, tmp_path):
    app = hide_faces(window, pair)
    app.wait_text("face_search_label", "needs .* of models")
    assert not app.find("annotate.save-hidden").sensitive and mirror.requests == []
    app.click("face_search_button")
    wait_for_people(app, 2)
    finish(app, tmp_path)
