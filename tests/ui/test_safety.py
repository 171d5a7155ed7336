"""The window loses no work, and takes no wrong video."""
import re
import shutil

from annotation.files import export_boxes, make_project, mot_rows
from media.ffmpeg import ffmpeg
from ui.scene import where

BOXES = [(0, (10, 20, 30, 40))]


def open_project(window, project):
    app = window(project)
    app.find(project.name)
    app.wait_frame(0)
    return app


def test_a_slip_of_an_earlier_sitting_is_taken_back(window, scene, tmp_path):
    project = make_project(tmp_path / "p.limpet", scene, mot_rows(BOXES))
    app = open_project(window, project)
    app.key("Down", "shift+Delete")
    app.find("Draw a Box")
    app.close()
    assert export_boxes(project) == []

    app = open_project(window, project)
    app.choose("menu_button", "Earlier Versions…")
    app.find("1 track, 1 box, 1 placed by hand")
    app.click("Restore")
    app.find("The earlier version is back")
    app.drag(*where(0))
    app.wait_text("state_label", "Hand-placed")
    app.close()
    assert export_boxes(project)[0] == BOXES[0] and len(export_boxes(project)) == 2


def test_another_video_in_its_place(window, scene, tmp_path):
    project = make_project(tmp_path / "p.limpet", shutil.copy(scene, tmp_path / "v.mp4"), mot_rows(BOXES))
    ffmpeg("-i {} -vf vflip,negate {}", scene, tmp_path / "v.mp4")
    app = window(project)
    app.find(re.compile("a different picture on frame 0"))
    app.click("Locate Video…")
    app.choose_file(scene)
    app.find(project.name)


def test_an_output_spares_the_video(window, scene, tmp_path):
    video = shutil.copy(scene, tmp_path / "v.mp4")
    app = open_project(window, make_project(tmp_path / "p.limpet", video, mot_rows(BOXES)))
    (tmp_path / "out.mp4").symlink_to(video)
    app.key("ctrl+r")
    app.click("start_button")
    app.settled("GtkFileChooserWidget")
    app.key("ctrl+a")
    app.type(f"{tmp_path}/out.mp4")
    app.click("Save")
    app.click("Replace")
    app.find(re.compile("This file is being read"))
    assert video.read_bytes() == scene.read_bytes()


def test_an_import_names_what_it_left_out(window, scene, tmp_path):
    app = open_project(window, make_project(tmp_path / "p.limpet", scene, mot_rows(BOXES)))
    for text in "1,2,x,4\n", "1,2,30,40\n1,2,<b>,4\n":
        (tmp_path / "in.txt").write_text(text)
        app.key("ctrl+i")
        app.choose_file(tmp_path / "in.txt")
        app.find(re.compile(f"“{text.split(',')[-2]}” is not a number"))
    app.wait_gone("error_label")
