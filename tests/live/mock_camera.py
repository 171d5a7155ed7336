"""Plugs mock cameras in and out, for a program that is given `Cameras.env`. See mock/mock.h."""
import os
from pathlib import Path

from support.programs import BUILD

PLUGINS = BUILD / "tests" / "live" / "mock"


def raw(width: int, height: int, rate: int = 30) -> str:
    return f"video/x-raw,format=YUY2,width={width},height={height},framerate={rate}/1"


def mjpeg(width: int, height: int, rate: int = 30) -> str:
    return f"image/jpeg,width={width},height={height},framerate={rate}/1"


class Cameras:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        self.folder = folder
        self.env = {
            "LIMPET_MOCK_CAMERAS": str(folder),
            "GST_PLUGIN_PATH": str(PLUGINS),
            "GST_REGISTRY": str(BUILD / "tests" / "live" / "registry.bin"),
            # Real cameras stay out of the tests.
            "GST_PLUGIN_FEATURE_RANK": "v4l2deviceprovider:0,pipewiredeviceprovider:0,libcameraprovider:0",
            "LD_PRELOAD": str(PLUGINS / "libgstlimpetmock.so"),
            "ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0",
        }

    def plug(self, *modes: str, slot: str = "video0", name: str = "Mock Camera", **keys: object) -> Path:
        """Plug a camera in, or change it. It shows the demo unless it is given a `clip`."""
        keys.update(name=name, modes="; ".join(modes or [raw(400, 226)]))
        lines = [f"{key}={int(value) if isinstance(value, bool) else value}\n" for key, value in keys.items()]
        draft = self.folder / "draft"
        draft.write_text("[camera]\n" + "".join(lines))
        return draft.replace(self.folder / f"{slot}.camera")

    def unplug(self, slot: str = "video0") -> None:
        (self.folder / f"{slot}.camera").unlink()
