"""When the device fails, a command says so in one line and leaves the user's files as they were."""
import shutil

import pytest

from faults.injector import faulty
from support.programs import run_cli

BOX = "--box=130,96,48,48"
COMMANDS = {
    "project": ("track", "{video}", BOX, "--to", 5, "-o", "{folder}/work.limpet"),
    "table": ("track", "{video}", BOX, "--to", 5, "-o", "{folder}/rows.csv"),
    "target": ("track", "{video}", BOX, "--to", 5, "--save-target", "{folder}/thing.target"),
    "hits": ("detect", "{video}", "--cascade", "lbp_frontalface", "--to", 2, "-o", "{folder}/hits.csv"),
    "picture": ("smooth", "{video}", "-o", "{folder}/flat.png"),
}


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("name", COMMANDS)
def test_a_failure_early_midway_or_late_loses_nothing(name, awkward, tmp_path):
    folder, log = tmp_path / "work", tmp_path / "calls"
    folder.mkdir()
    video = shutil.copy(awkward / "leave.mp4", folder)
    command = [str(word).format(video=video, folder=folder) for word in COMMANDS[name]]
    run_cli(*command, env=faulty(LIMPET_FAULT_LOG=log))
    before, calls = contents(folder), log.read_text().split()
    last_read = len(calls) - calls[::-1].index("clEnqueueReadBuffer")

    for call in 1, last_read // 2, last_read:
        said = run_cli(*command, status=1, env=faulty(LIMPET_FAULT=call)).stderr
        assert "OpenCL error" in said or "too little memory" in said or "could not compile" in said
        assert contents(folder) == before


def test_a_live_source_stops_with_the_cause(tmp_path):
    log = tmp_path / "calls"
    command = "track", "--pipeline", "videotestsrc num-buffers=20 ! video/x-raw,width=320,height=240", BOX
    run_cli(*command, env=faulty(LIMPET_FAULT_LOG=log))
    launches = [n for n, call in enumerate(log.read_text().split(), 1) if call == "clEnqueueNDRangeKernel"]
    assert "OpenCL error" in run_cli(*command, status=1, env=faulty(LIMPET_FAULT=launches[20])).stderr
