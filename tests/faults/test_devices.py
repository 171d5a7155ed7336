"""A GPU whose driver is at fault gives way to the processor, with one line. See stand-in-gpu.c."""
import os
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

from faults.injector import stand_in_gpu
from gstreamer import launch
from media.ffmpeg import ffmpeg
from support.programs import BUILD, CLI, run_cli

TRACK = "--box=70,140,48,48", "--to", 2


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    path = tmp_path_factory.mktemp("still") / "still.mp4"
    ffmpeg("-f lavfi -i smptebars=s=320x240 -frames:v 3 -preset ultrafast -pix_fmt yuv420p {}", path)
    return path


@pytest.fixture
def gpu(tmp_path):
    """Gives the environment for a fault. Runs in one test share what Limpet remembers."""
    return lambda fault, **more: stand_in_gpu(tmp_path, fault, **more)


def count_builds(env):
    log = Path(env["STAND_IN_LOG"])
    count = len(log.read_text().split()) if log.exists() else 0
    log.unlink(missing_ok=True)
    return count


def test_a_gpu_that_cannot_compile_gives_way(gpu, video):
    env = gpu("refuse:")
    done = run_cli("track", video, *TRACK, env=env)
    (line,) = done.stderr.splitlines()
    assert line.startswith("limpet-cli: Stand-in cannot be used: its driver cannot compile") and "Using" in line
    assert done.stdout == run_cli("track", video, *TRACK, "--device", "cpu", env=env).stdout
    assert count_builds(env) > 0

    for wish in "gpu", "1", "stand-in":
        said = run_cli("track", video, *TRACK, "--device", wish, status=1, env=env).stderr
        assert "Stand-in cannot be used: its driver cannot compile" in said and "Using" not in said
    listed = run_cli("devices", env=env).stdout.splitlines()
    assert listed[0].endswith("(default)") and "discrete GPU" in listed[3] and "cannot compile" in listed[4]
    assert len(listed) == 5 and count_builds(env) == 0

    run_cli("devices", env={**env, "STAND_IN_DRIVER": "2.0"})
    assert count_builds(env) > 0


@pytest.mark.parametrize("fault, cause, remembered", [("crash", "crashed", True), ("starve", "memory", False),
                                                      ("interrupt", "interrupted", False)])
def test_a_crash_is_remembered_and_what_may_pass_is_not(gpu, fault, cause, remembered):
    env = gpu(fault, STAND_IN_UNIFIED=1)
    for checks in True, not remembered:
        listed = run_cli("devices", env=env).stdout.splitlines()
        assert listed[0].endswith("(default)") and "integrated GPU" in listed[3] and cause in listed[4]
        assert (count_builds(env) > 0) == checks


@pytest.mark.parametrize("fault, cause", [("crash", "crashed"), ("refuse:", "cannot compile")])
def test_a_program_that_ignores_its_children_learns_the_outcome(gpu, fault, cause):
    done = subprocess.run([CLI, "devices"], env={**os.environ, **gpu(fault)}, capture_output=True, text=True,
                          preexec_fn=lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN))
    assert (done.returncode, done.stderr) == (0, "") and cause in done.stdout.splitlines()[4]


def test_a_loader_that_changes_the_environment_does_not_hide_the_gpu_from_its_check(gpu):
    assert "cannot compile" in run_cli("devices", env=gpu("refuse:", STAND_IN_HIDES="when asked")).stdout


def test_a_gpu_that_the_check_cannot_see_is_not_blamed(gpu):
    assert "Stand-in (default)" in run_cli("devices", env=gpu("none", STAND_IN_HIDES="at once")).stdout


def test_a_gpu_that_cannot_be_opened_gives_way(gpu, video):
    done = run_cli("track", video, *TRACK, env=gpu("busy", LIMPET_TRUST_DEVICES=1))
    assert "could not be opened" in done.stderr and done.stdout.count("tracked") == 3


def add_crashing_driver(gpu, tmp_path):
    """Gives the driver and the environment. It loads if STAND_IN_FAULT is set."""
    plain = {name: value for name, value in gpu("").items() if name.endswith(("_HOME", "_DIR", "_OPTIONS"))}
    vendors = tmp_path / "vendors"
    vendors.mkdir()
    shutil.copy("/etc/OpenCL/vendors/pocl.icd", vendors)
    driver = Path(shutil.copy(BUILD / "tests/faults/libstand-in-gpu.so", tmp_path / "libfaulty.so"))
    (vendors / "faulty.icd").write_text(f"{driver}\n")
    return driver, {**plain, "OCL_ICD_VENDORS": str(vendors), "LIMPET_DEVICE": ""}


def test_a_driver_that_crashes_as_it_loads_is_left_out_until_it_changes(gpu, video, tmp_path):
    driver, env = add_crashing_driver(gpu, tmp_path)
    done = run_cli("track", video, *TRACK, env=env)
    assert "libfaulty.so cannot be used: this driver crashes" in done.stderr and done.stdout.count("tracked") == 3
    mended = {**env, "STAND_IN_FAULT": "none"}
    assert "libfaulty.so" in run_cli("devices", env=mended).stdout
    os.utime(driver, (1, 1))
    assert "libfaulty.so" not in run_cli("devices", env=mended).stdout


def test_a_driver_that_crashed_is_tried_again_on_request(gpu, tmp_path):
    env = add_crashing_driver(gpu, tmp_path)[1]
    (tmp_path / "vendors/pocl.icd").unlink()
    assert "libfaulty.so" in run_cli("devices", env=env).stdout
    said = run_cli("devices", "--check", env={**env, "STAND_IN_FAULT": "none"}, status=1).stderr
    assert "pocl-opencl-icd" in said


def test_the_element_and_so_the_library_give_way(gpu):
    env = {**launch.environment(), **gpu("refuse:")}
    env["LD_PRELOAD"] = f"{launch.find_sanitizers()} {env['LD_PRELOAD']}"
    env["ASAN_OPTIONS"] += ":use_sigaltstack=0:detect_leaks=0"
    pipeline = "gst-launch-1.0 -m videotestsrc num-buffers=2 ! limpettrack boxes=40,40,40,40 {} ! fakesink"

    def play(more):
        return subprocess.run(pipeline.format(more).split(), env=env, capture_output=True, text=True,
                              timeout=launch.PATIENCE)

    done = play("")
    assert done.returncode == 0 and "tracked" in done.stdout
    (line,) = done.stderr.strip().splitlines()
    assert "Stand-in cannot be used" in line
    done = play("device=gpu")
    assert done.returncode != 0 and "Stand-in cannot be used" in done.stdout + done.stderr


def test_the_element_and_so_the_library_name_a_driver_that_would_crash(gpu, tmp_path):
    env = {**launch.environment(), **add_crashing_driver(gpu, tmp_path)[1]}
    env["ASAN_OPTIONS"] += ":use_sigaltstack=0:detect_leaks=0"
    pipeline = "gst-launch-1.0 videotestsrc num-buffers=2 ! limpettrack boxes=40,40,40,40 ! fakesink"
    done = subprocess.run(pipeline.split(), env=env, capture_output=True, text=True, timeout=launch.PATIENCE)
    assert done.returncode > 0 and "libfaulty.so crashes or hangs" in done.stdout + done.stderr


@pytest.mark.slow
def test_a_sound_gpu_is_checked_once_and_used(gpu, video):
    env = gpu("none")
    assert "Stand-in (default)" in run_cli("devices", env=env).stdout and count_builds(env) > 0
    done = run_cli("track", video, *TRACK, "--stats", env=env)
    assert done.stderr.startswith("Stand-in: 3 frames") and count_builds(env) == 0


@pytest.mark.slow
@pytest.mark.parametrize("fault, cause", [("refuse:decode_cells", "cannot compile"),
                                          ("skip:invert_responses", "wrong results")])
def test_one_bad_kernel_is_enough(gpu, fault, cause):
    listed = run_cli("devices", env=gpu(fault)).stdout.splitlines()
    assert listed[0].endswith("(default)") and cause in listed[4]


@pytest.mark.slow
def test_the_compiler_is_quoted_on_request(gpu):
    listed = run_cli("devices", "--check", env=gpu("refuse:")).stdout
    assert "no such instruction" in listed and "tracking: right" in listed
