"""A headless Wayland compositor, sway, in the place of driver.py's X server.

xdotool cannot reach it. Its input comes from a pointer and a keyboard that this file plugs in through
the protocols wlr-virtual-pointer and virtual-keyboard.
"""
import os
import pwd
import shutil
import socket
import struct
import subprocess
import tempfile
import time
from pathlib import Path

from ui.driver import POLL_INTERVAL, TIMEOUT, Display, Widget

WIDTH, HEIGHT = 1400, 900
# The probe takes every window to be in the corner.
CONFIG = f"""
xwayland disable
swaybg_command -
focus_follows_mouse no
output * mode {WIDTH}x{HEIGHT}
for_window [app_id=".*"] floating enable, move absolute position 0 0
"""
KEYMAP = b"""xkb_keymap {
  xkb_keycodes { include "evdev" }; xkb_types { include "complete" };
  xkb_compat { include "complete" }; xkb_symbols { include "pc+us" };
};\0"""

# From linux/input-event-codes.h, and the keymap's masks.
BUTTONS = {"1": 0x110, "2": 0x112, "3": 0x111}
KEYS = {"Escape": 1, "Return": 28, "l": 38, "q": 16, "space": 57, "F5": 63, "Right": 106}
MODIFIERS = {"shift": 1, "ctrl": 4}

# The requests' numbers, by interface.
DISPLAY_ID, SYNC, GET_REGISTRY = 1, 0, 1
BIND = CREATE_DEVICE = 0
MOTION_ABSOLUTE, BUTTON, FRAME = 1, 2, 4
SET_KEYMAP, KEY, SET_MODIFIERS = 0, 1, 2
XKB_FORMAT = 1


class Seat:
    """A client of the compositor that is nothing but a pointer and a keyboard."""

    def __init__(self, path: Path) -> None:
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.settimeout(TIMEOUT)
        self.socket.connect(str(path))
        self.last_id = DISPLAY_ID
        self.offers: dict[bytes, int] = {}
        self.registry = self.create(DISPLAY_ID, GET_REGISTRY)
        self.sync()
        seat = self.bind(b"wl_seat")
        self.pointer = self.create(self.bind(b"zwlr_virtual_pointer_manager_v1"), CREATE_DEVICE, seat)
        self.keyboard = self.create(self.bind(b"zwp_virtual_keyboard_manager_v1"), CREATE_DEVICE, seat)
        with tempfile.TemporaryFile(buffering=0) as keymap:
            keymap.write(KEYMAP)
            self.request(self.keyboard, SET_KEYMAP, XKB_FORMAT, len(KEYMAP), files=[keymap.fileno()])
        self.sync()

    def request(self, target: int, number: int, *args: int | bytes, files: list[int] | None = None) -> None:
        body = b"".join(
            struct.pack("I", arg) if isinstance(arg, int)
            else struct.pack("I", len(arg) + 1) + arg + bytes(4 - len(arg) % 4)
            for arg in args
        )
        socket.send_fds(self.socket, [struct.pack("IHH", target, number, 8 + len(body)) + body], files or [])

    def create(self, target: int, number: int, *args: int | bytes) -> int:
        """Sends a request that ends in a new object, and gives that."""
        self.last_id += 1
        self.request(target, number, *args, self.last_id)
        return self.last_id

    def bind(self, interface: bytes) -> int:
        return self.create(self.registry, BIND, self.offers[interface], interface, 1)

    def receive(self, size: int) -> bytes:
        data = b""
        while len(data) < size:
            part = self.socket.recv(size - len(data))
            assert part, "the compositor has hung up"
            data += part
        return data

    def sync(self) -> None:
        """Waits until the compositor has handled all requests, and notes what it offers."""
        callback, sender = self.create(DISPLAY_ID, SYNC), 0
        while sender != callback:
            sender, event, size = struct.unpack("IHH", self.receive(8))
            body = self.receive(size - 8)
            assert (sender, event) != (DISPLAY_ID, 0), f"the compositor refuses: {body!r}"
            if (sender, event) == (self.registry, 0):
                self.offers[body[8:].split(b"\0")[0]] = struct.unpack_from("I", body)[0]

    def act(self, device: int, number: int, *args: int) -> None:
        """Sends a request that begins with the time."""
        self.request(device, number, int(time.monotonic() * 1000) % 2**32, *args)
        if device == self.pointer:
            self.request(device, FRAME)

    def move(self, x: int, y: int) -> None:
        self.act(self.pointer, MOTION_ABSOLUTE, min(x, WIDTH - 1), min(y, HEIGHT - 1), WIDTH, HEIGHT)

    def press(self, chord: str) -> None:
        *held, key = chord.split("+")
        self.request(self.keyboard, SET_MODIFIERS, sum(MODIFIERS[name] for name in held), 0, 0, 0)
        self.act(self.keyboard, KEY, KEYS[key], True)
        self.act(self.keyboard, KEY, KEYS[key], False)
        self.request(self.keyboard, SET_MODIFIERS, 0, 0, 0, 0)


class Compositor(Display):
    def __init__(self) -> None:
        self.scale = 1
        self.folder = Path(tempfile.mkdtemp(prefix="limpet-"))
        (self.folder / "config").write_text(CONFIG)
        # sway does not run as root.
        user = pwd.getpwnam("nobody") if os.geteuid() == 0 else None
        if user:
            shutil.chown(self.folder, user.pw_uid)
        with open(self.folder / "log", "w") as log:
            self.server = subprocess.Popen(
                # The flag lets it start beside NVIDIA's driver, which it would not use here.
                ["sway", "--unsupported-gpu", "--config", self.folder / "config"],
                env={
                    "PATH": os.defpath, "XDG_RUNTIME_DIR": str(self.folder), "WLR_BACKENDS": "headless",
                    "WLR_RENDERER": "pixman",
                },
                user=user and user.pw_uid,
                group=user and user.pw_gid,
                stdout=log,
                stderr=log,
                text=True,
            )
        self.name = "wayland-1"
        self.env = {"XDG_RUNTIME_DIR": str(self.folder), "WAYLAND_DISPLAY": self.name, "GDK_BACKEND": "wayland"}
        deadline = time.monotonic() + TIMEOUT
        # It makes this socket after the one for Wayland.
        while not list(self.folder.glob("sway-ipc.*")):
            assert self.server.poll() is None and time.monotonic() < deadline, (self.folder / "log").read_text()
            time.sleep(POLL_INTERVAL)
        self.seat = Seat(self.folder / self.name)

    def send(self, *words: object) -> None:
        """It knows xdotool's commands for the pointer, and `key`."""
        rest = map(str, words)
        for verb in rest:
            if verb == "mousemove":
                self.seat.move(int(next(rest)), int(next(rest)))
            elif verb == "key":
                for chord in rest:
                    self.seat.press(chord)
            else:
                button = BUTTONS[list(rest)[-1] if verb == "click" else next(rest)]
                for down in {"mousedown": [True], "mouseup": [False], "click": [True, False]}[verb]:
                    self.seat.act(self.seat.pointer, BUTTON, button, down)
        self.seat.sync()

    def focus(self, window: Widget) -> None:
        """The compositor has given it to the newest window."""

    def capture(self, path: Path) -> None:
        subprocess.run(["grim", "-t", "ppm", path], env={**os.environ, **self.env}, check=True)

    def close(self) -> None:
        self.seat.socket.close()
        super().close()
        shutil.rmtree(self.folder)
