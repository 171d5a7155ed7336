import subprocess

import numpy as np
import pytest

from annotation.files import make_project, mot_rows
from bench.score import read_boxes, score
from support.programs import CLI, run_cli


def evaluate(*arguments):
    return dict(line.split("\t") for line in run_cli("evaluate", *arguments).stdout.splitlines())


@pytest.mark.parametrize("absent", [0, 0.2])
def test_agrees_with_the_benchmark_script(video, tmp_path, absent):
    random = np.random.default_rng(5)
    truth = random.integers(20, 60, (120, 4)).astype(float)
    result = truth + random.integers(-9, 9, truth.shape) * (random.random((120, 1)) < 0.8)
    truth[1:][random.random(119) < absent] = np.nan
    result[1:][random.random(119) < 0.15] = np.nan
    paths = tmp_path / "result.txt", tmp_path / "truth.txt"
    for path, boxes in zip(paths, (result, truth)):
        np.savetxt(path, boxes, "%.2f", ",")

    found = evaluate(*paths)
    expected = score(read_boxes(paths[1]), read_boxes(paths[0]))
    assert [found[name] for name in ("auc", "f", "absent")] == [f"{value:.3f}" for value in expected]
    projects = [make_project(path.with_suffix(".limpet"), video, path.read_text()) for path in paths]
    assert evaluate(*projects) == found


@pytest.mark.parametrize("form", ["coco", "csv"])
def test_a_pipe_beside_a_project(video, tmp_path, form):
    project = make_project(tmp_path / "p.limpet", video, mot_rows([(n, (10, 10, 40, 40)) for n in range(4)]))
    text = run_cli("export", project, "--format", form).stdout
    for operands in [(project, "/dev/stdin"), ("/dev/stdin", project)]:
        done = subprocess.run([CLI, "evaluate", *operands], input=text, capture_output=True, text=True)
        assert "precision\t1.000\nrecall\t1.000\n" in done.stdout, done.stderr


def test_lengths_must_agree(tmp_path):
    (tmp_path / "result").write_text("1,1,9,9\n" * 4)
    (tmp_path / "truth").write_text("1,1,9,9\n" * 5)
    assert "4 lines, but" in run_cli("evaluate", tmp_path / "result", tmp_path / "truth", status=1).stderr
    assert evaluate(tmp_path / "result", tmp_path / "truth", "--to", 3)["f"] == "1.000"


def test_tracks_are_paired_by_overlap(tmp_path):
    left, right = ([(n, (x, 0, 20, 20)) for n in range(5)] for x in (0, 100))
    (tmp_path / "truth").write_text(mot_rows(left, 7) + mot_rows(right, 9))
    (tmp_path / "result").write_text(mot_rows(right, 1) + mot_rows(left[:3], 2))
    rows = run_cli("evaluate", tmp_path / "result", tmp_path / "truth", "--tracks").stdout.splitlines()
    assert rows[1:] == ["1\t9\t0.952\t1.000\tnan", "2\t7\t0.476\t0.667\tnan"]


def test_every_true_track_and_every_piece_counts(tmp_path):
    tracks = [[(n, (x, 0, 20, 20)) for n in range(10)] for x in range(0, 400, 50)]
    result, truth = tmp_path / "result", tmp_path / "truth"
    truth.write_text(mot_rows(tracks[0]))
    result.write_text(mot_rows(tracks[0][:5], 1) + mot_rows(tracks[0][5:], 2))
    found = evaluate(result, truth)
    # One switch in ten boxes; each piece has half of the track, so that hota is the root of a half.
    assert [found[name] for name in ("precision", "recall", "mota", "idf1", "hota")] == [
        "1.000", "1.000", "0.900", "0.500", "0.707"]

    truth.write_text("".join(mot_rows(track, n + 1) for n, track in enumerate(tracks)))
    result.write_text(mot_rows(tracks[3]))
    found = evaluate(result, truth)
    assert (found["precision"], found["recall"], found["mota"]) == ("1.000", "0.125", "0.125")


def test_following_a_distractor_is_no_mistake(tmp_path):
    (tmp_path / "truth").write_text("1,1,1,1,20,20,1,1,1\n1,2,101,1,20,20,0,8,1\n1,3,51,1,20,20,1,1,1\n")
    (tmp_path / "result").write_text("".join(f"1,{x},{x},1,20,20,0.9,-1,-1,-1\n" for x in (1, 51, 101)))
    assert evaluate(tmp_path / "result", tmp_path / "truth")["mota"] == "1.000"


@pytest.mark.parametrize("name, mota, idf1", [("Campus", "0.526", "0.558"), ("Stadtmitte", "0.564", "0.645")])
def test_published_figures(clips, name, mota, idf1):
    """py-motmetrics' samples."""
    folder = clips.parent / "cases/evaluate-no-mota-idf1" / name
    found = evaluate(folder / "test.txt", folder / "gt.txt")
    assert (found["mota"], found["idf1"]) == (mota, idf1)


def test_detections_count_on_annotated_frames_and_once_each(video, tmp_path):
    truth = make_project(tmp_path / "p.limpet", video, mot_rows([(n, (10, 10, 40, 40)) for n in range(4)]))
    rows = ["0,10,10,40,40", "0,11,10,40,40", "1,200,10,40,40", "1,12,12,40,40", "2,30,30,40,40", "50,1,1,9,9"]
    (tmp_path / "hits.csv").write_text("frame,x,y,w,h,neighbors,score\n" + "".join(f"{r},3,-1.5\n" for r in rows))
    assert evaluate(tmp_path / "hits.csv", truth) == {"precision": "0.400", "recall": "0.500", "f": "0.444"}
    assert evaluate(tmp_path / "hits.csv", truth, "--to", 1)["recall"] == "1.000"

    (tmp_path / "hits.csv").write_text("frame,x,y,w,h,neighbors,score\n")
    assert evaluate(tmp_path / "hits.csv", truth) == {"precision": "nan", "recall": "0.000", "f": "0.000"}
