"""Runs GStreamer's own programs with the element from the build tree, and reads what it reports."""
import functools
import os
import re
import subprocess

from support.programs import BUILD

PLUGIN = BUILD / "app/gstreamer/libgstlimpet.so"
PATIENCE = 300  # seconds
Fields = dict[str, str]


@functools.cache
def find_sanitizers() -> str:
    """A plugin that was built with ASan loads only into a program that has its runtime."""
    needs = subprocess.run(["ldd", PLUGIN], capture_output=True, text=True, check=True).stdout
    return " ".join(re.findall(r"=> (\S*libasan\S*)", needs))


def environment() -> dict[str, str]:
    return {
        **os.environ,
        "GST_PLUGIN_PATH": str(PLUGIN.parent),
        "GST_REGISTRY": str(BUILD / "tests/live/registry.bin"),
        "G_DEBUG": "fatal-criticals",
        "LD_PRELOAD": find_sanitizers(),
        "ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":use_sigaltstack=0:detect_leaks=0",
    }


def launch(pipeline: str, *flags: str) -> str:
    """Plays a pipeline, whose paths have no spaces, to its end."""
    done = subprocess.run(["gst-launch-1.0", *flags, *pipeline.split()], env=environment(),
                          capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def decode(video: object) -> str:
    return f"filesrc location={video} ! qtdemux ! h264parse ! avdec_h264 ! queue"


def report(pipeline: str) -> list[list[Fields]]:
    """The objects of each message."""
    printed = launch(f"{pipeline} ! fakesink", "-m").replace("\\", "")
    return [
        [dict(re.findall(r"(\w+)=\(\w+\)([^,;]+)", text)) for text in message.split("object,")[1:]]
        for message in re.findall(r"\(element\): limpettrack, (.*)", printed)
    ]
