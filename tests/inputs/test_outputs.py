"""Whatever -o names that is not a plain file is written through, and never replaced."""
import os
import subprocess

import pytest

from support.programs import CLI, run_cli

COMMANDS = {
    "track": ["--box", "0,0,110,40", "--to", "2"],
    "detect": ["--cascade", "lbp_frontalface", "--to", "0", "--stages"],
    "frame": ["3"],
    "smooth": ["--spatial-radius", "1"],
}


@pytest.mark.parametrize("name", COMMANDS)
def test_standard_output_a_pipe_and_a_link(awkward, tmp_path, name):
    command = [name, awkward / "base.mp4", *COMMANDS[name], "-o"]
    run_cli(*command, tmp_path / "plain")
    expected = (tmp_path / "plain").read_bytes()
    assert expected and subprocess.check_output([CLI, *command, "/dev/stdout"]) == expected

    (tmp_path / "real").write_text("earlier")
    (tmp_path / "link").symlink_to("real")
    run_cli(*command, tmp_path / "link")
    assert (tmp_path / "link").is_symlink() and (tmp_path / "real").read_bytes() == expected

    os.mkfifo(tmp_path / "pipe")
    with subprocess.Popen([CLI, *command, tmp_path / "pipe"]) as writer:
        assert subprocess.check_output(["cat", tmp_path / "pipe"], timeout=300) == expected
    assert writer.returncode == 0 and (tmp_path / "pipe").is_fifo()
