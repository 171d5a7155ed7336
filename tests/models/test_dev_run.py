"""How ./dev run comes by the models, in a checkout whose window only prints its store."""
import os
import shutil
import subprocess

import pytest

from support.programs import CLI, ROOT


@pytest.fixture
def dev_run(mirror, tmp_path):
    checkout = tmp_path / "checkout"
    programs = checkout / "build/app"
    programs.mkdir(parents=True)
    shutil.copy(ROOT / "dev", checkout)
    (checkout / "build/build.ninja").touch()
    (programs / "limpet-cli").symlink_to(CLI)
    # The script finds nothing to install or to build.
    scripts = {"limpet": 'echo "store: $LIMPET_MODELS"', "dpkg-query": "echo installed", "ninja": "true"}
    for name, line in scripts.items():
        (programs / name).write_text(f"#!/bin/sh\n{line}\n")
        (programs / name).chmod(0o755)

    def run(store=""):
        env = {
            **os.environ, "PATH": f"{programs}:{os.environ['PATH']}", "DISPLAY": "unused",
            "XDG_DATA_HOME": str(tmp_path / "data"), "LIMPET_MODELS": store,
        }
        return subprocess.run([checkout / "dev", "run"], env=env, capture_output=True, text=True, check=True)

    return run


def test_it_downloads_them(dev_run, models, tmp_path):
    done = dev_run()
    assert (done.stdout, done.stderr) == ("store: \n", "")
    assert (tmp_path / "data/limpet/models/fear_xs/Tracker.mlmodel").is_file()


def test_it_goes_on_after_one_line_if_the_server_is_silent(dev_run, mirror):
    mirror.manner = "never"
    done = dev_run()
    assert done.stdout == "store: \n" and len(mirror.requests) <= 1
    assert done.stderr.startswith("Going on without the models. fear_xs/") and done.stderr.count("\n") == 1


def test_it_takes_a_folder_beside_the_checkout_or_the_users_choice(dev_run, mirror, tmp_path):
    (tmp_path / "shared/models").mkdir(parents=True)
    assert dev_run().stdout == f"store: {tmp_path}/shared/models\n"
    assert dev_run(str(tmp_path / "mine")).stdout == f"store: {tmp_path}/mine\n"
    assert mirror.requests == []
