"""Drives the real window on a virtual display.

Input goes through xdotool, as a user's would. What the window shows is read through probe/probe.c.
A widget is named by its id in a template, its type, action, text, tooltip or accessible label.
Whatever looks for something waits until it is there.
"""
import functools
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import cv2

from support.programs import BUILD, WINDOW

T = TypeVar("T")
Name = str | re.Pattern[str]
Point = tuple[float, float]

TIMEOUT = float(os.environ.get("LIMPET_UI_TIMEOUT", 180))
POLL_INTERVAL = 0.05
RETURN_DELAY = 0.3
MOST_TABS = 60

# Criticals are fatal, but once PoCL is loaded, LLVM catches their signal and lets the program go on.
WARNING = re.compile(r"\b(WARNING|CRITICAL) \*\*")


class Display:
    """An Xvfb server on a free display number, with no window manager."""

    def __init__(self, scale: int = 1) -> None:
        self.scale = scale
        size = f"{1400 * scale}x{900 * scale}"
        self.server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-nolisten", "tcp", "-noreset"],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        assert self.server.stdout is not None
        self.name = ":" + self.server.stdout.readline().strip()
        self.env = {"DISPLAY": self.name, "GDK_BACKEND": "x11", "GDK_SCALE": str(scale)}

    def send(self, *words: object) -> None:
        """Carries out a command of xdotool."""
        subprocess.run(["xdotool", *map(str, words)], env={**os.environ, **self.env}, check=True)

    def focus(self, window: "Widget") -> None:
        self.send("windowfocus", "--sync", window.xid)

    def capture(self, path: Path) -> None:
        """Writes the screen as a PPM file."""
        command = ["import", "-silent", "-window", "root", "-depth", "8", str(path)]
        subprocess.run(command, env={**os.environ, **self.env}, check=True)

    def close(self) -> None:
        self.server.terminate()
        self.server.communicate()


@dataclass
class Widget:
    """A mapped widget as it was at one moment. `corners` are x0, y0, x1, y1 on the screen."""

    key: str
    type: str
    id: str | None
    own_text: str | None
    tooltip: str | None
    label: str | None
    name: str | None  # for a screen reader: its label, or that of the widget that labels it
    corners: list[float]
    sensitive: bool
    focusable: bool
    focused: bool
    cut: bool  # a label that has lost text to an ellipsis
    checked: bool
    selected: bool
    children: list["Widget"]
    action: str | None = None
    value: float | None = None  # of a slider or a progress bar
    xid: int | None = None  # of a window
    texture: list[float] | None = None  # a picture's corners, that of its pixel 0, 0 first
    texture_width: int = 0
    texture_height: int = 0

    def walk(self) -> Iterator["Widget"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def is_called(self, name: Name) -> bool:
        texts = [text for text in (self.own_text, self.tooltip, self.label) if text]
        if isinstance(name, str):
            return name in (self.id, self.type, self.action, *texts)
        return any(name.search(text) for text in texts)

    def all(self, name: Name) -> list["Widget"]:
        """What is so called in here, without what lies inside another match."""
        if self.is_called(name):
            return [self]
        return [found for child in self.children for found in child.all(name)]

    def focus_path(self) -> list["Widget"]:
        """From this widget down to the one in focus; empty if that is elsewhere."""
        inner = [each for child in self.children for each in child.focus_path()]
        return [self, *inner] if inner or self.focused else []

    @property
    def text(self) -> str:
        """All the text in it, a line for each label."""
        return "\n".join(each.own_text for each in self.walk() if each.own_text and each.type != "GtkText")

    def point(self, across: float = 0.5, down: float = 0.5) -> Point:
        x0, y0, x1, y1 = self.corners
        return x0 + across * (x1 - x0), y0 + down * (y1 - y0)


def in_popovers(windows: list[Widget], name: Name) -> list[Widget]:
    popovers = [each for window in windows for each in window.walk() if "Popover" in each.type]
    return [found for popover in popovers for child in popover.children for found in child.all(name)]


def move_to(point: Point) -> list[object]:
    """The words of xdotool's command."""
    return ["mousemove", round(point[0]), round(point[1])]


@functools.cache
def gtk_is_at_least(version: str) -> bool:
    return subprocess.run(["pkg-config", f"--atleast-version={version}", "gtk4"]).returncode == 0


def private_environment(home: Path) -> dict[str, str]:
    """The user's own files and bus are left alone, but compiled kernels are shared."""
    (home / ".config/gtk-4.0").mkdir(parents=True, exist_ok=True)
    (home / ".config/gtk-4.0/settings.ini").write_text(
        "[Settings]\ngtk-enable-animations=0\ngtk-cursor-blink=0\ngtk-font-name=Cantarell 11\n"
    )
    return {
        **{name: value for name, value in os.environ.items() if name not in ("DISPLAY", "WAYLAND_DISPLAY")},
        **({"GDK_DISABLE": "gl,vulkan"} if gtk_is_at_least("4.16") else {"GDK_DEBUG": "gl-disable"}),
        "HOME": str(home),
        "XDG_CONFIG_HOME": str(home / ".config"),
        "XDG_DATA_HOME": str(home / ".local/share"),
        "XDG_STATE_HOME": str(home / ".local/state"),
        "XDG_CACHE_HOME": os.environ.get("XDG_CACHE_HOME", str(Path.home() / ".cache")),
        "DBUS_SESSION_BUS_ADDRESS": "disabled:",
        "LC_ALL": "C.UTF-8",
        "G_DEBUG": "fatal-criticals",
        "GDK_BACKEND": "x11",
        "GSETTINGS_BACKEND": "memory",
        "GSK_RENDERER": "cairo",
        "GTK_A11Y": "test",
    }


class Window:
    """One run of `limpet`. Runs that are given the same `home` share their settings."""

    def __init__(self, display: Display, home: Path, *args: object, env: dict[str, str] | None = None):
        self.home = home
        self.display = display
        self.scale = display.scale
        self.folder = Path(tempfile.mkdtemp(prefix="limpet-"))  # a socket's path must be short
        self.env = {**private_environment(home), **display.env}
        probe = {"GIO_EXTRA_MODULES": str(BUILD / "tests/ui/probe"), "LIMPET_PROBE": f"{self.folder}/probe"}
        whole = {**self.env, **probe, **(env or {})}
        # LLVM, inside PoCL, replaces the signal stack that ASan would free. GTK leaks by itself.
        # A fatal critical traps, and then prints its stack.
        sanitizing = "use_sigaltstack=0:detect_leaks=0:handle_sigtrap=1"
        whole["ASAN_OPTIONS"] = f"{whole.get('ASAN_OPTIONS', '')}:{sanitizing}"
        # Off the window: GTK 4.8 can log a critical if a tooltip is up as its window changes shape.
        self.xdotool("mousemove", 9999, 9999)
        with open(self.folder / "output", "w") as output:
            self.process = subprocess.Popen(
                [WINDOW, *map(str, args)],
                env=whole,
                cwd=home,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )

    # Reading

    @property
    def output(self) -> str:
        return (self.folder / "output").read_text(errors="replace")

    def windows(self, reveal: str = "") -> list[Widget]:
        """The main window and its dialogs, the newest last."""
        assert self.process.poll() is None, f"limpet ended with {self.process.returncode}:\n{self.output}"
        return self.ask(reveal)

    def ask(self, line: str) -> list[Widget]:
        with socket.socket(socket.AF_UNIX) as probe:
            probe.settimeout(TIMEOUT)
            try:
                probe.connect(f"{self.folder}/probe")
                probe.sendall(f"{line}\n".encode())
                with probe.makefile("rb") as answer:
                    found: list[Widget] = json.loads(answer.read() or "[]", object_hook=lambda o: Widget(**o))
                return found
            except (FileNotFoundError, ConnectionError):
                return []

    def all(self, name: Name) -> list[Widget]:
        """What is so called now, the newest window's first. It does not wait."""
        return [found for window in reversed(self.windows()) for found in window.all(name)]

    def shown(self) -> str:
        """All the text on the screen now."""
        return "\n".join(window.text for window in self.windows())

    def wait(self, condition: Callable[[], T | None], what: object = "a condition") -> T:
        deadline = time.monotonic() + TIMEOUT
        while not (result := condition()):
            assert time.monotonic() < deadline, f"waited for {what}, and saw:\n{self.shown()}\n{self.output}"
            time.sleep(POLL_INTERVAL)
        return result

    def find(self, name: Name) -> Widget:
        return self.wait(lambda: self.all(name), name)[0]

    def text(self, name: Name) -> str:
        return self.find(name).text

    def wait_text(self, name: Name, pattern: str) -> re.Match[str]:
        """Waits until the regular expression is found in a widget's text."""
        return self.wait(lambda: re.search(pattern, self.text(name)), f"{pattern!r} in {name}")

    def wait_gone(self, name: Name) -> None:
        self.wait(lambda: not self.all(name), f"{name} to go")

    def screenshot(self, path: Path | None = None) -> Any:
        """The screen as OpenCV's BGR array. A file gets only the main window's part of it."""
        whole = self.folder / "screen.ppm"
        self.display.capture(whole)
        screen = cv2.imread(str(whole))
        if path is not None:
            x0, y0, x1, y1 = map(int, self.windows()[0].corners)
            cv2.imwrite(str(path), screen[max(y0, 0):y1, max(x0, 0):x1])
        return screen

    # The pointer

    def xdotool(self, *args: object) -> None:
        """Returns once the program has handled the input, so that the next cannot overtake it."""
        self.display.send(*args)
        self.ask("sync")

    def settled(self, target: Name | Widget, in_popover: bool = False) -> Widget:
        """The widget once it is sensitive, in sight and at rest."""
        last: list[Widget] = []

        def look() -> Widget | None:
            windows = self.windows(last[0].key if last else "")[::-1]
            if isinstance(target, Widget):
                found = [each for window in windows for each in window.walk() if each.key == target.key]
            elif in_popover:
                found = in_popovers(windows, target)[::-1]
            else:
                found = [each for window in windows for each in window.all(target)]
            found = [each for each in found if each.sensitive and each.corners[:2] != each.corners[2:]]
            last[:] = found[:1] + last[:2] if found else []
            return last[0] if len(last) == 3 and last[0].corners == last[1].corners else None

        return self.wait(look, f"{target} to be ready")

    def click_at(self, point: Point, button: int = 1) -> None:
        """The move comes first, as a user's does, so that a tooltip in the way can go."""
        self.xdotool(*move_to(point))
        self.xdotool("click", "--delay", 1, button)

    def click(self, target: Name | Widget, across: float = 0.5, down: float = 0.5, button: int = 1) -> None:
        self.click_at(self.settled(target).point(across, down), button)

    def drag_between(self, start: Point, end: Point, button: int = 1, hold: str | None = None) -> None:
        """`hold` is a key, such as "shift", to keep down meanwhile."""
        middle = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
        self.xdotool(
            *(["keydown", hold] if hold else []),
            *[*move_to(start), "mousedown", button, *move_to(middle)],
            *[*move_to(end), "mouseup", button],
            *(["keyup", hold] if hold else []),
        )

    def choose(self, menu: Name, *items: Name) -> None:
        """Opens a menu or a drop-down list, and clicks its items in turn."""
        self.click(menu)
        for item in items:
            self.click_at(self.settled(item, in_popover=True).point())

    def in_popovers(self, name: Name) -> list[Widget]:
        return in_popovers(self.windows(), name)

    # The picture, in frame pixels

    def picture(self, name: Name = "picture") -> Widget:
        """The picture once it shows a frame."""
        self.wait(lambda: self.find(name).texture, "a frame")
        return self.settled(name)

    def to_screen(self, x: float, y: float, picture: Widget | None = None) -> Point:
        picture = picture or self.picture()
        assert picture.texture is not None
        x0, y0, x1, y1 = picture.texture
        return x0 + x / picture.texture_width * (x1 - x0), y0 + y / picture.texture_height * (y1 - y0)

    def click_frame(self, x: float, y: float) -> None:
        self.click_at(self.to_screen(x, y))

    def drag(self, x0: float, y0: float, x1: float, y1: float, hold: str | None = None) -> None:
        picture = self.picture()
        self.drag_between(self.to_screen(x0, y0, picture), self.to_screen(x1, y1, picture), hold=hold)

    def wait_frame(self, number: int) -> None:
        self.wait_text("frame_label", rf"^Frame {number}$")

    # The keyboard

    def focus_newest(self) -> None:
        self.display.focus(self.wait(self.windows, "a window")[-1])
        self.ask("sync")

    def key(self, *keys: str) -> None:
        """Presses keys, such as "space" or "ctrl+z", in the newest window."""
        self.focus_newest()
        self.xdotool("key", *keys)

    def type(self, text: str) -> None:
        """For any other letter, xdotool remaps a key so briefly that a busy program misses it."""
        assert text.isascii()
        self.focus_newest()
        self.xdotool("type", "--delay", 1, "--", text)

    def move_focus(self, key: str = "Tab") -> list[Widget]:
        """Gives the new focus path."""

        def keys() -> list[str]:
            return [each.key for each in self.windows()[-1].focus_path()]

        before = keys()
        self.key(key)
        self.wait(lambda: keys() != before, f"{key} to move the focus")
        return self.windows()[-1].focus_path()

    def tab_to(self, name: Name, key: str = "Tab") -> None:
        """Presses a key until the focus is in the widget so called, or on the control with that text."""
        self.find(name)
        path = self.windows()[-1].focus_path()
        for _ in range(MOST_TABS):
            if path and (path[-1].text == name or any(each.is_called(name) for each in path)):
                return
            path = self.move_focus(key)
        raise AssertionError(f"{key} never reaches {name}")

    def choose_file(self, path: Path) -> None:
        """Answers the file dialog that is opening, whether it opens, saves or picks a folder."""
        chooser = self.settled("GtkFileChooserWidget")
        self.key("ctrl+l", "ctrl+a")
        self.find("GtkFileChooserEntry")
        if gtk_is_at_least("4.16"):
            self.ask(f"paste {path}")  # quick typing trips up its completion
        else:
            self.type(str(path))
        self.wait_text("GtkFileChooserEntry", "^" + re.escape(str(path)))

        # The dialog ignores Return until it has looked at the path, and gives no sign of that.
        due = time.monotonic() + RETURN_DELAY

        def accepted() -> bool:
            nonlocal due
            if chooser.key not in [each.key for each in self.all("GtkFileChooserWidget")]:
                return True
            if time.monotonic() > due:
                self.key("Return")
                due = time.monotonic() + 10 * RETURN_DELAY
            return False

        self.wait(accepted, "the file dialog to close")

    # The window

    def resize(self, width: int, height: int) -> None:
        """The size is before scaling."""
        width, height = width * self.scale, height * self.scale
        self.xdotool("windowsize", "--sync", self.find("LmpWindow").xid, width, height)
        self.wait(lambda: 0 <= width - self.find("LmpWindow").corners[2] < 20 * self.scale, "the new size")

    def close(self) -> None:
        """Ends the program, which must go quietly. Nothing happens if it has been waited for."""
        if self.process.returncode is None:
            self.wait(self.windows, "a window")
            self.process.send_signal(signal.SIGTERM)
            self.wait_exit()

    def wait_exit(self) -> None:
        assert self.process.wait(TIMEOUT) == 0, f"status {self.process.returncode}: {self.output}"
        assert not WARNING.search(self.output), self.output

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def discard(self) -> None:
        self.kill()
        shutil.rmtree(self.folder)
