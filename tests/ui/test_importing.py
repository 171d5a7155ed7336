"""Datasets are imported in the window, which asks what it cannot tell."""
import re

from annotation.datasets import write_folder, yolo
from annotation.files import make_project, mot_rows
from ui.test_annotate import open_project, saved

NOTES = re.compile("no id")


def close_notes(app):
    app.settled(NOTES)
    app.key("Escape")
    app.wait_gone(NOTES)


def test_a_dataset_folder_and_its_description(window, scene, tmp_path):
    project = make_project(tmp_path / "p.limpet", scene, mot_rows([(20, (1, 2, 30, 40))]))
    write_folder(tmp_path / "counted", yolo(["0001", "0002"]))
    write_folder(tmp_path / "named", {**yolo(["0"]), "data.yaml": "names: [dog]\ntrain: images\n"})
    app = open_project(window, project)

    app.choose("menu_button", "Import Dataset Folder…")
    app.choose_file(tmp_path / "counted")
    app.settled("Which Frames Are These Pictures?")
    app.key("ctrl+a", "1", "Tab", "ctrl+a", "3")
    app.click("Import")
    close_notes(app)
    assert [frame for frame, _ in saved(app, project)] == [0, 3, 20]

    app.key("ctrl+z", "ctrl+i")
    app.choose_file(tmp_path / "named/data.yaml")
    close_notes(app)
    assert [frame for frame, _ in saved(app, project)] == [0, 20]
