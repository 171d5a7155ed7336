"""Loads the library of the build tree into this process, and tracks with it as `limpet-cli track` does."""
import ctypes
import importlib
import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import gi

from support.programs import BUILD, ROOT

FOLDER = BUILD / "core/api"
LIBRARY = FOLDER / "liblimpet-1.so"


def is_sanitized() -> bool:
    options = json.loads((BUILD / "meson-info/intro-buildoptions.json").read_text())
    return any(option["name"] == "b_sanitize" and option["value"] != "none" for option in options)


def load() -> Any:
    """The module Limpet."""
    ctypes.CDLL(str(LIBRARY))
    importlib.import_module("gi.overrides").__path__.insert(0, str(ROOT / "core/api/python/gi/overrides"))
    gi.require_version("GIRepository", "2.0")
    importlib.import_module("gi.repository.GIRepository").Repository.prepend_search_path(str(FOLDER))
    gi.require_version("Limpet", "1")
    return importlib.import_module("gi.repository.Limpet")


def track(
    tracker: Any, frames: Iterable[Any], boxes: Sequence[Sequence[float]] = (), detector: Any = None
) -> Iterator[tuple[int, Any]]:
    """Each result, with its frame's number."""
    for number, frame in enumerate(frames):
        tracker.update(frame)
        if number == 0:
            for box in boxes:
                tracker.add(*box)
            tracker.find(detector)
        for result in tracker.get_results():
            yield number, result
