"""Rate, delay and processor time of the window, tracking on a test camera under Xvfb."""
import argparse
import os
import re
import statistics
import tempfile
import time
from pathlib import Path

from live.cameras import Cameras, raw
from ui.driver import Display, Window

RENDERERS = {
    "default": {"GSK_RENDERER": "", "GDK_DEBUG": "", "GDK_DISABLE": ""},
    "gl": {"GSK_RENDERER": "opengl", "GDK_DEBUG": "", "GDK_DISABLE": ""},
    "cairo": {"GSK_RENDERER": "cairo"},
}


def processor_seconds(stat: str) -> float:
    fields = Path(stat).read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def measure(app: Window, seconds: int) -> str:
    pid = app.process.pid
    stats = f"/proc/{pid}/stat", f"/proc/{pid}/task/{pid}/stat"
    picture = app.picture()
    width, height = picture.texture_width, picture.texture_height
    app.drag(0.52 * width, 0.1 * height, 0.72 * width, 0.4 * height)
    app.wait_text("state_label", "Tracked")

    before, began = [processor_seconds(stat) for stat in stats], time.monotonic()
    paces = []
    for _ in range(seconds):
        time.sleep(1)
        paces.append([int(number) for number in re.findall(r"\d+", app.text("pace_label"))[:2]])
    whole, main = [(processor_seconds(s) - b) / (time.monotonic() - began) for s, b in zip(stats, before)]
    rate, delay = map(statistics.median, zip(*paces))
    return f"{rate:.0f} fps, {delay:.0f} ms delay, {whole:.2f} cores, {main:.2f} in the main thread"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", default="640x480")
    parser.add_argument("--seconds", type=int, default=10)
    parser.add_argument("--renderer", action="append", choices=RENDERERS)
    args = parser.parse_args()

    display = Display()
    try:
        for renderer in args.renderer or ["default"]:
            with tempfile.TemporaryDirectory() as folder:
                cameras = Cameras(Path(folder) / "cameras")
                cameras.plug(raw(*map(int, args.size.split("x"))))
                app = Window(display, Path(folder), "--camera", env={**cameras.env, **RENDERERS[renderer]})
                try:
                    print(f"{args.size}, {renderer} renderer: {measure(app, args.seconds)}")
                finally:
                    app.discard()
    finally:
        display.close()


if __name__ == "__main__":
    main()
