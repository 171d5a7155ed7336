"""The Annotate view on an hour of 720p with a million boxes in 100 tracks or --tracks, under Xvfb."""
import argparse
import math
import random
import re
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from seeking import FRAMES, make_hour
from support.programs import run_cli
from ui import driver
from ui.driver import Display, Window
from window import processor_seconds

BOXES = 1_000_000
EDITS = {
    "move a box": "shift+Right",
    "occlude": "o",
    "mark absent": "a",
    "split": "s",
    "end here": "e",
    "delete track": "shift+Delete",
}
REPEATS = 5
QUIET_SECONDS = 0.1


def write_boxes(path: Path, tracks: int) -> None:
    length = BOXES // tracks
    with path.open("w") as out:
        for track in range(tracks):
            start = track * (FRAMES - length) // tracks
            for n in range(length):
                x, y = 600 + 500 * math.sin(n / 300 + track), 300 + 250 * math.cos(n / 470 + track)
                confidence = 1 if n % 500 == 0 else 0.9
                out.write(f"{start + n + 1},{track + 1},{x:.2f},{y:.2f},80,120,{confidence},-1,-1,-1\n")


def elapsed(work: Callable[[], object]) -> float:
    began = time.monotonic()
    work()
    return time.monotonic() - began


def busy_time(app: Window, act: Callable[[], object]) -> float:
    """The seconds for which the window's main thread works after `act`, redrawing included."""

    def rest() -> float:
        stat, last = Path(f"/proc/{app.process.pid}/schedstat"), None
        while (now := stat.read_text().split()[0]) != last:
            last = now
            time.sleep(QUIET_SECONDS)
        return int(now) / 1e9

    before = rest()
    act()
    return rest() - before


def processor_time(app: Window) -> float:
    return processor_seconds(f"/proc/{app.process.pid}/stat")


def report(name: str, times: list[float]) -> None:
    print(f"{name:28} {1000 * statistics.median(times):9.1f} {1000 * max(times):9.1f}", flush=True)


def wait_for_project(app: Window) -> None:
    app.find("work.limpet")
    app.wait(lambda: app.find("picture").texture, "the first frame")


def time_move(app: Window, act: Callable[[], object]) -> float:
    """From before xdotool starts until another frame is on show."""
    shown = app.text("frame_label")
    return elapsed(lambda: (act(), app.wait(lambda: app.text("frame_label") != shown)))


def press_nothing(app: Window) -> None:
    """The least that time_move() can measure: a key that does nothing, and one look at the window."""
    app.xdotool("key", "--delay", 0, "F7")
    app.text("frame_label")


def measure_moves(app: Window) -> None:
    lanes, places = app.settled("lanes"), random.Random(1)
    points = [lanes.point(places.uniform(0.25, 0.95), 0.05) for _ in range(3 * REPEATS)]
    report("seek", [time_move(app, lambda: app.click_at(point)) for point in points])
    app.focus_newest()
    report("step back", [time_move(app, lambda: app.xdotool("key", "--delay", 0, "Left")) for _ in range(60)])
    report("step back (busy)", [busy_time(app, lambda: app.xdotool("key", "Left")) for _ in range(3 * REPEATS)])
    report("the driver's own delay", [elapsed(lambda: press_nothing(app)) for _ in range(3 * REPEATS)])


def measure_edits(app: Window) -> None:
    app.click("Fill between boxes")  # off, or each edit would wait for the tracker
    app.key("Home")
    app.wait_frame(0)
    app.key("Down", *["Page_Down"] * 20, "Right")
    app.wait_frame(501)
    undoing, merging = [], []
    for name, key in EDITS.items():
        times = []
        for _ in range(REPEATS):
            times.append(busy_time(app, lambda: app.xdotool("key", key)))
            undoing.append(busy_time(app, lambda: app.xdotool("key", "ctrl+z")))
        report(f"{name} (busy)", times)
    report("undo (busy)", undoing)
    for _ in range(REPEATS):
        app.click("merge_button")
        partner = app.settled(app.wait(lambda: app.in_popovers(re.compile("^object")))[0])
        app.xdotool("mousemove", *(round(value) for value in partner.point()))
        merging.append(busy_time(app, lambda: app.xdotool("click", 1)))
        app.key("ctrl+z")
    report("merge (busy)", merging)


def measure_list(app: Window) -> None:
    app.xdotool(*driver.move_to(app.settled("object_list").point(0.3)))
    report("scroll the list (busy)", [busy_time(app, lambda: app.xdotool("click", 5)) for _ in range(REPEATS)])
    for name, key in ("select all", "ctrl+a"), ("hide or show all", "h"), ("lock or unlock all", "x"):
        report(f"{name} (busy)", [busy_time(app, lambda: app.xdotool("key", key)) for _ in range(2 * REPEATS)])


def measure(display: Display, folder: Path, project: Path) -> None:
    reopening = []
    for is_last in False, False, True:
        began = time.monotonic()
        app = Window(display, folder / "home", project)
        try:
            wait_for_project(app)
            reopening.append(time.monotonic() - began)
            if is_last:
                report("start and reopen", reopening)
                report("  its processor time", [processor_time(app)])
                measure_moves(app)
                measure_edits(app)
                measure_list(app)
                status = Path(f"/proc/{app.process.pid}/status").read_text()
                print("peak memory:", int(status.split("VmHWM:")[1].split()[0]) // 1024, "MB")
        finally:
            app.discard()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("video", nargs="?", type=Path, help="the hour of video, if it is at hand")
    parser.add_argument("--tracks", type=int, choices=(100, 1000), default=100)
    options = parser.parse_args()
    driver.POLL_INTERVAL = 0.005
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        video = options.video or make_hour(folder)
        boxes, project = folder / "boxes.txt", folder / "work.limpet"
        write_boxes(boxes, options.tracks)
        run_cli("info", video)

        print(f"{'':28} {'median ms':>9} {'worst ms':>9}")
        report("import MOT", [elapsed(lambda: run_cli("import", boxes, "--video", video, "-o", project))])
        for form in "mot", "cvat":
            report(f"export {form}", [elapsed(lambda: run_cli("export", project, "--format", form, "-o", boxes))])
        display = Display()
        try:
            measure(display, folder, project)
        finally:
            display.close()


if __name__ == "__main__":
    main()
