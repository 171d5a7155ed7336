"""Datasets are imported in the window, which asks what it cannot tell."""
from annotation.datasets import write_folder, yolo
from annotation.files import make_project, mot_rows
from ui.test_annotate import open_project, saved


def test_a_dataset_folder_and_its_description(window, scene, tmp_path):
    project = make_project(tmp_path / "p.limpet", scene, mot_rows([(20, (1, 2, 30, 40))]))
    write_folder(tmp_path / "counted", yolo(["0001", "0002"]))
    write_folder(tmp_path / "named", {**yolo(["0"]), "data.yaml": "names: [dog]\ntrain: images\n"})
    app = open_project(window, project)

    app.choose("menu_button", "Import Dataset Folder…")
    app.choose_file(tmp_path / "counted")
    app.click("first_number_spin", across=0.2)
    app.key("ctrl+a", "1", "Tab", "ctrl+a", "3", "alt+i")
    app.wait_text("notes_label", "linked")
    app.key("Escape")
    app.wait_gone("notes_label")
    assert [frame for frame, _ in saved(app, project)] == [0, 3, 20]

    app.key("ctrl+z", "ctrl+i")
    app.choose_file(tmp_path / "named/data.yaml")
    app.find("notes_label")
    app.key("Escape")
    app.wait_gone("notes_label")
    assert [frame for frame, _ in saved(app, project)] == [0, 20]
