"""The window for those who use a screen reader, a keyboard, a small screen or another language."""
from ui import tour

# GTK gives the focus to a part of these, and the name belongs on the whole.
COMPOSITES = {"GtkMenuButton", "GtkDropDown", "AdwSplitButton", "GtkEntry", "GtkSpinButton", "AdwEntryRow"}
# These take the focus only to scroll or to pass it on.
CONTAINERS = {"GtkScrolledWindow", "GtkPaned", "GtkListBox", "GtkListView"}


def controls(widget):
    if widget.type in COMPOSITES:
        yield widget
        for popover in widget.walk():
            if popover.type in tour.POPOVERS:
                yield from controls(popover)
    elif widget.type != "GtkShortcutsWindow":
        if widget.focusable and widget.type not in CONTAINERS:
            yield widget
        for child in widget.children:
            yield from controls(child)


def unnamed(app):
    return {
        f"{each.type} {each.id or each.text or each.tooltip}"
        for window in app.windows()
        for each in controls(window)
        if not each.name
    }


def test_every_control_has_an_accessible_name(window, scene):
    app = window()
    assert {control for _ in tour.file_views(app, scene) for control in unnamed(app)} == set()
