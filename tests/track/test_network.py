"""The network as a cue, through the terminal."""
import shutil

import numpy as np
import pytest
from bench.score import read_boxes, score

from support.programs import run_cli

WITHOUT = ["--without", "network"]


def track(clip, output, *options):
    truth = read_boxes(clip / "truth.txt")
    box = ",".join(map(str, truth[0]))
    done = run_cli("track", clip / "video.mp4", f"--box={box}", "--format", "boxes", "-o", output, *options)
    return score(truth, read_boxes(output)), done.stderr


def test_it_follows_what_bends_and_turns(clips, with_models, tmp_path):
    folders = [clips.with_name("bending") / name for name in ("dog", "drift_straight")] + [clips / "motorrolling"]
    scores = [track(folder, tmp_path / folder.name)[0][0] for folder in folders]
    assert np.mean(scores) > 0.68, scores


def test_leaving_it_out_is_having_no_models(clips, models, tmp_path, monkeypatch):
    assert "network: not in use" in track(clips / "deer", tmp_path / "none", "--stats")[1]
    monkeypatch.setenv("LIMPET_MODELS", str(models))
    assert "network: not in use" in track(clips / "deer", tmp_path / "out", "--stats", *WITHOUT)[1]
    assert "network: in use" in track(clips / "deer", tmp_path / "in", "--stats")[1]
    track(clips / "deer", tmp_path / "again")
    none, out, used, again = ((tmp_path / name).read_text() for name in ("none", "out", "in", "again"))
    assert none == out != used == again


def test_a_damaged_model_is_named(models, store):
    shutil.copytree(models / "fear_xs", store / "fear_xs", copy_function=shutil.copyfile)
    with open(store / "fear_xs/Tracker.mlmodel", "r+b") as file:
        file.write(b"oops")
    message = run_cli("track", "--demo", "--to", 3, status=1).stderr
    assert "Tracker.mlmodel" in message and "models get" in message
    assert run_cli("track", "--demo", "--to", 3, *WITHOUT).stdout.count("tracked") >= 4


@pytest.mark.parametrize("saving, loading", [([], []), (WITHOUT, []), ([], WITHOUT)])
def test_a_target_is_found_whichever_side_had_the_network(clips, with_models, tmp_path, saving, loading):
    clip, target = clips / "man", tmp_path / "man.target"
    track(clip, tmp_path / "first", "--save-target", target, *saving)
    run_cli("track", clip / "video.mp4", "--target", target, "--format", "boxes", "-o", tmp_path / "second",
            *loading)
    assert score(read_boxes(clip / "truth.txt"), read_boxes(tmp_path / "second"))[1] > 0.9
