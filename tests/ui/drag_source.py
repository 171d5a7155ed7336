"""A small window from which a file can be dragged, as from a file manager: drag_source.py FILE"""
import sys

import gi

gi.require_version("Gtk", "4.0")
from gi.repository import Gdk, GLib, Gtk  # noqa: E402

uris = GLib.Bytes(f"{GLib.filename_to_uri(sys.argv[1])}\r\n".encode())
window = Gtk.Window(default_width=100, default_height=100, decorated=False, child=Gtk.Label(label="Drag"))
source = Gtk.DragSource(content=Gdk.ContentProvider.new_for_bytes("text/uri-list", uris))
source.connect("drag-begin", lambda *_: print("dragging", flush=True))
window.add_controller(source)
motion = Gtk.EventControllerMotion()
motion.connect("enter", lambda *_: print("ready", flush=True))
window.add_controller(motion)
window.present()
GLib.MainLoop().run()
