"""A real PipeWire with its session manager, which only this test's programs can reach."""
import json
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from gstreamer.launch import PATIENCE

# WirePlumber only links streams. It opens no device, and needs no D-Bus.
SESSION = {
    "main.lua.d/90-enable-all.lua": 'load_module("metadata")\n',
    "bluetooth.lua.d/90-enable-all.lua": "\n",
    # The same for WirePlumber 0.5 and later
    "wireplumber.conf.d/90-no-devices.conf": "wireplumber.profiles = { main = { hardware.audio = disabled, "
    "hardware.bluetooth = disabled, hardware.video-capture = disabled } }\n",
}


class PipeWire:
    def __init__(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="limpet-"))  # a socket's path must be short
        self.env = {"XDG_RUNTIME_DIR": str(self.folder), "PIPEWIRE_RUNTIME_DIR": str(self.folder),
                    "PIPEWIRE_REMOTE": "pipewire-0"}
        self.processes: list[subprocess.Popen[bytes]] = []
        self.log = self.folder / "log"

    def start(self, env: dict[str, str] | None = None) -> None:
        """`env` is for the daemon alone."""
        for name, text in SESSION.items():
            (self.folder / "wireplumber" / name).parent.mkdir(parents=True)
            (self.folder / "wireplumber" / name).write_text(text)
        apart = {"PATH": os.environ["PATH"], "DBUS_SESSION_BUS_ADDRESS": "disabled:",
                 "DBUS_SYSTEM_BUS_ADDRESS": "disabled:",
                 **dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME"), str(self.folder))}
        self.spawn(["pipewire"], {**apart, **(env or {})})
        self.wait((self.folder / "pipewire-0").exists)
        self.spawn(["wireplumber"], apart)

    def spawn(self, command: list[str], env: dict[str, str]) -> None:
        """Starts a program that must run until the end."""
        with open(self.log, "ab") as log:
            self.processes.append(subprocess.Popen(command, env={**env, **self.env}, stdout=log, stderr=log))

    def wait(self, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert all(process.poll() is None for process in self.processes), self.log.read_text()
            assert time.monotonic() < deadline, self.log.read_text()
            time.sleep(0.05)

    def run(self, *command: str) -> bytes:
        """Gives its output. A reader waits for ever if its camera dies, so the others are watched meanwhile."""
        with tempfile.TemporaryFile() as output:
            with subprocess.Popen(command, env={**os.environ, **self.env}, stdout=output) as process:
                try:
                    self.wait(lambda: process.poll() is not None)
                finally:
                    process.kill()
            assert process.returncode == 0, command
            output.seek(0)
            return output.read()

    def list_nodes(self, kind: str) -> list[dict[str, Any]]:
        # Changes that come while it lists are printed as further documents.
        things = json.JSONDecoder().raw_decode(self.run("pw-dump").decode())[0]
        facts = [(thing.get("info") or {}).get("props", {}) for thing in things]
        return [each for each in facts if each.get("media.class") == kind]

    def list_cameras(self) -> list[str]:
        return [each["node.description"] for each in self.list_nodes("Video/Source")]

    def add_node(self, name: str, facts: dict[str, str]) -> None:
        whole = {"media.class": "Video/Source", "media.role": "Camera", "node.description": name,
                 "object.linger": True, **facts}
        self.run("pw-cli", "create-node", "spa-node-factory", json.dumps(whole))
        self.wait(lambda: name in self.list_cameras())

    def add_camera(self, device: Path, name: str) -> None:
        """Makes a node as WirePlumber does when udev tells of a camera."""
        self.add_node(name, {"factory.name": "api.v4l2.source", "api.v4l2.path": str(device),
                             "object.path": f"v4l2:{device}", "node.name": f"v4l2_input.{device.name}"})

    def remove_camera(self, device: Path) -> None:
        self.run("pw-cli", "destroy", f"v4l2_input.{device.name}")

    def keep_reading(self) -> None:
        """Starts a reader of the camera that stays to the end."""
        self.wait(self.list_cameras)
        reader = "gst-launch-1.0 pipewiresrc target-object=limpet ! videoconvert ! fakesink"
        self.spawn(reader.split(), dict(os.environ))
        self.wait(lambda: b'"PipeWire:Interface:Link"' in self.run("pw-dump"))

    def receive(self, width: int, height: int) -> Any:
        """A picture of the camera, in BGR, as a second program gets it."""
        self.wait(self.list_cameras)
        reader = "pipewiresrc target-object=limpet num-buffers=3 ! videoconvert ! video/x-raw,format=BGR ! fdsink"
        data = self.run("gst-launch-1.0", "-q", *reader.split(), "sync=false")
        return np.frombuffer(data, np.uint8).reshape(3, height, width, 3)[-1]

    def stop(self) -> None:
        while self.processes:
            process = self.processes.pop()
            process.kill()
            process.wait()
        shutil.rmtree(self.folder, ignore_errors=True)
