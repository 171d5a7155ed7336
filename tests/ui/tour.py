"""A walk through every page, menu and dialog of the window, in any language.

Each walk stops at each place and gives its title, so that the caller can look at it.
"""
from collections.abc import Iterator
from pathlib import Path

from ui.driver import Widget, Window
from ui.scene import where

POPOVERS = ("GtkPopover", "GtkPopoverMenu")


def is_covered(windows: list[Widget]) -> bool:
    """Whether a dialog or a menu is open."""
    return len(windows) > 1 or any(each.type in POPOVERS for each in windows[0].walk())


def close_dialogs(app: Window) -> Widget:
    """Gives the main window."""

    def look() -> Widget | None:
        if not is_covered(windows := app.windows()):
            return windows[0]
        app.key("Escape")
        return None

    return app.wait(look, "the dialogs to close")


def visit(app: Window, title: str) -> Iterator[str]:
    """Stops in the dialog or the menu that is opening."""
    app.wait(lambda: is_covered(app.windows()), title)
    yield title
    close_dialogs(app)


def open_menu(app: Window, button: Widget) -> None:
    app.click(button)
    app.wait(lambda: is_covered(app.windows()), "the menu to open")


def menus(app: Window, part: str) -> Iterator[str]:
    for button in app.find(part).all("GtkMenuButton"):
        if button.sensitive:
            open_menu(app, button)
            yield from visit(app, f"{part} {button.id or 'open'}")


def start_page(app: Window) -> Iterator[str]:
    app.find("LmpStartPage")
    yield "start"
    for title, key in [("stream", "ctrl+l"), ("preferences", "ctrl+comma"), ("shortcuts", "ctrl+question")]:
        app.key(key)
        yield from visit(app, title)


def track_view(app: Window) -> Iterator[str]:
    app.picture()
    yield "no targets"
    app.drag(*where(0))
    app.wait(lambda: app.find("positive_grid").all("GtkFlowBoxChild"), "a sample")
    app.key("h", "plus")
    app.find("search_check")
    app.find("zoom_button")
    yield "track"
    app.key("h", "0")
    yield from menus(app, "LmpWindow")


def annotate_view(app: Window) -> Iterator[str]:
    app.key("alt+2")
    app.find("LmpAnnotateView")
    yield "no tracks"
    app.drag(*where(0))
    app.find("name_entry")
    yield "annotate"
    app.key("r")
    app.find("crop_strip")
    yield "review"
    app.key("r")
    yield from menus(app, "LmpWindow")
    keys = [("box menu", "Menu"), ("export", "ctrl+e"), ("render", "ctrl+r"), ("versions", "ctrl+h")]
    for title, key in keys:
        app.key(key)
        yield from visit(app, title)
    app.click("annotate.classes")
    app.find("new_entry")
    yield "classes"
    app.click("classes.edit-attribute")
    app.find("attribute_name_entry")
    yield from visit(app, "attribute")
    app.key("ctrl+m")
    app.find("LmpMotionPlot")
    yield "motion"
    app.key("ctrl+shift+h")
    app.find("LmpFacesPanel")
    yield "hide faces"
    app.click("annotate.hide-faces")


def tune_view(app: Window) -> Iterator[str]:
    app.key("alt+3")
    app.wait_text("summary_label", r"\d")
    for number, tab in enumerate(app.find("tune_tabs").all("GtkToggleButton")):
        app.click(tab)
        app.wait(lambda: app.find("tune_tabs").all("GtkToggleButton")[number].checked, "the page")
        yield f"tune {number + 1}"
        yield from menus(app, "LmpTuneView")
    app.key("n", "shift+w")
    app.find("slide_figure")
    yield "sliding window"
    app.key("shift+i", "shift+i")
    app.find("integral_figure")
    yield "integral image"


def lesson(app: Window) -> Iterator[str]:
    app.key("ctrl+w")
    app.click("tune.lesson")
    app.wait_text("large_caption", r"\d")
    yield "lesson"
    yield from menus(app, "LmpResultsBar")
    app.key(*["Page_Down"] * 8)
    app.find("remedies")
    yield "lesson's end"


def camera_views(app: Window) -> Iterator[str]:
    """With a camera open that has controls."""
    app.picture()
    app.drag(*where(0))
    app.find("freeze_button")
    app.key("r")
    app.wait(lambda: app.find("record_button").checked, "the recording")
    yield "recording"
    yield from menus(app, "LmpPlaybackBar")
    app.key("r")
    app.find("AdwToastWidget")
    yield "saved"
    app.key("alt+2")
    app.find("LmpAnnotateView")
    yield "live annotate"


def file_views(app: Window, video: Path) -> Iterator[str]:
    """From the start page on. `video` is the clip of scene.py."""
    yield from start_page(app)
    app.key("ctrl+o")
    app.choose_file(video)
    for view in (track_view, annotate_view, tune_view, lesson):
        yield from view(app)
