"""Plugs cameras in and out, for the programs that are given `Cameras.env`. See driver/driver.h."""
import fcntl
import os
import struct
from pathlib import Path
from typing import BinaryIO, NamedTuple

from support.programs import BUILD


def raw(width: int, height: int, rate: int = 30) -> str:
    return f"YUYV {width}x{height} {rate}/1"


def mjpeg(width: int, height: int, rate: int = 30) -> str:
    return f"MJPG {width}x{height} {rate}/1"


def grey(width: int, height: int, rate: int = 30) -> str:
    return f"GREY {width}x{height} {rate}/1"


# Some of the modes of a Logitech C920.
C920 = [
    *(raw(640, 480, rate) for rate in (30, 15)), raw(320, 180), raw(1280, 720, 10), raw(1920, 1080, 5),
    raw(2304, 1536, 2), mjpeg(640, 480), mjpeg(320, 180), mjpeg(1280, 720), mjpeg(1920, 1080),
]


class Controls(NamedTuple):
    """As a camera starts, both are automatic."""

    exposure_mode: int = 3  # 1 is manual
    exposure: int = 250
    focus_mode: int = 1  # 0 is manual
    focus: int = 0


class Cameras:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        self.folder = folder
        self.held: dict[str, BinaryIO] = {}
        self.env = {
            "LIMPET_TEST_CAMERAS": str(folder),
            "LD_PRELOAD": str(BUILD / "tests/live/driver/liblimpet-test-driver.so"),
            # GStreamer remembers what it learns of the devices.
            "GST_REGISTRY": str(BUILD / "tests/live/registry.bin"),
            "GST_PLUGIN_FEATURE_RANK": "libcameraprovider:0",
            "ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0",
        }

    def plug(self, *modes: str, slot: str = "video0", name: str = "Test Camera", busy: bool = False,
             **keys: object) -> Path:
        """Plug a camera in, or change it. It shows the demo unless it is given a `clip`."""
        keys.update(name=name, modes=";".join(modes or [raw(400, 226)]))
        lines = [f"{key}={int(value) if isinstance(value, bool) else value}\n" for key, value in keys.items()]
        draft = self.folder / "draft"
        draft.write_text("[camera]\n" + "".join(lines))
        draft.replace(self.folder / f"{slot}.settings")

        device = self.folder / slot
        device.touch()
        if slot in self.held:
            self.held.pop(slot).close()
        if busy:
            self.held[slot] = device.open("rb")
            fcntl.flock(self.held[slot], fcntl.LOCK_EX | fcntl.LOCK_NB)
        return device

    def unplug(self, slot: str = "video0") -> None:
        (self.folder / slot).unlink()

    def read_controls(self, slot: str = "video0") -> Controls:
        values = (self.folder / slot).read_bytes()
        return Controls(*struct.unpack("4i", values)) if values else Controls()
