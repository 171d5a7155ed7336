"""What a project held can be brought back, and commands on one project or dataset take turns."""
import csv
import subprocess

from annotation.files import export_boxes, make_project, mot_rows
from support.programs import CLI, run_cli

BY_HAND = [(n, (20, 30, 60, 60)) for n in range(3)]


def versions():
    return list(csv.DictReader(run_cli("restore", "v.limpet", "--list").stdout.splitlines()))


def at_once(*commands):
    for process in [subprocess.Popen([CLI, *command.split()]) for command in commands]:
        assert process.wait() == 0


def test_restore_and_restore_back(folder):
    project = folder / "v.limpet"
    assert versions() == [] and "no earlier version" in run_cli("restore", project, status=1).stderr
    run_cli("track", "v.mp4", "--box", "100,100,50,50", "--to", 9, "-o", project)
    tracked = export_boxes(project)
    make_project(project, "v.mp4", "1,2,30,40\n")
    assert [(row["number"], row["boxes"], row["hand_placed"]) for row in versions()] == [
        ("1", "10", "1"), ("2", "3", "3")]

    run_cli("restore", project)
    assert export_boxes(project) == tracked
    run_cli("restore", project)
    assert export_boxes(project) == [(0, (1, 2, 30, 40))]
    run_cli("restore", project, "--number", len(versions()))
    assert export_boxes(project) == BY_HAND
    run_cli("render", project, "-o", "out.mp4")
    assert "oldest" in run_cli("restore", project, "--number", 99, status=1).stderr


def test_a_damaged_or_deleted_project_comes_back(folder):
    project = make_project(folder / "v.limpet", "v.mp4", "1,2,30,40\n")
    project.write_bytes(project.read_bytes()[:5000])
    run_cli("restore", project)
    assert export_boxes(project) == BY_HAND
    project.unlink()
    run_cli("restore", project, "--number", len(versions()))
    assert export_boxes(project) == BY_HAND


def test_a_script_that_replaces_often_spares_the_hand_work(folder):
    for n in range(25):
        make_project(folder / "v.limpet", "v.mp4", f"1,1,{n + 1},1,9,9,0.5,-1,-1,-1\n")
    assert len(versions()) == 20
    run_cli("restore", "v.limpet", "--number", 20)
    assert export_boxes(folder / "v.limpet") == BY_HAND


def test_imports_take_turns(folder):
    at_once(*["import boxes.in --video v.mp4 -o new.limpet --add"] * 6)
    assert len(export_boxes(folder / "new.limpet")) == 18


def test_exports_take_turns(folder):
    names = ["ant", "bee", "cat", "dog"]
    for name in names:
        (folder / f"{name}.mp4").write_bytes((folder / "v.mp4").read_bytes())
        make_project(folder / f"{name}.limpet", f"{name}.mp4", mot_rows(BY_HAND), "--class", name)
    at_once(*[f"export {name}.limpet --format yolo -o set" for name in names])
    classes = (folder / "set/classes.txt").read_text().split()
    labels = list(folder.glob("set/labels/*/*.txt"))
    assert len(labels) == 12
    assert all(path.name.startswith(classes[int(path.read_text().split()[0])]) for path in labels)
