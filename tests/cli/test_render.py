"""`limpet-cli render`, checked with ffmpeg."""
import os
import resource
import signal
import subprocess

import numpy as np
import pytest

from media.ffmpeg import difference, ffmpeg, frame_times, probe, their_frames
from support.programs import CLI, run_cli

SCENE = "-f lavfi -i testsrc2=s=160x120:r=25:d=2"
BEEP = "-f lavfi -i \"aevalsrc='sin(3000*t)*between(t,1,1.2)':d=2:s=48000\""
RATE = 8000


def make_project(folder, video, boxes):
    """`boxes` has a box or None for each frame."""
    rows = ["frame,time,id,x,y,w,h,confidence,state"]
    for frame, box in enumerate(boxes):
        rows.append(f"{frame},0,1,{box},1,tracked" if box else f"{frame},0,1,,,,,0,lost")
    (folder / "boxes.csv").write_text("\n".join(rows))
    run_cli("import", folder / "boxes.csv", "--video", video, "-o", folder / "a.limpet")
    return folder / "a.limpet"


def beep_time(path):
    """Seconds from the first frame to the beep, by the timestamps."""
    start = float(probe(path, "stream=start_time")["streams"][0]["start_time"])
    by_timestamps = f"aresample={RATE}:first_pts=0:min_hard_comp=0.001"
    data = ffmpeg(f"-copyts -i {{}} -af {by_timestamps} -ac 1 -f f32le -", path)
    return np.argmax(np.abs(np.frombuffer(data, np.float32)) > 0.3) / RATE - start


def length(path):
    return float(probe(path, "format=duration")["format"]["duration"])


def pixel_aspect(path):
    width, height = probe(path, "stream=sample_aspect_ratio")["streams"][0]["sample_aspect_ratio"].split(":")
    return int(width) / int(height)


@pytest.fixture(scope="module")
def noise(tmp_path_factory):
    """50 frames whose detail shows wherever no mask is."""
    path = tmp_path_factory.mktemp("render") / "noise.y4m"
    still = "color=gray:s=160x120:r=25,geq=random(1)*200+25:128:128,trim=end_frame=1,loop=49:1"
    ffmpeg(f"-f lavfi -i {still} -pix_fmt yuv420p {{}}", path)
    return path


@pytest.fixture(scope="module")
def project(noise):
    return make_project(noise.parent, noise, ["60,40,40,40"] * 50)


@pytest.mark.parametrize("name", ["vfr.mp4", "ntsc.mp4"])
def test_frames_and_timing_are_kept(awkward, tmp_path, name):
    run_cli("render", make_project(tmp_path, awkward / name, ["9,9,20,20"]), "-o", tmp_path / "out.mp4")
    assert frame_times(tmp_path / "out.mp4") == pytest.approx(frame_times(awkward / name), abs=1e-4)
    # The last frame lasts 1/30 s in both. FFmpeg 7 states too short a length for the source itself.
    assert length(tmp_path / "out.mp4") == pytest.approx(frame_times(awkward / name)[-1] + 1 / 30, abs=0.002)
    ours, theirs = their_frames(tmp_path / "out.mp4")[1:], their_frames(awkward / name)[1:]
    assert difference(ours, theirs) < 2 and abs(ours.mean() - theirs.mean()) < 0.6


@pytest.mark.parametrize(
    "source, options, target",
    [
        ("a.mp4", "", "b.mp4"),
        ("a.ts", "-c:v libx264 -c:a aac", "b.mov"),
        ("a.mkv", "-c:a pcm_s16le", "b.mp4"),
        pytest.param("a.mp4", "", "b.webm", marks=pytest.mark.slow),
        pytest.param("a.mpg", "", "b.mkv", marks=pytest.mark.slow),
        pytest.param("a.mp4", "-vf setpts=PTS+0.4/TB -fps_mode passthrough", "b.mp4", marks=pytest.mark.slow),
    ],
)
def test_sound_stays_in_step(tmp_path, source, options, target):
    ffmpeg(f"{SCENE} {BEEP} {options} {{}}", tmp_path / source)
    run_cli("render", make_project(tmp_path, tmp_path / source, ["9,9,20,20"]), "-o", tmp_path / target)
    assert beep_time(tmp_path / target) == pytest.approx(beep_time(tmp_path / source), abs=0.025)
    assert len(frame_times(tmp_path / target)) == 50


def test_every_sound_track_of_a_trimmed_copy(tmp_path):
    ffmpeg(f"{SCENE} {BEEP} -map 0 -map 1 -map 1 {{}}", tmp_path / "whole.mp4")
    ffmpeg("-ss 0.7 -i {} -map 0 -c copy {}", tmp_path / "whole.mp4", tmp_path / "a.mp4")
    run_cli("render", make_project(tmp_path, tmp_path / "a.mp4", ["9,9,20,20"]), "-o", tmp_path / "b.mp4")
    tracks = probe(tmp_path / "b.mp4", "stream=duration", "a")["streams"]
    assert [float(track["duration"]) for track in tracks] == pytest.approx([1.3, 1.3], abs=0.06)
    assert beep_time(tmp_path / "b.mp4") == pytest.approx(0.28, abs=0.025)


@pytest.mark.parametrize(
    "options, source, target, shape",
    [
        ("-s 161x121 -vf setsar=1", "odd.y4m", "b.mp4", (122, 162)),
        ("-s 161x121 -vf setsar=1", "odd.y4m", "b.webm", (121, 161)),
        ("-vf setsar=4/3", "wide.mp4", "b.mp4", (120, 160)),
        ("", "still.png", "b.mp4", (120, 160)),
    ],
)
def test_shapes(tmp_path, options, source, target, shape):
    ffmpeg(f"{SCENE} -frames:v 1 {options} {{}}", tmp_path / source)
    run_cli("render", make_project(tmp_path, tmp_path / source, ["9,9,20,20"]), "-o", tmp_path / target)
    ours, theirs = their_frames(tmp_path / target)[0], their_frames(tmp_path / source)[0]
    assert ours.shape[:2] == shape and difference(ours[60:120, :160], theirs[60:120, :160]) < 9
    assert pixel_aspect(tmp_path / target) == pytest.approx(pixel_aspect(tmp_path / source), abs=0.01)


def test_boxes_have_a_line_and_a_label(project, noise, tmp_path):
    run_cli("render", project, "-o", tmp_path / "out.mp4")
    frame = their_frames(tmp_path / "out.mp4")[7].astype(int)
    green = frame[..., 1] - frame[..., 2] > 30
    assert green[79, 62:98].all() and green[42:78, 59].all() and not green[46:74, 66:94].any()
    assert green[28:38, 62:100].mean() > 0.7 and (frame[28:38, 62:100, 1] < 110).any()


@pytest.mark.parametrize("effect", ["blur", "pixelate"])
def test_mask_is_padded_and_bridges_short_losses(noise, tmp_path, effect):
    boxes = [None if n in (10, 11) or 20 <= n < 40 else "60,40,40,40" for n in range(45)]
    project = make_project(tmp_path, noise, boxes)
    done = run_cli("render", project, "--effect", effect, "-o", tmp_path / "out.mp4")
    assert done.stderr.splitlines() == [
        "Uncovered: frames 45-49, which no track reaches", "Uncovered: frames 20-39 of track 1",
    ]
    frames = their_frames(tmp_path / "out.mp4")[..., 1].astype(int)
    detail = np.abs(np.diff(frames))
    covered = [bool(each[35:85, 55:104].max() < 60) for each in detail]
    assert covered == [n < 20 or 40 <= n < 45 for n in range(50)]
    assert detail[:, :, :50].mean() > 50


def test_follow_keeps_the_target_in_the_middle(tmp_path):
    scene = "color=black:s=320x240:r=25:d=2[a];color=white:s=24x24:d=2[b];[a][b]overlay=60+100*t+0.5:100"
    ffmpeg(f"-filter_complex {scene} -pix_fmt yuv420p {{}}", tmp_path / "a.y4m")
    project = make_project(tmp_path, tmp_path / "a.y4m", [f"{60 + 4 * n},100,24,24" for n in range(50)])
    run_cli("render", project, "--effect", "follow", "--size", "90x160", "-o", tmp_path / "out.mp4")
    frames = their_frames(tmp_path / "out.mp4")[..., 1] > 128
    assert frames.shape == (50, 160, 90) and frames.sum(axis=(1, 2)).min() >= 23 * 23
    assert np.argwhere(frames[25]).mean(axis=0) == pytest.approx([80, 45], abs=3)


def test_pipes_and_links_are_written_through(project, tmp_path):
    piped = subprocess.check_output([CLI, "render", project, "-o", "/dev/stdout"])
    (tmp_path / "piped.mp4").write_bytes(piped)
    (tmp_path / "link.mp4").symlink_to("real.mp4")
    run_cli("render", project, "-o", tmp_path / "link.mp4")
    assert (tmp_path / "link.mp4").is_symlink()
    assert len(frame_times(tmp_path / "piped.mp4")) == len(frame_times(tmp_path / "real.mp4")) == 50


def test_failed_write_leaves_the_earlier_file(project, tmp_path):
    def limit_files():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000))

    (tmp_path / "out.mp4").write_text("earlier")
    done = subprocess.run(
        [CLI, "render", project, "-o", tmp_path / "out.mp4"], preexec_fn=limit_files, restore_signals=False,
        capture_output=True, text=True, env={**os.environ, "LC_ALL": "C", "ORC_CODE": "backup"},
    )
    assert done.returncode == 1 and done.stderr.endswith("out.mp4: File too large\n")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


@pytest.mark.parametrize(
    "options, status",
    [
        ("--effect sparkle", 2), ("--padding -1", 2), ("--bridge nan", 2), ("--size 64x64", 2),
        ("--track -1", 2), ("--effect follow --size 64", 2), ("--effect follow --size 900x900", 1),
        ("--track 7", 1),
    ],
)
def test_refusals(project, tmp_path, options, status):
    run_cli("render", project, "-o", tmp_path / "out.mp4", *options.split(), status=status)
    assert not os.listdir(tmp_path)


def test_needs_a_name_that_it_can_write(project, tmp_path):
    run_cli("render", project, status=2)
    assert ".webm" in run_cli("render", project, "-o", tmp_path / "out.gif", status=2).stderr


def test_never_replaces_its_video(tmp_path):
    ffmpeg(f"{SCENE} -frames:v 2 {{}}", tmp_path / "a.mp4")
    before = (tmp_path / "a.mp4").read_bytes()
    project = make_project(tmp_path, tmp_path / "a.mp4", ["9,9,20,20"])
    run_cli("render", project, "-o", tmp_path / "a.mp4", status=1)
    assert (tmp_path / "a.mp4").read_bytes() == before
